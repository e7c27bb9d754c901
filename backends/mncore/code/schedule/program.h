/* What the scheduler works on: the instructions that a graph's stores need, and the order that they must keep. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_PROGRAM_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_PROGRAM_H

#include "backends/mncore/code/graph.h"

/* A task's inputs: those of its node, then these. */
enum { PE_MASK_INPUT = PE_MAX_INPUTS, PE_INDEX_INPUT, PE_INPUT_COUNT };

typedef struct PeInput {
    int task; /* Or 0. */
    bool is_negated, is_widened;
} PeInput;

typedef LIST(int) PeTaskList;

/* An instruction, or a value that needs none: OP_LOAD, or OP_INVARIANT for anything that is the same in all lanes. */
typedef struct PeTask {
    PeOpcode opcode;
    PeInput inputs[PE_INPUT_COUNT];
    MnPlace place;
    uint32_t immediate;
    int uniform;          /* Of OP_INVARIANT: its number in the program's `uniforms`. */
    int use_count;        /* As an input. */
    int wait_count;       /* How often it is among the followers of others. */
    PeTaskList followers; /* Its users, and the accesses that must not pass it. */
} PeTask;

typedef struct PeProgram {
    LIST(PeTask) tasks; /* From 1. Run one by one in this order, they never run out of mask registers. */
    LIST(PeRef) uniforms;
    int unit_steps[PE_UNIT_COUNT]; /* Without stores, which may need no instruction. */
    bool has_index;
} PeProgram;

/* Returns NULL if the invariants would leave too few registers. */
PeProgram *pe_program_new(Arena *arena, PeGraph *graph);

static inline PeUnit pe_busier_unit(const PeProgram *program) {
    return program->unit_steps[PE_MAU] >= program->unit_steps[PE_ALU] ? PE_MAU : PE_ALU;
}

static inline PeUnit pe_unit_of(const PeTask *task) {
    return pe_opcodes[task->opcode].unit;
}

static inline int pe_steps_of(const PeTask *task) {
    return pe_unit_of(task) == PE_NO_UNIT ? 0 : pe_has_trait(task->opcode, PE_HAS_HALVES) ? 2 : 1;
}

#endif
