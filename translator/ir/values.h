/* Statements that work on whole arrays, records and complex numbers, one part at a time. */
#ifndef ACCC_TRANSLATOR_IR_VALUES_H
#define ACCC_TRANSLATOR_IR_VALUES_H

#include "translator/ir/build.h"

/* Of a real value, the imaginary part is zero. */
IrExpr *ir_real_part(IrBuilder b, IrExpr *value);
IrExpr *ir_imaginary_part(IrBuilder b, IrExpr *value);
IrExpr *ir_make_complex(IrBuilder b, IrExpr *real, IrExpr *imaginary);
/* One of the four operations. Both operands have the same part type, and one may be real. */
IrExpr *ir_complex_arithmetic(IrBuilder b, IrExprKind kind, IrExpr *left, IrExpr *right);

/* The 32-bit truth value of a scalar or complex value. */
IrExpr *ir_truth(IrBuilder b, IrExpr *value);

/* The value of a dimension's index in the iteration `position`, counted from 0. */
IrExpr *ir_index_value(IrBuilder b, const IrDimension *dimension, IrExpr *position);

/* Sets every byte to zero. */
void ir_clear(IrBuilder b, IrExpr *place);

/* The place `index` elements after `first`, which is itself where there is no index. */
IrExpr *ir_neighbour(IrBuilder b, IrExpr *first, IrExpr *index);

typedef void IrLeafAction(IrBuilder b, IrExpr *leaf, IrExpr *other_leaf, const void *state);

/* Emits `action` for each number (real or complex) in `place` and the same number in `other`, which has the same type
 * or is NULL. With a `length`, both are the first of that many elements. */
void ir_for_each_leaf(IrBuilder b, IrExpr *place, IrExpr *other, IrExpr *length, IrLeafAction *action,
                      const void *state);

/* `length` is as above. */
void ir_copy(IrBuilder b, IrExpr *to, IrExpr *from, IrExpr *length);

/* The value that a reduction of numbers of this type starts from. */
IrExpr *ir_identity(IrBuilder b, ReductionOperator operation, const IrType *type);
/* number = number OPERATION value */
void ir_accumulate(IrBuilder b, ReductionOperator operation, IrExpr *number, IrExpr *value);
/* The same two for every number of an object. */
void ir_set_to_identity(IrBuilder b, ReductionOperator operation, IrExpr *place, IrExpr *length);
void ir_accumulate_all(IrBuilder b, ReductionOperator operation, IrExpr *place, IrExpr *other, IrExpr *length);
/* Declares it, as an ordinary variable from here on, and sets it to the identity. */
void ir_start_accumulator(IrBuilder b, const IrReduction *reduction);

#endif
