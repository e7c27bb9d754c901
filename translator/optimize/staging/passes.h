/* The passes behind the tile clause and the cache directive. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_PASSES_H

#include "translator/translation.h"

/* Leaves no IR_CACHE, and tile sizes only on the loops for which it stages nothing. */
void stage_in_local_memory(Translation *translation, IrFunction *kernel);
void split_into_tiles(Translation *translation, IrFunction *kernel);

#endif
