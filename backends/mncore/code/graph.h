/* The machine's instructions as a graph, in which each value is made once. Choices use the mask on an opcode, which
 * clears a result, so no register is ever written in parts. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_GRAPH_H
#define ACCC_BACKENDS_MNCORE_CODE_GRAPH_H

#include "backends/mncore/code/block.h"
#include "backends/mncore/code/interner.h"

typedef enum PeUnit { PE_ALU, PE_MAU, PE_UNIT_COUNT, PE_NO_UNIT = PE_UNIT_COUNT } PeUnit;

enum {
    PE_COMMUTES = 1,      /* In its first two inputs. */
    PE_GIVES_MASK = 2,    /* Only the flag is kept. */
    PE_READS_DOUBLES = 4, /* It can widen a float as it reads it. */
    PE_HAS_HALVES = 8,    /* It takes two steps, each of which multiplies in two PEs of a MAB. */
    PE_IS_IMMEDIATE = 16,
};

/* id, spelling, unit, traits. */
#define PE_OPCODES(X)                                                            \
    X(NOTHING, "", NO_UNIT, 0)                                                   \
    X(CONSTANT, "", NO_UNIT, 0)                                                  \
    X(INVARIANT, "", NO_UNIT, 0)                                                 \
    X(LOAD, "", NO_UNIT, 0) /* Its users read the place itself. */               \
    X(GATHER, "lpassa", ALU, 0)                                                  \
    X(STORE, "lpassa", ALU, 0)                                                   \
    X(COPY, "lpassa", ALU, 0)                                                    \
    X(ADD, "ladd", ALU, PE_COMMUTES)                                             \
    X(SUBTRACT, "lsub", ALU, 0)                                                  \
    X(AND, "land", ALU, PE_COMMUTES)                                             \
    X(OR, "lor", ALU, PE_COMMUTES)                                               \
    X(XOR, "lxor", ALU, PE_COMMUTES)                                             \
    X(SHIFT_LEFT, "llsl", ALU, 0)                                                \
    X(SHIFT_RIGHT, "llsr", ALU, 0)                                               \
    X(U_SHIFT_RIGHT, "ullsr", ALU, 0)                                            \
    X(MAX, "lmax", ALU, PE_COMMUTES)                                             \
    X(MIN, "lmin", ALU, PE_COMMUTES)                                             \
    X(U_MAX, "ulmax", ALU, PE_COMMUTES)                                          \
    X(U_MIN, "ulmin", ALU, PE_COMMUTES)                                          \
    X(D_MAX, "dmax", ALU, 0)                                                     \
    X(D_MIN, "dmin", ALU, 0)                                                     \
    X(F_MAX, "fmax", ALU, 0)                                                     \
    X(F_MIN, "fmin", ALU, 0)                                                     \
    X(D_FLOOR, "dfloor", ALU, 0)                                                 \
    X(F_FLOOR, "ffloor", ALU, 0)                                                 \
    X(F_ROOT_SEED, "frsqrt", ALU, 0)                                             \
    X(TRUNCATE, "dftoi", ALU, 0)                                                 \
    X(U_TRUNCATE, "udftoi", ALU, 0)                                              \
    X(IS_ZERO, "lpassa", ALU, PE_GIVES_MASK)                                     \
    X(IS_POSITIVE, "ldec", ALU, PE_GIVES_MASK)                                   \
    X(ARE_SAME, "lxor", ALU, PE_GIVES_MASK | PE_COMMUTES)                        \
    X(ARE_DISJOINT, "land", ALU, PE_GIVES_MASK | PE_COMMUTES)                    \
    X(AT_LEAST, "lmax", ALU, PE_GIVES_MASK)                                      \
    X(U_AT_LEAST, "ulmax", ALU, PE_GIVES_MASK)                                   \
    X(D_AT_LEAST, "dmax", ALU, PE_GIVES_MASK)                                    \
    X(D_SUM_HAS_NO_SIGN, "dvadd", MAU, PE_GIVES_MASK | PE_READS_DOUBLES)         \
    X(WIDEN, "dvpassa", MAU, 0)                                                  \
    X(NARROW, "dvpassar", MAU, 0)                                                \
    X(F_ADD, "fvadd", MAU, PE_COMMUTES)                                          \
    X(F_MULTIPLY, "fvmul", MAU, PE_COMMUTES)                                     \
    X(F_FMA, "fvfma", MAU, PE_COMMUTES)                                          \
    X(D_ADD, "dvadd", MAU, PE_COMMUTES | PE_READS_DOUBLES)                       \
    X(D_MULTIPLY, "dvmulu", MAU, PE_COMMUTES | PE_READS_DOUBLES | PE_HAS_HALVES) \
    X(D_FMA, "dvfmau", MAU, PE_COMMUTES | PE_READS_DOUBLES | PE_HAS_HALVES)      \
    X(BOTH_WORDS, "imm", ALU, PE_IS_IMMEDIATE)                                   \
    X(HIGH_WORD, "immu", ALU, PE_IS_IMMEDIATE)

#define AS_ENUM(id, spelling, unit, traits) OP_##id,
typedef enum PeOpcode { PE_OPCODES(AS_ENUM) } PeOpcode;
#undef AS_ENUM

typedef struct PeOpcodeInfo {
    const char *spelling;
    PeUnit unit;
    unsigned traits;
} PeOpcodeInfo;

extern const PeOpcodeInfo pe_opcodes[];

/* The number of a node, or 0 for none. Its negative is the real with the other sign, which the MAU reads for free. */
typedef int PeRef;

enum { PE_MAX_INPUTS = 3, PE_CELL_BITS = 64, PE_WORD_BITS = 32 };

#define PE_SIGN_BIT ((MnCell)1 << 63)
#define PE_LOW_WORD ((MnCell)UINT32_MAX)

typedef struct PeNode {
    MnCell cell; /* A constant's value, an invariant's number, or what keeps an access apart from equal ones. */
    PeOpcode opcode;
    PeRef inputs[PE_MAX_INPUTS];
    PeRef mask; /* Where it is false the result is 0, or nothing is stored. */
    PeRef index;
    MnPlace place;
    int is_uniform; /* It follows from constants and invariants, so it is worked out before the code starts. */
} PeNode;

typedef struct PeGraph {
    PeInterner nodes;   /* Each comes after its inputs. */
    LIST(PeRef) stores; /* What the code is for, in order. A store that a later one hides is 0. */
    int area_count;
} PeGraph;

PeGraph *pe_graph_new(Arena *arena);

/* The pointer lasts until the next node is added. */
static inline const PeNode *pe_node(const PeGraph *graph, PeRef ref) {
    return (const PeNode *)graph->nodes.records + (ref < 0 ? -ref : ref);
}

static inline bool pe_has_trait(PeOpcode opcode, unsigned trait) {
    return pe_opcodes[opcode].traits & trait;
}

static inline bool pe_is_access(PeOpcode opcode) {
    return opcode == OP_LOAD || opcode == OP_GATHER || opcode == OP_STORE;
}

/* Folds constants, drops what changes nothing, and shares equal nodes. */
PeRef pe_add_node(PeGraph *graph, PeNode node);
PeRef pe_cell(PeGraph *graph, MnCell cell);
bool pe_is_constant(const PeGraph *graph, PeRef ref, MnCell *cell);
/* A node that holds the value itself, sign included. */
PeRef pe_plain(PeGraph *graph, PeRef ref);

#endif
