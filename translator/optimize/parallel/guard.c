#include "translator/optimize/parallel/guard.h"

#include "translator/ir/values.h"
#include "xcodeml/support/buffer.h"

enum { MAX_REQUIREMENTS = 600, MAX_NAMED_PAIRS = 3 };

static IrExpr *pointer_to(IrBuilder b, Base base) {
    if (!base.object)
        return base.pointer;
    return base.object->home ? ir_address(b, base.object->home) : NULL;
}

/* No valid access leaves the data that its pointer was mapped with. */
static Interval mapped_addresses(Forecast *forecast, const Extent *extent, const IrExpr *pointer) {
    IrBuilder b = forecast->b;
    bool is_given = pointer->kind == IR_VARIABLE && pointer->variable->source == SOURCE_DEVICE_ADDRESS;
    const char *kind = pointer->kind == IR_VARIABLE ? "ACCC_COPY_OF_ARGUMENT" : "ACCC_STORED_POINTER";
    IrExpr *argument = is_given ? ir_i32(b, pointer->variable->argument)
                                : ir_function(b, IR_BUILTIN, kind, ir_type(IR_I32), (IrExpr *[IR_MAX_OPERANDS]){0});
    IrExpr *const operands[IR_MAX_OPERANDS] = {argument, extent->origin};
    return (Interval){kept(forecast, ir_function(b, IR_BUILTIN, "ACCC_DATA_FIRST", ir_type(IR_I64), operands)),
                      kept(forecast, ir_function(b, IR_BUILTIN, "ACCC_DATA_LAST", ir_type(IR_I64), operands))};
}

static void measure(Guard *guard, Extent *extent, IrExpr *pointer) {
    Forecast *forecast = &guard->forecast;
    bool is_first = true;
    LIST_FOR (access, forecast->accesses) {
        if (!access->place || !is_same_base(access->base, extent->base) || (!is_first && !extent->bytes.low))
            continue;
        Interval bytes = bytes_of(forecast, access);
        extent->bytes = is_first ? bytes : interval_hull(forecast, extent->bytes, bytes);
        is_first = false;
    }
    extent->origin = foreseen(forecast, pointer);
    Interval own = extent->addresses =
        interval_sum(forecast, (Interval){extent->origin, extent->origin}, extent->bytes);
    if (!guard->is_in_launcher || !ir_is_place(pointer) || (own.low && pointer->kind != IR_VARIABLE))
        return;
    Interval mapped = extent->addresses = mapped_addresses(forecast, extent, pointer);
    if (own.low)
        extent->addresses = (Interval){kept(forecast, ir_max(forecast->b, own.low, mapped.low)),
                                       kept(forecast, ir_min(forecast->b, own.high, mapped.high))};
}

const Extent *extent_of(Guard *guard, Base base) {
    Arena *arena = guard->forecast.b.module->arena;
    LIST_FOR (extent, guard->extents)
        if (!extent->is_table && is_same_base(extent->base, base))
            return extent;
    Extent *extent = ARENA_NEW(arena, Extent);
    extent->base = base;
    LIST_FOR (access, guard->forecast.accesses)
        extent->is_written |= access->is_store && access->place && is_same_base(access->base, base);
    LIST_PUSH(arena, guard->extents, extent);
    IrExpr *pointer = pointer_to(guard->forecast.b, base);
    if (pointer && is_foreseeable(&guard->forecast, pointer))
        measure(guard, extent, pointer);
    return extent;
}

void require_condition(Guard *guard, IrExpr *condition, bool is_on_shapes) {
    LIST_FOR (requirement, guard->requirements)
        if (requirement.condition && ir_same_expression(requirement.condition, condition))
            return;
    LIST_PUSH(guard->forecast.b.module->arena, guard->requirements,
              ((Requirement){.condition = condition, .is_on_shapes = is_on_shapes}));
}

static bool is_same_pair(Requirement a, Requirement b) {
    return (a.first == b.first && a.second == b.second) || (a.first == b.second && a.second == b.first);
}

