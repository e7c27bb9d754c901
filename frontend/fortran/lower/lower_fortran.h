/* What the files that turn resolved Fortran into the tree share.
 *
 * Lowering an expression may emit statements into the current block, ahead of the statement that uses it. A node that
 * has no effects and declares nothing may stand in several places. Every FExpr here has been resolved. */
#ifndef ACCC_FRONTEND_FORTRAN_LOWER_LOWER_FORTRAN_H
#define ACCC_FRONTEND_FORTRAN_LOWER_LOWER_FORTRAN_H

#include "frontend/fortran/semantics/semantics.h"

#include <setjmp.h>

/* All three are 64-bit integers, with no effects. */
typedef struct FDimension {
    Node *lower;
    Node *extent; /* Never negative. NULL for the last dimension of an assumed size. */
    Node *stride; /* In elements. NULL, in all dimensions, if the object is nested C arrays in reverse order. */
} FDimension;

/* Where a scalar or an array is. */
typedef struct FObject {
    const FType *type;
    int rank;
    /* A scalar's lvalue, or its value if `is_value`. A character is an array of bytes or a pointer to them. An array is
     * nested C arrays or, with strides, a flat array of its elements or a pointer to the first. NULL for an argument
     * that is left out. */
    Node *place;
    FDimension dimensions[F_MAX_RANK];
    Node *length;       /* Of a character: a 64-bit integer. */
    Node *is_present;   /* Of an optional dummy, else NULL. */
    Node *is_allocated; /* Of an allocatable or a pointer, else NULL. */
    bool is_contiguous; /* Although it has strides. Nested arrays always are. */
    bool is_value;      /* No variable, but a result or a copy. */
} FObject;

typedef struct FLowering {
    Arena *arena;
    Diagnostics *diagnostics;
    FScope *scope;
    Location loc;         /* Of the nodes that are built. */
    NodeList *statements; /* The current block. */
    jmp_buf *on_fault;    /* Where fl_error goes, with `fault` set. Whoever catches it restores the state. */
    FFault fault;
    /* Array statements, forall and reductions become parallel loops where they can: true under `kernels`, outside
     * all loops that have a directive or are do concurrent. */
    bool distributes_arrays;
    bool distributes_concurrent; /* The same for do concurrent, which is shared out under `parallel` too. */
    /* Under `atomic`, values are repeated instead of kept in locals, so that each mention of the location shows. */
    bool is_atomic;
    Map bound_objects; /* FEntity to FObject; see fl_bind. */
    Map extent_limits; /* An extent that varies within a region, to a bound on it that may not. */
    Map builtins;
    int local_count;
    int parts_lowered;    /* Of the expressions of the statement at hand. */
    int bounds_depth;     /* Of the declarations whose bounds are being evaluated. */
    struct FFrame *frame; /* See program.h. */
} FLowering;

/* nodes.c */

_Noreturn void fl_error(FLowering *l, Location loc, const char *format, ...) __attribute__((format(printf, 3, 4)));
/* The end of a message about the entity: a colon and its fault, or nothing. */
const char *fl_reason(FLowering *l, const FEntity *entity);
/* In the current scope. Whatever has no value is an fl_error. */
FExpr *fl_resolve(FLowering *l, const FExpr *expression);
/* The same for a condition, or with `is_array` a mask. */
FExpr *fl_resolve_test(FLowering *l, const FExpr *test, bool is_array);
/* The same for the bounds and the step of a loop. */
FExpr *fl_resolve_range(FLowering *l, const FExpr *range);

/* Takes as many of the children as the kind has. */
Node *fl_node(FLowering *l, NodeKind kind, const Type *type, Node *first, Node *second, Node *third);
Node *fl_integer(FLowering *l, const Type *type, int64_t value);
Node *fl_index(FLowering *l, int64_t value); /* A 64-bit integer. */
Node *fl_real(FLowering *l, const Type *type, long double value);
Node *fl_symbol(FLowering *l, Symbol *symbol);
Node *fl_convert(FLowering *l, const Type *type, Node *value); /* No node if it has that type. */
Node *fl_as_index(FLowering *l, Node *value);
Node *fl_unary(FLowering *l, NodeKind kind, Node *operand); /* Also ADDRESS, DEREFERENCE and the parts of a complex. */
/* Typed as in C. Integer constants are folded, and so are x + 0, x - 0 and x * 1. */
Node *fl_binary(FLowering *l, NodeKind kind, Node *left, Node *right);
Node *fl_select(FLowering *l, Node *condition, Node *if_true, Node *if_false);
Node *fl_subscript(FLowering *l, Node *base, Node *index);
Node *fl_member(FLowering *l, Node *record, const Member *member);
/* A call of a function of C's library, such as "sqrtf", with one argument or two. */
Node *fl_builtin(FLowering *l, const char *name, const Type *result, Node *first, Node *second);
Node *fl_builtin_call(FLowering *l, const char *name, const Type *result, int count, Node *const *arguments);

