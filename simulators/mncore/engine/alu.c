/* The ALU. */
#include "simulators/mncore/engine/alu_elements.h"
#include "simulators/mncore/engine/block_float.h"
#include "simulators/mncore/engine/units.h"

static Result compute_elements(Rows *rows, const Expression *expression, const Bus inputs[]) {
    bool has_flags = writes_mask(expression);
    if (expression->opcode == OP_PASSA && !has_flags)
        return (Result){.value = inputs[0]};
    int bits = type_bits(expression->type);
    Kernel *const *kernels = bits == 64 ? alu_kernels_64 : bits == 32 ? alu_kernels_32 : alu_kernels_16;
    Row *outputs[2] = {NULL};
    rows_map(rows, kernels[expression->opcode], expression, (Row *[]){inputs[0].high, inputs[1].high}, 2, outputs,
             has_flags ? 2 : 1);
    return (Result){{outputs[0], inputs[0].low}, outputs[1]};
}

static Row *shifted_within_mabs(Rows *rows, Row *row, int distance) {
    uint8_t from[L1B_PES];
    for (unsigned lane = 0; lane < L1B_PES; lane++)
        from[lane] = lane / MAB_PES * MAB_PES + (lane + distance) % MAB_PES;
    return row_shuffled(rows, row, from);
}

Result alu_compute(Engine *engine, const Expression *expression, const Bus inputs[]) {
    Rows *rows = &engine->rows;
    switch (expression->opcode) {
    case OP_ZERO:
    case OP_IMM: {
        Row *constant = row_constant(rows, expression->immediate);
        return (Result){.value = {constant, constant}};
    }
    case OP_MSL:
    case OP_MSR:
        return (Result){.value.high = shifted_within_mabs(rows, inputs[0].high, expression->opcode == OP_MSL ? -1 : 1)};
    case OP_BFN:
    case OP_BFE:
        return (Result){.value = block_float(rows, expression, inputs[0])};
    default:
        return compute_elements(rows, expression, inputs);
    }
}