bool require_apart(Guard *guard, Base a, Base b, bool may_be_equal) {
    Requirement wanted = {NULL, false, extent_of(guard, a), extent_of(guard, b), may_be_equal, false};
    if (!wanted.first->addresses.low || !wanted.second->addresses.low || guard->requirements.count > MAX_REQUIREMENTS)
        return false;
    LIST_FOR (requirement, guard->requirements)
        if (is_same_pair(requirement, wanted) && requirement.may_be_equal <= may_be_equal)
            return true;
    LIST_PUSH(guard->forecast.b.module->arena, guard->requirements, wanted);
    return true;
}

bool is_row(const Guard *guard, Base base) {
    const Forecast *forecast = &guard->forecast;
    if (!guard->is_in_launcher || base.object || !ir_is_place(base.pointer) || ir_place_variable(base.pointer))
        return false;
    Path path = path_to(forecast->b, base.pointer);
    LIST_FOR (step, path.steps)
        if (step.kind == STEP_FIELD)
            return false;
    LIST_FOR (store, forecast->effects.stores)
        if (may_overlap(forecast->effects.aliasing, store, base.pointer))
            return false;
    Base table = base_of(base.pointer);
    return path.is_plain && !forecast->effects.stores_anywhere && !table.object &&
           is_foreseeable(forecast, table.pointer);
}

static const Extent *rows_of(Guard *guard, Base table) {
    Forecast *forecast = &guard->forecast;
    LIST_FOR (extent, guard->extents)
        if (extent->is_table && is_same_base(extent->base, table))
            return extent;
    Extent *rows = ARENA_NEW(forecast->b.module->arena, Extent);
    *rows = *extent_of(guard, table);
    rows->is_table = true;
    bool is_first = true;
    LIST_FOR (access, forecast->accesses) {
        if (!access->place || !is_row(guard, access->base) || !is_same_base(base_of(access->base.pointer), table))
            continue;
        Interval bytes = bytes_of(forecast, access);
        rows->bytes = is_first ? bytes : interval_hull(forecast, rows->bytes, bytes);
        rows->is_written |= access->is_store;
        is_first = false;
    }
    if (is_first || !rows->bytes.low)
        rows->addresses = (Interval){0};
    LIST_PUSH(forecast->b.module->arena, guard->extents, rows);
    return rows;
}

static const Extent *extent_or_rows(Guard *guard, Base base) {
    return is_row(guard, base) ? rows_of(guard, base_of(base.pointer)) : extent_of(guard, base);
}

bool require_rows_apart(Guard *guard, Base a, Base b) {
    Requirement wanted = {.first = extent_or_rows(guard, a), .second = extent_or_rows(guard, b), .is_on_rows = true};
    if (!wanted.first->addresses.low || !wanted.second->addresses.low)
        return false;
    guard->forecast.reads_memory = true;
    LIST_FOR (requirement, guard->requirements)
        if (is_same_pair(requirement, wanted))
            return true;
    LIST_PUSH(guard->forecast.b.module->arena, guard->requirements, wanted);
    return true;
}

static IrExpr *listed(IrBuilder b, IrExpr *first, IrExpr *second, IrExpr *third) {
    return ir_function(b, IR_BUILTIN, "ACCC_ROWS_LIST", ir_type(IR_I64),
                       (IrExpr *[IR_MAX_OPERANDS]){first, second, third});
}

/* One call checks all the tables, and the arrays that they must be apart from. Each is an AcccReach. */
static IrExpr *with_test_of_rows(IrBuilder b, const Guard *guard, IrExpr *test) {
    IrExpr *list = NULL;
    int count = 0;
    LIST_FOR (extent, guard->extents) {
        bool is_needed = false;
        LIST_FOR (requirement, guard->requirements)
            is_needed |= requirement.is_on_rows && (requirement.first == extent || requirement.second == extent);
        if (!is_needed)
            continue;
        Interval row = extent->is_table ? extent->bytes : extent->addresses;
        list = listed(b, listed(b, extent->addresses.low, extent->addresses.high, ir_i64(b, extent->is_written)),
                      listed(b, ir_i64(b, extent->is_table), row.low, row.high), list);
        test = ir_binary(b, IR_AND, test, ir_truth(b, extent->origin));
        count++;
    }
    IrExpr *const operands[IR_MAX_OPERANDS] = {ir_i32(b, count), list};
    return list ? ir_binary(b, IR_AND, test,
                            ir_function(b, IR_BUILTIN, "ACCC_ROWS_ARE_APART", ir_type(IR_I32), operands))
                : test;
}

