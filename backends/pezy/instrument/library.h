/* The functions and macros that kernels use but do not define, and what they cost. All the costs are assumed. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_LIBRARY_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_LIBRARY_H

#include "xcodeml/tree.h"

enum {
    WORD_SIZE = 8,    /* The bytes that one instruction moves. */
    CALL_SLOTS = 8,   /* A call that is not inlined: the jump, the return, and saving and restoring registers. */
    CALL_STACK = 32,  /* The bytes that hold those registers. */
    SWITCH_SLOTS = 2, /* The test of the range, and the jump through a table. */
};

typedef struct Cost {
    int slots;
    int special; /* Operations of the special function unit, each of which takes a slot besides. */
} Cost;

typedef enum CallKind {
    CALL_COMPUTES, /* Its result depends on its arguments and the thread alone. */
    CALL_PASSES,   /* Its result is its first argument. */
    CALL_COPIES,   /* memcpy or the like. From here on, a call may read and change any memory. */
    CALL_ACTS,
} CallKind;

typedef struct LibraryCall {
    const char *name; /* Without __builtin_. */
    CallKind kind;
    Cost cost;
} LibraryCall;

/* For a call of anything but a function of the user's, by name. */
LibraryCall library_describe_call(const Node *call);

bool library_is_users_function(const Symbol *symbol);

/* Whether the node came from a macro of <pzc_builtin.h>, which makes its own events; and the user's part in it. */
bool library_is_machine_macro(const Node *node);
NodeList library_macro_operands(Arena *arena, const Node *macro);

#endif
