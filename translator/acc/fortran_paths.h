/* In Fortran a region takes an allocatable component such as grid%tile(k)%u as a variable of its own, while clauses
 * name it from `grid`. The two meet by their spelling. */
#ifndef ACCC_TRANSLATOR_ACC_FORTRAN_PATHS_H
#define ACCC_TRANSLATOR_ACC_FORTRAN_PATHS_H

#include "translator/acc/outline.h"

typedef struct PathNamings {
    const Naming *itself; /* The nearest operand that is the component or a section of it, or NULL. */
    const Naming *parent; /* The nearest that is something which holds it, or NULL. */
} PathNamings;

PathNamings find_path_namings(const Construct *construct, const Symbol *variable);

#endif
