/* Polynomials with integer coefficients over numbered atoms. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_POLYNOMIAL_H
#define ACCC_TRANSLATOR_ANALYSIS_POLYNOMIAL_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DEGREE = 8 };

typedef struct Term {
    int64_t coefficient;
    int degree;
    int atoms[MAX_DEGREE]; /* In rising order. */
} Term;

/* A zeroed one is 0. Equal polynomials have equal terms. */
typedef struct Polynomial {
    LIST(Term) terms;
    bool is_too_large; /* Then its terms mean nothing, and so do those of whatever is made of it. */
} Polynomial;

Polynomial polynomial_constant(Arena *arena, int64_t value);
Polynomial polynomial_atom(Arena *arena, int atom);
/* a + factor * b */
Polynomial polynomial_combine(Arena *arena, Polynomial a, int64_t factor, Polynomial b);
Polynomial polynomial_multiply(Arena *arena, Polynomial a, Polynomial b);
/* Returns the quotient of the terms that have the atom, and leaves the others in *dividend. */
Polynomial polynomial_take(Arena *arena, Polynomial *dividend, int atom);
/* Divides by the greatest common divisor of the coefficients, signed so that the last is positive. Returns it. */
int64_t polynomial_reduce(Arena *arena, Polynomial *polynomial);

int polynomial_degree(Polynomial polynomial);
/* The term with no atom. */
int64_t polynomial_offset(Polynomial polynomial);
bool term_has(Term term, int atom);
/* Atom 3 is "x3". */
const char *polynomial_text(Arena *arena, Polynomial polynomial);

#endif
