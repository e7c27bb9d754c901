/* What the directives of a region promise for certain, on every device. */
#ifndef ACCC_TRANSLATOR_MISTAKES_LOOP_DIRECTIVES_H
#define ACCC_TRANSLATOR_MISTAKES_LOOP_DIRECTIVES_H

#include "translator/acc/outline.h"

/* False also for a loop in a routine, for one with a size of 1, and under a device_type clause. */
bool is_declared_parallel(const Construct *construct);

/* Whether a variable is declared, private or reduced anywhere in the construct. Who shares it is then not certain. */
bool has_copies(const Construct *compute, const Symbol *variable);

#endif
