#include "translator/analysis/value_ranges.h"

#include "translator/ir/counting.h"

enum { MAX_KNOWN = 2000, MAX_SHIFT = 30 };

bool is_ring_operation(const IrExpr *integer) {
    const IrExpr *right = integer->operands[1];
    if (integer->kind == IR_SHIFT_LEFT)
        return right->kind == IR_CONSTANT && right->integer >= 0 && right->integer <= MAX_SHIFT;
    return integer->kind == IR_NEGATE || (integer->kind >= IR_ADD && integer->kind <= IR_MULTIPLY);
}

int64_t smallest_of(const IrType *type) {
    return ir_is_unsigned(type) ? 0 : -(INT64_C(1) << (8 * type->size - 1));
}

int64_t largest_of(const IrType *type) {
    return smallest_of(type) + (INT64_C(1) << (8 * type->size)) - 1;
}

bool may_wrap(const IrExpr *integer) {
    const IrType *type = integer->type;
    if (type->size > 4)
        return false;
    if (integer->kind != IR_CONVERT)
        return is_ring_operation(integer) && (ir_is_unsigned(type) || integer->kind == IR_SHIFT_LEFT);
    const IrType *from = integer->operands[0]->type;
    return from->size > 4 || smallest_of(from) < smallest_of(type) || largest_of(from) > largest_of(type);
}

Forecast forecast_for(IrBuilder b, const Aliasing *aliasing, IrStmt *nest, const Scope *outside) {
    return (Forecast){.b = ir_detached(b),
                      .effects = effects_of(aliasing, nest),
                      .outside = outside,
                      .accesses = accesses_in_statement(b.module->arena, nest, outside),
                      .last_id = b.module->last_id};
}

static bool has_constant_path(IrBuilder b, IrExpr *place) {
    Path path = path_to(b, place);
    LIST_FOR (step, path.steps)
        if (step.index->kind != IR_CONSTANT)
            return false;
    return true;
}

/* An inner loop may be empty, so a subscript in it may be out of bounds. A member of a struct is there all the same. */
static bool is_always_loaded(const Forecast *forecast, IrExpr *place) {
    LIST_FOR (access, forecast->accesses) {
        if (!access->place || !ir_same_expression(access->place, place))
            continue;
        const Scope *scope = access->scope;
        int loops = 0;
        for (; scope != forecast->outside && scope->dimension; scope = scope->outer)
            loops++;
        if (scope == forecast->outside && (loops <= 1 || has_constant_path(forecast->b, place)))
            return true;
    }
    return false;
}

static bool is_safe_before(const Forecast *forecast, IrExpr *value, bool is_loaded) {
    if (value->kind == IR_VARIABLE)
        return value->variable->id <= forecast->last_id;
    if (value->kind == IR_BUILTIN || value->type->kind == IR_F80 ||
        (is_loaded && ir_is_place(value) && !is_always_loaded(forecast, value)))
        return false;
    bool is_whole = value->kind == IR_ADDRESS || value->kind == IR_FIELD || value->kind == IR_ELEMENT;
    for (int i = 0; i < value->operand_count; i++)
        if (!is_safe_before(forecast, value->operands[i], i || !is_whole))
            return false;
    return true;
}

bool is_foreseeable(const Forecast *forecast, IrExpr *value) {
    return is_unchanged_by(&forecast->effects, value) && is_safe_before(forecast, value, true);
}

/* The nest may divide only under a condition. */
static IrExpr *with_safe_divisors(IrBuilder b, IrExpr *value) {
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < value->operand_count; i++)
        operands[i] = with_safe_divisors(b, value->operands[i]);
    return value->operand_count ? ir_rebuild_with_safe_divisor(b, value, operands) : value;
}

IrExpr *kept(Forecast *forecast, IrExpr *value) {
    if (value->kind == IR_CONSTANT || (value->kind == IR_VARIABLE && value->variable->id > forecast->last_id))
        return value;
    LIST_FOR (assignment, forecast->b.block->statements)
        if (ir_same_expression(assignment->value, value))
            return assignment->target;
    return ir_temporary(forecast->b, "bound", value);
}

IrExpr *foreseen(Forecast *forecast, IrExpr *value) {
    forecast->reads_memory |= usage_of_expression(forecast->b.module->arena, value).reads_memory;
    return kept(forecast, ir_convert(forecast->b, ir_type(IR_I64), with_safe_divisors(forecast->b, value)));
}

static IrExpr *apply(Forecast *forecast, IrExprKind kind, IrExpr *left, IrExpr *right) {
    return kept(forecast, ir_binary(forecast->b, kind, left, right));
}

