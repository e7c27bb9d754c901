/* What -fno-acc-NAME can turn off. docs/optimiser.md describes each. */
#ifndef ACCC_TRANSLATOR_ACC_OPTIMISATIONS_H
#define ACCC_TRANSLATOR_ACC_OPTIMISATIONS_H

#include "xcodeml/support/buffer.h"

#include <stdbool.h>

StringList optimisation_names(void);
bool is_optimisation(const char *name);
/* `disabled` has the NAME of each -fno-acc-NAME. */
bool is_optimisation_on(StringList disabled, const char *name);

#endif
