/* A parallel loop, cut into tiles of which a gang takes one at a time. It suits a gang of any size, and a loop
 * at any depth. The passes of optimize/reuse instead fix the size, and take over the whole kernel. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_TILING_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_TILING_H

#include "translator/ir/walk.h"
#include "translator/translation.h"

typedef struct TileSide {
    IrDimension written;
    IrDimension dimension; /* The same, with snapshots of its bounds. */
    int64_t size;
    IrExpr *start, *extent; /* Of the gang's tile, in iterations. The extent is less than the size at the edge. */
    IrExpr *element;        /* The thread's place in it. */
} TileSide;

/* Nothing in the kernel changes until it is applied. */
typedef struct Tiling {
    IrStmt *loop;
    IrBuilder snapshots;
    LIST(TileSide *) sides;
    int lane_side; /* Along which neighbouring threads lie. */
    int64_t elements;
} Tiling;

Tiling *plan_tiling(IrBuilder b, IrStmt *loop, const int64_t *sizes, int lane_side);

/* Where the caller puts the loop's work back. */
typedef struct TileCode {
    IrBuilder element; /* Every thread runs this equally often, with the loop's indices set. */
    IrExpr *is_inside; /* Whether they are those of an iteration. */
    IrBlock work;
} TileCode;

/* Replaces the loop, in place. The gang runs `prologue` before each tile. `lanes` is a wish, or 0. */
TileCode apply_tiling(const Tiling *tiling, const IrKernel *kernel, int64_t lanes, const IrBlock *prologue);

/* A block that every thread of the gang runs once. */
IrBuilder open_for_each_thread(IrBuilder b);
/* Shares the numbers below `count` among the threads, each of which makes the same number of rounds. So *number may be
 * `count` or more in the last. */
IrBuilder open_rounds(IrBuilder b, const IrKernel *kernel, int64_t count, IrExpr **number);

#endif
