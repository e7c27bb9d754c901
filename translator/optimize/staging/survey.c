#include "translator/optimize/staging/survey.h"

#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/optimize/staging/control_flow.h"

KernelFacts *facts_of_kernel(Translation *translation, const IrFunction *kernel) {
    KernelFacts *facts = ARENA_NEW(translation->arena, KernelFacts);
    facts->temporaries = temporaries_of(builder_for(translation, kernel->body, kernel->loc), kernel->body);
    facts->aliasing = aliasing_of(&facts->temporaries.usage, may_optimise(translation, "strict-aliasing"));
    facts->effects = effects_of(&facts->aliasing, &(IrStmt){.kind = IR_BLOCK, .body = kernel->body});
    return facts;
}

IrExpr *surveyed_value(const Survey *survey, IrExpr *value) {
    return ir_substitute(survey->b, resolve_temporaries(&survey->kernel->temporaries, value), &survey->indices);
}

static IrExpr *counter_value(IrBuilder b, IrVar *variable, void *counters) {
    (void)b;
    const Counter *counter = map_get(counters, variable);
    return counter ? counter->value : NULL;
}

IrExpr *value_in_loops(const Survey *survey, IrExpr *surveyed) {
    Map counters = survey->counters;
    return ir_replace_variables(survey->b, surveyed, counter_value, &counters);
}

static bool may_be_stored_to(const Survey *survey, IrExpr *place) {
    LIST_FOR (store, survey->kernel->effects.stores)
        if (may_overlap(&survey->kernel->aliasing, place, store))
            return true;
    return survey->kernel->effects.stores_anywhere;
}

/* A temporary may have been loaded anywhere before, so only memory that the whole kernel leaves alone will do. */
static bool has_steady_loads(const Survey *survey, IrExpr *value, bool is_loaded) {
    bool is_part = value->kind == IR_FIELD || value->kind == IR_ELEMENT;
    if (is_loaded && ir_is_place(value) && !ir_place_variable(value) && may_be_stored_to(survey, value))
        return false;
    for (int i = 0; i < value->operand_count; i++)
        if (!has_steady_loads(survey, value->operands[i], i > 0 || !(is_part || value->kind == IR_ADDRESS)))
            return false;
    return true;
}

static bool is_uniform_variable(const Survey *survey, const IrVar *variable) {
    LIST_FOR (common, survey->common_loops)
        if (ir_dimension_of_index(common->loop, variable))
            return !(uses_of(&survey->usage, variable) & (USE_WRITE | USE_ADDRESS));
    bool is_pointed_to = variable->is_pointed_to;
    return !map_get(&survey->counters, variable) && !(is_pointed_to && survey->usage.writes_memory) &&
           !(uses_of(&survey->usage, variable) & (USE_WRITE | USE_DECLARE));
}

static bool has_only_uniform_variables(const Survey *survey, const IrExpr *value, bool allows_counters) {
    for (int i = 0; i < value->operand_count; i++)
        if (!has_only_uniform_variables(survey, value->operands[i], allows_counters))
            return false;
    return value->kind != IR_VARIABLE || is_uniform_variable(survey, value->variable) ||
           (allows_counters && map_get(&survey->counters, value->variable));
}

bool is_uniform(const Survey *survey, const IrExpr *value) {
    return has_only_uniform_variables(survey, value, false) && has_steady_loads(survey, (IrExpr *)value, true);
}

static bool follows_from_counters(const Survey *survey, IrExpr *value) {
    return has_only_uniform_variables(survey, value, true) && has_steady_loads(survey, value, true);
}

static bool is_uniform_term(const Survey *survey, Monomial term) {
    LIST_FOR (atom, term.atoms)
        if (!is_uniform(survey, atom))
            return false;
    return true;
}

static bool is_uniform_sum(const Survey *survey, Expanded p) {
    LIST_FOR (term, p)
        if (!is_uniform_term(survey, term))
            return false;
    return true;
}

const Route *route_through(IrBuilder b, Route step) {
    Route *route = ARENA_NEW(b.module->arena, Route);
    *route = step;
    return route;
}

CounterList counters_on(IrBuilder b, const Route *route) {
    CounterList counters = route ? counters_on(b, route->outer) : (CounterList){0};
    if (route && route->counter)
        LIST_PUSH(b.module->arena, counters, route->counter);
    return counters;
}

