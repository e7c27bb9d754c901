/* Integers expanded into sums of products, so that two subscripts can be subtracted and their difference bounded. What
 * is no sum or product, such as a variable, a load or a select, is an atom. Subscripts are taken not to wrap around.
 * Unlike a Polynomial, it keeps the order of the source, which tells a stage's axes apart, and no operation on
 * it can fail, so it can always be turned back into code. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_EXPANDED_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_EXPANDED_H

#include "translator/ir/build.h"

typedef struct Monomial {
    int64_t factor;
    IrExprList atoms;
} Monomial;

/* Never changed once built. Terms keep the order in which they were first met, and none has the factor 0. */
typedef LIST(Monomial) Expanded;
typedef LIST(Expanded) ExpandedList;

Expanded expanded_of(IrBuilder b, IrExpr *integer);
Expanded expanded_of_atom(IrBuilder b, IrExpr *atom);
IrExpr *expanded_value(IrBuilder b, Expanded p, const IrType *type);

/* p + factor * q */
Expanded expanded_add(IrBuilder b, Expanded p, int64_t factor, Expanded q);
Expanded expanded_plus(IrBuilder b, Expanded p, int64_t number);
Expanded expanded_times(IrBuilder b, Expanded p, int64_t number);
Expanded expanded_product(IrBuilder b, Expanded p, Expanded q);
/* Takes the multiples of the divisor out of *p, and returns how many they are. A number is rounded down, or to the
 * nearest multiple. */
Expanded expanded_divide(IrBuilder b, Expanded *p, Expanded divisor, bool rounds_down);

int64_t expanded_constant(Expanded p);
bool expanded_is_number(Expanded p);
bool expanded_equals(IrBuilder b, Expanded p, Expanded q);
/* The first of the highest degree. `p` is not 0. */
Monomial expanded_leading_term(Expanded p);

/* What is at least 0 if an integer comparison of order holds, or fails. False for any other condition. */
bool margin_of_comparison(IrBuilder b, const IrExpr *comparison, bool holds, Expanded *margin);

#endif
