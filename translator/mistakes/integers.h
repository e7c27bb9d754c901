/* The integers in a piece of the tree, as polynomials over what that piece does not change. One that is not such a
 * polynomial comes out as too large. */
#ifndef ACCC_TRANSLATOR_MISTAKES_INTEGERS_H
#define ACCC_TRANSLATOR_MISTAKES_INTEGERS_H

#include "translator/analysis/polynomial.h"
#include "xcodeml/tree.h"

typedef struct Integers {
    Arena *arena;
    Map changes;    /* From a variable or a member, to how often the piece stores to it or takes its address. */
    Map declared;   /* From a variable to its declaration in the piece. */
    Map values;     /* From a variable to the Polynomial that it holds now. */
    bool is_opaque; /* A part of the piece is not understood, so it may change anything. */
    LIST(const Node *) atoms; /* NULL for a loop's index. */
} Integers;

Integers integers_in(Arena *arena, const Node *piece);

int change_count(const Integers *integers, const Symbol *variable);
/* Whether a variable, with members and constant subscripts applied, has one value in all of the piece. */
bool is_unchanged(const Integers *integers, const Node *path);

Polynomial integer_value(Integers *integers, const Node *expression);
Polynomial unknown_integer(void);
void set_integer(Integers *integers, const Symbol *variable, Polynomial value);
int new_index_atom(Integers *integers);

/* Returns false unless a - b is a number. */
bool constant_difference(Arena *arena, Polynomial a, Polynomial b, int64_t *difference);
bool has_atom(Polynomial polynomial, int atom);
/* Unknown unless the polynomial is linear in the atom. */
Polynomial with_atom_as(Arena *arena, Polynomial polynomial, int atom, Polynomial value);

#endif