static IrExpr *test_for(IrBuilder b, Requirement requirement) {
    if (requirement.condition)
        return requirement.condition;
    Interval first = requirement.first->addresses, second = requirement.second->addresses;
    IrExpr *apart = ir_binary(b, IR_OR, ir_binary(b, IR_LESS, first.high, second.low),
                              ir_binary(b, IR_LESS, second.high, first.low));
    if (!requirement.may_be_equal)
        return apart;
    return ir_binary(b, IR_OR, apart, ir_binary(b, IR_EQUAL, requirement.first->origin, requirement.second->origin));
}

static IrBlock needed_part(Arena *arena, const IrBlock *code, const Usage *of_users) {
    Map is_needed = {0};
    LIST_FOR (variable, of_users->variables)
        map_put(arena, &is_needed, variable, variable);
    for (int i = code->statements.count - 1; i >= 0; i--) {
        const IrStmt *assignment = code->statements.items[i];
        if (!map_get(&is_needed, assignment->target->variable))
            continue;
        Usage usage = usage_of_expression(arena, assignment->value);
        LIST_FOR (variable, usage.variables)
            map_put(arena, &is_needed, variable, variable);
    }
    IrBlock part = {0};
    LIST_FOR (assignment, code->statements)
        if (map_get(&is_needed, assignment->target->variable))
            LIST_PUSH(arena, part.statements, assignment);
    return part;
}

IrExpr *emit_guard(IrBuilder b, Guard *guard, IrStmt *user) {
    Arena *arena = b.module->arena;
    IrExpr *test = ir_i32(b, 1);
    LIST_FOR (requirement, guard->requirements)
        if (!requirement.is_on_rows)
            test = ir_is_constant(test, 1) ? test_for(b, requirement)
                                           : ir_binary(b, IR_AND, test, test_for(b, requirement));
    test = with_test_of_rows(b, guard, test);
    Usage usage = usage_of_statement(
        arena, &(IrStmt){.kind = IR_IF, .value = test, .body = &(IrBlock){.statements = {&user, 1, 1}}});
    IrBlock code = needed_part(arena, guard->forecast.b.block, &usage);
    LIST_FOR (assignment, code.statements) {
        if (guard->is_in_launcher)
            assignment->target->variable->source = SOURCE_LAUNCHER;
        else
            ir_declare(b, assignment->target->variable);
        assignment->is_in_launcher = guard->is_in_launcher;
        ir_append(b, assignment);
    }
    return test;
}

const char *describe_guard(const Guard *guard) {
    Arena *arena = guard->forecast.b.module->arena;
    Buffer text = buffer_new(arena);
    int pairs = 0;
    bool has_conditions = false, has_shapes = false, has_rows = false;
    LIST_FOR (requirement, guard->requirements) {
        bool is_new = !requirement.condition && requirement.first != requirement.second;
        has_rows |= requirement.is_on_rows;
        for (int i = 0; i < requirement_index; i++)
            is_new &= !is_same_pair(guard->requirements.items[i], requirement);
        has_conditions |= requirement.condition && !requirement.is_on_shapes;
        has_shapes |= requirement.is_on_shapes;
        if (is_new && pairs++ < MAX_NAMED_PAIRS)
            buffer_printf(&text, "%s%s %s %s", pairs > 1 ? ", " : "", title_of_base(arena, requirement.first->base),
                          pairs > 1 ? "from" : "is apart from", title_of_base(arena, requirement.second->base));
    }
    if (pairs > MAX_NAMED_PAIRS)
        buffer_printf(&text, ", and so on for %d more pairs", pairs - MAX_NAMED_PAIRS);
    if (has_rows)
        buffer_printf(&text, "%sno two rows overlap", pairs++ ? ", and " : "");
    if (has_conditions)
        buffer_printf(&text, "%sthe subscripts keep the iterations apart", pairs ? ", and " : "");
    if (has_shapes)
        buffer_printf(&text, "%sthe arrays have one shape", text.length ? ", and " : "");
    return text.bytes;
}
