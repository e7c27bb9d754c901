/* A compiled block: its lines with gaps for the addresses, and what must be in registers before they run. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_CODE_H
#define ACCC_BACKENDS_MNCORE_CODE_CODE_H

#include "backends/mncore/code/graph.h"

/* Text, and then an operand's addresses or the end of a line. */
typedef struct PePiece {
    const char *text;
    int length;
    int operand; /* Or PE_END_OF_LINE. */
} PePiece;

enum { PE_END_OF_LINE = -1, PE_MOST_REGISTERS = 3 };

/* A value that is the same in all lanes. */
typedef struct PeUniform {
    PeNode node; /* It refers to earlier ones by their numbers here. */
    struct {
        char letter; /* Of the memory; 0 ends the list. */
        int word;
    } registers[PE_MOST_REGISTERS];
} PeUniform;

struct MnCode {
    LIST(PeUniform) uniforms; /* From 1. */
    LIST(PePiece) pieces;
    MnCodeCost cost;
};

#endif
