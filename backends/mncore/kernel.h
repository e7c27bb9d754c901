/* A kernel as an object carries it for MN-Core: what is left of a loop nest once it has no calls, records or jumps. The
 * machine has no loops, so the instructions are made at launch, when the sizes are known (mapping/launch.h).
 *
 * A *lane* runs one iteration of the nest, and all lanes run each statement together. Branches have become conditions
 * on statements. The host works out where data lies, and the PEs do all the arithmetic on it. So some operands must be
 * *host expressions*: integer expressions of constants, parameters, counters, and loads at host expressions. They may
 * differ from lane to lane, and are evaluated where they stand, also for lanes whose condition is false. */
#ifndef ACCC_BACKENDS_MNCORE_KERNEL_H
#define ACCC_BACKENDS_MNCORE_KERNEL_H

#include "backends/mncore/cell.h"
#include "translator/ir/ir.h"

enum { MN_MAX_NEST = 6 };

typedef enum MnExprKind {
    MN_CONSTANT,
    MN_PARAMETER,
    MN_COUNTER,   /* IR_I64, from 0. Its number is its loop's depth, and the nest's loops are the outermost. */
    MN_VARIABLE,  /* Each lane has its own. */
    MN_LOAD,      /* From the address operands[0], a host expression. */
    MN_OPERATION, /* IR_CONVERT, IR_SELECT, IR_MATH, or an operator from IR_NEGATE on. AND and OR evaluate both sides.
                   */
} MnExprKind;

/* They may be shared. Types follow the rules of ir.h, but that conditions and the results of tests are IR_BOOL. */
typedef struct MnExpr MnExpr;
struct MnExpr {
    MnExprKind kind;
    IrTypeKind type; /* IR_F80 only on a load, under a conversion to IR_F64. */
    IrExprKind operation;
    int operand_count;
    MnExpr *operands[IR_MAX_OPERANDS];
    MnCell constant;
    int number;           /* Of the parameter, counter or variable. */
    const char *function; /* Of IR_MATH, as mn_math takes it. */
    const char *name;     /* Of a load: its array, for messages. */
};

typedef enum MnStmtKind {
    MN_ASSIGN, /* variable = value */
    /* *address = value, as `type`. The address is a host expression. If lanes share one, the last that stores wins. */
    MN_STORE,
    /* variable = the value `index` bytes from `address`, which is a host expression that is the same in all lanes. */
    MN_LOOKUP,
    MN_READ_PRIVATE,  /* variable = array[index] */
    MN_WRITE_PRIVATE, /* array[index] = value */
    MN_FOR,           /* The body, `count` times: a host expression. A lane that has finished changes nothing. */
    /* The body, while `condition`, a variable, holds in any lane. The body guards its own statements. `counter` counts
       the rounds. */
    MN_WHILE,
} MnStmtKind;

typedef struct MnStmt MnStmt;
typedef LIST(MnStmt *) MnStmtList;

struct MnStmt {
    MnStmtKind kind;
    int line;
    /* If set, lanes where it is false change nothing. Not on MN_FOR, MN_LOOKUP or MN_READ_PRIVATE, which do no harm. It
     * is best left off an assignment whose variable is not used outside the branch, since it keeps the old value alive.
     */
    MnExpr *condition;
    int variable, array, counter;
    IrTypeKind type;
    MnExpr *value, *address, *index, *count;
    const char *name; /* Of the array that is stored to or looked up in. */
    MnStmtList body;
};

static inline bool mn_sets_variable(const MnStmt *statement) {
    return statement->kind == MN_ASSIGN || statement->kind == MN_LOOKUP || statement->kind == MN_READ_PRIVATE;
}

typedef struct MnArray {
    IrTypeKind type;
    MnExpr *length; /* A host expression with no counter. */
} MnArray;

/* The body leaves each lane's share in a variable or a private array, and the target takes in those of all lanes. */
typedef struct MnReduction {
    ReductionOperator operation;
    IrTypeKind type; /* In memory. */
    bool is_array;
    int source;     /* The variable or array. */
    MnExpr *target; /* An address: a host expression with no counter. */
} MnReduction;

/* The kernel's addresses are right only if its stores to one array leave alone another, which gives subscripts. So the
 * two must lie in different allocations. */
typedef struct MnApart {
    MnExpr *stored, *loaded; /* The arrays' pointers: host expressions with no counter. */
    const char *stored_name, *loaded_name;
} MnApart;

typedef struct MnKernel {
    const char *file;
    int line;
    LIST(IrTypeKind) parameters; /* IR_POINTER for an AcccPointer, which expressions have as IR_U64. */
    /* The trip counts of the nest's loops, outermost first: host expressions with no counter. With none, one lane runs.
     */
    LIST(MnExpr *) counts;
    int counter_count;
    LIST(IrTypeKind) variables;
    LIST(MnArray) arrays;
    LIST(MnReduction) reductions;
    LIST(MnApart) aparts;
    MnStmtList body;
    bool anneals;       /* False under -fno-acc-anneal. */
    bool contracts_fma; /* False under -ffp-contract=off. */
} MnKernel;

typedef LIST(MnKernel *) MnKernelList;

#endif
