/* Settles how many workers and lanes a gang has, and how many gangs the kernel would like. The user's sizes hold as far
 * as the target allows. A kernel is right for any number of gangs, so that number may rest on an estimate. */
#include "translator/analysis/launch_values.h"
#include "translator/ir/loops.h"
#include "translator/ir/walk.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

enum { DEFAULT_INNER_LANES = 128, DEFAULT_WORKER_LANES = 32, MAX_GANGS_PER_UNIT = 32 };
enum { WINDOW = 256, WAVES_OF_WINDOWS = 4 };

typedef struct Shaper {
    Translation *translation;
    IrFunction *function;
    IrKernel *kernel;
    IrBuilder b;
    IrStmtList loops;
    bool has_worker_bodies, has_gang_lanes, workers_must_meet;
} Shaper;

static void survey(IrStmt *statement, void *state) {
    Shaper *shaper = state;
    if (statement->kind == IR_BARRIER || statement->kind == IR_COMBINE)
        shaper->workers_must_meet |= statement->team == TEAM_WORKER;
    if (statement->kind != IR_LOOP || !statement->loop->dimensions.count)
        return;
    const IrLoop *loop = statement->loop;
    shaper->has_worker_bodies |= loop->body_team == TEAM_WORKER;
    shaper->has_gang_lanes |= (loop->levels & LEVEL_GANG) && loop->body_team == TEAM_THREAD;
    LIST_PUSH(shaper->translation->arena, shaper->loops, statement);
}

static void adopt_size(const Shaper *shaper, const IrStmt *loop, IrExpr **size, IrExpr *asked) {
    if (*size || !asked)
        return;
    *size = estimated_launch_value(shaper->b, shaper->function, asked);
    if (!*size)
        report_info(shaper->translation, loop->loc,
                    "a size on this loop is not known at launch, so the default is used");
}

static IrSizes requested_sizes(const Shaper *shaper) {
    IrSizes sizes = shaper->kernel->sizes;
    for (int i = shaper->loops.count - 1; i >= 0; i--) {
        const IrStmt *statement = shaper->loops.items[i];
        const IrLoop *loop = statement->loop;
        adopt_size(shaper, statement, &sizes.workers, loop->sizes.workers);
        adopt_size(shaper, statement, &sizes.lanes, loop->sizes.lanes);
        if (loop->levels & LEVEL_GANG)
            adopt_size(shaper, statement, &sizes.gangs[loop->gang_dimension], loop->sizes.gangs[loop->gang_dimension]);
    }
    return sizes;
}

static IrExpr *clamp(const Shaper *shaper, const char *name, IrExpr *value, IrExpr *limit) {
    IrBuilder b = shaper->b;
    value = computed_at_launch(b, shaper->kernel, name, value);
    return computed_at_launch(b, shaper->kernel, name, ir_max(b, ir_min(b, value, limit), ir_i64(b, 1)));
}

static IrExpr *power_of_two_below(IrBuilder b, IrExpr *value, int limit) {
    IrExpr *power = ir_i64(b, 1);
    for (int64_t candidate = 2; candidate <= limit; candidate *= 2)
        power = ir_select(b, ir_binary_number(b, IR_GREATER_EQUAL, value, candidate), ir_i64(b, candidate), power);
    return power;
}

static void choose_threads(const Shaper *shaper, const IrSizes *sizes, IrExpr **workers, IrExpr **lanes) {
    const TargetFacts *target = shaper->translation->target;
    IrBuilder b = shaper->b;
    IrExpr *one = ir_i64(b, 1), *most = ir_i64(b, target->max_threads);
    *workers = one;
    *lanes = shaper->kernel->has_lanes ? most : one;
    if (!shaper->kernel->has_lanes || target->has_fixed_threads)
        return;
    int usual = shaper->has_worker_bodies || sizes->workers ? DEFAULT_WORKER_LANES
                : shaper->has_gang_lanes                    ? USUAL_GANG
                                                            : DEFAULT_INNER_LANES;
    *lanes = clamp(shaper, "lanes", sizes->lanes ? sizes->lanes : ir_i64(b, usual), most);
    if (sizes->workers)
        *workers = sizes->workers;
    else if (shaper->has_worker_bodies && !sizes->lanes)
        *workers = ir_i64(b, USUAL_GANG / usual);
    /* Workers go their own ways, so they can have barriers only where each is a warp or a part of one. */
    if (shaper->workers_must_meet && !target->warp_size) {
        *workers = one;
        /* A unit holds too few gangs for one warp each to fill it. */
        *lanes = sizes->lanes ? *lanes : ir_i64(b, target->threads_per_unit / MAX_GANGS_PER_UNIT);
    } else if (shaper->workers_must_meet && !ir_is_constant(*workers, 1))
        *lanes = computed_at_launch(b, shaper->kernel, "lanes", power_of_two_below(b, *lanes, target->warp_size));
    if (!ir_is_constant(*workers, 1))
        *workers = clamp(shaper, "workers", *workers, ir_binary(b, IR_DIVIDE, most, *lanes));
}

