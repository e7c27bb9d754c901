/* The passes that spare a region transfers and waits. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_OVERHEAD_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_OVERHEAD_PASSES_H

#include "translator/translation.h"

void find_results(Translation *translation);

#endif
