/* Small rewrites that let passes see the loops of a nest side by side. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_BLOCKS_H
#define ACCC_TRANSLATOR_OPTIMIZE_BLOCKS_H

#include "translator/analysis/usage.h"

/* Takes away the braces around loops, and those that declare nothing. */
void flatten_blocks(IrBuilder b);
/* Keeps only those that declare an array of variable length. */
void flatten_all_blocks(IrBuilder b);
void drop_unused_variables(IrBuilder b);
/* Puts the statements of `replacement` in the place of `count` statements, and declares its variables. */
void splice_statements(IrBuilder b, int first, int count, const IrBlock *replacement);

/* Turns the statement into a block that holds it, and returns it in its new place. */
IrStmt *wrap_in_block(IrBuilder b, IrStmt *statement);
/* Of the sizes in the clauses of the block's loops, which are no operands. */
Usage usage_in_sizes(IrBuilder b);

#endif
