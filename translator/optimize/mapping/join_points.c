/* Gives each thread or warp several iterations at once. Their statements alternate, so their loads are under way
 * together, and those of the same address are made once. The iterations are independent, so any order is right.
 *     loop (i) { x = a[i]; b[i] = x; }
 *         =>   loop (p) { i0 = ...; i1 = ...;
 *                         if (both exist) { x0 = a[i0]; x1 = a[i1]; b[i0] = x0; b[i1] = x1; } else for (i) { ... } } */
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_POINTS = 8, LIGHT_POINTS = 4 };
/* What one iteration may load and store if it is to be joined with seven others, with three or with one. */
enum { TINY_BYTES = 16, LIGHT_BYTES = 160, MEDIUM_BYTES = 320 };
/* The statements of all points together. More would spill registers. */
enum { MOST_STATEMENTS = 64 };
/* Left to itself, the device compiler would save registers by making a small body's loads one after the other. */
enum { SMALL_BYTES = 96, SMALL_BODY = 8, SMALL_GANGS_PER_UNIT = 4 };

typedef struct Joiner {
    Nest nest;
    IrDimension *dimension;
    int points;
    bool is_spaced; /* The points lie far apart, so that neighbouring lanes still have neighbouring ones. */
    Temporaries temporaries;
    Map copies[MAX_POINTS]; /* Of each variable, for each point. */
} Joiner;

typedef struct Survey {
    int statements;
    bool is_simple, has_loop;
} Survey;

/* A long function keeps a thread busy as it is, and would cost registers for each point. */
static bool has_costly_call(const IrExpr *value) {
    static const char *const cheap[] = {"fabs", "fmax", "fmin", "sqrt", "fma", "floor", "ceil", "copysign"};
    for (int i = 0; i < value->operand_count; i++)
        if (has_costly_call(value->operands[i]))
            return true;
    for (int i = 0; value->kind == IR_MATH && i < COUNT_OF(cheap); i++)
        if (strcmp(value->name, cheap[i]) == 0)
            return false;
    return value->kind == IR_MATH;
}

static void survey_statement(IrStmt *statement, void *state) {
    Survey *survey = state;
    IrStmtKind kind = statement->kind;
    survey->statements++;
    survey->has_loop |= kind == IR_LOOP || kind == IR_FOR;
    survey->is_simple &= kind == IR_BLOCK || kind == IR_IF || kind == IR_LOOP || kind == IR_FOR ||
                         (kind == IR_ASSIGN && !has_costly_call(statement->value));
}

/* The points share the loop's accumulators, so no value of one may be in flight between two statements. */
static bool has_own_state_only(const Joiner *joiner, const IrBlock *block) {
    const Usage *body = &joiner->temporaries.usage;
    LIST_FOR (statement, block->statements) {
        Usage usage = usage_of_statement(body->arena, statement);
        LIST_FOR (variable, usage.variables) {
            unsigned uses = uses_of(body, variable);
            if (variable->length || (uses & USE_ADDRESS) || (variable->type->kind == IR_ARRAY && (uses & USE_WRITE)))
                return false;
            if (!(uses & USE_DECLARE) && (uses & USE_WRITE) && uses_of(&usage, variable) == USE_READ)
                return false;
        }
        if (statement->kind != IR_IF && statement->body && !has_own_state_only(joiner, statement->body))
            return false;
    }
    return true;
}

static bool is_common(const Joiner *joiner, IrExpr *value) {
    const Usage *body = &joiner->temporaries.usage;
    Usage usage = usage_of_expression(body->arena, resolve_temporaries(&joiner->temporaries, value));
    LIST_FOR (variable, usage.variables) {
        bool is_other_index =
            variable != joiner->dimension->index && ir_dimension_of_index(joiner->nest.loop, variable);
        if ((uses_of(body, variable) & (USE_DECLARE | USE_WRITE)) && !is_other_index)
            return false;
    }
    return true;
}

static bool has_common_bounds(const Joiner *joiner, const IrStmt *statement) {
    if (statement->kind != IR_LOOP && statement->kind != IR_FOR)
        return false;
    LIST_FOR (dimension, statement->loop->dimensions)
        if (!is_common(joiner, dimension->first) || !is_common(joiner, dimension->step) ||
            !is_common(joiner, dimension->count) || (uses_of(&joiner->temporaries.usage, dimension->index) & USE_WRITE))
            return false;
    return true;
}

