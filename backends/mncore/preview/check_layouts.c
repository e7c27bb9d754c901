/* What can be told of a layout before the program runs: whether the machine has its units, and room for its blocks. */
#include "backends/mncore/preview/dry_run.h"
#include "backends/mncore/preview/preview.h"

static void warn_of_overflow(Diagnostics *diagnostics, const ArrayLayout *layout, int generation, int level) {
    static const char *const unit_names[MN_LEVEL_COUNT] = {"L2Bs", "L1Bs", "MABs", "PEs"};
    MnWish wish = mn_wish_of(layout);
    int pe_count = mn_pe_count(generation), units[MN_MAX_RANK];
    if (!layout->clauses[level] || !mn_wish_overflows(pe_count, &wish, level, units))
        return;
    Buffer grid = buffer_new(diagnostics->arena);
    for (int i = 0; i < wish.rank; i++)
        buffer_printf(&grid, "%s%d", i ? " x " : "", units[layout->is_reversed ? wish.rank - 1 - i : i]);
    diag_warning(diagnostics, layout->clauses[level]->loc,
                 "target mncore: '%s' does not fit the %d %s that %s has at this level, so a grid of %s is used",
                 clause_name(layout->clauses[level]->kind), mn_wish_level_size(pe_count, &wish, level),
                 unit_names[level], mn_generation_name(generation), grid.bytes);
}

static void wish_for(MnStore *store, void *state) {
    const ArrayLayout *layout = *(const ArrayLayout **)state;
    MnWish wish = mn_wish_of(layout);
    mn_store_wish(store, mn_store_allocate(store, 1), layout->name, layout->extents, &wish);
}

static const Clause *first_clause(const ArrayLayout *layout) {
    int first = 0;
    while (!layout->clauses[first])
        first++;
    return layout->clauses[first];
}

/* Clauses for all devices are often meant for one generation, so only the chosen one is held to them. */
static bool is_meant_for(const ArrayLayout *layout, int generation) {
    if (layout->generation != LAYOUT_ANY_GENERATION && layout->generation != generation)
        return false;
    return generation == mn_chosen_generation() ||
           (layout->generation == generation && first_clause(layout)->device_type);
}

bool mn_check_layouts(Diagnostics *diagnostics, const IrModule *module) {
    bool all_fit = true;
    LIST_FOR (layout, module->layouts) {
        for (int generation = 1; generation <= LAYOUT_GENERATIONS; generation++) {
            if (!is_meant_for(layout, generation))
                continue;
            for (int level = 0; level < MN_LEVEL_COUNT; level++)
                warn_of_overflow(diagnostics, layout, generation, level);
            const char *failure =
                mn_has_extents(layout) ? mn_dry_run(module->arena, generation, NULL, wish_for, &layout) : NULL;
            if (failure)
                diag_error(diagnostics, first_clause(layout)->loc, "target mncore: on %s, %s",
                           mn_generation_name(generation), failure);
            all_fit &= !failure;
        }
    }
    return all_fit;
}
