#include "translator/analysis/polynomial.h"

#include "xcodeml/support/buffer.h"

#include <stdlib.h>

enum { MAX_TERMS = 64 };

/* Arithmetic with larger numbers is meant to wrap around. */
#define MAX_COEFFICIENT (INT64_C(1) << 40)

static int compare_terms(const Term *a, const Term *b) {
    if (a->degree != b->degree)
        return a->degree - b->degree;
    for (int i = 0; i < a->degree; i++)
        if (a->atoms[i] != b->atoms[i])
            return a->atoms[i] - b->atoms[i];
    return 0;
}

static bool is_in_range(int64_t coefficient) {
    return coefficient >= -MAX_COEFFICIENT && coefficient <= MAX_COEFFICIENT;
}

static void add_term(Arena *arena, Polynomial *sum, Term term, int64_t factor) {
    sum->is_too_large |= __builtin_mul_overflow(term.coefficient, factor, &term.coefficient) ||
                         !is_in_range(term.coefficient) || sum->terms.count >= MAX_TERMS;
    if (sum->is_too_large || !term.coefficient)
        return;
    int at = 0;
    while (at < sum->terms.count && compare_terms(&sum->terms.items[at], &term) < 0)
        at++;
    if (at == sum->terms.count || compare_terms(&sum->terms.items[at], &term) != 0) {
        LIST_PUSH(arena, sum->terms, term);
        for (int i = sum->terms.count - 1; i > at; i--)
            sum->terms.items[i] = sum->terms.items[i - 1];
        sum->terms.items[at] = term;
        return;
    }
    sum->terms.items[at].coefficient += term.coefficient;
    if (sum->terms.items[at].coefficient)
        return;
    sum->terms.count--;
    for (int i = at; i < sum->terms.count; i++)
        sum->terms.items[i] = sum->terms.items[i + 1];
}

Polynomial polynomial_constant(Arena *arena, int64_t value) {
    Polynomial constant = {0};
    add_term(arena, &constant, (Term){.coefficient = value}, 1);
    return constant;
}

Polynomial polynomial_atom(Arena *arena, int atom) {
    Polynomial single = {0};
    add_term(arena, &single, (Term){1, 1, {atom}}, 1);
    return single;
}

Polynomial polynomial_combine(Arena *arena, Polynomial a, int64_t factor, Polynomial b) {
    Polynomial sum = {.is_too_large = a.is_too_large || b.is_too_large};
    LIST_FOR (term, a.terms)
        add_term(arena, &sum, term, 1);
    LIST_FOR (term, b.terms)
        add_term(arena, &sum, term, factor);
    return sum;
}

static Term join_atoms(Term a, const Term *b) {
    for (int i = 0; i < b->degree; i++) {
        int at = a.degree++;
        for (; at > 0 && a.atoms[at - 1] > b->atoms[i]; at--)
            a.atoms[at] = a.atoms[at - 1];
        a.atoms[at] = b->atoms[i];
    }
    return a;
}

Polynomial polynomial_multiply(Arena *arena, Polynomial a, Polynomial b) {
    Polynomial product = {.is_too_large = a.is_too_large || b.is_too_large ||
                                          polynomial_degree(a) + polynomial_degree(b) > MAX_DEGREE};
    if (product.is_too_large)
        return product;
    LIST_FOR (left, a.terms)
        LIST_FOR (right, b.terms)
            add_term(arena, &product, join_atoms(left, &right), right.coefficient);
    return product;
}

bool term_has(Term term, int atom) {
    for (int i = 0; i < term.degree; i++)
        if (term.atoms[i] == atom)
            return true;
    return false;
}

Polynomial polynomial_take(Arena *arena, Polynomial *dividend, int atom) {
    Polynomial quotient = {.is_too_large = dividend->is_too_large}, rest = quotient;
    LIST_FOR (term, dividend->terms) {
        if (!term_has(term, atom)) {
            add_term(arena, &rest, term, 1);
            continue;
        }
        term.degree--;
        for (int i = 0; i < term.degree; i++)
            term.atoms[i] = term.atoms[i] >= atom ? term.atoms[i + 1] : term.atoms[i];
        add_term(arena, &quotient, term, 1);
    }
    *dividend = rest;
    return quotient;
}

int64_t polynomial_reduce(Arena *arena, Polynomial *polynomial) {
    int64_t divisor = 0;
    LIST_FOR (term, polynomial->terms) {
        for (int64_t other = llabs(term.coefficient), rest; other; divisor = other, other = rest)
            rest = divisor % other;
    }
    if (!divisor)
        return 1;
    if (polynomial->terms.items[polynomial->terms.count - 1].coefficient < 0)
        divisor = -divisor;
    Polynomial reduced = {.is_too_large = polynomial->is_too_large};
    LIST_FOR (term, polynomial->terms) {
        term.coefficient /= divisor;
        add_term(arena, &reduced, term, 1);
    }
    *polynomial = reduced;
    return divisor;
}

int polynomial_degree(Polynomial polynomial) {
    return polynomial.terms.count ? polynomial.terms.items[polynomial.terms.count - 1].degree : 0;
}

int64_t polynomial_offset(Polynomial polynomial) {
    return polynomial.terms.count && !polynomial.terms.items[0].degree ? polynomial.terms.items[0].coefficient : 0;
}

const char *polynomial_text(Arena *arena, Polynomial polynomial) {
    Buffer text = buffer_new(arena);
    buffer_putc(&text, '0');
    LIST_FOR (term, polynomial.terms) {
        buffer_printf(&text, " %c %lld", term.coefficient < 0 ? '-' : '+', llabs(term.coefficient));
        for (int i = 0; i < term.degree; i++)
            buffer_printf(&text, "*x%d", term.atoms[i]);
    }
    return text.bytes;
}
