/* The scalariser. An array expression is first prepared, which evaluates its scalar parts and its shape. After that it
 * can give the code for its element at any offsets, so a whole statement becomes one nest of loops.
 *
 *     a(2:n) = s * b(:m) + c   =>   for (k = 0; k < n - 1; k++) a[k + 1] = s * b[k] + c[k]; */
#ifndef ACCC_FRONTEND_FORTRAN_LOWER_EXPRESSIONS_ARRAYS_H
#define ACCC_FRONTEND_FORTRAN_LOWER_EXPRESSIONS_ARRAYS_H

#include "frontend/fortran/lower/lower_fortran.h"

/* A scalar is an array of rank 0, which has the same element at all offsets. */
typedef struct FArray FArray;
struct FArray {
    const FType *type;
    int rank;
    Node *extents[F_MAX_RANK]; /* Stable, as is `length`. */
    Node *length;
    FObject (*element)(FLowering *l, const FArray *array, Node *const *offsets); /* Offsets have no effects. */
    const FExpr *source;
    const FArray *operands[3];
    const void *details;
};

/* first, first + step, and so on. All are stable 64-bit integers. */
typedef struct FTriplet {
    Node *first, *step, *count;
} FTriplet;

/* Loops over all offsets of a shape, the first innermost. */
typedef struct FNest {
    int rank;
    Node *const *extents;
    Node *offsets[F_MAX_RANK];
    NodeList counters, *outer;
    bool is_distributed;
} FNest;

/* control.c */

/* What is emitted between these is the body. The second returns the nest, which is distributed over the device if its
 * iterations are independent and this is a place for that. */
void fl_begin_nest(FLowering *l, FNest *nest, int rank, Node *const *extents);
Node *fl_end_nest(FLowering *l, FNest *nest, bool is_independent);
/* Ends the block, and emits it under the condition, if there is one. */
void fl_end_block_if(FLowering *l, NodeList *outer, Node *condition);
/* As one statement. */
void fl_emit_block(FLowering *l, NodeList *outer);
void fl_increase(FLowering *l, Node *place, Node *amount);
/* `range` is an FX_RANGE. What it leaves out comes from `whole`, which may be NULL if that is nothing. */
FTriplet fl_triplet(FLowering *l, const FExpr *range, const FDimension *whole);
/* A GPU must know the size of a temporary before the kernel starts. So one for a(i:j), where those vary, gets room for
 * all of a. `limit` may be NULL. The second returns the extent itself if it has none. */
void fl_limit_extent(FLowering *l, const Node *extent, Node *limit);
Node *fl_extent_limit(const FLowering *l, Node *extent);
Node *fl_triplet_at(FLowering *l, FTriplet triplet, Node *offset);
void fl_bind_index(FLowering *l, const FExpr *name, Node *value);

/* objects.c */

FObject fl_value_object(FLowering *l, const FType *type, Node *value);
FObject fl_character_value(const FType *type, Node *bytes, Node *length);
FArray *fl_new_array(FLowering *l, const FType *type, int rank, Node *const *extents);
FArray *fl_object_array(FLowering *l, FObject object);
FObject fl_array_element(FLowering *l, const FArray *array, Node *const *offsets);
/* Evaluates the elements into a new local; with a mask, only those where it is true. */
FObject fl_materialize(FLowering *l, const FArray *array, const FArray *mask);
/* Intrinsic assignment of a scalar, and of the elements of an array under an optional mask. */
void fl_store(FLowering *l, const FObject *to, const FObject *from);
void fl_store_array(FLowering *l, const FArray *to, const FArray *from, const FArray *mask);
Node *fl_array_size(FLowering *l, const FArray *array);

/* expressions.c */

FObject fl_scalar(FLowering *l, const FExpr *expression);
Node *fl_scalar_index(FLowering *l, const FExpr *expression);
/* A scalar is evaluated now. */
FArray *fl_array(FLowering *l, const FExpr *expression);
/* Whether it is an operation on each element of its operands. */
bool fl_is_elemental(const FExpr *expression);
bool fl_is_intrinsic(const FExpr *expression, const char *name);
bool fl_is_complex_part(const FExpr *expression);                          /* z%re or z%im */
int fl_constant_dimension(FLowering *l, const FExpr *dimension, int rank); /* Counted from 0. */

