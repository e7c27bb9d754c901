#include "backends/mncore/code/graph.h"

#include "backends/mncore/code/evaluate.h"

#define AS_INFO(id, spelling, unit, traits) [OP_##id] = {spelling, PE_##unit, traits},
const PeOpcodeInfo pe_opcodes[] = {PE_OPCODES(AS_INFO)};
#undef AS_INFO

PeGraph *pe_graph_new(Arena *arena) {
    PeGraph *graph = ARENA_NEW(arena, PeGraph);
    graph->nodes = (PeInterner){.arena = arena, .record_size = sizeof(PeNode)};
    pe_intern(&graph->nodes, &(PeNode){.opcode = OP_NOTHING, .is_uniform = true});
    return graph;
}

PeRef pe_cell(PeGraph *graph, MnCell cell) {
    return pe_intern(&graph->nodes, &(PeNode){.opcode = OP_CONSTANT, .cell = cell, .is_uniform = true});
}

bool pe_is_constant(const PeGraph *graph, PeRef ref, MnCell *cell) {
    const PeNode *node = pe_node(graph, ref);
    *cell = ref < 0 ? node->cell ^ PE_SIGN_BIT : node->cell;
    return node->opcode == OP_CONSTANT;
}

PeRef pe_plain(PeGraph *graph, PeRef ref) {
    return ref >= 0 ? ref
                    : pe_add_node(graph, (PeNode){.opcode = OP_XOR, .inputs = {-ref, pe_cell(graph, PE_SIGN_BIT)}});
}

/* The later node first, and a constant last. */
static void order_inputs(const PeGraph *graph, PeNode *node) {
    MnCell cell;
    PeRef first = node->inputs[0], second = node->inputs[1];
    if (pe_is_constant(graph, first, &cell) || (first < second && !pe_is_constant(graph, second, &cell))) {
        node->inputs[0] = second;
        node->inputs[1] = first;
    }
}

static bool changes_nothing(PeOpcode opcode, MnCell second) {
    switch (opcode) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_OR:
    case OP_XOR:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_U_SHIFT_RIGHT:
        return second == 0;
    case OP_AND:
        return second == UINT64_MAX;
    case OP_D_MULTIPLY:
        return second == mn_cell_of_real(IR_F64, 1);
    case OP_F_MULTIPLY:
        return second == mn_cell_of_real(IR_F32, 1);
    default:
        return false;
    }
}

/* A simpler form of the node, or 0. */
static PeRef simplify(PeGraph *graph, const PeNode *node) {
    MnCell second;
    if (node->opcode == OP_COPY && !node->mask)
        return node->inputs[0];
    if (!pe_is_constant(graph, node->inputs[1], &second))
        return 0;
    if (changes_nothing(node->opcode, second))
        return pe_add_node(graph, (PeNode){.opcode = OP_COPY, .inputs = {node->inputs[0]}, .mask = node->mask});
    if (node->opcode == OP_AND && second == 0)
        return node->inputs[1];
    const PeNode *first = pe_node(graph, node->inputs[0]);
    bool undoes = node->opcode == OP_XOR && first->opcode == OP_XOR && first->inputs[1] == node->inputs[1];
    return undoes && !node->mask && !first->mask ? first->inputs[0] : 0;
}

static PeRef fold(PeGraph *graph, const PeNode *node) {
    MnCell cells[PE_MAX_INPUTS] = {0};
    for (int i = 0; i < PE_MAX_INPUTS && node->inputs[i]; i++)
        if (!pe_is_constant(graph, node->inputs[i], &cells[i]))
            return 0;
    return node->mask ? 0 : pe_cell(graph, pe_evaluate(node->opcode, cells));
}

static bool is_uniform(const PeGraph *graph, const PeNode *node) {
    for (int i = 0; i < PE_MAX_INPUTS; i++)
        if (!pe_node(graph, node->inputs[i])->is_uniform)
            return false;
    return pe_node(graph, node->mask)->is_uniform;
}

PeRef pe_add_node(PeGraph *graph, PeNode node) {
    MnCell mask;
    if (pe_is_constant(graph, node.mask, &mask)) {
        if (!mask)
            return node.mask;
        node.mask = 0;
    }
    if (pe_opcodes[node.opcode].unit == PE_ALU)
        for (int i = 0; i < PE_MAX_INPUTS; i++)
            node.inputs[i] = pe_plain(graph, node.inputs[i]);
    if (pe_is_access(node.opcode))
        return pe_intern(&graph->nodes, &node);
    if (pe_has_trait(node.opcode, PE_COMMUTES))
        order_inputs(graph, &node);
    PeRef simpler = node.inputs[0] ? fold(graph, &node) : 0;
    if (!simpler)
        simpler = simplify(graph, &node);
    node.is_uniform = is_uniform(graph, &node);
    return simpler ? simpler : pe_intern(&graph->nodes, &node);
}
