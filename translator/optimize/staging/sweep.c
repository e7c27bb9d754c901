/*     for (k: n) if (k + u >= 0) a[k + u]   =>   if (0 <= n - 1) if (max(0, -u) <= n - 1) { low = max(0, -u) + u; ... }
 * The tests nest in the program's order, so that nothing is loaded or divided where the program would not. */
#include "translator/optimize/staging/sweep.h"

/* The values that a sum of multiples of counters takes. */
typedef struct Range {
    Expanded sum;
    IrExpr *low, *high; /* The latter is NULL if it is not known. */
} Range;

/* The margin is at least 0, or it is not 0. */
typedef struct Constraint {
    Expanded varying, uniform;
    bool only_excludes;
    bool is_applied;
} Constraint;

typedef struct Sweeper {
    const Survey *survey;
    IrBuilder b;
    CounterList counters;
    LIST(Range *) ranges; /* One for each counter. */
    LIST(Constraint *) constraints;
    bool is_exact, has_failed;
} Sweeper;

static bool has_unapplied_constraint(const Sweeper *sweeper) {
    LIST_FOR (constraint, sweeper->constraints)
        if (!constraint->is_applied)
            return true;
    return false;
}

static IrExpr *evaluated(Sweeper *sweeper, IrExpr *value) {
    sweeper->has_failed |= !is_harmless(value) && (!sweeper->is_exact || has_unapplied_constraint(sweeper));
    return value;
}

static IrExpr *value_of(Sweeper *sweeper, Expanded uniform) {
    return evaluated(sweeper, expanded_value(sweeper->b, uniform, ir_type(IR_I64)));
}

static void require_values_in(Sweeper *sweeper, Range *range) {
    IrBuilder b = sweeper->b;
    range->low = ir_snapshot(b, "low", range->low);
    if (!range->high)
        return;
    range->high = ir_snapshot(b, "high", range->high);
    IrExpr *has_values = ir_binary(b, IR_LESS_EQUAL, range->low, range->high);
    if (!ir_is_constant(has_values, 1))
        sweeper->b = ir_open_if(b, has_values);
}

static void apply_constraint(Sweeper *sweeper, Constraint *constraint, Range *range) {
    IrBuilder b = sweeper->b;
    bool rises = expanded_equals(b, constraint->varying, range->sum);
    if (!rises && !expanded_equals(b, constraint->varying, expanded_times(b, range->sum, -1)))
        return;
    constraint->is_applied = true;
    IrExpr *edge = ir_snapshot(b, "edge", value_of(sweeper, expanded_times(b, constraint->uniform, rises ? -1 : 1)));
    if (constraint->only_excludes) {
        IrExpr **ends[] = {&range->low, &range->high};
        for (int i = 0; i < COUNT_OF(ends); i++)
            if (*ends[i])
                *ends[i] = ir_select(b, ir_binary(b, IR_EQUAL, *ends[i], edge),
                                     ir_binary_number(b, IR_ADD, edge, i ? -1 : 1), *ends[i]);
    } else if (rises) {
        range->low = ir_max(b, range->low, edge);
    } else {
        range->high = range->high ? ir_min(b, range->high, edge) : edge;
    }
    require_values_in(sweeper, range);
}

static void add_constraint(Sweeper *sweeper, Expanded margin, bool only_excludes) {
    Constraint *constraint = ARENA_NEW(sweeper->b.module->arena, Constraint);
    ExpandedList multiples;
    *constraint = (Constraint){.uniform = margin, .only_excludes = only_excludes};
    if (!take_counters(sweeper->survey, &constraint->uniform, sweeper->counters, &multiples)) {
        sweeper->is_exact = false;
        return;
    }
    constraint->varying = expanded_add(sweeper->b, margin, -1, constraint->uniform);
    LIST_PUSH(sweeper->b.module->arena, sweeper->constraints, constraint);
    LIST_FOR (range, sweeper->ranges)
        apply_constraint(sweeper, constraint, range);
}

/* Programs compare unsigned differences in order to let them wrap around. */
static bool may_wrap_around(IrBuilder b, IrExpr *operand) {
    if (!ir_is_unsigned(operand->type))
        return false;
    Expanded p = expanded_of(b, operand);
    LIST_FOR (term, p) {
        if (term.factor < 0)
            return true;
        LIST_FOR (atom, term.atoms)
            if (!ir_is_unsigned(atom->type) && atom->type->size < 8)
                return true;
    }
    return false;
}

static void pass_condition(Sweeper *sweeper, IrExpr *condition, bool holds) {
    IrBuilder b = sweeper->b;
    IrExpr *const *operands = condition->operands;
    Expanded margin;
    if (is_uniform(sweeper->survey, condition)) {
        if (sweeper->is_exact || is_harmless(condition))
            sweeper->b = ir_open_if(b, evaluated(sweeper, holds ? condition : ir_unary(b, IR_NOT, condition)));
    } else if (condition->kind < IR_EQUAL || condition->kind > IR_GREATER_EQUAL || !ir_is_integer(operands[0]->type) ||
               may_wrap_around(b, operands[0]) || may_wrap_around(b, operands[1])) {
        sweeper->is_exact = false;
    } else if (margin_of_comparison(b, condition, holds, &margin)) {
        add_constraint(sweeper, margin, false);
    } else {
        bool are_same = (condition->kind == IR_EQUAL) == holds;
        margin = expanded_add(b, expanded_of(b, operands[0]), -1, expanded_of(b, operands[1]));
        add_constraint(sweeper, margin, !are_same);
        if (are_same)
            add_constraint(sweeper, expanded_times(b, margin, -1), false);
    }
}