static IrExpr *lesser(Forecast *forecast, IrExpr *a, IrExpr *b) {
    return ir_same_expression(a, b) ? a : kept(forecast, ir_min(forecast->b, a, b));
}

static IrExpr *greater(Forecast *forecast, IrExpr *a, IrExpr *b) {
    return ir_same_expression(a, b) ? a : kept(forecast, ir_max(forecast->b, a, b));
}

static Interval exactly(IrExpr *value) {
    return (Interval){value, value};
}

static Interval constant(const Forecast *forecast, int64_t value) {
    return exactly(ir_i64(forecast->b, value));
}

Interval interval_sum(Forecast *forecast, Interval a, Interval b) {
    if (!a.low || !b.low)
        return (Interval){0};
    return (Interval){apply(forecast, IR_ADD, a.low, b.low), apply(forecast, IR_ADD, a.high, b.high)};
}

Interval interval_hull(Forecast *forecast, Interval a, Interval b) {
    if (!a.low || !b.low)
        return (Interval){0};
    return (Interval){lesser(forecast, a.low, b.low), greater(forecast, a.high, b.high)};
}

/* A product, or a quotient, with one number. */
static Interval scaled(Forecast *forecast, IrExprKind kind, Interval a, IrExpr *factor) {
    IrExpr *from_low = apply(forecast, kind, a.low, factor), *from_high = apply(forecast, kind, a.high, factor);
    if (factor->kind == IR_CONSTANT)
        return factor->integer < 0 ? (Interval){from_high, from_low} : (Interval){from_low, from_high};
    return interval_hull(forecast, exactly(from_low), exactly(from_high));
}

Interval interval_product(Forecast *forecast, Interval a, Interval b) {
    if (!a.low || !b.low)
        return (Interval){0};
    if (ir_same_expression(a.low, a.high))
        return scaled(forecast, IR_MULTIPLY, b, a.low);
    return interval_hull(forecast, scaled(forecast, IR_MULTIPLY, a, b.low), scaled(forecast, IR_MULTIPLY, a, b.high));
}

static Interval of_dimension(Forecast *forecast, const Scope *scope) {
    const IrDimension *dimension = scope->dimension;
    Interval first = interval_of(forecast, dimension->first, scope->outer);
    IrLoopTest test;
    bool is_triangular = !is_foreseeable(forecast, dimension->count);
    if (is_triangular && dimension->step->kind == IR_CONSTANT && ir_find_loop_test(forecast->b, dimension, &test)) {
        bool rises = dimension->step->integer > 0;
        bool excludes_limit = test.comparison != IR_LESS_EQUAL && test.comparison != IR_GREATER_EQUAL;
        Interval last = interval_sum(forecast, interval_of(forecast, test.limit, scope->outer),
                                     constant(forecast, !excludes_limit ? 0
                                                        : rises         ? -1
                                                                        : 1));
        if (!first.low || !last.low)
            return (Interval){0};
        return rises ? (Interval){first.low, last.high} : (Interval){last.low, first.high};
    }
    Interval count = interval_of(forecast, dimension->count, scope->outer);
    if (!count.low)
        return count;
    Interval positions = {ir_i64(forecast->b, 0), apply(forecast, IR_ADD, count.high, ir_i64(forecast->b, -1))};
    return interval_sum(forecast, first,
                        interval_product(forecast, positions, interval_of(forecast, dimension->step, scope->outer)));
}

/* Given that `value comparison limit` holds. An unsigned 64-bit limit that looks negative tells nothing. */
static Interval cut_at(Forecast *forecast, Interval value, IrExprKind comparison, IrExpr *limit, bool is_unsigned) {
    IrBuilder b = forecast->b;
    Interval cut = value;
    if (comparison == IR_NOT_EQUAL) {
        IrExpr *is_low = ir_convert(b, limit->type, ir_binary(b, IR_EQUAL, value.low, limit));
        IrExpr *is_high = ir_convert(b, limit->type, ir_binary(b, IR_EQUAL, value.high, limit));
        return (Interval){apply(forecast, IR_ADD, value.low, is_low),
                          apply(forecast, IR_SUBTRACT, value.high, is_high)};
    }
    if (comparison != IR_LESS && comparison != IR_LESS_EQUAL)
        cut.low = greater(forecast, cut.low, apply(forecast, IR_ADD, limit, ir_i64(b, comparison == IR_GREATER)));
    if (comparison != IR_GREATER && comparison != IR_GREATER_EQUAL)
        cut.high = lesser(forecast, cut.high, apply(forecast, IR_SUBTRACT, limit, ir_i64(b, comparison == IR_LESS)));
    if (!is_unsigned)
        return cut;
    IrExpr *is_valid = ir_binary_number(b, IR_GREATER_EQUAL, lesser(forecast, limit, value.low), 0);
    return (Interval){kept(forecast, ir_select(b, is_valid, cut.low, value.low)),
                      kept(forecast, ir_select(b, is_valid, cut.high, value.high))};
}

