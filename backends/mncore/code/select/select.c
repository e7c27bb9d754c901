#include "backends/mncore/code/select/select.h"

#include "backends/mncore/code/select/conversions.h"
#include "backends/mncore/code/select/functions.h"
#include "backends/mncore/code/select/integers.h"
#include "backends/mncore/code/select/quotients.h"

#include <assert.h>

/* The latest store to an area. */
typedef struct Stored {
    MnValue operation; /* If it is sure to set its whole place. */
    int position;      /* Among the graph's stores. */
    bool may_be_read;
} Stored;

typedef struct Selector {
    Arena *arena;
    const MnBlock *block;
    PeBuilder b;
    PeRef *results;  /* By MnValue, */
    int *use_counts; /* like these. */
    Stored *stored;  /* By area. */
} Selector;

static IrTypeKind type_of(const Selector *selector, MnValue value) {
    return pe_operation(selector->block, value)->type;
}

static PeRef truth_of(const Selector *selector, MnValue value) {
    return pe_convert(selector->b, IR_BOOL, type_of(selector, value), selector->results[value]);
}

/* A product that is also used elsewhere, or that is worked out before the code starts, is cheaper as it is. */
static const PeOperation *product_to_fuse(const Selector *selector, const PeOperation *sum, MnValue value) {
    const PeOperation *product = pe_operation(selector->block, value);
    const PeNode *node = pe_node(selector->b.graph, selector->results[value]);
    bool multiplies = node->opcode == OP_D_MULTIPLY || node->opcode == OP_F_MULTIPLY;
    return sum->contracts && product->action == DO_OPERATOR && product->number == IR_MULTIPLY && multiplies &&
                   !node->is_uniform && selector->use_counts[value] == 1
               ? product
               : NULL;
}

static PeRef select_sum(const Selector *selector, PeBuilder b, const PeOperation *sum) {
    const int signs[] = {1, sum->number == IR_SUBTRACT ? -1 : 1};
    const PeRef *results = selector->results;
    for (int side = 0; side < 2; side++) {
        const PeOperation *product = product_to_fuse(selector, sum, sum->operands[side]);
        if (product)
            return pe_fma(b, signs[side] * results[product->operands[0]], results[product->operands[1]],
                          signs[!side] * results[sum->operands[!side]]);
    }
    return pe_add(b, results[sum->operands[0]], signs[1] * results[sum->operands[1]]);
}

static PeRef select_quotient(const Selector *selector, PeBuilder b, const PeOperation *quotient) {
    PeRef x = selector->results[quotient->operands[0]], y = selector->results[quotient->operands[1]];
    const PeOperation *divisor = pe_operation(selector->block, quotient->operands[1]);
    if (quotient->contracts && x == pe_real(b, 1) && divisor->action == DO_FUNCTION &&
        divisor->number == pe_find_function("sqrt"))
        return pe_call(b, pe_find_function("accc_reciprocal_root"), quotient->type,
                       &selector->results[divisor->operands[0]]);
    return pe_real_quotient(b, x, y);
}

static PeRef select_arithmetic(const Selector *selector, const PeOperation *operation) {
    PeRef x = selector->results[operation->operands[0]], y = selector->results[operation->operands[1]];
    PeBuilder b = pe_builder_for(selector->b, operation->type);
    if (!mn_is_real(operation->type))
        return pe_integer_operator(b, (IrExprKind)operation->number, operation->type, x, y);
    switch (operation->number) {
    case IR_NEGATE:
        return -x;
    case IR_MULTIPLY:
        return pe_multiply(b, x, y);
    case IR_DIVIDE:
        return select_quotient(selector, b, operation);
    default:
        assert(operation->number == IR_ADD || operation->number == IR_SUBTRACT);
        return select_sum(selector, b, operation);
    }
}

static PeRef is_at_least(const Selector *selector, MnValue first, MnValue second) {
    IrTypeKind type = type_of(selector, first);
    PeRef x = selector->results[first], y = selector->results[second];
    return mn_is_real(type) ? pe_at_least(pe_builder_for(selector->b, type), x, y)
                            : pe_integer_at_least(selector->b, type, x, y);
}

/* A real that is compared with itself is being tested for a NaN. */
static PeRef is_equal(const Selector *selector, MnValue first, MnValue second) {
    IrTypeKind type = type_of(selector, first);
    PeBuilder b = pe_builder_for(selector->b, type);
    PeRef x = selector->results[first], y = selector->results[second];
    if (!mn_is_real(type))
        return pe_test(b, OP_ARE_SAME, x, y);
    return x == y ? pe_not(b, pe_is_nan(b, x)) : pe_equal(b, x, y);
}

