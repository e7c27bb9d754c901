/* The shapes of statement that the standard demands under loop and atomic directives. */
#ifndef ACCC_TRANSLATOR_ACC_FORMS_H
#define ACCC_TRANSLATOR_ACC_FORMS_H

#include "xcodeml/tree.h"

/* Why a statement does not have the shape. */
typedef struct FormFault {
    Location loc;
    const char *text;
} FormFault;

/* for (variable = first; variable COMPARISON limit; variable += step), however it was written. The variable is an
 * integer or a pointer, and neither the limit nor the step mentions it. The step is an integer; the limit may be
 * of any type that the variable can be compared with. */
typedef struct CountedLoop {
    Symbol *variable;
    bool declares_variable;
    const Node *first;   /* NULL if the loop has no init and starts from the variable's value. */
    NodeKind comparison; /* With the variable on the left: less, greater, one of their or-equal forms, or not equal. */
    const Node *limit;
    const Node *step; /* NULL for 1. */
    bool subtracts_step;
    const Node *body;
} CountedLoop;

bool match_counted_loop(const Node *statement, CountedLoop *loop, FormFault *fault);

/* Sets the variable and the step, if the expression adds something to a variable. */
bool match_loop_step(const Node *step, CountedLoop *loop);

/* The assignment with which a for statement starts, if it is to a variable that its step changes; else NULL. */
const Node *start_of_index(const Node *statement);

bool is_empty_statement(const Node *statement);

/* The statement itself, or the only statement in any number of braces around it. */
const Node *sole_statement(const Node *statement);

/* The next loop of a collapsed or tiled nest: the sole statement of `body`, or with `force` the only for statement
 * among those of its block. NULL if there is none. */
const Node *nested_loop(const Node *body, bool force);

/* read:    capture = target
 * write:   target = operand
 * update:  target = target OPERATION operand, or with the two swapped; ++ and -- have no operand
 * A capture clause gives a write or an update that also has `capture`. */
typedef struct AtomicForm {
    const Node *target;
    bool stores;
    NodeKind operation; /* A binary operator, or NODE_ASSIGN for a write. */
    const Node *operand;
    bool operand_is_first;
    /* In place of those three, for Fortran's max, .eqv. and the like: all that is assigned, in which the target stands
     * for its old value. */
    const Node *new_value;
    const Node *capture;
    bool captures_new_value;
} AtomicForm;

bool match_atomic(Arena *arena, const Node *directive, AtomicForm *form, FormFault *fault);

#endif