static void number_threads(const Shaper *shaper) {
    IrKernel *kernel = shaper->kernel;
    IrBuilder b = shaper->b;
    IrExpr *const none[IR_MAX_OPERANDS] = {0};
    IrExpr *thread = ir_variable(b, kernel->thread), *zero = ir_i32(b, 0);
    bool is_one_worker = ir_is_constant(kernel->workers, 1);
    kernel->gang->definition = ir_function(b, IR_BUILTIN, "ACCC_GANG", ir_type(IR_I64), none);
    kernel->thread->definition =
        kernel->has_lanes ? ir_function(b, IR_BUILTIN, "ACCC_THREAD", ir_type(IR_I32), none) : zero;
    kernel->threads->definition = thread_count(b, kernel);
    kernel->worker->definition = is_one_worker ? zero : ir_binary(b, IR_DIVIDE, thread, kernel->lanes);
    kernel->lane->definition = is_one_worker ? thread : ir_binary(b, IR_REMAINDER, thread, kernel->lanes);
}

/* Enough gangs for each team to have one iteration, or NULL if the trip count cannot be foreseen. */
static IrExpr *gangs_for_loop(const Shaper *shaper, const IrLoop *loop) {
    IrBuilder b = shaper->b;
    if (loop->gangs)
        return loop->gangs;
    IrExpr *total = ir_iteration_count(b, loop);
    IrExpr *teams = loop->body_team == loop->team    ? ir_i32(b, 1)
                    : loop->body_team == TEAM_WORKER ? shaper->kernel->workers
                                                     : thread_count(b, shaper->kernel);
    return estimated_launch_value(b, shaper->function, ir_divide_up(b, total, ir_convert(b, total->type, teams)));
}

static bool has_variable_arrays(const Shaper *shaper) {
    IrVarList variables = ir_declared_variables(shaper->translation->arena, shaper->function->body);
    LIST_FOR (variable, variables)
        if (variable->length)
            return true;
    return false;
}

static bool gangs_are_cheap(const Shaper *shaper) {
    return shaper->translation->target->has_cheap_gangs && !shaper->kernel->reductions.count &&
           !has_variable_arrays(shaper);
}

/* As many gangs as the device holds at once. Any more would start late, and leave most of it idle at the end. */
static IrExpr *resident_gangs(const Shaper *shaper) {
    IrBuilder b = shaper->b;
    const IrKernel *kernel = shaper->kernel;
    const TargetFacts *target = shaper->translation->target;
    int per_unit = target->threads_per_unit / kernel->max_threads;
    per_unit = per_unit < 1 ? 1 : per_unit > MAX_GANGS_PER_UNIT ? MAX_GANGS_PER_UNIT : per_unit;
    IrExpr *estimate = per_compute_unit(b, per_unit);
    if (!target->has_cheap_gangs || gangs_are_cheap(shaper) || !may_optimise(shaper->translation, "occupancy"))
        return estimate;
    /* Gangs that start late must not stride through what the others have long left, so they get a stretch of their own.
     */
    if (!target->knows_occupancy) {
        bool has_windows = kernel->reductions.count > 0 && !has_variable_arrays(shaper);
        LIST_FOR (reduction, kernel->reductions)
            has_windows &= !reduction->accumulator->length && ir_is_scalar(reduction->accumulator->type);
        shaper->kernel->window = has_windows ? WINDOW : 0;
        return ir_binary_number(b, IR_MULTIPLY, estimate, has_windows ? WAVES_OF_WINDOWS : 1);
    }
    if (!kernel->is_helper)
        report_info(shaper->translation, b.loc, "the launch has at most as many gangs as the device holds at once");
    IrExpr *const query[IR_MAX_OPERANDS] = {ir_i32(b, kernel->index), thread_count(b, kernel), estimate};
    return computed_at_launch(b, kernel, "resident",
                              ir_function(b, IR_BUILTIN, "ACCC_RESIDENT_GANGS", ir_type(IR_I64), query));
}

static IrExpr *default_gangs(const Shaper *shaper) {
    IrBuilder b = shaper->b;
    IrExpr *full_device = shaper->kernel->useful_gangs ? shaper->kernel->useful_gangs : resident_gangs(shaper);
    IrExpr *wanted = NULL;
    LIST_FOR (statement, shaper->loops) {
        if (!(statement->loop->levels & LEVEL_GANG))
            continue;
        IrExpr *gangs = gangs_for_loop(shaper, statement->loop);
        gangs = computed_at_launch(b, shaper->kernel, "gangs", gangs ? gangs : full_device);
        wanted = wanted ? computed_at_launch(b, shaper->kernel, "gangs", ir_max(b, wanted, gangs)) : gangs;
    }
    return wanted ? clamp(shaper, "gangs", wanted, gangs_are_cheap(shaper) ? ir_i64(b, INT32_MAX) : full_device)
                  : ir_i64(b, 1);
}

