/* Nests with one inner loop, the sum, which strides through memory that is contiguous along the nest's last dimension,
 * the columns. Matrix products and column sums are such. So is a sum that has to run in order, if no load is scattered
 * along the columns.
 *
 *     loop (i, j) { before; for (k) { s = f(s, a[i, k], b[k, j]); } after; } */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_PROCESSORS_STRIDED_SUMS_H
#define ACCC_TRANSLATOR_OPTIMIZE_PROCESSORS_STRIDED_SUMS_H

#include "translator/optimize/nests.h"

typedef struct StridedSum {
    Nest nest;
    IrStmt *sum; /* A loop in order, whose bounds are the same in every iteration of the nest. */
    IrBlock before, after;
    Temporaries temporaries; /* Of the nest's body. */
    TouchList touches;       /* Of the sum's body. */
    bool has_rows;           /* The iterations of the last dimension but one share operands. */
    /* The nest's variables that outlast a part or a term. Those that follow from the indices map to their values, since
     * a host compiler must see that subscripts are contiguous. */
    Map recomputed;
    IrVarList carried;
    /* An element that every term stores to, or NULL. Nothing else in the sum touches it, provided that there are at
     * least two columns, and two rows if it has rows. */
    const Touch *updated;
} StridedSum;

/* Reshapes the kernel on the way, also when it returns false, so it must be a draft. */
bool match_strided_sum(const Translation *translation, IrFunction *draft, StridedSum *found);

#endif