/* A warp gains if its points load the same elements in the inner loops, or elements that lie side by side. */
static int points_for_warp(const Joiner *joiner, TouchList touches) {
    bool has_reuse = false;
    LIST_FOR (touch, touches) {
        if (!touch.loops.count)
            continue;
        if (!has_common_bounds(joiner, touch.loops.items[0]))
            return 1;
        const IrDimension *inner = ir_inner_dimension(touch.loops.items[0]->loop, 0);
        has_reuse |= movement_along(joiner->nest.b, &touch, joiner->dimension) <= MOVES_TO_NEIGHBOUR &&
                     movement_along(joiner->nest.b, &touch, inner) != MOVES_NOT;
    }
    return has_reuse ? 2 : 1;
}

static int64_t bytes_touched(TouchList touches) {
    int64_t bytes = 0;
    LIST_FOR (touch, touches)
        bytes += touch.place->type->size;
    return bytes;
}

/* One double a thread already keeps the memory busy, if each thread has a gang of its own to come after it. */
static int points_for_thread(const Joiner *joiner, TouchList touches) {
    int64_t bytes = bytes_touched(touches), widest = 0;
    LIST_FOR (touch, touches)
        widest = touch.place->type->size > widest ? touch.place->type->size : widest;
    const IrLoop *loop = joiner->nest.loop;
    if (!bytes || (loop->dimensions.count == 1 && !loop->reductions.count && widest >= 8))
        return 1;
    /* Finding the indices of a nest costs as much as several such iterations. */
    if (bytes <= TINY_BYTES && loop->dimensions.count > 1 && widest < 8)
        return MAX_POINTS;
    return bytes <= LIGHT_BYTES ? LIGHT_POINTS : bytes <= MEDIUM_BYTES ? 2 : 1;
}

static void forward_store(IrBuilder b, const IrStmt *store, const IrBlock *block, int next) {
    Arena *arena = b.module->arena;
    Usage address = usage_of_expression(arena, ir_address(b, store->target));
    for (bool is_valid = !address.reads_memory; is_valid && next < block->statements.count; next++) {
        IrStmt *statement = block->statements.items[next];
        Usage usage = usage_of_statement(arena, statement);
        is_valid = !usage.writes_memory;
        LIST_FOR (variable, address.variables)
            is_valid &= !(uses_of(&usage, variable) & USE_WRITE);
        if (statement->kind == IR_ASSIGN)
            statement->value = ir_replace_loads(b, statement->value, store->target, store->value);
        else if (is_valid)
            ir_replace_loads_in_block(ir_within(b, &(IrBlock){.statements = {&statement, 1, 1}}), store->target,
                                      store->value);
    }
}

/* No load can pass a store that might be to its address. So all points compute their values before any stores one, and
 * a later load of the same place takes the value itself. */
static void separate_stores(IrBuilder b) {
    flatten_all_blocks(b);
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        b.loc = statement->loc;
        if (statement->kind == IR_ASSIGN && !ir_place_variable(statement->target) &&
            ir_is_scalar(statement->target->type) && statement->target->type->kind != IR_POINTER) {
            statement->value = ir_temporary(b, "value", statement->value);
            forward_store(b, statement, &old, statement_index + 1);
        } else if (statement->kind == IR_LOOP || statement->kind == IR_FOR) {
            separate_stores(ir_within(b, statement->body));
        }
        ir_append(b, statement);
    }
}

static IrExpr *for_point(Joiner *joiner, int point, IrExpr *value) {
    return ir_substitute(joiner->nest.b, value, &joiner->copies[point]);
}

static void share_copy(Joiner *joiner, const IrVar *variable, IrExpr *copy) {
    for (int point = 0; point < joiner->points; point++)
        map_put(joiner->nest.b.module->arena, &joiner->copies[point], variable, copy);
}

static void join_block(Joiner *joiner, IrBuilder b, const IrBlock *block);

