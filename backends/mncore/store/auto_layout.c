/* Two searches: for the block with the fewest steps, and then for the levels that its faces should cross.
 *
 * Both price a halo of one cell on every side, whatever the kernel has. Nests with and without a halo take turns on the
 * same arrays, and a change of layout between them, through the host, would cost more than any layout could save. */
#include "backends/mncore/store/auto_layout.h"

#include "backends/mncore/stream.h"

#include <math.h>

/* Steps for one slot of all PEs. The last four are those of exchange.c for a slot of a face. */
static const double cell_steps = 3, typical_face_steps = 1.5;
static const double within_mab_steps = 0.5, within_l1b_steps = 0.75, per_l1b_bit_steps = 1.25;
static const double per_sending_l1b_steps = 8;

/* A level with 2^n units has n bits to give to the axes. */
typedef struct Bits {
    int of[MN_MAX_RANK][MN_LEVEL_COUNT];
} Bits;

typedef struct Search {
    const MnLayout *layout;
    int totals[MN_MAX_RANK], best_totals[MN_MAX_RANK];
    int level_bits[MN_LEVEL_COUNT];
    Bits bits, best_bits;
    double best_steps;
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
    return extent > 0 ? (double)(((extent - 1) >> search->totals[axis]) + 1) : 1;
}

static double block_cells(const Search *search) {
    double cells = 1;
    for (int d = 0; d < search->layout->rank; d++)
        cells *= block_side(search, d);
    return cells;
}

static double block_steps(const Search *search) {
    double cells = block_cells(search), steps = cells * cell_steps;
    for (int d = 0; d < search->layout->rank; d++)
        if (search->totals[d])
            steps += 2 * cells / block_side(search, d) * typical_face_steps;
    return steps;
}

/* Of equal choices the first stays, which splits the outer axes most and so keeps the host's rows long. */
static void search_totals(Search *search, int axis, int bits_left) {
    if (axis == search->layout->rank) {
        double steps = bits_left ? INFINITY : block_steps(search);
        if (steps < search->best_steps) {
            search->best_steps = steps;
            for (int d = 0; d < axis; d++)
                search->best_totals[d] = search->totals[d];
        }
        return;
    }
    for (int bits = at_most(bits_to_cover(search->layout->axes[axis].extent), bits_left); bits >= 0; bits--) {
        search->totals[axis] = bits;
        search_totals(search, axis + 1, bits_left - bits);
    }
}

static double face_slot_steps(const int *bits) {
    double steps = per_l1b_bit_steps * bits[MN_LEVEL_L1B];
    if (bits[MN_LEVEL_PE])
        steps += within_mab_steps;
    if (bits[MN_LEVEL_MAB])
        steps += within_l1b_steps;
    if (bits[MN_LEVEL_L2B]) {
        double senders = 1 - 1.0 / (1 << bits[MN_LEVEL_L2B]);
        steps += per_sending_l1b_steps * senders * (MN_L2B_PES / MN_L1B_PES >> bits[MN_LEVEL_L1B]);
    }
    return steps;
}

/* Deals the bits of one axis to the levels from `level` down, and goes on to the next axis. */
static void search_levels(Search *search, int axis, int level, int bits_left, double steps) {
    if (steps >= search->best_steps)
        return;
    if (axis == search->layout->rank) {
        search->best_steps = steps;
        search->best_bits = search->bits;
    } else if (level < MN_LEVEL_COUNT) {
        for (int bits = at_most(search->level_bits[level], bits_left); bits >= 0; bits--) {
            search->bits.of[axis][level] = bits;
            search->level_bits[level] -= bits;
            search_levels(search, axis, level + 1, bits_left - bits, steps);
            search->level_bits[level] += bits;
        }
    } else if (!bits_left) {
        steps += block_cells(search) / block_side(search, axis) * face_slot_steps(search->bits.of[axis]);
        search_levels(search, axis + 1, 0, axis + 1 < search->layout->rank ? search->totals[axis + 1] : 0, steps);
    }
}

void mn_choose_units(int pe_count, MnLayout *layout) {
    Search search = {.layout = layout, .best_steps = INFINITY};
    int bits = 0;
    for (int d = 0; d < layout->rank; d++)
        bits += bits_to_cover(layout->axes[d].extent);
    bits = at_most(bits, bits_to_cover(pe_count));
    search_totals(&search, 0, bits);
    for (int d = 0; d < layout->rank; d++)
        search.totals[d] = search.best_totals[d];

    /* A small grid fills the low levels, so that it lies in the first PEs and its transfers are short. */
    const MnWish all_levels = {.names_level[MN_LEVEL_MAB] = true};
    for (int level = MN_LEVEL_PE; level >= 0; level--) {
        search.level_bits[level] = at_most(bits_to_cover(mn_wish_level_size(pe_count, &all_levels, level)), bits);
        bits -= search.level_bits[level];
    }
    search.best_steps = INFINITY;
    search_levels(&search, 0, 0, search.totals[0], 0);
    for (int d = 0; d < layout->rank; d++)
        for (int level = 0; level < MN_LEVEL_COUNT; level++)
            layout->axes[d].units[level] = 1 << search.best_bits.of[d][level];
}
