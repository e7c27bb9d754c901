/* Constants. Whatever returns a value returns NULL where it has none to give, and the work is then left to run time.
 * Reals are held as long double and rounded to their kind after each step, so kind 16 has only the precision of 10. */
#ifndef ACCC_FRONTEND_FORTRAN_SEMANTICS_FOLDING_VALUES_H
#define ACCC_FRONTEND_FORTRAN_SEMANTICS_FOLDING_VALUES_H

#include "frontend/fortran/semantics/semantics.h"

enum { ELEMENT_LIMIT = 1 << 20 };

typedef struct Shape {
    int rank;
    int64_t extents[F_MAX_RANK];
} Shape;

typedef struct Progression {
    int64_t first, step, count;
} Progression;

/* The elements that subscripts pick, as positions in array element order. */
typedef struct Selection {
    LIST(int64_t) positions;
    Shape shape;
} Selection;

/* An operator or an intrinsic function with its arguments, NULL where absent. */
typedef struct Folding {
    Arena *arena;
    const char *name;
    const FType *type; /* Of the result. */
    FExprList arguments;
} Folding;

typedef const FValue *Folder(const Folding *folding);

static inline bool sema_is_constant(const FExpr *expression) {
    return expression && expression->kind == FX_CONSTANT;
}

/* values.c */
FExpr *sema_constant_new(Arena *arena, Location loc, const FType *type, const FValue *value);
bool sema_fits(int64_t number, int kind);
/* Keeps the low bits, as a number with a sign. */
int64_t sema_wrap(uint64_t bits, int kind);
const FValue *sema_integer_value(Arena *arena, int64_t number);
/* NULL if the result's kind cannot hold it. */
const FValue *sema_integer_result(const Folding *folding, int64_t number);
const FValue *sema_real_value(Arena *arena, int kind, long double number);
const FValue *sema_complex_value(Arena *arena, int kind, long double _Complex number);
long double _Complex sema_as_complex(const FValue *value);
/* Cut or padded with blanks to `length`. */
const FValue *sema_character_value(Arena *arena, const char *bytes, int64_t byte_count, int64_t length);
/* As an assignment does, element by element. */
const FValue *sema_convert(Arena *arena, const FExpr *constant, const FType *type);
/* Reads the bits of an integer as a real of the same size. */
const FValue *sema_real_from_bits(Arena *arena, int64_t bits, int kind);
/* Whether it is the intrinsic of that name. */
bool folds(const Folding *folding, const char *name);
/* Gives `fold` scalar constants only. */
const FValue *sema_fold_elementwise(const Folding *folding, Folder *fold);

/* shapes.c */
/* More than ELEMENT_LIMIT stands for any count that overflows. */
int64_t sema_element_count(const Shape *shape);
FValue *sema_array_new(Arena *arena, const Shape *shape);
FValue *sema_broadcast(Arena *arena, const FValue *scalar, const Shape *shape);
/* These fail unless the answer is constant. `defaults` may be NULL. */
bool sema_progression(const FExpr *range, const FBounds *defaults, Progression *progression);
bool sema_entity_shape(const FEntity *entity, Shape *shape);
bool sema_extent(const FExpr *array, int dimension, int64_t *extent);
bool sema_select(Arena *arena, const FExpr *designator, Selection *selection);
const FValue *sema_designated_value(Arena *arena, const FExpr *designator);
/* The entity whose bounds an array has, or NULL if it is a section or an expression. */
const FEntity *sema_whole_array(const FExpr *array);

/* operators.c. The name is the operator. */
Folder fold_operator;
/* Of two scalar constants; `symbol` is "+" or another binary operator that works in `type`. */
const FValue *sema_fold_binary(Arena *arena, const char *symbol, const FType *type, FExpr *a, FExpr *b);

/* numbers.c */
Folder fold_math, fold_atan2, fold_hypot, fold_abs, fold_aimag, fold_conjg, fold_conversion, fold_cmplx, fold_rounding,
    fold_dim, fold_dprod, fold_extreme, fold_mod, fold_sign, fold_merge, fold_exponent, fold_fraction, fold_scale,
    fold_nearest, fold_spacing, fold_ieee_value;

/* bits.c */
Folder fold_bitwise, fold_single_bit, fold_ibits, fold_shift, fold_bit_count, fold_mask, fold_transfer;

/* characters.c */
Folder fold_char, fold_ichar, fold_len, fold_len_trim, fold_trim, fold_adjust, fold_repeat, fold_index, fold_new_line;

/* inquiries.c */
Folder fold_kind, fold_integer_model, fold_real_model, fold_storage_size, fold_selected_int_kind,
    fold_selected_real_kind, fold_selected_char_kind, fold_rank, fold_size, fold_shape, fold_bound;

/* arrays.c */
Folder fold_reduction, fold_count, fold_dot_product, fold_reshape, fold_transpose, fold_matmul, fold_spread;

#endif
