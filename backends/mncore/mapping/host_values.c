#include "backends/mncore/mapping/host_values.h"

#include "backends/mncore/mapping/tables.h"

#include <assert.h>

void begin_inspection(Launch *launch) {
    arena_free(&launch->brief);
    launch->inspected = (InspectedList){0};
    table_cache_trim(launch->mapper->tables);
}

void note_inspected(Launch *launch, const MnAllocation *allocation) {
    LIST_FOR (known, launch->inspected)
        if (known.start == allocation->start)
            return;
    mn_store_before_read(launch->store, allocation->start, allocation->size);
    LIST_PUSH(&launch->brief, launch->inspected,
              ((Inspected){allocation->start, allocation->size, allocation->version}));
}

static bool holds_bytes(uintptr_t start, int64_t size, uintptr_t address, int count) {
    return address - start < (uint64_t)size && address - start + count <= (uint64_t)size;
}

static void check_address(Launch *launch, uintptr_t address, int size) {
    const MnAllocation *allocation = mn_store_find(launch->store, address);
    if (!allocation || !holds_bytes(allocation->start, allocation->size, address, size))
        mn_fail(launch->stream, "a result is stored outside the device's memory: it follows a host pointer, or goes "
                                "out of bounds");
}

MnCell read_from_memory(Launch *launch, IrTypeKind type, uintptr_t address) {
    check_address(launch, address, mn_type_size(type));
    mn_store_before_read(launch->store, address, mn_type_size(type));
    return mn_cell_from_memory(type, (const void *)address);
}

void write_to_memory(Launch *launch, IrTypeKind type, uintptr_t address, MnCell cell) {
    check_address(launch, address, mn_type_size(type));
    mn_store_before_write(launch->store, address, mn_type_size(type));
    mn_cell_to_memory(type, type == IR_BOOL ? cell != 0 : cell, (void *)address);
}

static int64_t inspect(Launch *launch, IrTypeKind type, uintptr_t address) {
    int size = mn_type_size(type);
    LIST_FOR (known, launch->inspected)
        if (holds_bytes(known.start, known.size, address, size))
            return (int64_t)mn_cell_from_memory(type, (const void *)address);
    const MnAllocation *allocation = mn_store_find(launch->store, address);
    if (!allocation || !holds_bytes(allocation->start, allocation->size, address, size))
        return 0;
    note_inspected(launch, allocation);
    return (int64_t)mn_cell_from_memory(type, (const void *)address);
}

/* Narrower unsigned values are positive as they are. */
static bool is_less(IrTypeKind type, uint64_t a, uint64_t b) {
    return type == IR_U64 ? a < b : (int64_t)a < (int64_t)b;
}

static uint64_t quotient(IrTypeKind type, uint64_t a, uint64_t b) {
    if (b == 0)
        return 0;
    if (type == IR_U64)
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static uint64_t apply(const MnExpr *expr, const uint64_t *operands) {
    enum { SHIFT_MASK = 63 };
    IrTypeKind type = expr->operands[0]->type;
    uint64_t a = operands[0], b = operands[1];
    switch (expr->operation) {
    case IR_CONVERT:
        return a;
    case IR_SELECT:
        return a ? b : operands[2];
    case IR_NEGATE:
        return -a;
    case IR_COMPLEMENT:
        return ~a;
    case IR_NOT:
        return !a;
    case IR_ADD:
        return a + b;
    case IR_SUBTRACT:
        return a - b;
    case IR_MULTIPLY:
        return a * b;
    case IR_DIVIDE:
        return quotient(type, a, b);
    case IR_REMAINDER:
        return b ? a - quotient(type, a, b) * b : 0;
    case IR_SHIFT_LEFT:
        return a << (b & SHIFT_MASK);
    case IR_SHIFT_RIGHT:
        return type == IR_U64 ? a >> (b & SHIFT_MASK) : (uint64_t)((int64_t)a >> (b & SHIFT_MASK));
    case IR_BIT_AND:
        return a & b;
    case IR_BIT_OR:
        return a | b;
    case IR_BIT_XOR:
        return a ^ b;
    case IR_EQUAL:
        return a == b;
    case IR_NOT_EQUAL:
        return a != b;
    case IR_LESS:
        return is_less(type, a, b);
    case IR_LESS_EQUAL:
        return !is_less(type, b, a);
    case IR_GREATER:
        return is_less(type, b, a);
    case IR_GREATER_EQUAL:
        return !is_less(type, a, b);
    case IR_AND:
        return a && b;
    case IR_OR:
        return a || b;
    default:
        assert(expr->operation == IR_MATH && expr->operand_count == 2); /* "min" or "max" */
        return is_less(type, a, b) == (expr->function[1] == 'i') ? a : b;
    }
}

int64_t host_value_from_operands(Launch *launch, const MnExpr *expr, const uint64_t *operands) {
    switch (expr->kind) {
    case MN_CONSTANT:
        return (int64_t)expr->constant;
    case MN_PARAMETER:
        return (int64_t)launch->arguments[expr->number].value;
    case MN_COUNTER:
        return launch->counters[expr->number];
    case MN_LOAD:
        return inspect(launch, expr->type, operands[0]);
    default:
        assert(expr->kind == MN_OPERATION);
        return (int64_t)mn_cell_of_integer(expr->type, apply(expr, operands));
    }
}

int64_t host_value(Launch *launch, const MnExpr *expr) {
    uint64_t operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < expr->operand_count; i++)
        operands[i] = (uint64_t)host_value(launch, expr->operands[i]);
    return host_value_from_operands(launch, expr, operands);
}
