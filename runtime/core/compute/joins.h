/* What makes the one launch of a join do just what its regions, and the host code between them, would. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_JOINS_H
#define ACCC_RUNTIME_CORE_COMPUTE_JOINS_H

#include "runtime/core/context.h"
#include "runtime/core/footprint/footprint.h"

/* The operands are as accc_compute_joined describes them. The context is locked. */
bool join_is_safe(const Context *context, const Operands *operands);

/* A join works on copies of the numbers that it may change, and stores only those that it has. A branch that is not
 * taken may name one that is read-only, or another thread's. */
typedef struct JoinCopies {
    const Operands *given;
    Operands operands; /* The same, but about the copies. */
    struct CopiedNumber *numbers;
} JoinCopies;

JoinCopies join_copies_begin(const Operands *operands);
void join_copies_end(JoinCopies *copies);

#endif
