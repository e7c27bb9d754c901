/* Searches for the shape of a block, and for the levels that its faces should cross.
 *
 * It prices a halo of one cell on every side, whatever the kernel has. Nests with and without a halo take turns on the
 * same arrays, and a change of layout between them, through the host, would cost more than any layout could save. */
#include "backends/mncore/store/auto_layout.h"

#include "backends/mncore/store/exchange.h"

#include <math.h>

/* Steps for one slot of all PEs: in a block, and in a face whose levels are not known yet. */
static const double cell_steps = 3, typical_face_steps = 1.5;
/* Shapes that are this close to the best one by those figures are worth a search of their levels. */
static const double shape_tolerance = 1.15;
/* Only grids of four and more axes come near it. */
enum { SEARCH_BUDGET = 20000 };

static const int bits_of_levels[MN_LEVEL_COUNT] = {MN_L2B_BITS, MN_L1B_BITS, MN_MAB_BITS, MN_PE_BITS};

typedef struct Search {
    const MnLayout *layout;
    int pe_count;
    int used_bits; /* Of a PE's number. */
    /* The choice so far: how many of them each axis gets, and which. */
    int bit_counts[MN_MAX_RANK], axis_bits[MN_MAX_RANK];
    double best_shape_steps, best_shape_cells;
    int best_axis_bits[MN_MAX_RANK];
    double best_steps;
    int budget;
} Search;

static int bits_to_cover(int64_t count) {
    int bits = 0;
    while ((count - 1) >> bits > 0)
        bits++;
    return bits;
}

static int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

static double block_side(const Search *search, int axis) {
    int64_t extent = search->layout->axes[axis].extent;
    return extent > 0 ? (double)(((extent - 1) >> search->bit_counts[axis]) + 1) : 1;
}

static double block_cells(const Search *search) {
    double cells = 1;
    for (int d = 0; d < search->layout->rank; d++)
        cells *= block_side(search, d);
    return cells;
}

static double shape_steps(const Search *search) {
    double cells = block_cells(search), steps = cells * cell_steps;
    for (int d = 0; d < search->layout->rank; d++)
        if (search->bit_counts[d])
            steps += 2 * cells / block_side(search, d) * typical_face_steps;
    return steps;
}

/* Outer axes get most bits first. Of equal choices the first stays, which keeps the host's rows long. */
static void visit_shapes(Search *search, int axis, int bits_left, void (*visit)(Search *search)) {
    if (axis == search->layout->rank) {
        if (!bits_left)
            visit(search);
        return;
    }
    for (int bits = at_most(bits_to_cover(search->layout->axes[axis].extent), bits_left); bits >= 0; bits--) {
        search->bit_counts[axis] = bits;
        visit_shapes(search, axis + 1, bits_left - bits, visit);
    }
}

static void note_best_shape(Search *search) {
    if (shape_steps(search) < search->best_shape_steps) {
        search->best_shape_steps = shape_steps(search);
        search->best_shape_cells = block_cells(search);
    }
}

static void search_axis(Search *search, int axis, int free_bits, double steps);

/* Gives an axis the rest of its bits from `level` down. Within a level, outer axes have the high ones. */
static void search_levels(Search *search, int axis, int level, int free_bits, double steps) {
    int had = search->axis_bits[axis], missing = search->bit_counts[axis] - __builtin_popcount((unsigned)had);
    if (!missing) {
        search->budget--;
        steps += mn_exchange_time(search->pe_count, had, block_cells(search) / block_side(search, axis));
        search_axis(search, axis + 1, free_bits & ~had, steps);
        return;
    }
    if (level == MN_LEVEL_COUNT)
        return;
    for (int taken = free_bits & bits_of_levels[level];; taken &= taken - 1) {
        search->axis_bits[axis] = had | taken;
        if (__builtin_popcount((unsigned)taken) <= missing)
            search_levels(search, axis, level + 1, free_bits, steps);
        if (!taken)
            break;
    }
}

static void search_axis(Search *search, int axis, int free_bits, double steps) {
    if (steps >= search->best_steps || search->budget < 0)
        return;
    if (axis < search->layout->rank) {
        search->axis_bits[axis] = 0;
        search_levels(search, axis, 0, free_bits, steps);
        return;
    }
    search->best_steps = steps;
    for (int d = 0; d < axis; d++)
        search->best_axis_bits[d] = search->axis_bits[d];
}

/* Most kernels have no halo, so no halo is worth a larger block. */
static void search_good_shape(Search *search) {
    if (shape_steps(search) <= search->best_shape_steps * shape_tolerance &&
        block_cells(search) <= search->best_shape_cells)
        search_axis(search, 0, search->used_bits, block_cells(search) * cell_steps);
}

void mn_choose_units(int pe_count, MnLayout *layout) {
    int bit_count = 0;
    for (int d = 0; d < layout->rank; d++)
        bit_count += bits_to_cover(layout->axes[d].extent);
    bit_count = at_most(bit_count, bits_to_cover(pe_count));
    /* A small grid fills the low levels, so that it lies in the first PEs and its transfers are short. */
    Search search = {layout,
                     pe_count,
                     .used_bits = (1 << bit_count) - 1,
                     .best_shape_steps = INFINITY,
                     .best_steps = INFINITY,
                     .budget = SEARCH_BUDGET};
    visit_shapes(&search, 0, bit_count, note_best_shape);
    visit_shapes(&search, 0, bit_count, search_good_shape);
    for (int d = 0; d < layout->rank; d++)
        for (int level = 0; level < MN_LEVEL_COUNT; level++)
            layout->axes[d].units[level] = mn_value_count(search.best_axis_bits[d] & bits_of_levels[level]);
}