static Interval narrowed(Forecast *forecast, IrExpr *value, Interval interval, IrExpr *condition, bool holds) {
    if (condition->kind == IR_NOT)
        return narrowed(forecast, value, interval, condition->operands[0], !holds);
    if (condition->kind == (holds ? IR_AND : IR_OR))
        return narrowed(forecast, value, narrowed(forecast, value, interval, condition->operands[0], holds),
                        condition->operands[1], holds);
    if (condition->kind < IR_EQUAL || condition->kind > IR_GREATER_EQUAL)
        return interval;
    int side = !ir_same_expression(condition->operands[0], value);
    if (!ir_same_expression(condition->operands[side], value) || !is_foreseeable(forecast, condition->operands[!side]))
        return interval;
    IrExprKind comparison = holds ? condition->kind : ir_negated(condition->kind);
    return cut_at(forecast, interval, side ? ir_mirrored(comparison) : comparison,
                  foreseen(forecast, condition->operands[!side]), value->type->kind == IR_U64);
}

static Interval of_division(Forecast *forecast, IrExpr *value, const Scope *scope) {
    IrBuilder b = forecast->b;
    Interval dividend = interval_of(forecast, value->operands[0], scope);
    if (!dividend.low || !is_foreseeable(forecast, value->operands[1]))
        return (Interval){0};
    IrExpr *divisor = foreseen(forecast, value->operands[1]), *zero = ir_i64(b, 0);
    if (value->kind == IR_SHIFT_RIGHT)
        return divisor->kind == IR_CONSTANT && value->type->kind != IR_U64
                   ? (Interval){apply(forecast, IR_SHIFT_RIGHT, dividend.low, divisor),
                                apply(forecast, IR_SHIFT_RIGHT, dividend.high, divisor)}
                   : (Interval){0};
    divisor = kept(forecast, ir_select(b, ir_binary(b, IR_EQUAL, divisor, zero), ir_i64(b, 1), divisor));
    if (value->kind == IR_DIVIDE)
        return value->type->kind == IR_U64 && !(dividend.low->kind == IR_CONSTANT && dividend.low->integer >= 0)
                   ? (Interval){0}
                   : scaled(forecast, IR_DIVIDE, dividend, divisor);
    IrExpr *most = apply(forecast, IR_SUBTRACT, ir_max(b, divisor, ir_unary(b, IR_NEGATE, divisor)), ir_i64(b, 1));
    if (ir_is_unsigned(value->type))
        return (Interval){zero, most};
    return (Interval){lesser(forecast, zero, greater(forecast, dividend.low, ir_unary(b, IR_NEGATE, most))), most};
}

static Interval of_variable(Forecast *forecast, const IrVar *variable, const Scope *scope) {
    for (; scope != forecast->outside; scope = scope->outer)
        if (scope->dimension && scope->dimension->index == variable)
            return of_dimension(forecast, scope);
    return (Interval){0};
}

static Interval of_choice(Forecast *forecast, IrExpr *select, const Scope *scope) {
    Interval branches[2];
    for (int i = 0; i < COUNT_OF(branches); i++)
        branches[i] =
            interval_of(forecast, select->operands[i + 1],
                        nested_scope(forecast->b.module->arena, (Scope){scope, NULL, select->operands[0], !i}));
    return interval_hull(forecast, branches[0], branches[1]);
}

/* Of the value that the expression would have if its type had no bounds. */
static Interval unwrapped(Forecast *forecast, IrExpr *value, const Scope *scope) {
    if (value->kind == IR_CONVERT)
        return ir_is_integer(value->operands[0]->type) ? interval_of(forecast, value->operands[0], scope)
                                                       : (Interval){0};
    Interval parts[2];
    for (int i = 0; i < value->operand_count && i < COUNT_OF(parts); i++) {
        IrExpr *operand = value->operands[i];
        bool continues = is_ring_operation(operand) && may_wrap(operand);
        parts[i] = (continues ? unwrapped : interval_of)(forecast, operand, scope);
    }
    switch (value->kind) {
    case IR_NEGATE:
        return interval_product(forecast, parts[0], constant(forecast, -1));
    case IR_ADD:
        return interval_sum(forecast, parts[0], parts[1]);
    case IR_SUBTRACT:
        return interval_sum(forecast, parts[0], interval_product(forecast, parts[1], constant(forecast, -1)));
    case IR_MULTIPLY:
        return interval_product(forecast, parts[0], parts[1]);
    default:
        return interval_product(forecast, parts[0], constant(forecast, INT64_C(1) << value->operands[1]->integer));
    }
}