/* What stands for host code. `why` is what device code cannot make of it. */
Node *fl_opaque(FLowering *l, const char *why);

void fl_emit(FLowering *l, Node *statement);
void fl_evaluate(FLowering *l, Node *expression);       /* Emits it as a statement. */
void fl_assign(FLowering *l, Node *place, Node *value); /* Emits it. */
/* Emits the declaration of a new local, and returns a use of it. `initializer` may be NULL. */
Node *fl_declare(FLowering *l, const char *purpose, const Type *type, Node *initializer);
/* The value itself if it is cheap and has no effects, else a local that holds it. */
Node *fl_once(FLowering *l, Node *value);
/* The same, and a store to an array does not change what it gives. */
Node *fl_stable(FLowering *l, Node *value);
/* Statements go to a new block until it is ended. fl_end_block returns it, and does not emit it. */
NodeList *fl_begin_block(FLowering *l);
Node *fl_end_block(FLowering *l, NodeList *outer);
/* Ends the block with a value: the value alone if the block is empty, else a statement expression. */
Node *fl_end_block_with_value(FLowering *l, NodeList *outer, Node *value);
/* `loop independent`, with collapse(depth) if that is above 1. */
Node *fl_independent_loop(FLowering *l, Node *loop, int depth);
Clause *fl_add_clause(FLowering *l, Node *directive, ClauseKind kind, Node *expression); /* Or with none. */

/* objects.c */

/* From now on the entity stands for the object, ahead of fl_variable: for associate names, indices and the like. */
void fl_bind(FLowering *l, const FEntity *entity, FObject object);
FObject fl_scalar_object(FLowering *l, const FType *type, Node *place); /* A character's length is its type's. */
/* Emits the declaration of a contiguous local array with lower bounds 1, or of a scalar. `length` is a character's. */
FObject fl_temporary(FLowering *l, const FType *type, int rank, Node *const *extents, Node *length);
/* `offsets` count from 0. */
Node *fl_element(FLowering *l, const FObject *array, Node *const *offsets);
/* The same elements as a pointer to the first, with strides. */
FObject fl_with_strides(FLowering *l, FObject array);
bool fl_is_contiguous(const FObject *array);
/* Emits the copying of elements between two objects of one shape that do not overlap. */
void fl_copy(FLowering *l, const FObject *to, const FObject *from);
/* The object itself if it is contiguous, else a copy, which fl_copy can write back. */
FObject fl_contiguous(FLowering *l, FObject object);

/* expressions.c, and the files that arrays.h names */

/* A scalar that is no character, of its own Fortran type. It emits nothing: statements that it needs are inside it. */
Node *fl_value(FLowering *l, const FExpr *expression);
/* The same for an expression as it was written, which must be an integer or a real. */
Node *fl_number_value(FLowering *l, const FExpr *written);
/* Any expression. Variables, their elements and their sections stay where they are, unless a vector subscript or
 * the layout forces a copy (`is_value`). Whole arrays keep their lower bounds. */
FObject fl_object(FLowering *l, const FExpr *expression);
/* For select case: negative, 0 or positive. */
Node *fl_compare_characters(FLowering *l, const FObject *left, const FObject *right);
/* For the initial value of a declaration: constants only, of the type that fl_type and nested arrays give. */
Node *fl_initializer(FLowering *l, const FExpr *constant);

/* These emit. A scalar assignment is one statement, or a block that ends with it. Defined assignments are found here.
 */
void fl_assignment(FLowering *l, FExpr *target, FExpr *value);
void fl_call_statement(FLowering *l, const FExpr *call); /* FX_CALL, also elemental over arrays, or FX_INTRINSIC. */
void fl_where(FLowering *l, const FStmt *statement);     /* These two resolve their parts themselves. */
void fl_forall(FLowering *l, const FStmt *statement);

/* types.c, variables.c, calls.c */

/* A character of constant length is an array of unsigned char; one of unknown length has LENGTH_UNKNOWN. */
const Type *fl_type(FLowering *l, const FType *type);
const Type *fl_fixed_array_type(FLowering *l, const Type *element, int64_t length);
/* An FX_NAME of a variable that is not bound. */
FObject fl_variable(FLowering *l, const FExpr *name);
/* Whether this FX_COMPONENT, with all before it, is a path that the region takes as a variable of its own. */
bool fl_find_path(FLowering *l, const FExpr *component, FObject *object);
/* A component of a scalar record, or its parent component. Pointers and descriptors are followed. */
FObject fl_component(FLowering *l, Node *record, const FType *record_type, const FEntity *component);
/* Calls a procedure that is no statement function. `arguments` has an object for each of the call's; for an elemental
 * procedure they are scalars. A subroutine's call is emitted. A function's result is a value, whose `place` may be
 * the call itself, to be used once; an array or a character is in a local. */
FObject fl_call(FLowering *l, const FExpr *expression, const FObject *arguments);

#endif
