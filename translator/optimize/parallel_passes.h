/* The passes that find counted loops, and the parallel ones among them. Each file shows what its pass does. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_PASSES_H

#include "translator/analysis/aliasing.h"
#include "translator/translation.h"

void count_loops(Translation *translation);
void expand_counted_loops(Translation *translation);

Aliasing aliasing_in(const Translation *translation, const IrRegion *region);

#endif
