/* Runs of host statements that a device with a barrier over all its threads can do in one launch: compute constructs,
 * the scalar code and the loops around them, and calls of this file's functions that hold only such things.
 *
 *     for (t = 0; t < grid->steps; t++) {          steps = grid->steps, n = grid->n
 *         double s = sum(grid->n, a);        =>    if (a[0:n] is present)
 *         scale(grid->n, a, 1 / s);                    region { for (t = 0; t < steps; t++) { s = 0; ...; ... } }
 *     }                                            else
 *                                                      the statements as they were
 *
 * What the host code reads is either fixed, and computed before the launch, or a number that lives on the device until
 * the run ends. */
#ifndef ACCC_TRANSLATOR_ACC_JOINS_JOINS_H
#define ACCC_TRANSLATOR_ACC_JOINS_JOINS_H

#include "translator/acc/plan/plan.h"

typedef enum FixedKind {
    FIXED_NUMBER,
    FIXED_ADDRESS, /* Of `variable`. */
    FIXED_EXTENT,  /* Of the variable-length array that lies `integer` subscripts into `variable`. */
    FIXED_SPELT,   /* The Fortran integer `text`, or 0 unless `guard` holds. */
    FIXED_LOAD,
    FIXED_OPERATION,
} FixedKind;

enum { MOST_FIXED_OPERANDS = 3 };

/* A value that is the same throughout a run. Equal ones are one object. A pointer is an unsigned long, since the types
 * of a called function may have no name where the value is computed. */
typedef struct Fixed {
    FixedKind kind;
    NodeKind operation;
    const Type *type;
    const struct Fixed *operands[MOST_FIXED_OPERANDS];
    const Node *variable;
    const char *text, *guard;
    uint64_t integer;
    long double real;
    int index;        /* Among the join's values. */
    bool is_required; /* The statements run as they were if it is 0. */
    bool is_changed;  /* It is the address of a number that comes back from the device. */
} Fixed;

typedef LIST(const Fixed *) FixedList;

typedef struct JoinBound {
    const Fixed *lower, *length, *stride;
    bool is_indirect;
} JoinBound;

/* Becomes an AcccItem, as accc_compute_joined takes them. */
typedef struct JoinItem {
    int index;
    const char *name;
    ItemAction action;
    bool flags[FLAG_COUNT];
    const Fixed *base, *pointer, *element_size; /* NULL for 0. */
    LIST(JoinBound) bounds;
} JoinItem;

typedef struct JoinArgument {
    int index;
    const char *name;
    Passing passing;
    const Fixed *host;
    const JoinItem *item;
    const Item *outer_item; /* Of a directive around the run, or a spelt item. It goes before `item`. */
    /* What stands for it in the join's code: the value, or the device's copy of a number that the run changes. */
    Symbol *symbol;
} JoinArgument;

/* One of the values that a pointer may have: as the host's address, and as the device's. */
typedef struct PointerChoice {
    const JoinArgument *address, *pointer;
} PointerChoice;

/* A capture of a number or a pointer that the run changes. */
typedef struct Handover {
    const Capture *capture;
    const Symbol *number;
    bool comes_back;
    LIST(PointerChoice) choices;
} Handover;

/* One place where a compute construct runs. A function that is called twice has two. */
typedef struct Part {
    Region region; /* Its captures, which leave out the handovers, have the join's arguments. */
    LIST(Handover) handovers;
    Map sizes; /* From each operand of num_gangs and the like to its JoinArgument. */
} Part;

typedef struct Join {
    int index; /* Its number as a region, which comes after those of the compute constructs. */
    const Node *function;
    const Node *first, *last;
    /* Statements about numbers alone, with the calls spelt out. Each compute construct in them is a key of `parts`. */
    const Node *code;
    Map parts;
    FixedList values; /* In an order in which they can be computed. */
    LIST(JoinItem *) items;
    LIST(const Item *) spelt_items; /* In Fortran: those of the constructs, as their own host code gives them. */
    LIST(JoinArgument *) arguments;
} Join;

/* Whether nothing but its name leads to a variable of the join's function, so that a copy of it will do. */
bool has_only_its_name(const Join *join, const Symbol *variable);

#endif
