/* A block as it was built. Nothing is expanded yet, because most blocks are built only to find their code. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_OPERATIONS_H
#define ACCC_BACKENDS_MNCORE_CODE_OPERATIONS_H

#include "backends/mncore/code/block.h"
#include "backends/mncore/code/interner.h"

typedef enum PeAction { DO_NOTHING, DO_CONSTANT, DO_INVARIANT, DO_OPERATOR, DO_FUNCTION, DO_LOAD, DO_STORE } PeAction;

/* The operands of loads and stores. */
enum { ACCESS_INDEX, ACCESS_VALUE, ACCESS_CONDITION };

typedef struct PeOperation {
    MnCell cell;
    PeAction action;
    IrTypeKind type;
    /* The invariant, the IrExprKind or the function. Of an access, how many stores its area has had before it. */
    int number;
    MnValue operands[IR_MAX_OPERANDS];
    MnPlace place; /* With the areas numbered from 0. */
    int contracts; /* An operator may take in the operation before it, and skip its rounding. */
} PeOperation;

struct MnBlock {
    PeInterner operations; /* An MnValue is the number of one. */
    PeInterner areas;
    LIST(int) store_counts; /* By area. */
    bool contracts;
};

static inline const PeOperation *pe_operation(const MnBlock *block, MnValue value) {
    return (const PeOperation *)block->operations.records + value;
}

#endif
