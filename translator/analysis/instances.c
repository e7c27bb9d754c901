/* From expressions to polynomials, and from loops and conditions to facts. Signed arithmetic is taken not to overflow.
 * An unsigned 64-bit value stands for the signed one with its bits, which gives the same address. */
#include "translator/analysis/instances.h"

#include "translator/ir/counting.h"

enum { MAX_COMPARISONS = 8, MAX_ATOMS = 48, MAX_MASK_BITS = 32 };

static const char *const always = "0 = 0";

static Polynomial single(Instances *instances, Atom atom) {
    return polynomial_atom(instances->arena, new_atom(instances, atom));
}

/* A value of which nothing is known but whether it changes. */
static Polynomial opaque(Instances *instances, IrExpr *value) {
    const Stretch *stretch = instances->stretch;
    if (!is_unchanged_by(&stretch->effects, value)) {
        instances->is_inexact = true;
        return single(instances, (Atom){0});
    }
    LIST_FOR (atom, instances->atoms)
        if (atom.value && ir_same_expression(atom.value, value))
            return polynomial_atom(instances->arena, atom_index);
    bool is_known = stretch->forecast && is_foreseeable(stretch->forecast, value);
    return single(instances,
                  (Atom){.is_shared = true, .is_computable = is_known, .is_parameter = is_known, .value = value});
}

/* An atom that is a function of two values. Sets *is_new if its facts have yet to be stated. */
static int derived_atom(Instances *instances, const char *function, Polynomial a, Polynomial b, bool *is_new) {
    Arena *arena = instances->arena;
    const char *key = arena_format(arena, "%s(%s, %s)", function, polynomial_text(arena, a), polynomial_text(arena, b));
    int atom = find_atom(instances, key);
    *is_new = atom < 0;
    bool is_shared = is_shared_value(instances, a) && is_shared_value(instances, b);
    return *is_new ? new_atom(instances, (Atom){.key = key, .is_shared = is_shared}) : atom;
}

/* A stride such as n + 2 has to stay one factor. */
static Polynomial as_factor(Instances *instances, Polynomial value) {
    Arena *arena = instances->arena;
    if (value.terms.count < 2 || !is_shared_value(instances, value))
        return value;
    int64_t scale = polynomial_reduce(arena, &value);
    bool is_new;
    int atom = derived_atom(instances, "sum", value, (Polynomial){0}, &is_new);
    if (is_new) {
        instances->atoms.items[atom].definition = value;
        instances->atoms.items[atom].is_computable = is_computable_value(instances, value);
        state_fact(instances, "x%d = %s", atom, linear_text(instances, value));
    }
    return polynomial_combine(arena, (Polynomial){0}, scale, polynomial_atom(arena, atom));
}

static Polynomial times(Instances *instances, Polynomial a, Polynomial b) {
    if (polynomial_degree(a) && polynomial_degree(b)) {
        a = as_factor(instances, a);
        b = as_factor(instances, b);
    }
    return polynomial_multiply(instances->arena, a, b);
}

static Polynomial floor_quotient(Instances *instances, Polynomial dividend, int64_t divisor) {
    bool is_new;
    int q = derived_atom(instances, "floor", dividend, polynomial_constant(instances->arena, divisor), &is_new);
    if (is_new)
        state_fact(instances, "0 <= %s - %lld*x%d < %lld", linear_text(instances, dividend), (long long)divisor, q,
                   (long long)divisor);
    return polynomial_atom(instances->arena, q);
}

/* Rounded towards zero. */
static Polynomial quotient(Instances *instances, Polynomial dividend, Polynomial divisor) {
    Arena *arena = instances->arena;
    bool is_new;
    Polynomial q = polynomial_atom(arena, derived_atom(instances, "quotient", dividend, divisor, &is_new));
    if (!is_new)
        return q;
    const char *x = linear_text(instances, dividend), *m = linear_text(instances, divisor);
    const char *rest = linear_text(instances, polynomial_combine(arena, dividend, -1, times(instances, q, divisor)));
    state_fact(instances,
               "(%s <= 0 or (%s >= 0 and %s >= 0 and 0 <= %s < %s) or (%s < 0 and %s <= 0 and 0 <= -(%s) < %s))", m, x,
               polynomial_text(arena, q), rest, m, x, polynomial_text(arena, q), rest, m);
    instances->is_inexact |= polynomial_degree(divisor) || polynomial_offset(divisor) <= 0;
    return q;
}

