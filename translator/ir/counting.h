/* Between the test that ends a loop and the number of its iterations. */
#ifndef ACCC_TRANSLATOR_IR_COUNTING_H
#define ACCC_TRANSLATOR_IR_COUNTING_H

#include "translator/ir/build.h"

/* The loop goes on while `index comparison limit`. Here `first` is the first index, converted to the limit's type. */
typedef struct IrLoopTest {
    IrExprKind comparison;
    IrExpr *first, *limit;
} IrLoopTest;

/* The step is 64-bit, as the result is. */
IrExpr *ir_trip_count(IrBuilder b, IrLoopTest test, IrExpr *step);
/* The integer test that ir_trip_count made a dimension's count from, if it did. */
bool ir_find_loop_test(IrBuilder b, const IrDimension *dimension, IrLoopTest *test);
/* What is added to an index of this type, as a 64-bit step. */
IrExpr *ir_step_of(IrBuilder b, IrExpr *increase, const IrType *index_type);

/* The comparison that holds with its operands swapped, and the one of integers that holds when it does not. */
IrExprKind ir_mirrored(IrExprKind comparison);
IrExprKind ir_negated(IrExprKind comparison);

#endif
