/* Decides which of gang, worker and vector each loop runs on, and so which team runs its body. A loop keeps the levels
 * that it names. Of the others, the outermost takes the gangs and the innermost the lanes.
 *
 *     loop { loop { loop { } } }   =>   loop gang { loop worker { loop vector { } } } */
#include "translator/analysis/usage.h"
#include "translator/kernel/passes.h"

/* An inner loop this short leaves most lanes idle. */
enum { SHORT_LOOP = 8 };

/* What the loops inside a loop would like. */
typedef struct Demand {
    unsigned levels;
    int depth;
    bool has_reduction;
} Demand;

typedef struct Context {
    Translation *translation;
    IrFunction *kernel;
    const Usage *whole;
    unsigned free_levels;
    int free_gang_dimensions;
    IrTeam team;
    bool is_inside_loop;
} Context;

static bool is_short(const IrLoop *loop) {
    int64_t total = 1;
    LIST_FOR (dimension, loop->dimensions) {
        if (dimension->count->kind != IR_CONSTANT || dimension->count->integer > SHORT_LOOP)
            return false;
        total *= dimension->count->integer;
    }
    return !loop->requested_levels && total <= SHORT_LOOP;
}

static Demand demand_in(const IrBlock *block) {
    Demand demand = {0};
    if (!block)
        return demand;
    LIST_FOR (statement, block->statements) {
        Demand parts[] = {demand_in(statement->body), demand_in(statement->other)};
        if (statement->kind == IR_LOOP && statement->loop->allowed_levels && !is_short(statement->loop)) {
            /* Under kernels, the code between the loops must not be repeated by every gang. */
            parts[0].levels |=
                statement->loop->requested_levels & ~(statement->loop->levels_are_hints ? LEVEL_GANG : 0U);
            parts[0].has_reduction |= statement->loop->reductions.count > 0;
            parts[0].depth++;
        }
        for (int i = 0; i < COUNT_OF(parts); i++) {
            demand.levels |= parts[i].levels;
            demand.has_reduction |= parts[i].has_reduction;
            demand.depth = parts[i].depth > demand.depth ? parts[i].depth : demand.depth;
        }
    }
    return demand;
}

/* The levels that may enclose all of `levels`. */
static unsigned levels_above(unsigned levels) {
    return levels & LEVEL_GANG     ? 0
           : levels & LEVEL_WORKER ? LEVEL_GANG
           : levels                ? LEVEL_GANG | LEVEL_WORKER
                                   : ALL_LEVELS;
}

static unsigned levels_as_requested(const Context *context, const IrStmt *statement, unsigned free, Demand inner) {
    const IrLoop *loop = statement->loop;
    unsigned levels = loop->requested_levels;
    /* In the old style each loop of a nest says `vector`. The innermost is the one to have it. */
    if (levels & inner.levels & LEVEL_VECTOR)
        levels = (levels & ~(unsigned)LEVEL_VECTOR) | (LEVEL_WORKER & ~inner.levels);
    /* Several gangs would otherwise each run all of it. */
    if (!(inner.levels & LEVEL_GANG))
        levels |= LEVEL_GANG;
    if (levels == LEVEL_GANG && (free & LEVEL_GANG) && loop->gang_dimension == 0 && !inner.depth &&
        !uses_work_space(context->whole, statement))
        levels |= LEVEL_VECTOR;
    return levels & free;
}

static unsigned levels_by_default(const Context *context, const IrStmt *statement, unsigned free, Demand inner) {
    if (context->is_inside_loop && is_short(statement->loop))
        return free & levels_above(inner.levels) & LEVEL_GANG;
    free &= levels_above(inner.levels);
    if ((free & LEVEL_GANG) && uses_work_space(context->whole, statement))
        return LEVEL_GANG;
    if (!inner.depth)
        return free & (free & LEVEL_VECTOR ? LEVEL_GANG | LEVEL_VECTOR : ALL_LEVELS);
    /* A sum is cheapest within a warp, so several of them share a gang. */
    if (free & LEVEL_GANG)
        return inner.depth == 1 && inner.has_reduction ? free & (LEVEL_GANG | LEVEL_WORKER) : LEVEL_GANG;
    return free & LEVEL_WORKER;
}