static void pass_counter(Sweeper *sweeper, Counter *counter) {
    IrBuilder b = sweeper->b;
    Range *range = ARENA_NEW(b.module->arena, Range);
    *range = (Range){expanded_of(b, counter->position), ir_i64(b, 0), NULL};
    LIST_PUSH(b.module->arena, sweeper->counters, counter);
    LIST_PUSH(b.module->arena, sweeper->ranges, range);
    if (counter->count && is_uniform(sweeper->survey, counter->count)) {
        IrExpr *count = ir_convert(b, ir_type(IR_I64), evaluated(sweeper, counter->count));
        range->high = ir_binary_number(b, IR_SUBTRACT, count, 1);
    } else {
        int64_t high = bounds_of(b, range->sum, sweeper->counters).high;
        range->high = high < UNBOUNDED ? ir_i64(b, high) : NULL;
        sweeper->is_exact = false;
    }
    /* No tile is empty. */
    if (!counter->limit)
        require_values_in(sweeper, range);
}

static void follow(Sweeper *sweeper, const Route *route) {
    if (!route)
        return;
    follow(sweeper, route->outer);
    if (route->counter)
        pass_counter(sweeper, route->counter);
    else if (route->condition)
        pass_condition(sweeper, route->condition, route->holds);
    else
        sweeper->is_exact = false;
}

/* `is_used` notes the counters: one that moves two coordinates at once misses the corners. */
static Range range_of_sum(Sweeper *sweeper, ExpandedList multiples, bool *is_used) {
    IrBuilder b = sweeper->b;
    Range sum = {.low = ir_i64(b, 0), .high = ir_i64(b, 0)};
    LIST_FOR (own, sweeper->ranges) {
        Expanded multiple = multiples.items[own_index];
        int64_t factor = expanded_constant(multiple);
        sweeper->has_failed |= multiple.count && (!expanded_is_number(multiple) || !own->high);
        if (!multiple.count || sweeper->has_failed)
            continue;
        sweeper->is_exact &= !is_used[own_index];
        is_used[own_index] = true;
        sum.sum = expanded_add(b, sum.sum, factor, own->sum);
        sum.low =
            ir_binary(b, IR_ADD, sum.low, ir_binary_number(b, IR_MULTIPLY, factor > 0 ? own->low : own->high, factor));
        sum.high =
            ir_binary(b, IR_ADD, sum.high, ir_binary_number(b, IR_MULTIPLY, factor > 0 ? own->high : own->low, factor));
    }
    return sum;
}

static Range range_of_coordinate(Sweeper *sweeper, Expanded coordinate, bool *is_used) {
    IrBuilder b = sweeper->b;
    Bounds known = bounds_of(b, coordinate, sweeper->counters);
    ExpandedList multiples;
    sweeper->has_failed |= !take_counters(sweeper->survey, &coordinate, sweeper->counters, &multiples);
    Range range = range_of_sum(sweeper, multiples, is_used);
    if (sweeper->has_failed)
        return range;
    LIST_FOR (constraint, sweeper->constraints)
        if (!constraint->is_applied)
            apply_constraint(sweeper, constraint, &range);
    IrExpr *shift = value_of(sweeper, coordinate), **ends[] = {&range.low, &range.high};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        *ends[i] = ir_binary(b, IR_ADD, *ends[i], shift);
        if (known.low <= -UNBOUNDED || known.high >= UNBOUNDED)
            *ends[i] = ir_min(b, ir_max(b, ir_snapshot(sweeper->b, "end", *ends[i]), ir_i64(b, -UNBOUNDED)),
                              ir_i64(b, UNBOUNDED));
    }
    return range;
}

Sweep *sweep_of(const Survey *survey, const Route *route, ExpandedList coordinates) {
    Arena *arena = survey->b.module->arena;
    IrBuilder top = ir_detached(survey->b);
    Sweep *sweep = ARENA_NEW(arena, Sweep);
    *sweep = (Sweep){route, coordinates, .code = top.block};
    for (int i = 0; i < coordinates.count; i++) {
        LIST_PUSH(arena, sweep->low, ir_temporary(top, "low", ir_i32(top, UNBOUNDED)));
        LIST_PUSH(arena, sweep->high, ir_temporary(top, "high", ir_i32(top, -UNBOUNDED)));
    }
    Sweeper sweeper = {survey, ir_open_block(top), .is_exact = true};
    follow(&sweeper, route);
    bool *is_used = arena_alloc(arena, (size_t)sweeper.counters.count + 1);
    LIST(Range) ranges = {0};
    LIST_FOR (coordinate, coordinates)
        LIST_PUSH(arena, ranges, range_of_coordinate(&sweeper, coordinate, is_used));
    LIST_FOR (range, ranges) {
        ir_assign(sweeper.b, sweep->low.items[range_index], range.low);
        ir_assign(sweeper.b, sweep->high.items[range_index], range.high);
    }
    sweep->if_reached = sweeper.b;
    sweep->is_exact = sweeper.is_exact && !has_unapplied_constraint(&sweeper);
    return sweeper.has_failed ? NULL : sweep;
}
