/* Nests in the shape of a matrix product: two parallel dimensions around a loop in order, whose loads each depend on
 * only one of the two.
 *     loop (i, j) { before; for (k) { s = f(s, a[i, k], b[k, j]); } after; } */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_REUSE_PRODUCTS_H
#define ACCC_TRANSLATOR_OPTIMIZE_REUSE_PRODUCTS_H

#include "translator/optimize/reuse/tiled_kernels.h"

typedef enum Side { SIDE_ROWS, SIDE_COLUMNS, SIDE_COUNT } Side;

typedef struct ProductOperand {
    Touch touch;
    Side side;
} ProductOperand;

typedef struct Product {
    Nest nest;
    IrDimension *sides[SIDE_COUNT];
    IrStmt *sum; /* The loop in order, which stands directly in the nest's body. */
    LIST(ProductOperand) operands;
    int64_t carried_bytes; /* What one iteration of the nest keeps from one term to the next. */
    /* An element that the sum updated in memory is now a variable. That is right only if both sides have two iterations
     * or more: an operand is then read by several, so none of them can be writing it. */
    bool needs_two_on_each_side;
} Product;

/* Reshapes the kernel on the way, also when it returns false, so it must be a draft. */
bool match_product(const Translation *translation, IrFunction *draft, Product *product);

#endif
