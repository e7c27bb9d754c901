/* For processors that run each thread in order, and stall it at the first use of a load. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_LATENCY_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_LATENCY_PASSES_H

#include "translator/translation.h"

enum { MOST_LOADS_AT_ONCE = 12 }; /* More would spill registers. */

void group_loads(Translation *translation, IrFunction *kernel);

/* crowding.c. An element of an array that each thread walks by itself in `inner`, which is `lanes` or a loop within it;
 * or NULL. */
IrExpr *find_private_stream(IrBuilder b, const IrStmt *lanes, IrStmt *inner);

/* unroll_lanes.c, for an innermost loop in a gang of one worker with a fixed number of lanes. `body` builds its body.
 */
typedef struct UnrolledLoop {
    IrBlock *together, *singly; /* The bodies of the two loops that it becomes. */
} UnrolledLoop;

/* 1 unless it is an inner vector loop that only loads and computes. */
int rounds_at_once(IrBuilder body, const IrStmt *statement);
UnrolledLoop unroll_lanes(IrBuilder body, const IrKernel *kernel, IrLoop *loop, int rounds);

#endif