static PeRef select_operator(const Selector *selector, const PeOperation *operation) {
    PeBuilder b = selector->b;
    MnValue first = operation->operands[0], second = operation->operands[1];
    switch (operation->number) {
    case IR_CONVERT:
        return pe_convert(b, operation->type, type_of(selector, first), selector->results[first]);
    case IR_SELECT:
        return pe_choose(b, truth_of(selector, first), selector->results[second],
                         selector->results[operation->operands[2]]);
    case IR_NOT:
        return pe_not(b, truth_of(selector, first));
    case IR_AND:
        return pe_both(b, truth_of(selector, first), truth_of(selector, second));
    case IR_OR:
        return pe_either(b, truth_of(selector, first), truth_of(selector, second));
    case IR_EQUAL:
        return is_equal(selector, first, second);
    case IR_NOT_EQUAL:
        return pe_not(b, is_equal(selector, first, second));
    case IR_LESS:
        return pe_not(b, is_at_least(selector, first, second));
    case IR_LESS_EQUAL:
        return is_at_least(selector, second, first);
    case IR_GREATER:
        return pe_not(b, is_at_least(selector, second, first));
    case IR_GREATER_EQUAL:
        return is_at_least(selector, first, second);
    default:
        return select_arithmetic(selector, operation);
    }
}

static PeRef select_call(const Selector *selector, const PeOperation *call) {
    PeRef operands[IR_MAX_OPERANDS];
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        operands[i] = selector->results[call->operands[i]];
    return pe_call(selector->b, call->number, type_of(selector, call->operands[0]), operands);
}

/* T counts words. */
static PeNode access_node(const Selector *selector, const PeOperation *access, PeOpcode opcode) {
    PeRef index = selector->results[access->operands[ACCESS_INDEX]];
    return (PeNode){.opcode = opcode,
                    .cell = (MnCell)access->number,
                    .place = access->place,
                    .index = index ? pe_binary(selector->b, OP_ADD, index, index) : 0};
}

/* The latest store to the area, if it has set just the cells that this access is to. */
static const PeOperation *store_to_same_place(const Selector *selector, const PeOperation *access) {
    const PeOperation *store = pe_operation(selector->block, selector->stored[access->place.area].operation);
    bool is_same = store->action == DO_STORE && store->place.operand == access->place.operand;
    return is_same && !access->operands[ACCESS_INDEX] ? store : NULL;
}

static PeRef select_load(Selector *selector, const PeOperation *load) {
    const PeOperation *store = store_to_same_place(selector, load);
    if (store && type_of(selector, store->operands[ACCESS_VALUE]) == load->type)
        return selector->results[store->operands[ACCESS_VALUE]];
    selector->stored[load->place.area].may_be_read = true;
    return pe_add_node(selector->b.graph,
                       access_node(selector, load, load->operands[ACCESS_INDEX] ? OP_GATHER : OP_LOAD));
}

static void select_store(Selector *selector, MnValue value) {
    const PeOperation *store = pe_operation(selector->block, value);
    PeGraph *graph = selector->b.graph;
    Stored *stored = &selector->stored[store->place.area];
    MnValue condition = store->operands[ACCESS_CONDITION];
    PeNode node = access_node(selector, store, OP_STORE);
    node.inputs[0] = selector->results[store->operands[ACCESS_VALUE]];
    node.mask = condition ? pe_mask_of(selector->b, truth_of(selector, condition)) : 0;
    PeRef ref = pe_add_node(graph, node);
    if (pe_node(graph, ref)->opcode != OP_STORE)
        return;
    if (!condition && !stored->may_be_read && store_to_same_place(selector, store))
        graph->stores.items[stored->position] = 0;
    *stored = (Stored){condition || node.index ? MN_NO_VALUE : value, graph->stores.count, false};
    LIST_PUSH(selector->arena, graph->stores, ref);
}

static PeRef select_operation(Selector *selector, MnValue value) {
    const PeOperation *operation = pe_operation(selector->block, value);
    switch (operation->action) {
    case DO_CONSTANT:
        return pe_cell(selector->b.graph, operation->cell);
    case DO_INVARIANT:
        return pe_add_node(selector->b.graph, (PeNode){.opcode = OP_INVARIANT, .cell = (MnCell)operation->number});
    case DO_OPERATOR:
        return select_operator(selector, operation);
    case DO_FUNCTION:
        return select_call(selector, operation);
    case DO_LOAD:
        return select_load(selector, operation);
    default:
        select_store(selector, value);
        return 0;
    }
}

static bool is_needed(const Selector *selector, MnValue value) {
    return selector->use_counts[value] || pe_operation(selector->block, value)->action == DO_STORE;
}

PeGraph *pe_select(Arena *arena, const MnBlock *block) {
    int count = block->operations.count;
    Selector selector = {.arena = arena,
                         .block = block,
                         .b = {pe_graph_new(arena), &pe_double, false},
                         .results = arena_alloc(arena, (size_t)count * sizeof(PeRef)),
                         .use_counts = arena_alloc(arena, (size_t)count * sizeof(int)),
                         .stored = arena_alloc(arena, (size_t)block->areas.count * sizeof(Stored))};
    selector.b.graph->area_count = block->areas.count;
    for (MnValue value = count - 1; value > MN_NO_VALUE; value--)
        for (int i = 0; i < IR_MAX_OPERANDS && is_needed(&selector, value); i++)
            selector.use_counts[pe_operation(block, value)->operands[i]]++;
    for (MnValue value = 1; value < count; value++)
        if (is_needed(&selector, value))
            selector.results[value] = select_operation(&selector, value);
    return selector.b.graph;
}
