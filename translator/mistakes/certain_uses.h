/* The loads and stores that a statement is certain to make, if its loops run at all. */
#ifndef ACCC_TRANSLATOR_MISTAKES_CERTAIN_USES_H
#define ACCC_TRANSLATOR_MISTAKES_CERTAIN_USES_H

#include "translator/mistakes/integers.h"

/* Its bounds depend on no other loop's index, and no jump cuts it short. */
typedef struct CertainLoop {
    const struct CertainLoop *outer;
    int depth; /* From 0. */
    const Symbol *variable;
    int atom;
    int64_t step;
    Polynomial first, limit; /* The limit is the last value that passes the loop's test. */
} CertainLoop;

/* A member, or else a subscript. */
typedef struct Selector {
    const Member *member;
    const Node *from;
    Polynomial subscript;
} Selector;

typedef struct CertainUse {
    const Node *place;
    const Symbol *variable;
    LIST(Selector) selectors; /* From the variable outwards. */
    const CertainLoop *loop;  /* The innermost; or NULL. */
    const Node *store;        /* The assignment, if it is the target of one. */
    const Node *statement;
} CertainUse;

typedef LIST(CertainUse) CertainUses;

/* In the order of execution. Atomic constructs are left out. `integers` is of a piece that holds the statement. */
CertainUses find_certain_uses(Integers *integers, const Node *statement);

/* What an expression statement stores to, or NULL. */
const Node *target_of_statement(const Node *statement);

#endif