bool take_counters(const Survey *survey, Expanded *p, CounterList counters, ExpandedList *multiples) {
    IrBuilder b = survey->b;
    bool are_uniform = true;
    *multiples = (ExpandedList){0};
    LIST_FOR (counter, counters) {
        Expanded multiple = expanded_divide(b, p, expanded_of(b, counter->position), true);
        LIST_PUSH(b.module->arena, *multiples, multiple);
        are_uniform &= is_uniform_sum(survey, multiple);
    }
    return are_uniform && is_uniform_sum(survey, *p);
}

static IrExpr *without_widening(IrExpr *value) {
    while (value->kind == IR_CONVERT && ir_is_integer(value->operands[0]->type) &&
           (value->type->size >= value->operands[0]->type->size || value->operands[0]->kind >= IR_EQUAL))
        value = value->operands[0];
    return value;
}

/* One step for each part of a condition that must hold by itself. */
static const Route *under_condition(const Survey *survey, const Route *route, IrExpr *condition, bool holds) {
    condition = without_widening(condition);
    IrExpr *const *operands = condition->operands;
    if (condition->kind == IR_NOT)
        return under_condition(survey, route, operands[0], !holds);
    if (condition->kind == IR_NOT_EQUAL && ir_is_constant(operands[1], 0) &&
        without_widening(operands[0])->kind >= IR_EQUAL)
        return under_condition(survey, route, operands[0], holds);
    if (condition->kind == (holds ? IR_AND : IR_OR))
        return under_condition(survey, under_condition(survey, route, operands[0], holds), operands[1], holds);
    return route_through(survey->b, (Route){.outer = route,
                                            .condition = follows_from_counters(survey, condition) ? condition : NULL,
                                            .holds = holds});
}

Counter *add_counter(Survey *survey, Counter model) {
    IrBuilder b = survey->b;
    Counter *counter = ARENA_NEW(b.module->arena, Counter);
    *counter = model;
    counter->position = ir_variable(b, ir_new_variable(b, "position", ir_type(IR_I64), SOURCE_ASSIGNED));
    map_put(b.module->arena, &survey->counters, counter->position->variable, counter);
    return counter;
}

static bool is_plain_index(const Survey *survey, const IrVar *index) {
    return ir_is_integer(index->type) && index->type->size >= 4 &&
           !(uses_of(&survey->usage, index) & (USE_WRITE | USE_ADDRESS));
}

static void bind_index(Survey *survey, IrVar *index, IrExpr *first, IrExpr *step, IrExpr *position) {
    IrBuilder b = survey->b;
    IrExpr *distance = ir_binary(b, IR_MULTIPLY, step, position);
    IrExpr *value = ir_binary(b, IR_ADD, ir_convert(b, distance->type, first), distance);
    map_put(b.module->arena, &survey->indices, index, ir_convert(b, index->type, value));
}

static const Route *enter_dimension(Survey *survey, const Route *route, const IrDimension *dimension, bool has_lanes) {
    IrBuilder b = survey->b;
    IrExpr *first = surveyed_value(survey, dimension->first), *count = surveyed_value(survey, dimension->count);
    IrExpr *step = surveyed_value(survey, dimension->step);
    if (!is_plain_index(survey, dimension->index) || step->kind != IR_CONSTANT || !step->integer ||
        !follows_from_counters(survey, first))
        return route_through(b, (Route){.outer = route});
    Expanded known = expanded_of(b, count);
    count = expanded_is_number(known) ? ir_i64(b, expanded_constant(known)) : count;
    IrExpr *distance = ir_binary(b, IR_SUBTRACT, ir_convert(b, step->type, ir_variable(b, dimension->index)),
                                 ir_convert(b, step->type, value_in_loops(survey, first)));
    Counter *counter = add_counter(survey, (Counter){.count = follows_from_counters(survey, count) ? count : NULL,
                                                     .value = ir_binary(b, IR_DIVIDE, distance, step),
                                                     .has_lanes = has_lanes});
    bind_index(survey, dimension->index, first, step, counter->position);
    return route_through(b, (Route){.outer = route, .counter = counter});
}

/* What a bound is made of shows how it relates to subscripts. If that can change, its snapshot stands for it. */
static IrExpr *uniform_bound(const Survey *survey, IrExpr *bound, IrExpr *snapshot) {
    IrExpr *value = surveyed_value(survey, bound);
    return is_uniform(survey, value) ? value : snapshot;
}

