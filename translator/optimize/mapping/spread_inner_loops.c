/* Decides who runs an iteration of a loop that has parallel loops inside: one thread, a warp or a whole gang. That
 * turns on where memory is contiguous and on trip counts, so the launcher may choose among versions of the kernel.
 *     launch { loop (i) { loop (j) { A } } }
 *         =>   if (few j) launch { loop gang vector (i) { for (j) { A } } }
 *              else if (few i) launch { loop gang (i) { loop vector (j) { A } } }
 *              else launch { loop gang worker (i) { loop vector (j) { A } } } */
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/drafts.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

/* Trip counts of the inner loops. */
enum { SHORT_TRIPS = 12, WARP_TRIPS = 64, LONG_TRIPS = 1024, UNKNOWN_TRIPS = 100 };
/* Outer iterations for each compute unit. */
enum { FEW_POINTS = 16, SOME_POINTS = 64, FULL_POINTS = 1024 };
enum { GANG_LANES = 256, LARGEST_THREAD_ARRAY = 1024 };

typedef enum Runner { BY_THREAD, BY_WARP, BY_GANG } Runner;

typedef struct Spreader {
    Translation *translation;
    Nest nest;
    Temporaries temporaries;
    IrStmtList inner;
    bool is_deep; /* The inner loops have parallel loops of their own. */
} Spreader;

static bool is_scattered(const Spreader *spreader, const Touch *touch, const IrDimension *dimension) {
    IrBuilder b = spreader->nest.b;
    LIST_FOR (loop, touch->loops) {
        if (loop->kind == IR_REPEAT)
            continue;
        /* Rows that start at a place of their own, as those of a sparse matrix do. */
        LIST_FOR (own, loop->loop->dimensions) {
            IrExpr *shift = growth_with(b, resolve_temporaries(&spreader->temporaries, own->first), dimension->index);
            if (mentions_variable(touch->resolved, own->index) && (!shift || shift->kind != IR_CONSTANT))
                return true;
        }
    }
    return movement_along(b, touch, dimension) >= MOVES_FAR;
}

static const IrLoop *innermost_parallel_loop(const Touch *touch) {
    const IrLoop *found = NULL;
    LIST_FOR (loop, touch->loops)
        if (loop->kind == IR_LOOP)
            found = loop->loop;
    return found;
}

/* How much more is wasted with lanes on the inner loops than with lanes on the outer. What lies outside the inner loops
 * keeps a whole warp busy with one value. */
static int64_t gain_of_threads(const Spreader *spreader) {
    int64_t gain = 0;
    TouchList touches = touches_in(spreader->nest.b, &spreader->temporaries, spreader->nest.statement->body);
    LIST_FOR (touch, touches) {
        const IrLoop *inner = innermost_parallel_loop(&touch);
        bool is_wasted = inner ? is_scattered(spreader, &touch, ir_inner_dimension(inner, 0)) : touch.loops.count > 0;
        gain += weight_of(&touch) *
                (is_wasted - is_scattered(spreader, &touch, ir_inner_dimension(spreader->nest.loop, 0)));
    }
    return gain;
}

static IrExpr *middle_of_index(IrBuilder b, IrVar *variable, void *state) {
    const Spreader *spreader = state;
    const IrDimension *dimension = ir_dimension_of_index(spreader->nest.loop, variable);
    return dimension ? ir_index_value(b, dimension, ir_binary_number(b, IR_DIVIDE, dimension->count, 2)) : NULL;
}

/* Of the longest inner loop, in the middle of a triangle. */
static IrExpr *inner_trips(Spreader *spreader) {
    IrBuilder b = spreader->nest.b;
    IrExpr *longest = NULL;
    LIST_FOR (statement, spreader->inner) {
        IrExpr *trips = resolve_temporaries(&spreader->temporaries, ir_iteration_count(b, statement->loop));
        trips =
            expected_value(&spreader->nest, ir_replace_variables(b, trips, middle_of_index, spreader), UNKNOWN_TRIPS);
        if (!longest || !ir_same_expression(longest, trips))
            longest = longest ? ir_max(b, longest, trips) : trips;
    }
    return longest;
}

static bool fits_in_a_thread(const Spreader *spreader) {
    LIST_FOR (variable, spreader->temporaries.usage.variables)
        if (variable->source == SOURCE_ASSIGNED && (variable->length || variable->type->size > LARGEST_THREAD_ARRAY))
            return false;
    return true;
}

