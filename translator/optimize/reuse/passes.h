/* The passes that make a nest load its operands less often, with no directive asking. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_REUSE_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_REUSE_PASSES_H

#include "translator/translation.h"

void tile_products(Translation *translation);
void tile_sums(Translation *translation);
void find_streams(Translation *translation, IrFunction *kernel);
void mark_streamed_loads(Translation *translation, IrFunction *kernel);

#endif
