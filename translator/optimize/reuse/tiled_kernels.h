/* What the passes that tile a nest by themselves have in common. A tiled nest has a last dimension for the threads of a
 * gang, so its body is the program of one thread, barriers and all. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_REUSE_TILED_KERNELS_H
#define ACCC_TRANSLATOR_OPTIMIZE_REUSE_TILED_KERNELS_H

#include "translator/optimize/nests.h"

bool can_tile_for(const TargetFacts *target);

/* Whether a resolved value follows from the loop's indices and one more, and from what its body leaves alone. */
bool follows_indices(const Temporaries *body, const IrLoop *loop, const IrVar *inner_index, IrExpr *value);

/* Conditions for the launcher. They are false if it cannot foresee the counts. */
IrExpr *is_expected_to_reach(const Nest *nest, IrExpr *count, int64_t least);
IrExpr *fills_device(const Nest *nest, int64_t iterations_per_unit);
/* What is left for the untiled kernel is small, so it gets fewer versions. */
void launch_tiled_if(IrBuilder *launcher, IrExpr *condition, const IrFunction *tiled, IrFunction *untiled);

/* Fixes the size of a gang, and returns the 32-bit number of this thread. */
IrExpr *add_thread_dimension(const Nest *nest, int threads);
/* In the gang's memory, and aligned for wide loads. */
IrExpr *new_gang_array(const Nest *nest, const char *name, const IrType *type);
/* A loop with constant bounds and a step of 1 is unrolled. */
IrBuilder open_count(IrBuilder b, const char *name, IrExpr *first, IrExpr *end, int step, IrExpr **counter);

#endif
