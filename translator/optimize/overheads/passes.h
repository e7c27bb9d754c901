/* The passes that spare a region transfers, launches and slow arithmetic, in the order that they run. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_OVERHEADS_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_OVERHEADS_PASSES_H

#include "translator/translation.h"

void use_reciprocal_roots(Translation *translation);
void find_results(Translation *translation);
void fold_scalar_kernels(Translation *translation);

#endif