static IrExpr *fits(Forecast *forecast, Interval interval, const IrType *type) {
    IrBuilder b = forecast->b;
    return apply(forecast, IR_AND, ir_binary_number(b, IR_GREATER_EQUAL, interval.low, smallest_of(type)),
                 ir_binary_number(b, IR_LESS_EQUAL, interval.high, largest_of(type)));
}

IrExpr *test_against_wrapping(Forecast *forecast, IrExpr *integer, const Scope *scope) {
    Interval interval = unwrapped(forecast, integer, scope);
    return interval.low ? fits(forecast, interval, integer->type) : NULL;
}

static Interval of_arithmetic(Forecast *forecast, IrExpr *value, const Scope *scope) {
    IrBuilder b = forecast->b;
    Interval interval = unwrapped(forecast, value, scope);
    if (!interval.low || !may_wrap(value))
        return interval;
    IrExpr *is_exact = fits(forecast, interval, value->type);
    return (Interval){kept(forecast, ir_select(b, is_exact, interval.low, ir_i64(b, smallest_of(value->type)))),
                      kept(forecast, ir_select(b, is_exact, interval.high, ir_i64(b, largest_of(value->type))))};
}

static Interval of_varying(Forecast *forecast, IrExpr *value, const Scope *scope) {
    if (value->kind == IR_VARIABLE)
        return of_variable(forecast, value->variable, scope);
    if (value->kind == IR_CONVERT || is_ring_operation(value))
        return of_arithmetic(forecast, value, scope);
    if (value->kind == IR_DIVIDE || value->kind == IR_REMAINDER || value->kind == IR_SHIFT_RIGHT)
        return of_division(forecast, value, scope);
    if (value->kind == IR_SELECT)
        return of_choice(forecast, value, scope);
    if (value->kind == IR_BIT_AND && value->operands[1]->kind == IR_CONSTANT && value->operands[1]->integer >= 0)
        return (Interval){ir_i64(forecast->b, 0), ir_i64(forecast->b, value->operands[1]->integer)};
    bool is_truth = value->kind >= IR_EQUAL || value->kind == IR_NOT;
    return is_truth ? (Interval){ir_i64(forecast->b, 0), ir_i64(forecast->b, 1)} : (Interval){0};
}

/* Then it still has the value that a condition around it saw. */
static bool is_made_of_indices(const Forecast *forecast, IrExpr *value, const Scope *scope) {
    if (ir_is_place(value))
        return is_foreseeable(forecast, value) ||
               (value->kind == IR_VARIABLE && scope_of_index(scope, value->variable));
    for (int i = 0; i < value->operand_count; i++)
        if (!is_made_of_indices(forecast, value->operands[i], scope))
            return false;
    return true;
}

Interval interval_of(Forecast *forecast, IrExpr *integer, const Scope *scope) {
    if (!ir_is_integer(integer->type) || forecast->known.count > MAX_KNOWN)
        return (Interval){0};
    LIST_FOR (known, forecast->known)
        if (known.scope == scope && ir_same_expression(known.value, integer))
            return known.interval;
    if (is_foreseeable(forecast, integer))
        return exactly(foreseen(forecast, integer));
    Interval interval = of_varying(forecast, integer, scope);
    bool is_steady = is_made_of_indices(forecast, integer, scope);
    for (const Scope *around = scope; interval.low && is_steady && around != forecast->outside; around = around->outer)
        if (around->condition)
            interval = narrowed(forecast, integer, interval, around->condition, around->holds);
    LIST_PUSH(forecast->b.module->arena, forecast->known, ((KnownInterval){integer, scope, interval}));
    return interval;
}

Interval bytes_of(Forecast *forecast, const Access *access) {
    Path path = path_to(forecast->b, access->place);
    Interval bytes = {ir_i64(forecast->b, 0), ir_i64(forecast->b, access->place->type->size - 1)};
    LIST_FOR (step, path.steps) {
        Interval index = interval_of(forecast, step.index, access->scope);
        bytes = interval_sum(forecast, bytes, interval_product(forecast, index, constant(forecast, step.size)));
    }
    return bytes;
}
