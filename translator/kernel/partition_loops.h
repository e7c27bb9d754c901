/* What the parts of partition_loops share. */
#ifndef ACCC_TRANSLATOR_KERNEL_PARTITION_LOOPS_H
#define ACCC_TRANSLATOR_KERNEL_PARTITION_LOOPS_H

#include "translator/translation.h"

/* Positions in a loop, whose dimensions count as one. */
typedef struct Range {
    IrExpr *begin, *end, *stride;
} Range;

IrStmt *emit_count(IrBuilder b, Range range, IrBlock *body);
/* Sets the indices of the first `count` dimensions from their joint position. */
void set_indices(IrBuilder b, const IrLoop *loop, int count, IrExpr *position);

/* run_contiguous.c. Runs a range whose stride is 1. */
void run_contiguous(const Translation *translation, IrBuilder b, IrStmt *statement, Range range);

#endif