/* A constant is compared as for a large device, which spares a version. */
static IrExpr *is_below(IrBuilder b, IrExpr *points, int per_unit) {
    enum { USUAL_UNITS = 128 };
    return points->kind == IR_CONSTANT ? ir_binary_number(b, IR_LESS, points, (int64_t)per_unit * USUAL_UNITS)
                                       : ir_binary(b, IR_LESS, points, per_compute_unit(b, per_unit));
}

static void give_to(Translation *translation, IrFunction *kernel, Runner runner, const char *when) {
    static const char *const names[] = {[BY_THREAD] = "a thread", [BY_WARP] = "a warp", [BY_GANG] = "a gang"};
    Nest nest = main_nest(translation, kernel);
    report_info(translation, nest.statement->loc, "%s%s runs each iteration and its inner loops", when, names[runner]);
    if (runner == BY_THREAD) {
        ir_rewrite(nest.b, IR_LOOP, ir_run_in_order, NULL);
        return;
    }
    nest.loop->requested_levels = runner == BY_WARP ? LEVEL_GANG | LEVEL_WORKER : LEVEL_GANG;
    nest.loop->has_chosen_levels = true;
    if (runner == BY_GANG && !kernel->kernel->sizes.lanes && !kernel->kernel->sizes.workers)
        nest.loop->sizes.lanes = ir_i64(nest.b, GANG_LANES);
}

/* Returns whether other cases remain. */
static bool add_case(const Spreader *spreader, IrBuilder *launcher, IrExpr *condition, Runner runner,
                     const char *when) {
    Translation *translation = spreader->translation;
    IrFunction *kernel = spreader->nest.kernel;
    if (condition->kind != IR_CONSTANT)
        give_to(translation, launch_version_if(launcher, condition, draft_version(translation, kernel)), runner, when);
    else if (condition->integer)
        give_to(translation, kernel, runner, "");
    return condition->kind != IR_CONSTANT || !condition->integer;
}

static void choose_runners(Spreader *spreader, IrBuilder *launcher) {
    IrBuilder b = spreader->nest.b;
    IrExpr *points = expected_value(&spreader->nest, ir_iteration_count(b, spreader->nest.loop), INT32_MAX);
    IrExpr *trips = inner_trips(spreader), *never = ir_i32(b, 0);
    int64_t gain = gain_of_threads(spreader);
    bool is_fallback = spreader->nest.kernel->kernel->is_fallback;
    IrExpr *threads_fill =
        gain < 0 ? never : ir_unary(b, IR_NOT, is_below(b, points, gain || is_fallback ? SOME_POINTS : FULL_POINTS));
    IrExpr *is_short =
        spreader->is_deep ? never : ir_binary_number(b, IR_LESS_EQUAL, trips, is_fallback ? WARP_TRIPS : SHORT_TRIPS);
    IrExpr *by_thread = fits_in_a_thread(spreader) ? ir_either(b, is_short, threads_fill) : never;
    const IrBlock *start = launcher->block;
    if (!add_case(spreader, launcher, by_thread, BY_THREAD, "with many iterations or short inner loops, ") ||
        spreader->is_deep)
        return;
    IrExpr *by_gang = ir_either(
        b, ir_both(b, ir_binary_number(b, IR_GREATER, trips, WARP_TRIPS), is_below(b, points, FEW_POINTS)),
        ir_both(b, ir_binary_number(b, IR_GREATER_EQUAL, trips, LONG_TRIPS), is_below(b, points, SOME_POINTS)));
    if (is_fallback)
        give_to(spreader->translation, spreader->nest.kernel, BY_GANG, launcher->block == start ? "" : "otherwise, ");
    else if (add_case(spreader, launcher, by_gang, BY_GANG, "with few iterations and long inner loops, "))
        give_to(spreader->translation, spreader->nest.kernel, BY_WARP, launcher->block == start ? "" : "otherwise, ");
}

static void spread_in_kernel(IrBuilder launcher, IrStmt *launch, void *state) {
    Translation *translation = state;
    Spreader spreader = {.translation = translation, .nest = main_nest(translation, launch->callee)};
    const Nest *nest = &spreader.nest;
    if (has_free_inner_loops(nest)) {
        spreader.inner = ir_find_all(translation->arena, nest->statement->body, IR_LOOP);
        LIST_FOR (statement, spreader.inner)
            spreader.is_deep |= usage_of_block(translation->arena, statement->body).needs_team;
        spreader.temporaries = temporaries_of(nest->b, nest->statement->body);
        choose_runners(&spreader, &launcher);
    }
    ir_append(launcher, launch);
}

void spread_inner_loops(Translation *translation) {
    if (translation->target->transaction_size)
        rewrite_launches(translation, spread_in_kernel);
}