static void join_loop(Joiner *joiner, IrBuilder b, const IrStmt *statement) {
    Arena *arena = b.module->arena;
    IrLoop *loop = ARENA_NEW(arena, IrLoop);
    *loop = *statement->loop;
    loop->dimensions = (IrLoop){0}.dimensions;
    loop->reductions = (IrReductionList){0};
    IrBuilder body = ir_open_loop(b, loop);
    ir_last_statement(b)->kind = statement->kind;
    LIST_FOR (dimension, statement->loop->dimensions) {
        IrExpr *index = ir_local(body, dimension->index->name, dimension->index->type);
        IrDimension *copy = ARENA_NEW(arena, IrDimension);
        *copy = (IrDimension){.index = index->variable,
                              .first = for_point(joiner, 0, dimension->first),
                              .step = for_point(joiner, 0, dimension->step),
                              .count = for_point(joiner, 0, dimension->count)};
        LIST_PUSH(arena, loop->dimensions, copy);
        share_copy(joiner, dimension->index, index);
    }
    for (int point = 0; point < joiner->points; point++)
        LIST_FOR (reduction, statement->loop->reductions) {
            IrVar *own =
                ir_new_variable(b, reduction->accumulator->name, reduction->accumulator->type, SOURCE_ASSIGNED);
            map_put(arena, &joiner->copies[point], reduction->accumulator, ir_variable(b, own));
            ir_add_reduction(b, &loop->reductions,
                             (IrReduction){reduction->operation, own, for_point(joiner, point, reduction->target)});
        }
    join_block(joiner, body, statement->body);
}

static void join_block(Joiner *joiner, IrBuilder b, const IrBlock *block) {
    for (int point = 0; point < joiner->points; point++)
        LIST_FOR (variable, block->variables)
            if (!map_get(&joiner->copies[point], variable))
                map_put(b.module->arena, &joiner->copies[point], variable, ir_local(b, variable->name, variable->type));
    LIST_FOR (statement, block->statements) {
        b.loc = statement->loc;
        if (has_common_bounds(joiner, statement)) {
            join_loop(joiner, b, statement);
            continue;
        }
        for (int point = 0; point < joiner->points; point++)
            ir_clone_statement(b, statement, &joiner->copies[point]);
    }
}

static void silence(IrStmt *statement, void *unused) {
    (void)unused;
    if (statement->kind == IR_LOOP)
        statement->loop->is_unreported = true;
}

/* The points at the edge, and all of a loop that is too short to spare any threads, run one after the other. */
static void run_singly(const Joiner *joiner, IrBuilder b, const IrDimension *original, IrExpr *position,
                       IrExpr *spacing, IrExpr *end, const IrBlock *work) {
    IrBuilder body = ir_open_repeat(b, ir_binary(b, IR_LESS, position, end));
    ir_assign(ir_open_other(b), position, ir_binary(b, IR_ADD, position, spacing));
    ir_assign(body, ir_variable(b, joiner->dimension->index), ir_index_value(b, original, position));
    ir_append_all(body, work);
    ir_walk(work, silence, NULL);
}

