/* Sees through the scalars that a block uses as names for expressions.
 *     row = i * n; a[row + j]   =>   a[i * n + j] */
#ifndef ACCC_TRANSLATOR_ANALYSIS_TEMPORARIES_H
#define ACCC_TRANSLATOR_ANALYSIS_TEMPORARIES_H

#include "translator/analysis/usage.h"

typedef struct Temporaries {
    IrBuilder b;
    Usage usage; /* Of the block. */
    Map definitions;
} Temporaries;

/* A temporary is an integer or pointer that the block declares and assigns in one place, which comes before all its
 * uses. Its value is made only of other temporaries, of loop indices, of what the block never assigns, and of loads. */
Temporaries temporaries_of(IrBuilder b, const IrBlock *block);

/* A load in the result stands for what memory held when the temporary was assigned. */
IrExpr *resolve_temporaries(const Temporaries *temporaries, IrExpr *expression);

/* What the variable was assigned, if it is a temporary and that could be computed again wherever it is used. */
IrExpr *harmless_definition(const Temporaries *temporaries, const IrVar *variable);

/* Whether a resolved expression uses no variable that the block declares or changes. It may still read memory. */
bool is_fixed_in_block(const Temporaries *temporaries, const IrExpr *expression);

/* Whether the bounds of a loop in the block could be computed before the block. Resolves them. */
bool resolve_fixed_bounds(const Temporaries *body, IrDimension *dimension);

#endif
