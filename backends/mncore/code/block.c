/* Records the operations of a block. */
#include "backends/mncore/code/operations.h"
#include "backends/mncore/code/select/functions.h"

#include <assert.h>

static MnValue record(MnBlock *block, PeOperation operation) {
    if (operation.type == IR_F80)
        operation.type = IR_F64;
    if (operation.type == IR_POINTER)
        operation.type = IR_U64;
    return pe_intern(&block->operations, &operation);
}

MnBlock *mn_block_new(Arena *arena, bool contracts) {
    MnBlock *block = ARENA_NEW(arena, MnBlock);
    block->contracts = contracts;
    block->operations = (PeInterner){.arena = arena, .record_size = sizeof(PeOperation)};
    block->areas = (PeInterner){.arena = arena, .record_size = sizeof(int)};
    record(block, (PeOperation){.action = DO_NOTHING}); /* MN_NO_VALUE */
    return block;
}

MnValue mn_constant(MnBlock *block, IrTypeKind type, MnCell cell) {
    return record(block, (PeOperation){.action = DO_CONSTANT, .type = type, .cell = cell});
}

MnValue mn_invariant(MnBlock *block, IrTypeKind type, int number) {
    return record(block, (PeOperation){.action = DO_INVARIANT, .type = type, .number = number});
}

static MnValue record_with(MnBlock *block, PeOperation operation, const MnValue *operands, int count) {
    assert(count <= IR_MAX_OPERANDS);
    for (int i = 0; i < count; i++) {
        assert(operands[i] != MN_NO_VALUE);
        operation.operands[i] = operands[i];
    }
    return record(block, operation);
}

MnValue mn_operate(MnBlock *block, IrExprKind operation, IrTypeKind type, const MnValue *operands, int count) {
    PeOperation fields = {.action = DO_OPERATOR, .type = type, .number = operation, .contracts = block->contracts};
    return record_with(block, fields, operands, count);
}

MnValue mn_math(MnBlock *block, const char *function, IrTypeKind type, const MnValue *operands, int count) {
    int number = pe_find_function(function);
    assert(number != PE_NO_FUNCTION);
    return record_with(block, (PeOperation){.action = DO_FUNCTION, .type = type, .number = number}, operands, count);
}

bool mn_has_math(const char *function) {
    return pe_find_function(function) != PE_NO_FUNCTION;
}

static PeOperation new_access(MnBlock *block, PeAction action, MnPlace place, MnValue index) {
    assert(index == MN_NO_VALUE || place.bank == MN_LM0);
    place.area = pe_intern(&block->areas, &place.area);
    if (place.area == block->store_counts.count)
        LIST_PUSH(block->areas.arena, block->store_counts, 0);
    return (PeOperation){.action = action,
                         .number = block->store_counts.items[place.area],
                         .operands = {[ACCESS_INDEX] = index},
                         .place = place};
}

MnValue mn_load(MnBlock *block, IrTypeKind type, MnPlace place, MnValue index) {
    PeOperation load = new_access(block, DO_LOAD, place, index);
    load.type = type;
    return record(block, load);
}

void mn_store(MnBlock *block, MnPlace place, MnValue index, MnValue value, MnValue condition) {
    assert(value != MN_NO_VALUE);
    PeOperation store = new_access(block, DO_STORE, place, index);
    store.operands[ACCESS_VALUE] = value;
    store.operands[ACCESS_CONDITION] = condition;
    block->store_counts.items[store.place.area]++;
    record(block, store);
}