static bool assume(Instances *instances, IrExpr *condition) {
    if (!condition || ir_is_constant(condition, 0))
        return false;
    if (condition->kind != IR_CONSTANT)
        LIST_PUSH(instances->arena, instances->assumptions, condition);
    return true;
}

/* Ranges are found only for points inside the nest. */
static Forecast *forecast_at(const Instances *instances, Point point) {
    Forecast *forecast = instances->stretch->forecast;
    const Scope *scope = point.scope;
    while (forecast && scope && scope != forecast->outside)
        scope = scope->outer;
    return forecast && scope == forecast->outside ? forecast : NULL;
}

static bool assume_not_negative(Instances *instances, IrExpr *value, Point point) {
    Forecast *forecast = forecast_at(instances, point);
    IrExpr *low = forecast ? interval_of(forecast, value, point.scope).low : NULL;
    return low && assume(instances, ir_binary_number(forecast->b, IR_GREATER_EQUAL, low, 0));
}

static int bits_of_mask(const IrExpr *mask) {
    for (int bits = 1; bits <= MAX_MASK_BITS; bits++)
        if (ir_is_constant(mask, (INT64_C(1) << bits) - 1))
            return bits;
    return 0;
}

static Polynomial of_division(Instances *instances, IrExpr *value, Point point) {
    Arena *arena = instances->arena;
    IrExpr *left = value->operands[0], *right = value->operands[1];
    int bits = value->kind == IR_BIT_AND ? bits_of_mask(right) : right->kind == IR_CONSTANT ? (int)right->integer : 0;
    bool is_by_bits = value->kind == IR_BIT_AND || value->kind == IR_SHIFT_RIGHT;
    bool is_fixed = is_unchanged_by(&instances->stretch->effects, value);
    bool is_wide_unsigned = value->type->kind == IR_U64 && value->kind != IR_BIT_AND;
    if ((is_by_bits && (bits <= 0 || bits > MAX_MASK_BITS)) ||
        (is_fixed && (is_wide_unsigned || right->kind != IR_CONSTANT)) ||
        (is_wide_unsigned && !assume_not_negative(instances, left, point)))
        return opaque(instances, value);
    Polynomial dividend = value_at(instances, left, point);
    Polynomial divisor = is_by_bits ? polynomial_constant(arena, INT64_C(1) << bits)
                                    : as_factor(instances, value_at(instances, right, point));
    Polynomial q =
        is_by_bits ? floor_quotient(instances, dividend, INT64_C(1) << bits) : quotient(instances, dividend, divisor);
    bool is_quotient = value->kind == IR_DIVIDE || value->kind == IR_SHIFT_RIGHT;
    return is_quotient ? q : polynomial_combine(arena, dividend, -1, times(instances, q, divisor));
}

static const char *comparison_text(Instances *instances, IrExprKind comparison, const char *a, const char *b) {
    if (comparison == IR_NOT_EQUAL)
        return arena_format(instances->arena, "(%s < %s or %s > %s)", a, b, a, b);
    return arena_format(instances->arena, "%s %s %s", a, comparison == IR_EQUAL ? "=" : ir_operator_symbol(comparison),
                        b);
}

static const char *formula_of_comparison(Instances *instances, IrExprKind comparison, IrExpr *left, IrExpr *right,
                                         Point point) {
    Polynomial a = value_at(instances, left, point), b = value_at(instances, right, point);
    bool is_wide_unsigned = left->type->kind == IR_U64;
    if (is_wide_unsigned && (polynomial_degree(a) > 1 || polynomial_degree(b) > 1)) {
        instances->is_inexact = true;
        return always;
    }
    const char *first = linear_text(instances, a), *second = linear_text(instances, b);
    const char *text = comparison_text(instances, comparison, first, second);
    if (!is_wide_unsigned || comparison < IR_LESS)
        return text;
    instances->is_inexact = true;
    return arena_format(instances->arena, "(%s or %s < 0 or %s < 0)", text, first, second);
}

