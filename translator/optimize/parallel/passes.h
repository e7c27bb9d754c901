/* The passes that find counted loops, and the parallel ones among them. Each file shows what its pass does. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_PASSES_H

#include "translator/analysis/aliasing.h"
#include "translator/translation.h"

void inline_calls(Translation *translation);
void count_loops(Translation *translation);
void simplify_scalars(Translation *translation);
void find_parallel_loops(Translation *translation);
void protect_reductions(Translation *translation);
void expand_counted_loops(Translation *translation);

/* The call becomes a block. */
void inline_call(Translation *translation, IrStmt *call);
bool has_auto_loops(const IrRegion *region);
Aliasing aliasing_in(const Translation *translation, const IrRegion *region);

#endif
