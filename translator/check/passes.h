/* The passes that only a checked target has. It has none of the optimiser's, which would hide or repair mistakes. */
#ifndef ACCC_TRANSLATOR_CHECK_PASSES_H
#define ACCC_TRANSLATOR_CHECK_PASSES_H

#include "translator/translation.h"

void insert_checks(Translation *translation);
/* The host's kernels and routines are in the same C file. */
void name_checked_functions(Translation *translation);

#endif