static const Route *enter_tile(Survey *survey, const Tiling *tiling) {
    IrBuilder b = survey->b;
    const IrType *i64 = ir_type(IR_I64);
    const Route *route = NULL;
    LIST_FOR (side, tiling->sides) {
        Counter *counter = add_counter(survey, (Counter){.count = side->extent,
                                                         .limit = side->size,
                                                         .value = ir_convert(b, i64, side->element),
                                                         .has_lanes = side_index == tiling->lane_side});
        if (is_plain_index(survey, side->dimension.index))
            bind_index(survey, side->dimension.index, uniform_bound(survey, side->written.first, side->dimension.first),
                       uniform_bound(survey, side->written.step, side->dimension.step),
                       ir_binary(b, IR_ADD, side->start, counter->position));
        route = route_through(b, (Route){.outer = route, .counter = counter});
    }
    return route;
}

static bool is_common(const Survey *survey, const IrStmt *loop) {
    LIST_FOR (common, survey->common_loops)
        if (common == loop)
            return true;
    return false;
}

static const Route *route_into(Survey *survey, const Route *route, const IrStmt *statement, bool is_other) {
    if (statement->kind == IR_IF)
        return under_condition(survey, route, surveyed_value(survey, statement->value), !is_other);
    if (statement->kind == IR_BLOCK || is_common(survey, statement))
        return route;
    if (statement->kind != IR_LOOP && statement->kind != IR_FOR)
        return route_through(survey->b, (Route){.outer = route});
    const IrLoop *loop = statement->loop;
    LIST_FOR (dimension, loop->dimensions)
        route = enter_dimension(survey, route, dimension,
                                loop->team != loop->body_team && dimension_index + 1 == loop->dimensions.count);
    return route;
}

/* A label may be reached from anywhere, so from there on nothing that the route says of its block holds. */
static bool is_entered_by_jump(const Survey *survey, IrStmt *statement) {
    Arena *arena = survey->b.module->arena;
    const IrBlock block = {.statements = {&statement, 1, 1}};
    return statement->kind == IR_IF && statements_before_entry(arena, &block, 0) == 0;
}

static void find_routes(Survey *survey, const Route *route, const IrBlock *block) {
    IrBuilder b = survey->b;
    LIST_FOR (statement, block->statements) {
        map_put(b.module->arena, &survey->routes, statement, (void *)route);
        const IrBlock *parts[] = {statement->body, statement->other};
        for (int i = 0; i < COUNT_OF(parts); i++)
            if (parts[i])
                find_routes(survey,
                            is_entered_by_jump(survey, statement) ? route_through(b, (Route){.outer = route})
                                                                  : route_into(survey, route, statement, i > 0),
                            parts[i]);
        if (!is_self_contained(b.module->arena, statement))
            route = route_through(b, (Route){.outer = route});
    }
}

static const Route *under_guards(const Survey *survey, const Route *route, const TouchGuard *guard) {
    if (!guard)
        return route;
    return under_condition(survey, under_guards(survey, route, guard->next), surveyed_value(survey, guard->condition),
                           guard->holds);
}

static Site *site_of_touch(const Survey *survey, Touch touch) {
    IrBuilder b = survey->b;
    if (!touch.base || !has_steady_loads(survey, touch.resolved, false))
        return NULL;
    Site *site = ARENA_NEW(b.module->arena, Site);
    *site = (Site){touch, expanded_of(b, ir_substitute(b, touch.offset, &survey->indices)),
                   under_guards(survey, map_get(&survey->routes, touch.statement), touch.guards)};
    return site;
}

Site *site_at(const Survey *survey, IrStmt *statement, IrExpr *place) {
    Touch touch = touch_of_place(survey->b, &survey->kernel->temporaries, place);
    touch.statement = statement;
    return site_of_touch(survey, touch);
}

Survey *survey_of(IrBuilder b, const KernelFacts *kernel, const IrBlock *block, const Tiling *tiling_or_null,
                  IrStmtList common_loops) {
    Survey *survey = ARENA_NEW(b.module->arena, Survey);
    *survey = (Survey){b, kernel, usage_of_block(b.module->arena, block), .common_loops = common_loops};
    find_routes(survey, tiling_or_null ? enter_tile(survey, tiling_or_null) : NULL, block);
    TouchList touches = touches_in(b, &kernel->temporaries, block);
    LIST_FOR (touch, touches) {
        /* The launcher needs the length of a private array as it was written. */
        bool is_read =
            !touch.is_store && touch.statement->kind != IR_CACHE && !ir_has_variable_length(touch.statement->body);
        Site *site = is_read && is_uniform(survey, touch.base) ? site_of_touch(survey, touch) : NULL;
        if (site)
            LIST_PUSH(b.module->arena, survey->reads, site);
    }
    return survey;
}
