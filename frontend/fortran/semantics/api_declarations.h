/* Older openacc modules lack some functions, so programs declare their types themselves. Fortran forbids that where the
 * module has the name, and ours has them all. */
#ifndef ACCC_FRONTEND_FORTRAN_SEMANTICS_API_DECLARATIONS_H
#define ACCC_FRONTEND_FORTRAN_SEMANTICS_API_DECLARATIONS_H

#include "frontend/fortran/modules/modules.h"

/* Takes out of the tree and the text, with a warning, each statement that only repeats the types of such functions. It
 * must come before any name is looked up. */
void drop_api_declarations(Arena *arena, Diagnostics *diagnostics, FModules *modules, FFile *file);

#endif