/* The lowest dimension that an outermost gang loop uses: in any other, that loop would run once per gang. */
static int default_gang_dimension(const IrBlock *block, int lowest) {
    if (block)
        LIST_FOR (statement, block->statements) {
            if (statement->kind != IR_LOOP || !(statement->loop->levels & LEVEL_GANG))
                lowest = default_gang_dimension(statement->other, default_gang_dimension(statement->body, lowest));
            else if (statement->loop->gang_dimension < lowest)
                lowest = statement->loop->gang_dimension;
        }
    return lowest;
}

static void choose_gangs(const Shaper *shaper, const IrSizes *sizes) {
    IrKernel *kernel = shaper->kernel;
    IrBuilder b = shaper->b;
    IrExpr *total = ir_i64(b, 1);
    bool is_given = kernel->is_one_gang;
    for (int i = 0; i < GANG_DIMENSIONS; i++) {
        bool has_size = sizes->gangs[i] && !kernel->is_one_gang;
        kernel->gang_sizes[i] = has_size ? clamp(shaper, "gangs", sizes->gangs[i], ir_i64(b, INT32_MAX)) : ir_i64(b, 1);
        total = ir_binary(b, IR_MULTIPLY, total, kernel->gang_sizes[i]);
        is_given |= has_size;
    }
    if (is_given) {
        ir_assign(ir_within(b, kernel->setup), ir_variable(b, kernel->gangs), total);
        return;
    }
    kernel->wanted_gangs = default_gangs(shaper);
    kernel->gang_sizes[default_gang_dimension(shaper->function->body, GANG_DIMENSIONS - 1)] =
        ir_variable(b, kernel->gangs);
}

static void describe_level(Buffer *text, const char *level, const IrExpr *size) {
    buffer_printf(text, "%s%s", text->length ? ", " : "", level);
    if (size && size->kind == IR_CONSTANT)
        buffer_printf(text, "(%lld)", (long long)size->integer);
}

static void report_loop(const Shaper *shaper, const IrStmt *statement) {
    const IrLoop *loop = statement->loop;
    const IrKernel *kernel = shaper->kernel;
    Buffer text = buffer_new(shaper->translation->arena);
    bool is_spread = loop->team != loop->body_team;
    if (loop->levels & LEVEL_GANG)
        describe_level(&text, "gang", loop->gangs ? loop->gangs : kernel->gang_sizes[loop->gang_dimension]);
    if (is_spread && loop->team == TEAM_GANG && ((loop->levels & LEVEL_WORKER) || !ir_is_constant(kernel->workers, 1)))
        describe_level(&text, "worker", kernel->workers);
    if (is_spread ? loop->body_team == TEAM_THREAD : loop->levels & LEVEL_VECTOR)
        describe_level(&text, "vector", is_spread ? kernel->lanes : NULL);
    if (text.length)
        report_info(shaper->translation, statement->loc, "loop runs on %s", text.bytes);
    else
        report_info(shaper->translation, statement->loc,
                    "loop runs in order: the loops around and in it have the threads");
    LIST_FOR (reduction, loop->reductions)
        report_info(shaper->translation, statement->loc, "reduction(%s:%s)", reduction_name(reduction->operation),
                    reduction->accumulator->name);
}

void choose_shape(Translation *translation, IrFunction *function) {
    IrKernel *kernel = function->kernel;
    Shaper shaper = {translation, function, kernel, builder_for_body(translation, function), .loops = {0}};
    ir_walk(function->body, survey, &shaper);
    IrSizes sizes = requested_sizes(&shaper);
    IrExpr *workers, *lanes;
    choose_threads(&shaper, &sizes, &workers, &lanes);
    kernel->workers = ir_convert(shaper.b, ir_type(IR_I32), workers);
    kernel->lanes = ir_convert(shaper.b, ir_type(IR_I32), lanes);
    const IrExpr *threads = thread_count(shaper.b, kernel);
    kernel->max_threads = threads->kind == IR_CONSTANT ? (int)threads->integer : translation->target->max_threads;
    kernel->max_workers = workers->kind == IR_CONSTANT ? (int)workers->integer : kernel->max_threads;
    number_threads(&shaper);
    kernel->window = may_optimise(translation, "windows") ? translation->target->gangs_per_cache : 0;
    choose_gangs(&shaper, &sizes);
    if (!kernel->is_helper)
        LIST_FOR (loop, shaper.loops)
            if (!loop->loop->is_unreported)
                report_loop(&shaper, loop);
}
