#include "backends/mncore/mapping/linear.h"

#include "backends/mncore/mapping/host_values.h"

bool linear_is_same_in_all_lanes(const Linear *form) {
    for (int loop = 0; loop < MN_MAX_NEST; loop++)
        if (form->per_loop[loop])
            return false;
    return form->holds;
}

bool linear_is_constant(const Linear *form) {
    return linear_is_same_in_all_lanes(form) && !form->per_trip;
}

static void widen(int64_t factor, int64_t count, int64_t *lowest, int64_t *highest) {
    int64_t *end = factor < 0 ? lowest : highest;
    *end = (int64_t)((uint64_t)*end + (uint64_t)factor * (uint64_t)(count - 1));
}

void linear_range(const Launch *launch, const Linear *form, Trips trips, int64_t *lowest, int64_t *highest) {
    *lowest = *highest = form->constant;
    for (int loop = 0; loop < launch->kernel->counts.count; loop++)
        widen(form->per_loop[loop], launch->counts[loop], lowest, highest);
    widen(form->per_trip, trips.count, lowest, highest);
}

/* a * a_factor + b * b_factor, which wraps. */
static Linear combine(const Linear *a, uint64_t a_factor, const Linear *b, uint64_t b_factor) {
    Linear sum = {.holds = true,
                  .constant = (int64_t)(a->constant * a_factor + b->constant * b_factor),
                  .per_trip = (int64_t)(a->per_trip * a_factor + b->per_trip * b_factor)};
    for (int loop = 0; loop < MN_MAX_NEST; loop++)
        sum.per_loop[loop] = (int64_t)(a->per_loop[loop] * a_factor + b->per_loop[loop] * b_factor);
    return sum;
}

/* A value stays linear in a narrow type if all of its range wraps by the same amount. */
static Linear wrapped(const Launch *launch, Linear form, IrTypeKind type, Trips trips) {
    int64_t lowest, highest;
    linear_range(launch, &form, trips, &lowest, &highest);
    uint64_t shift = mn_cell_of_integer(type, (uint64_t)lowest) - (uint64_t)lowest;
    form.holds = form.holds && type != IR_BOOL && mn_cell_of_integer(type, (uint64_t)highest) - highest == shift;
    form.constant = (int64_t)(form.constant + shift);
    return form;
}

static Linear linear_operation(const MnExpr *expr, const Linear *forms) {
    const Linear *a = &forms[0], *b = &forms[1];
    if (expr->operation == IR_SELECT && linear_is_constant(a))
        return forms[a->constant ? 1 : 2];
    if (!a->holds || (expr->operand_count > 1 && !b->holds))
        return (Linear){0};
    switch (expr->operation) {
    case IR_CONVERT:
        return *a;
    case IR_NEGATE:
        return combine(a, -1, b, 0);
    case IR_ADD:
        return combine(a, 1, b, 1);
    case IR_SUBTRACT:
        return combine(a, 1, b, -1);
    case IR_MULTIPLY:
        if (linear_is_constant(a))
            return combine(a, 0, b, a->constant);
        return linear_is_constant(b) ? combine(a, b->constant, b, 0) : (Linear){0};
    case IR_SHIFT_LEFT:
        return linear_is_constant(b) && (uint64_t)b->constant < 32 ? combine(a, UINT64_C(1) << b->constant, b, 0)
                                                                   : (Linear){0};
    default:
        return (Linear){0};
    }
}

static Linear linear_counter(const Launch *launch, int counter, Trips trips) {
    Linear form = {.holds = true};
    if (counter < launch->kernel->counts.count) {
        form.per_loop[counter] = launch->counts[counter] > 1;
    } else {
        form.constant = launch->counters[counter];
        form.per_trip = counter == trips.counter;
    }
    return form;
}

Linear linear_form(Launch *launch, const MnExpr *expr, Trips trips) {
    if (expr->kind == MN_COUNTER)
        return linear_counter(launch, expr->number, trips);
    if (expr->kind == MN_VARIABLE || ir_is_float(ir_type(expr->type)))
        return (Linear){0};
    Linear forms[IR_MAX_OPERANDS] = {0};
    uint64_t constants[IR_MAX_OPERANDS] = {0};
    bool is_constant = expr->kind != MN_OPERATION || expr->operation != IR_MATH || expr->operand_count == 2;
    for (int i = 0; i < expr->operand_count; i++) {
        forms[i] = linear_form(launch, expr->operands[i], trips);
        constants[i] = (uint64_t)forms[i].constant;
        is_constant = is_constant && linear_is_constant(&forms[i]);
    }
    if (is_constant)
        return (Linear){.holds = true, .constant = host_value_from_operands(launch, expr, constants)};
    return expr->kind == MN_LOAD ? (Linear){0} : wrapped(launch, linear_operation(expr, forms), expr->type, trips);
}

const MnAllocation *allocation_behind(Launch *launch, const MnExpr *address) {
    if (address->kind == MN_PARAMETER)
        return mn_store_find(launch->store, launch->arguments[address->number].anchor);
    if (address->kind == MN_LOAD && address->type == IR_U64)
        return mn_store_find(launch->store, (uintptr_t)host_value(launch, address));
    if (address->kind != MN_OPERATION)
        return NULL;
    if (address->operation == IR_CONVERT || address->operation == IR_SUBTRACT)
        return allocation_behind(launch, address->operands[0]);
    if (address->operation != IR_ADD)
        return NULL;
    const MnAllocation *left = allocation_behind(launch, address->operands[0]);
    return left ? left : allocation_behind(launch, address->operands[1]);
}

/* Lanes that a condition turns off may reach past the array, and into the next one. */
const MnAllocation *allocation_of(Launch *launch, const MnExpr *address, const Linear *form, Trips trips) {
    int64_t lowest, highest;
    linear_range(launch, form, trips, &lowest, &highest);
    const MnAllocation *allocation = mn_store_find(launch->store, (uintptr_t)lowest);
    if (allocation && (uintptr_t)highest - allocation->start < (uint64_t)allocation->size)
        return allocation;
    return allocation_behind(launch, address);
}
