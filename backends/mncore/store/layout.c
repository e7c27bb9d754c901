#include "backends/mncore/store/layout.h"

#include "backends/mncore/store/auto_layout.h"
#include "backends/mncore/stream.h"

#include <string.h>

/* The PEs below one unit of each level. */
static const int unit_pes[MN_LEVEL_COUNT] = {MN_L2B_PES, MN_L1B_PES, MN_MAB_PES, 1};

static int level_size(int pe_count, int level) {
    return (level == MN_LEVEL_L2B ? pe_count : unit_pes[level - 1]) / unit_pes[level];
}

int mn_wish_level_size(int pe_count, const MnWish *wish, int level) {
    return level == MN_LEVEL_PE && !wish->names_level[MN_LEVEL_MAB] ? MN_L1B_PES : level_size(pe_count, level);
}

int mn_axis_units(const MnAxis *axis) {
    int units = 1;
    for (int level = 0; level < MN_LEVEL_COUNT; level++)
        units *= axis->units[level];
    return units;
}

int mn_axis_bits(const MnLayout *layout, int axis) {
    int bits = 0;
    for (int level = 0; level < MN_LEVEL_COUNT; level++) {
        int lowest = unit_pes[level];
        for (int d = axis + 1; d < layout->rank; d++)
            lowest *= layout->axes[d].units[level];
        bits |= (layout->axes[axis].units[level] - 1) * lowest;
    }
    return bits;
}

static int64_t block_side(const MnAxis *axis) {
    return axis->extent > 0 ? (axis->extent - 1) / mn_axis_units(axis) + 1 : 1;
}

static bool has_numbers(const MnWish *wish, int level) {
    return wish->names_level[level] && wish->divisors[level][0] >= 0;
}

bool mn_wish_overflows(int pe_count, const MnWish *wish, int level, int *units) {
    int size = mn_wish_level_size(pe_count, wish, level);
    bool overflows = false;
    int64_t product = 1;
    units[0] = 1;
    for (int d = 0; d < wish->rank; d++) {
        int divisor = has_numbers(wish, level) ? wish->divisors[level][d] : 0;
        overflows |= divisor > size;
        units[d] = divisor > 0 && divisor <= size ? size / divisor : 1;
        product *= units[d];
    }
    for (; product > size; product /= 2) {
        int longest = 0;
        for (int d = 1; d < wish->rank; d++)
            if (units[d] > units[longest])
                longest = d;
        units[longest] /= 2;
        overflows = true;
    }
    return overflows;
}

static void halve_longest_sides(MnLayout *layout, int level, int size) {
    for (; size > 1; size /= 2) {
        MnAxis *longest = layout->axes;
        for (int d = 1; d < layout->rank; d++)
            if (block_side(&layout->axes[d]) > block_side(longest))
                longest = &layout->axes[d];
        if (block_side(longest) > 1)
            longest->units[level] *= 2;
    }
}

/* The 64 PEs of an L1B are numbered row-major as one level, so a MAB is the last four along the last axes. */
static void find_mabs(MnLayout *layout) {
    int left = MN_MAB_PES;
    for (int d = layout->rank - 1; d >= 0; d--) {
        int *units = layout->axes[d].units;
        int in_mab = units[MN_LEVEL_PE] < left ? units[MN_LEVEL_PE] : left;
        units[MN_LEVEL_MAB] = units[MN_LEVEL_PE] / in_mab;
        units[MN_LEVEL_PE] = in_mab;
        left /= in_mab;
    }
}

static void follow_wish(int pe_count, const MnWish *wish, MnLayout *layout) {
    for (int level = 0; level < MN_LEVEL_COUNT; level++) {
        if (has_numbers(wish, level)) {
            int units[MN_MAX_RANK];
            mn_wish_overflows(pe_count, wish, level, units);
            for (int d = 0; d < wish->rank; d++)
                layout->axes[d].units[level] = units[d];
        } else if (level != MN_LEVEL_MAB || wish->names_level[level]) {
            halve_longest_sides(layout, level, mn_wish_level_size(pe_count, wish, level));
        }
    }
    if (!wish->names_level[MN_LEVEL_MAB])
        find_mabs(layout);
}

bool mn_wish_names_a_level(const MnWish *wish) {
    for (int level = 0; level < MN_LEVEL_COUNT; level++)
        if (wish->rank && wish->names_level[level])
            return true;
    return false;
}

MnLayout mn_layout_choose(int pe_count, const MnGrid *grid, const MnWish *wish) {
    MnLayout layout = {.rank = grid->rank};
    for (int d = 0; d < grid->rank; d++)
        layout.axes[d] = (MnAxis){.extent = grid->extents[d], .units = {1, 1, 1, 1}};
    if (wish && wish->rank == grid->rank && mn_wish_names_a_level(wish))
        follow_wish(pe_count, wish, &layout);
    else
        mn_choose_units(pe_count, &layout);
    for (int d = 0; d < grid->rank; d++)
        layout.axes[d].block = block_side(&layout.axes[d]);
    return layout;
}

bool mn_layouts_equal(const MnLayout *a, const MnLayout *b) {
    return a->rank == b->rank && memcmp(a->axes, b->axes, (size_t)a->rank * sizeof *a->axes) == 0;
}

bool mn_layout_origin(const MnLayout *layout, int pe_count, int pe, int64_t *origin) {
    for (int d = 0; d < layout->rank; d++)
        origin[d] = 0;
    bool is_used = true;
    for (int level = 0; level < MN_LEVEL_COUNT; level++) {
        int digit = pe / unit_pes[level] % level_size(pe_count, level);
        for (int d = layout->rank - 1; d >= 0; d--) {
            int units = layout->axes[d].units[level];
            origin[d] = origin[d] * units + (digit & (units - 1));
            digit >>= __builtin_ctz((unsigned)units);
        }
        is_used &= digit == 0;
    }
    for (int d = 0; d < layout->rank; d++)
        origin[d] *= layout->axes[d].block;
    return is_used;
}

void mn_layout_describe(const MnLayout *layout, Buffer *out) {
    static const char *const names[MN_LEVEL_COUNT] = {"L2B", "L1B", "MAB", "PE"};
    if (!layout->rank) {
        buffer_puts(out, "one PE");
        return;
    }
    for (int level = 0; level < MN_LEVEL_COUNT; level++) {
        buffer_puts(out, names[level]);
        for (int d = 0; d < layout->rank; d++)
            buffer_printf(out, "%c%d", d ? 'x' : ' ', layout->axes[d].units[level]);
        buffer_puts(out, ", ");
    }
    buffer_puts(out, "block");
    for (int d = 0; d < layout->rank; d++)
        buffer_printf(out, "%c%lld", d ? 'x' : ' ', (long long)layout->axes[d].block);
}
