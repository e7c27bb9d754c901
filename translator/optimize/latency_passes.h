/* For processors that run each thread in order, and stall it at the first use of a load. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_LATENCY_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_LATENCY_PASSES_H

#include "translator/translation.h"

void group_loads(Translation *translation, IrFunction *kernel);

/* crowding.c. How many arrays each thread walks by itself in `inner`, which is `lanes` or a loop within it. */
int count_private_streams(IrBuilder b, const IrStmt *lanes, const IrStmt *inner);

#endif