static void assign_in_block(Context context, const IrBlock *block);

static void assign_loop(Context context, IrStmt *statement) {
    IrLoop *loop = statement->loop;
    IrKernel *kernel = context.kernel->kernel;
    Demand inner = demand_in(statement->body);
    unsigned free = context.free_levels & loop->allowed_levels;
    if (loop->gang_dimension >= context.free_gang_dimensions)
        free &= ~(unsigned)LEVEL_GANG;
    loop->levels = (loop->requested_levels ? levels_as_requested : levels_by_default)(&context, statement, free, inner);
    loop->team = loop->body_team = context.team;
    if (context.team != TEAM_THREAD && (loop->levels & (LEVEL_WORKER | LEVEL_VECTOR))) {
        /* With no loop inside to use a worker's lanes, every lane takes iterations of its own. */
        loop->body_team = (loop->levels & LEVEL_VECTOR) || !inner.depth ? TEAM_THREAD : TEAM_WORKER;
        kernel->has_lanes = true;
    }
    if (loop->levels & LEVEL_GANG)
        context.free_gang_dimensions = loop->gang_dimension;
    if (loop->levels & (LEVEL_WORKER | LEVEL_VECTOR))
        context.free_levels &= (loop->levels & LEVEL_VECTOR) || !inner.depth ? 0 : LEVEL_VECTOR;
    context.team = loop->body_team;
    context.is_inside_loop |= loop->levels != 0;
    assign_in_block(context, statement->body);
}

static void assign_in_block(Context context, const IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_LOOP) {
            assign_loop(context, statement);
        } else {
            assign_in_block(context, statement->body);
            assign_in_block(context, statement->other);
        }
    }
}

static bool has_loop_for_gangs(const IrBlock *block, bool is_outermost) {
    if (!block)
        return false;
    LIST_FOR (statement, block->statements) {
        const IrLoop *loop = statement->kind == IR_LOOP ? statement->loop : NULL;
        if (loop && (loop->allowed_levels & LEVEL_GANG) &&
            (loop->requested_levels ? loop->requested_levels & LEVEL_GANG : is_outermost))
            return true;
        if (has_loop_for_gangs(statement->body, is_outermost && !loop) ||
            has_loop_for_gangs(statement->other, is_outermost))
            return true;
    }
    return false;
}

/* Whether nothing but one loop, and the setting of private variables, makes up the kernel. */
static bool is_one_loop(const IrBlock *body) {
    int loops = 0;
    LIST_FOR (statement, body->statements) {
        const IrVar *set = statement->kind == IR_ASSIGN ? ir_place_variable(statement->target) : NULL;
        if (statement->kind == IR_LOOP && (statement->loop->allowed_levels & LEVEL_GANG))
            loops++;
        else if (!set || set->is_shared)
            return false;
    }
    return loops == 1;
}

/* Code with only worker and vector loops often counts on the barrier after each, which holds only within a gang. */
static bool needs_one_gang(const IrFunction *function) {
    const IrSizes *sizes = &function->kernel->sizes;
    for (int i = 0; i < GANG_DIMENSIONS; i++)
        if (sizes->gangs[i] && !ir_is_constant(sizes->gangs[i], 1))
            return false;
    return sizes->gangs[0] || (!has_loop_for_gangs(function->body, true) && !is_one_loop(function->body));
}

void assign_levels(Translation *translation, IrFunction *function) {
    IrKernel *kernel = function->kernel;
    bool may_use_gangs = !kernel->is_one_gang;
    kernel->is_one_gang |= needs_one_gang(function);
    Usage whole = usage_of_block(translation->arena, function->body);
    Context context = {translation,
                       function,
                       &whole,
                       may_use_gangs ? ALL_LEVELS : LEVEL_WORKER | LEVEL_VECTOR,
                       GANG_DIMENSIONS,
                       translation->target->max_threads > 1 ? TEAM_GANG : TEAM_THREAD,
                       false};
    assign_in_block(context, function->body);
    if (kernel->has_lanes)
        return;
    IrStmtList loops = ir_find_all(translation->arena, function->body, IR_LOOP);
    LIST_FOR (statement, loops)
        statement->loop->team = statement->loop->body_team = TEAM_THREAD;
}