/* What follows if the condition comes out as `holds`. */
static const char *formula_of(Instances *instances, IrExpr *condition, bool holds, Point point, int *budget) {
    IrExpr *left = condition->operands[0], *right = condition->operands[1];
    if (condition->kind == IR_NOT)
        return formula_of(instances, left, !holds, point, budget);
    if (condition->kind == IR_AND || condition->kind == IR_OR) {
        const char *first = formula_of(instances, left, holds, point, budget);
        return arena_format(instances->arena, "(%s %s %s)", first, (condition->kind == IR_AND) == holds ? "and" : "or",
                            formula_of(instances, right, holds, point, budget));
    }
    bool is_comparison = condition->kind >= IR_EQUAL && ir_is_integer(left->type);
    bool is_fixed = is_unchanged_by(&instances->stretch->effects, condition);
    bool reads_data = !is_fixed && usage_of_expression(instances->arena, condition).reads_memory;
    if (--*budget < 0 || reads_data || !ir_is_integer(condition->type) || (!is_comparison && !is_fixed)) {
        instances->is_inexact = true;
        return always;
    }
    if (is_comparison)
        return formula_of_comparison(instances, holds ? condition->kind : ir_negated(condition->kind), left, right,
                                     point);
    return comparison_text(instances, holds ? IR_NOT_EQUAL : IR_EQUAL,
                           linear_text(instances, opaque(instances, condition)), "0");
}

static const char *formula(Instances *instances, IrExpr *condition, bool holds, Point point) {
    return formula_of(instances, condition, holds, point, &(int){MAX_COMPARISONS});
}

static Polynomial of_choice(Instances *instances, IrExpr *select, Point point) {
    Arena *arena = instances->arena;
    bool is_fixed = is_unchanged_by(&instances->stretch->effects, select);
    int count = instances->atoms.count;
    Polynomial chosen = is_fixed ? opaque(instances, select) : single(instances, (Atom){0});
    if (instances->atoms.count == count)
        return chosen;
    const char *cases[2];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Point branch = {point.side, nested_scope(arena, (Scope){point.scope, NULL, select->operands[0], !i})};
        const char *value = linear_text(instances, value_at(instances, select->operands[i + 1], branch));
        cases[i] = arena_format(arena, "(%s and %s = %s)", formula(instances, select->operands[0], !i, point),
                                polynomial_text(arena, chosen), value);
    }
    state_fact(instances, "(%s or %s)", cases[0], cases[1]);
    return chosen;
}

/* The value that a conversion or a ring operation would have if its type had no bounds. */
static Polynomial unwrapped(Instances *instances, IrExpr *value, Point point) {
    Arena *arena = instances->arena;
    if (value->kind == IR_CONVERT)
        return value_at(instances, value->operands[0], point);
    Polynomial parts[2] = {0};
    for (int i = 0; i < value->operand_count && i < COUNT_OF(parts); i++) {
        IrExpr *operand = value->operands[i];
        parts[i] = (is_ring_operation(operand) && may_wrap(operand) ? unwrapped : value_at)(instances, operand, point);
    }
    switch (value->kind) {
    case IR_NEGATE:
        return polynomial_combine(arena, (Polynomial){0}, -1, parts[0]);
    case IR_ADD:
    case IR_SUBTRACT:
        return polynomial_combine(arena, parts[0], value->kind == IR_ADD ? 1 : -1, parts[1]);
    case IR_MULTIPLY:
        return times(instances, parts[0], parts[1]);
    default:
        return polynomial_combine(arena, (Polynomial){0}, INT64_C(1) << value->operands[1]->integer, parts[0]);
    }
}

static Polynomial of_arithmetic(Instances *instances, IrExpr *value, Point point) {
    Arena *arena = instances->arena;
    Polynomial exact = unwrapped(instances, value, point);
    if (exact.is_too_large)
        return opaque(instances, value);
    if (!may_wrap(value))
        return exact;
    if (polynomial_degree(exact) > 1) {
        Forecast *forecast =
            is_unchanged_by(&instances->stretch->effects, value) ? NULL : forecast_at(instances, point);
        return forecast && assume(instances, test_against_wrapping(forecast, value, point.scope))
                   ? exact
                   : opaque(instances, value);
    }
    int64_t smallest = smallest_of(value->type), width = largest_of(value->type) - smallest + 1;
    Polynomial laps =
        floor_quotient(instances, polynomial_combine(arena, exact, -1, polynomial_constant(arena, smallest)), width);
    bool is_new;
    int wrapped = derived_atom(instances, "wrapped", exact, laps, &is_new);
    if (is_new)
        state_fact(instances, "x%d = %s", wrapped,
                   linear_text(instances, polynomial_combine(arena, exact, -width, laps)));
    instances->has_wrapping = true;
    return polynomial_atom(arena, wrapped);
}