/* designators.c */

bool fl_is_designator(const FExpr *expression);
/* A scalar, or an array that is no section. */
FObject fl_designated(FLowering *l, const FExpr *designator);
bool fl_is_full_range(const FExpr *subscript); /* A lone colon. */
bool fl_is_whole(const FExpr *designator);
FArray *fl_designator_array(FLowering *l, const FExpr *designator);
FObject fl_designator_object(FLowering *l, const FExpr *designator);

/* constants.c */

FObject fl_constant(FLowering *l, const FExpr *constant);
FObject fl_structure(FLowering *l, const FExpr *constructor);
FArray *fl_constructor(FLowering *l, const FExpr *constructor);

/* operators.c */

FObject fl_apply_operator(FLowering *l, const FExpr *operation, const FObject *operands);
Node *fl_number(FLowering *l, const Type *type, int64_t value); /* Of any arithmetic type. */
Node *fl_make_complex(FLowering *l, const Type *type, Node *real, Node *imaginary);
/* The function of math.h or complex.h in the precision of `x`, with a result of its type. `y` may be NULL. */
Node *fl_math(FLowering *l, const char *stem, Node *x, Node *y);
Node *fl_extreme(FLowering *l, bool is_maximum, Node *a, Node *b);

/* characters.c */

Node *fl_blank(FLowering *l);
Node *fl_byte_at(FLowering *l, const FObject *string, Node *offset);
FObject fl_string_part(FLowering *l, const FObject *string, Node *offset, Node *length);
FObject fl_new_string(FLowering *l, const FType *type, Node *length);
/* Emits a call of memcpy, memmove or memset. */
void fl_call_on_bytes(FLowering *l, const char *function, Node *to, Node *source, Node *count);
FObject fl_concatenate(FLowering *l, const FType *type, const FObject *left, const FObject *right);
FObject fl_substring(FLowering *l, const FObject *string, const FExpr *range);
void fl_store_characters(FLowering *l, const FObject *to, const FObject *from);

/* overlap.c */

/* Whether assigning to the elements of `target` one by one may change what `value` then gives for another. */
bool fl_assignment_overlaps(const FExpr *target, const FExpr *value);
/* Whether the elements of `value` may read those of the designator, in any order. */
bool fl_reads_elements_of(const FExpr *designator, const FExpr *value);
/* Whether `value` may read any part of the target's variable but `target` itself. */
bool fl_reads_beside(const FExpr *target, const FExpr *value);

/* Intrinsic procedures. An elemental one gets an object per argument, with no place if it is absent. */

typedef struct FIntrinsicCall {
    FLowering *l;
    const FExpr *source;
    const FObject *arguments;
    const Type *type;   /* Of the result. */
    const char *detail; /* From its row. */
} FIntrinsicCall;

/* A row has one of the functions. A table ends in a row with no name. */
typedef struct FIntrinsic {
    const char *name;
    Node *(*number)(const FIntrinsicCall *call);   /* Elemental, with a result that is converted to the type. */
    FObject (*object)(const FIntrinsicCall *call); /* Elemental. */
    FArray *(*whole)(const FIntrinsicCall *call);  /* Gets no objects. */
    const char *detail;
} FIntrinsic;

extern const FIntrinsic fl_numeric_intrinsics[], fl_bit_intrinsics[], fl_character_intrinsics[],
    fl_inquiry_intrinsics[], fl_reduction_intrinsics[], fl_shape_intrinsics[];

/* An argument as it was written, or NULL if it is absent. */
const FExpr *fl_argument_source(const FIntrinsicCall *call, int index);
/* The value of an argument in its own type, fit for several uses; or NULL if it is absent. */
Node *fl_argument(const FIntrinsicCall *call, int index);

#endif
