/* How a grid of cells is spread over the PEs: in contiguous blocks, by the levels of the machine. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_LAYOUT_H
#define ACCC_BACKENDS_MNCORE_STORE_LAYOUT_H

#include "backends/mncore/store/wish.h"
#include "xcodeml/support/buffer.h"

#include <stdint.h>

typedef struct MnAxis {
    int64_t extent;
    int64_t block;             /* The cells of one PE. */
    int units[MN_LEVEL_COUNT]; /* Along this axis. All 1 where each PE has the whole of it. */
} MnAxis;

/* Axes run from the largest stride in memory to the smallest. */
typedef struct MnLayout {
    int rank;
    MnAxis axes[MN_MAX_RANK];
} MnLayout;

typedef struct MnGrid {
    int rank;
    int64_t extents[MN_MAX_RANK];
} MnGrid;

/* Follows the wish if it names a level and has the grid's rank, and otherwise the cost model. `wish` may be NULL.
 * Every count of units is a power of two. */
MnLayout mn_layout_choose(int pe_count, const MnGrid *grid, const MnWish *wish);

bool mn_wish_names_a_level(const MnWish *wish);
/* Whether the numbers of a level ask for more units than it has. `units` gets those that are used, for each axis. */
bool mn_wish_overflows(int pe_count, const MnWish *wish, int level, int *units);
/* The units of a level: for MN_LEVEL_PE, 64 unless the wish names MN_LEVEL_MAB. */
int mn_wish_level_size(int pe_count, const MnWish *wish, int level);

/* The PEs along an axis. */
int mn_axis_units(const MnAxis *axis);
/* The bits of a PE's number that spell its place along an axis. */
int mn_axis_bits(const MnLayout *layout, int axis);
bool mn_layouts_equal(const MnLayout *a, const MnLayout *b);

/* Where the block of a PE starts on each axis, which may be past the extent. False if the layout leaves it idle. PEs
 * are numbered with the digits L2B, L1B, MAB and PE, most significant first. */
bool mn_layout_origin(const MnLayout *layout, int pe_count, int pe, int64_t *origin);

/* Such as "L2B 2x4x1, L1B 2x4x1, MAB 2x1x8, PE 2x1x2, block 8x8x8". */
void mn_layout_describe(const MnLayout *layout, Buffer *out);

#endif