static void join(Joiner *joiner, int64_t least_per_unit) {
    const Nest *nest = &joiner->nest;
    IrBuilder b = nest->b;
    name_bounds(nest);
    IrExpr *total = expected_value(nest, ir_iteration_count(b, nest->loop), INT32_MAX);
    IrExpr *is_large = ir_binary(b, IR_GREATER_EQUAL, total, per_compute_unit(b, least_per_unit));
    is_large = computed_at_launch(b, nest->kernel->kernel, "joins_points", is_large);
    IrDimension original = *joiner->dimension;
    IrExpr *one = ir_i64(b, 1), *points = ir_select(b, is_large, ir_i64(b, joiner->points), one);
    IrExpr *groups = ir_divide_up(b, original.count, ir_i64(b, joiner->points));
    if (joiner->is_spaced) {
        int64_t round = b.module->target->transaction_size;
        groups = ir_binary_number(b, IR_BIT_AND, ir_binary_number(b, IR_ADD, groups, round - 1), -round);
    }
    groups = ir_select(b, is_large, groups, original.count);

    IrBlock work = *b.block;
    ir_take_statements(b);
    IrExpr *group = ir_local(b, "group", ir_type(IR_I64)), *spacing = joiner->is_spaced ? groups : one;
    IrExpr *start = ir_temporary(b, "start", joiner->is_spaced ? group : ir_binary(b, IR_MULTIPLY, group, points));
    IrExpr *last = ir_binary(b, IR_ADD, start, ir_binary_number(b, IR_MULTIPLY, spacing, joiner->points - 1));
    IrBuilder together = ir_open_if(b, ir_binary(b, IR_AND, is_large, ir_binary(b, IR_LESS, last, original.count)));
    IrBuilder singly = ir_open_other(b);
    LIST_FOR (dimension, nest->loop->dimensions)
        share_copy(joiner, dimension->index, ir_variable(b, dimension->index));
    IrExpr *first_index = ir_temporary(together, original.index->name, ir_index_value(b, &original, start));
    for (int point = 0; point < joiner->points; point++) {
        /* In the index's own type, so that the device compiler sees which points are neighbours. */
        IrExpr *distance = ir_binary(b, IR_MULTIPLY, ir_binary_number(b, IR_MULTIPLY, spacing, point), original.step);
        bool is_near = distance->kind == IR_CONSTANT && llabs(distance->integer) < INT16_MAX &&
                       ir_is_integer(first_index->type) && first_index->type->size >= 4;
        IrExpr *position = ir_binary(b, IR_ADD, start, ir_binary_number(b, IR_MULTIPLY, spacing, point));
        IrExpr *index = is_near ? ir_binary_number(b, IR_ADD, first_index, distance->integer)
                                : ir_index_value(b, &original, position);
        map_put(b.module->arena, &joiner->copies[point], original.index,
                ir_temporary(together, original.index->name, index));
    }
    join_block(joiner, together, &work);
    IrExpr *end = ir_min(b, original.count, ir_binary(b, IR_ADD, start, ir_binary(b, IR_MULTIPLY, spacing, points)));
    run_singly(joiner, singly, &original, ir_temporary(singly, "position", start), spacing,
               ir_temporary(singly, "end", end), &work);
    *joiner->dimension = (IrDimension){.index = group->variable, .first = ir_i64(b, 0), .step = one, .count = groups};
}

void join_points(Translation *translation, IrFunction *kernel) {
    if (!translation->target->transaction_size)
        return;
    Joiner joiner = {.nest = main_nest(translation, kernel)};
    const Nest *nest = &joiner.nest;
    if (!nest->statement || is_staged_by_user(nest->statement) || kernel->kernel->sizes.gangs[0] ||
        nest->loop->sizes.gangs[0])
        return;
    Survey survey = {.is_simple = true};
    ir_walk(nest->statement->body, survey_statement, &survey);
    bool is_by_warp = nest->loop->has_chosen_levels && (nest->loop->requested_levels & LEVEL_WORKER);
    if (!survey.is_simple || survey.has_loop != is_by_warp)
        return;
    int count = nest->loop->dimensions.count;
    joiner.dimension = ir_inner_dimension(nest->loop, is_by_warp ? 0 : count > 2 ? 2 : count - 1);
    joiner.is_spaced = !is_by_warp && count == 1;
    joiner.temporaries = temporaries_of(nest->b, nest->statement->body);
    TouchList touches = touches_in(nest->b, &joiner.temporaries, nest->statement->body);
    joiner.points = (is_by_warp ? points_for_warp : points_for_thread)(&joiner, touches);
    while (joiner.points > 1 && joiner.points * survey.statements > MOST_STATEMENTS)
        joiner.points /= 2;
    int64_t least_per_unit = translation->target->threads_per_unit / (is_by_warp ? 32 : 1);
    const IrExpr *total = ir_iteration_count(nest->b, nest->loop);
    if (joiner.points == 1 || (total->kind == IR_CONSTANT && total->integer < least_per_unit) ||
        !has_own_state_only(&joiner, nest->statement->body))
        return;
    if (count > 1 && joiner.points == LIGHT_POINTS && survey.statements <= SMALL_BODY &&
        bytes_touched(touches) <= SMALL_BYTES)
        kernel->kernel->gangs_per_unit = SMALL_GANGS_PER_UNIT;
    separate_stores(nest->b);
    joiner.temporaries = temporaries_of(nest->b, nest->statement->body);
    report_info(translation, nest->statement->loc, "in a long loop, each %s runs %d values of '%s' at once",
                is_by_warp ? "warp" : "thread", joiner.points, joiner.dimension->index->name);
    join(&joiner, least_per_unit);
}
