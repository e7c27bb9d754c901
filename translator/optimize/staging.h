/* The passes behind the tile clause and the cache directive. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_H

#include "translator/translation.h"

void split_into_tiles(Translation *translation, IrFunction *kernel);

#endif
