/* Integer expressions as sums of products, which can be compared and written back as source. NULL stands for a value
 * that is not known, and every operation passes it on. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_SKETCH_FORMULA_H
#define ACCC_FRONTEND_TUNE_SPACE_SKETCH_FORMULA_H

#include "xcodeml/support/buffer.h"

#include <stdint.h>

typedef struct Variable Variable;
typedef struct Formula Formula;

/* A variable, a quotient, or else a named constant. That keeps its name, so that a clause stays right when the user
 * changes its value. */
typedef struct Factor {
    const char *text;
    Variable *variable;
    const Formula *dividend, *divisor;
} Factor;

typedef struct Summand {
    int64_t coefficient;
    LIST(Factor) factors; /* In the order of their texts. */
} Summand;

struct Formula {
    LIST(Summand) summands;
};

typedef LIST(Variable *) VariableList;

const Formula *formula_number(Arena *arena, int64_t number);
const Formula *formula_factor(Arena *arena, Factor factor);
const Formula *formula_add(Arena *arena, const Formula *a, const Formula *b);
const Formula *formula_subtract(Arena *arena, const Formula *a, const Formula *b);
const Formula *formula_multiply(Arena *arena, const Formula *a, const Formula *b);
const Formula *formula_divide(Arena *arena, const Formula *a, const Formula *b);
/* By one of + - * and /; NULL for any other symbol. */
const Formula *formula_combine(Arena *arena, char symbol, const Formula *a, const Formula *b);

/* Puts what `replace` gives in the place of each variable. */
const Formula *formula_substitute(Arena *arena, const Formula *formula,
                                  const Formula *(*replace)(Variable *variable, void *state), void *state);
VariableList formula_variables(Arena *arena, const Formula *formula);

/* Writes it as slope * variable + rest. Returns false if the variable also occurs in another way. */
bool formula_split(Arena *arena, const Formula *formula, const Variable *variable, const Formula **slope,
                   const Formula **rest);

bool formula_equal(Arena *arena, const Formula *a, const Formula *b);
/* Whether a >= b whenever every factor is at least 1, as sizes are. */
bool formula_is_at_least(Arena *arena, const Formula *a, const Formula *b);

const char *formula_spell(Arena *arena, const Formula *formula);

#endif
