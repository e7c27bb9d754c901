/* Deep copies of lowered code. */
#ifndef ACCC_TRANSLATOR_IR_CLONE_H
#define ACCC_TRANSLATOR_IR_CLONE_H

#include "translator/ir/build.h"
#include "xcodeml/support/map.h"

/* `replacements` maps an IrVar to the IrExpr that stands for it in the copy. Each variable that the original declares
 * gets a fresh one, which is added to the map, unless the map has it already: so use a new map for each copy. Labels
 * that the original places are fresh too, and other jumps keep their targets. */

/* Appends the block's variables and statements to the builder's block. */
void ir_clone_block(IrBuilder b, const IrBlock *block, Map *replacements);
/* Appends the copy, and returns it. */
IrStmt *ir_clone_statement(IrBuilder b, IrStmt *statement, Map *replacements);
/* The expression may be NULL. */
IrExpr *ir_substitute(IrBuilder b, IrExpr *expression, const Map *replacements);

#endif
