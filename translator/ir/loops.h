/* Questions about one loop, and the small rewrites of it that several passes make. */
#ifndef ACCC_TRANSLATOR_IR_LOOPS_H
#define ACCC_TRANSLATOR_IR_LOOPS_H

#include "translator/ir/build.h"

/* Counted from the innermost, which is 0. */
IrDimension *ir_inner_dimension(const IrLoop *loop, int from_inside);
/* NULL if the variable is not one of the loop's indices. */
IrDimension *ir_dimension_of_index(const IrLoop *loop, const IrVar *variable);
IrExpr *ir_iteration_count(IrBuilder b, const IrLoop *loop);
/* The number of the iteration that an integer index is in, counted from 0. */
IrExpr *ir_position_in(IrBuilder b, const IrDimension *dimension);
bool ir_reduces_array(IrReductionList reductions);

/* Gives the bounds names, so that the body can use them. The builder is where the loop is about to be appended. */
void ir_name_bounds(IrBuilder b, IrLoop *loop);
/* Makes the dimension count from 0 with a new index, which `body` declares and which is returned. */
IrExpr *ir_replace_dimension(IrBuilder body, IrDimension *dimension, const char *name, IrExpr *count);

/* Appends an IR_FOR. Returns a builder for its body, which declares the index. */
IrBuilder ir_open_in_order(IrBuilder b, IrDimension *dimension);
/* For ir_rewrite: declares the accumulators around a parallel loop, and makes each dimension a loop in order. */
void ir_run_in_order(IrBuilder b, IrStmt *loop, void *unused);
/* Appends an IR_COUNT with an empty body. Its target is a new variable of this name. */
IrStmt *ir_emit_count(IrBuilder b, const char *name, IrExpr *first, IrExpr *end, IrExpr *step);

#endif
