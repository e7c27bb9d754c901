/* What the parts of find_footprint share. It runs through the region once, with terms for the values of scalars. */
#ifndef ACCC_TRANSLATOR_ACC_FOOTPRINT_WALKER_H
#define ACCC_TRANSLATOR_ACC_FOOTPRINT_WALKER_H

#include "translator/acc/footprint/footprint.h"

/* A number, or with `array` an address, whose term is its offset in bytes. */
typedef struct Value {
    const Term *term;
    ArrayUse *array;
    bool is_foreign_address; /* It may point anywhere. */
} Value;

typedef struct Binding {
    const struct Binding *earlier;
    const Symbol *variable;
    Value value;
} Binding;

/* The innermost loop body or switch, or else the region: where a jump to a label may come from. */
typedef struct JumpScope {
    const Node *statement;
    const Term *is_entered;
    bool is_switch;
} JumpScope;

typedef struct Walker {
    const AccUnit *acc;
    const Region *region;
    Arena *arena;
    Footprint *footprint;
    Terms *terms;
    Map capture_of_variable, array_of_variable;
    Map exposed, reassigned; /* The variables whose address is taken, and those that are stored to. */
    Map is_data_test;        /* By term. */
    bool has_foreign_stores; /* They may change any array. */
    int phase, epoch, visits;

    /* At the place of the walk. */
    const Term *is_reached;
    const Binding *bindings;
    JumpScope scope;
} Walker;

/* footprint.c */
/* Returns false, for good, once the region has proved too large. */
bool may_go_on(Walker *walker);
ArrayUse *array_of(Walker *walker, const Symbol *variable);
void add_access(Walker *walker, Value place, const Node *node, bool is_write);
/* The value goes where the walk cannot follow it. The line follows `how`. */
void escape(Walker *walker, Value value, const char *how, const Node *node);

/* variables.c */
Value unknown_value(Walker *walker, const Type *type, const char *doubt);
Value value_of_variable(Walker *walker, const Symbol *variable);
void bind(Walker *walker, const Symbol *variable, Value value, const Node *node);
/* Makes unknown the scalars that the statement may store to. `why` follows "which". */
void forget_changes(Walker *walker, const Node *statement, const char *why);
int count_stores(const Node *node, const Symbol *variable);
/* Joins the walker's bindings with `if_true`. Both have grown from `before`. */
void merge_bindings(Walker *walker, const Binding *before, const Term *truth, const Binding *if_true);

/* expressions.c */
Value visit_expression(Walker *walker, const Node *node);
/* Visits it for a number. */
const Term *visit_number(Walker *walker, const Node *node);
const Term *visit_test(Walker *walker, const Node *node);
Value converted(Walker *walker, Value value, const Type *type);

/* arithmetic.c */
/* A unary or binary operator of C on numbers of these types. A unary one gets its operand twice. */
const Term *operator_term(Walker *walker, NodeKind kind, const Term *left, const Type *left_type, const Term *right,
                          const Type *right_type);

/* statements.c */
void visit_statement(Walker *walker, const Node *node);
/* Visits each of two statements or expressions, either of which may be NULL, under its half of a test. */
void visit_branches(Walker *walker, const Term *truth, const Node *const branches[2], Value values[2]);
/* Visits the body of a loop or a switch, which may run again or end early. */
void visit_body(Walker *walker, const Node *body, bool is_switch);
/* Whether an iteration that is followed by another may leave out some statement of the body. */
bool may_skip_part(const Node *body);
/* Goes on after a loop or a switch, which began under `is_entered`. */
void leave_repeated(Walker *walker, const Node *statement, const Term *is_entered);
void doubt_reach(Walker *walker, const char *what, const Node *node);

/* loops.c */
void visit_loop(Walker *walker, const Node *node);

#endif