static void state_bounds(Instances *instances, int atom, Point before) {
    const IrDimension *dimension = instances->atoms.items[atom].loop->dimension;
    IrLoopTest test;
    state_fact(instances, "x%d >= 0", atom);
    if (!ir_find_loop_test(instances->stretch->b, dimension, &test) || test.comparison == IR_NOT_EQUAL) {
        state_fact(instances, "x%d < %s", atom, linear_text(instances, value_at(instances, dimension->count, before)));
        return;
    }
    const char *index = linear_text(instances, instances->atoms.items[atom].index);
    const char *limit = linear_text(instances, value_at(instances, test.limit, before));
    state_fact(instances, "%s", comparison_text(instances, test.comparison, index, limit));
}

static int loop_atom(Instances *instances, const Scope *loop, Side side) {
    Arena *arena = instances->arena;
    const IrDimension *dimension = loop->dimension;
    if (scope_of_index(instances->stretch->outside, dimension->index))
        side = BOTH_SIDES;
    const char *key = arena_format(arena, "loop %d %d", dimension->index->id, (int)side);
    int atom = find_atom(instances, key);
    if (atom >= 0)
        return atom;
    atom = new_atom(instances, (Atom){.key = key, .is_shared = side == BOTH_SIDES, .loop = loop});
    Point before = {side, loop->outer};
    Polynomial first =
        ir_is_integer(dimension->first->type) ? value_at(instances, dimension->first, before) : (Polynomial){0};
    Polynomial step = value_at(instances, dimension->step, before);
    Polynomial index = polynomial_combine(arena, first, 1, times(instances, step, polynomial_atom(arena, atom)));
    instances->atoms.items[atom].index = index;
    state_bounds(instances, atom, before);
    if (polynomial_degree(step))
        state_fact(instances, "%s", comparison_text(instances, IR_NOT_EQUAL, linear_text(instances, step), "0"));
    return atom;
}

Polynomial position_at(Instances *instances, const IrDimension *dimension, Point point) {
    return polynomial_atom(instances->arena,
                           loop_atom(instances, scope_of_index(point.scope, dimension->index), point.side));
}

Polynomial value_at(Instances *instances, IrExpr *integer, Point point) {
    const IrVar *variable = integer->kind == IR_VARIABLE ? integer->variable : NULL;
    const Scope *loop = variable ? scope_of_index(point.scope, variable) : NULL;
    if (loop && !(uses_of(&instances->stretch->effects.usage, variable) & (USE_WRITE | USE_ADDRESS))) {
        int atom = loop_atom(instances, loop, point.side);
        return instances->atoms.items[atom].index;
    }
    if (integer->kind == IR_CONSTANT)
        return polynomial_constant(instances->arena, integer->integer);
    if (instances->atoms.count > MAX_ATOMS)
        return opaque(instances, integer);
    if (is_ring_operation(integer) || (integer->kind == IR_CONVERT && ir_is_integer(integer->operands[0]->type)))
        return of_arithmetic(instances, integer, point);
    if (integer->kind == IR_DIVIDE || integer->kind == IR_REMAINDER || integer->kind == IR_SHIFT_RIGHT ||
        integer->kind == IR_BIT_AND)
        return of_division(instances, integer, point);
    return integer->kind == IR_SELECT ? of_choice(instances, integer, point) : opaque(instances, integer);
}

bool state_reached(Instances *instances, Point point, bool with_conditions) {
    bool is_inside = true, has_conditions = false;
    for (const Scope *scope = point.scope; scope; scope = scope->outer) {
        is_inside &= scope != instances->stretch->outside;
        if (scope->dimension && is_inside)
            loop_atom(instances, scope, point.side);
        instances->is_inexact |= is_inside && !scope->dimension && !(scope->condition && with_conditions);
        has_conditions |= scope->condition != NULL;
        if (!scope->condition || !with_conditions)
            continue;
        bool was_inexact = instances->is_inexact;
        const char *fact = formula(instances, scope->condition, scope->holds, (Point){point.side, scope->outer});
        instances->is_inexact = was_inexact || (is_inside && instances->is_inexact);
        if (fact != always)
            state_fact(instances, "%s", fact);
    }
    return has_conditions;
}
