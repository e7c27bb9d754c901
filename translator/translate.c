#include "translator/translate.h"

#include "translator/analysis/usage.h"
#include "translator/check/passes.h"
#include "translator/ir/dump.h"
#include "translator/ir/verify.h"
#include "translator/kernel/passes.h"
#include "translator/lockstep/passes.h"
#include "translator/lower/lower.h"
#include "translator/optimize/latency/passes.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/overheads/passes.h"
#include "translator/optimize/parallel/passes.h"
#include "translator/optimize/processors/passes.h"
#include "translator/optimize/reuse/passes.h"
#include "translator/optimize/staging/passes.h"

/* A pass works on the whole module or on each kernel. */
typedef struct Pass {
    const char *name;
    const char *optimisation; /* Its -fno-acc- name, or NULL if it must run. */
    void (*on_module)(Translation *translation);
    void (*on_kernel)(Translation *translation, IrFunction *kernel);
} Pass;

#define ON_MODULE(pass, optimisation) \
    { #pass, optimisation, pass, NULL }
#define ON_KERNEL(pass, optimisation) \
    { #pass, optimisation, NULL, pass }

// clang-format off
static const Pass passes[] = {
    ON_MODULE(inline_calls, "inline"),
    ON_MODULE(count_loops, NULL),
    ON_MODULE(simplify_scalars, "substitute"),
    ON_MODULE(find_parallel_loops, NULL),
    ON_MODULE(protect_reductions, NULL),
    ON_MODULE(split_kernels, NULL),
    ON_KERNEL(privatise_scalars, NULL),
    ON_MODULE(use_reciprocal_roots, "rsqrt"),
    ON_MODULE(separate_nests, "separate"),
    ON_KERNEL(override_hints, "override"),
    ON_KERNEL(collapse_loops, "collapse"),
    ON_KERNEL(interchange_loops, "interchange"),
    ON_MODULE(tile_products, "products"),
    ON_MODULE(tile_sums, "sums"),
    ON_MODULE(spread_inner_loops, "spread"),
    ON_KERNEL(hoist_guards, "guards"),
    ON_KERNEL(walk_outer_dimensions, "walk"),
    ON_KERNEL(find_streams, "streams"),
    ON_KERNEL(join_points, "points"),
    ON_KERNEL(align_rows, "align"),
    ON_KERNEL(stage_in_local_memory, NULL),
    ON_KERNEL(split_into_tiles, NULL),
    ON_KERNEL(choose_grain, "grain"),
    ON_KERNEL(jam_inner_loops, "jam"),
    ON_KERNEL(cut_into_strips, "strips"),
    ON_KERNEL(factor_addresses, "addresses"),
    ON_MODULE(expand_counted_loops, NULL),
    ON_KERNEL(assign_levels, NULL),
    ON_MODULE(find_results, "host-results"),
    ON_MODULE(join_regions, NULL),
    ON_MODULE(merge_kernels, "merge"),
    ON_MODULE(drop_unmerged_joins, NULL),
    ON_MODULE(fold_scalar_kernels, "fold"),
    ON_MODULE(pass_initial_values, NULL),
    ON_MODULE(reduce_across_gangs, NULL),
    ON_KERNEL(hoist_bounds, NULL),
    ON_KERNEL(expand_reductions, NULL),
    ON_KERNEL(compare_extremes, "extremes"),
    ON_KERNEL(share_variables, NULL),
    ON_KERNEL(synchronise_teams, NULL),
    ON_KERNEL(choose_shape, NULL),
    ON_KERNEL(group_loads, "loads"),
    ON_KERNEL(partition_loops, NULL),
    ON_KERNEL(widen_vectors, "wide-vectors"),
    ON_KERNEL(combine_across_gangs, NULL),
    ON_KERNEL(expand_collectives, NULL),
    ON_MODULE(expand_atomics, NULL),
    ON_MODULE(choose_memories, NULL),
    ON_MODULE(infer_address_spaces, NULL),
    ON_MODULE(move_variables, NULL),
    ON_KERNEL(mark_streamed_loads, "streams"),
    ON_MODULE(bind_parameters, NULL),
    ON_MODULE(write_launchers, NULL),
};

static const Pass lockstep_passes[] = {
    ON_MODULE(inline_every_call, NULL),
    ON_MODULE(give_gangs_lanes, NULL),
    ON_MODULE(run_as_one_gang, NULL),
    ON_MODULE(count_loops, NULL),
    ON_MODULE(simplify_scalars, "substitute"),
    ON_MODULE(resolve_atomics, NULL),
    ON_MODULE(prepare_nests, NULL),
    ON_MODULE(simplify_scalars, "substitute"),
    ON_MODULE(find_parallel_loops, NULL),
    ON_MODULE(refuse_contended_atomics, NULL),
    ON_MODULE(protect_reductions, NULL),
    ON_MODULE(check_reductions, NULL),
    ON_MODULE(split_kernels, NULL),
    ON_KERNEL(forget_levels, NULL),
    ON_KERNEL(collapse_loops, "collapse"),
    ON_KERNEL(count_from_zero, NULL),
    ON_MODULE(expand_counted_loops, NULL),
    ON_KERNEL(structure_jumps, NULL),
    ON_MODULE(pass_scalars, NULL),
    ON_KERNEL(copy_by_members, NULL),
    ON_MODULE(move_variables, NULL),
    ON_MODULE(bind_parameters, NULL),
    ON_MODULE(write_launchers, NULL),
};

static const Pass checked_passes[] = {
    ON_MODULE(split_kernels, NULL),
    ON_KERNEL(privatise_scalars, NULL),
    ON_KERNEL(assign_levels, NULL),
    ON_MODULE(insert_checks, NULL),
    ON_MODULE(reduce_across_gangs, NULL),
    ON_KERNEL(hoist_bounds, NULL),
    ON_KERNEL(expand_reductions, NULL),
    ON_KERNEL(choose_shape, NULL),
    ON_KERNEL(partition_loops, NULL),
    ON_MODULE(expand_atomics, NULL),
    ON_MODULE(choose_memories, NULL),
    ON_MODULE(move_variables, NULL),
    ON_MODULE(bind_parameters, NULL),
    ON_MODULE(write_launchers, NULL),
    ON_MODULE(name_checked_functions, NULL),
};
// clang-format on

static void run_pass(Translation *translation, const Pass *pass, IrForm result) {
    if (pass->optimisation && !may_optimise(translation, pass->optimisation))
        return;
    if (pass->on_module)
        pass->on_module(translation);
    else
        LIST_FOR (kernel, translation->module->kernels)
            pass->on_kernel(translation, kernel);
    if (!translation->has_failed)
        ir_verify(translation->module, result, pass->name);
}

static void run_passes(Translation *translation, const Pass *list, int count, IrForm result) {
    for (int i = 0; i < count && !translation->has_failed; i++)
        run_pass(translation, &list[i], i + 1 == count ? result : FORM_MIXED);
}

IrModule *translate(const AccUnit *acc, const TargetFacts *target, const TranslateOptions *options) {
    Arena *arena = acc->unit->arena;
    IrModule *module = ARENA_NEW(arena, IrModule);
    *module = (IrModule){.arena = arena, .target = target};
    Translation translation = {module, arena, target, options, acc->unit->diagnostics, false, options->is_quiet};
    lower_unit(&translation, acc);
    if (translation.has_failed)
        return NULL;
    summarise_routines(module);
    ir_verify(module, FORM_LOOP, "lower_unit");
    if (options->loop_form_dump)
        ir_dump(module, options->loop_form_dump);
    if (target->is_checked)
        run_passes(&translation, checked_passes, COUNT_OF(checked_passes), FORM_KERNEL);
    else if (!target->is_lockstep)
        run_passes(&translation, passes, COUNT_OF(passes), FORM_KERNEL);
    else if (!options->is_check_only || !acc->regions_need_import) /* Else the link brings what is to be inlined. */
        run_passes(&translation, lockstep_passes, COUNT_OF(lockstep_passes), FORM_MIXED);
    if (translation.has_failed)
        return NULL;
    if (options->kernel_form_dump)
        ir_dump(module, options->kernel_form_dump);
    return module;
}
