/* Integers as sums of products, so that two subscripts can be subtracted and their difference bounded. What is no sum
 * or product, such as a variable, a load or a select, is an atom. Subscripts are taken not to wrap around.
 * Unlike those of analysis/polynomial.h, these keep the order of the source, which tells a stage's axes apart, and no
 * operation on them can fail, so each can be turned back into code. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_POLYNOMIAL_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_POLYNOMIAL_H

#include "translator/ir/build.h"

typedef struct Term {
    int64_t factor;
    IrExprList atoms;
} Term;

/* Never changed once built. Terms keep the order in which they were first met, and none has the factor 0. */
typedef LIST(Term) Polynomial;
typedef LIST(Polynomial) PolynomialList;

Polynomial polynomial_of(IrBuilder b, IrExpr *integer);
Polynomial polynomial_of_atom(IrBuilder b, IrExpr *atom);
IrExpr *polynomial_value(IrBuilder b, Polynomial p, const IrType *type);

/* p + factor * q */
Polynomial polynomial_add(IrBuilder b, Polynomial p, int64_t factor, Polynomial q);
Polynomial polynomial_plus(IrBuilder b, Polynomial p, int64_t number);
Polynomial polynomial_times(IrBuilder b, Polynomial p, int64_t number);
Polynomial polynomial_product(IrBuilder b, Polynomial p, Polynomial q);
/* Takes the multiples of the divisor out of *p, and returns how many they are. A number is rounded down, or to the
 * nearest multiple. */
Polynomial polynomial_divide(IrBuilder b, Polynomial *p, Polynomial divisor, bool rounds_down);

int64_t constant_term(Polynomial p);
bool is_number(Polynomial p);
bool are_equal(IrBuilder b, Polynomial p, Polynomial q);
/* The first of the highest degree. The polynomial is not 0. */
Term leading_term(Polynomial p);

/* What is at least 0 if an integer comparison of order holds, or fails. False for any other condition. */
bool margin_of_comparison(IrBuilder b, const IrExpr *comparison, bool holds, Polynomial *margin);

#endif
