#include "translator/optimize/staging/polynomial.h"

/* Products of sums can grow without end. */
enum { MOST_TERMS = 64 };

static int64_t wrapping_product(int64_t x, int64_t y) {
    return (int64_t)((uint64_t)x * (uint64_t)y);
}

/* Whether all atoms of `part` are in `whole`. If so, *rest has the others. */
static bool take_atoms(IrBuilder b, IrExprList whole, IrExprList part, IrExprList *rest) {
    *rest = (IrExprList){0};
    LIST_FOR (atom, whole)
        LIST_PUSH(b.module->arena, *rest, atom);
    LIST_FOR (atom, part) {
        int at = 0;
        while (at < rest->count && !ir_same_expression(rest->items[at], atom))
            at++;
        if (at == rest->count)
            return false;
        rest->items[at] = rest->items[--rest->count];
    }
    return true;
}

static void add_term(IrBuilder b, Polynomial *sum, Term term) {
    IrExprList rest;
    int kept = 0;
    LIST_FOR (other, *sum) {
        if (other.atoms.count == term.atoms.count && take_atoms(b, other.atoms, term.atoms, &rest)) {
            other.factor = (int64_t)((uint64_t)other.factor + (uint64_t)term.factor);
            term.factor = 0;
        }
        if (other.factor)
            sum->items[kept++] = other;
    }
    sum->count = kept;
    if (term.factor)
        LIST_PUSH(b.module->arena, *sum, term);
}

static Polynomial one_term(IrBuilder b, Term term) {
    Polynomial p = {0};
    add_term(b, &p, term);
    return p;
}

Polynomial polynomial_add(IrBuilder b, Polynomial p, int64_t factor, Polynomial q) {
    Polynomial sum = {0};
    LIST_FOR (term, p)
        LIST_PUSH(b.module->arena, sum, term);
    LIST_FOR (term, q)
        add_term(b, &sum, (Term){wrapping_product(factor, term.factor), term.atoms});
    return sum;
}

Polynomial polynomial_plus(IrBuilder b, Polynomial p, int64_t number) {
    return polynomial_add(b, p, 1, one_term(b, (Term){.factor = number}));
}

Polynomial polynomial_times(IrBuilder b, Polynomial p, int64_t number) {
    return polynomial_add(b, (Polynomial){0}, number, p);
}

Polynomial polynomial_product(IrBuilder b, Polynomial p, Polynomial q) {
    Polynomial product = {0};
    LIST_FOR (left, p) {
        LIST_FOR (right, q) {
            Term term = {.factor = wrapping_product(left.factor, right.factor)};
            LIST_FOR (atom, left.atoms)
                LIST_PUSH(b.module->arena, term.atoms, atom);
            LIST_FOR (atom, right.atoms)
                LIST_PUSH(b.module->arena, term.atoms, atom);
            add_term(b, &product, term);
        }
    }
    return product;
}

int64_t constant_term(Polynomial p) {
    LIST_FOR (term, p)
        if (!term.atoms.count)
            return term.factor;
    return 0;
}

bool is_number(Polynomial p) {
    return !p.count || (p.count == 1 && !p.items[0].atoms.count);
}

bool are_equal(IrBuilder b, Polynomial p, Polynomial q) {
    return p.count == q.count && !polynomial_add(b, p, -1, q).count;
}

Term leading_term(Polynomial p) {
    Term leading = p.items[0];
    LIST_FOR (term, p)
        if (term.atoms.count > leading.atoms.count)
            leading = term;
    return leading;
}

Polynomial polynomial_of_atom(IrBuilder b, IrExpr *atom) {
    Term term = {.factor = 1};
    LIST_PUSH(b.module->arena, term.atoms, atom);
    return one_term(b, term);
}

bool margin_of_comparison(IrBuilder b, const IrExpr *comparison, bool holds, Polynomial *margin) {
    IrExprKind kind = comparison->kind;
    if (kind < IR_LESS || kind > IR_GREATER_EQUAL || !ir_is_integer(comparison->operands[0]->type))
        return false;
    int larger = (kind == IR_LESS || kind == IR_LESS_EQUAL) == holds;
    bool is_strict = (kind == IR_LESS || kind == IR_GREATER) == holds;
    *margin = polynomial_add(b, polynomial_of(b, comparison->operands[larger]), -1,
                             polynomial_of(b, comparison->operands[!larger]));
    *margin = polynomial_plus(b, *margin, -is_strict);
    return true;
}

static Polynomial polynomial_of_select(IrBuilder b, IrExpr *select) {
    Polynomial margin;
    if (margin_of_comparison(b, select->operands[0], true, &margin) && is_number(margin))
        return polynomial_of(b, select->operands[constant_term(margin) >= 0 ? 1 : 2]);
    return polynomial_of_atom(b, select);
}

Polynomial polynomial_of(IrBuilder b, IrExpr *integer) {
    IrExpr *left = integer->operands[0], *right = integer->operands[1];
    switch (integer->kind) {
    case IR_CONSTANT:
        /* Adding a large unsigned number is a way to subtract. */
        return one_term(b, (Term){.factor = integer->type->size == 4 ? (int32_t)integer->integer : integer->integer});
    case IR_CONVERT:
        return ir_is_integer(left->type) && integer->type->size >= 4 ? polynomial_of(b, left)
                                                                     : polynomial_of_atom(b, integer);
    case IR_NEGATE:
        return polynomial_times(b, polynomial_of(b, left), -1);
    case IR_ADD:
    case IR_SUBTRACT:
        return polynomial_add(b, polynomial_of(b, left), integer->kind == IR_ADD ? 1 : -1, polynomial_of(b, right));
    case IR_MULTIPLY: {
        Polynomial p = polynomial_of(b, left), q = polynomial_of(b, right);
        return p.count * q.count <= MOST_TERMS ? polynomial_product(b, p, q) : polynomial_of_atom(b, integer);
    }
    case IR_SHIFT_LEFT:
        if (right->kind == IR_CONSTANT && right->integer >= 0 && right->integer < 31)
            return polynomial_times(b, polynomial_of(b, left), (int64_t)1 << right->integer);
        return polynomial_of_atom(b, integer);
    case IR_SELECT:
        return polynomial_of_select(b, integer);
    default:
        return polynomial_of_atom(b, integer);
    }
}

IrExpr *polynomial_value(IrBuilder b, Polynomial p, const IrType *type) {
    IrExpr *sum = ir_integer(b, type, 0);
    LIST_FOR (term, p) {
        IrExpr *product = ir_integer(b, type, term.factor < 0 ? wrapping_product(term.factor, -1) : term.factor);
        LIST_FOR (atom, term.atoms)
            product = ir_binary(b, IR_MULTIPLY, ir_convert(b, type, atom), product);
        sum = ir_binary(b, term.factor < 0 ? IR_SUBTRACT : IR_ADD, sum, product);
    }
    return sum;
}

static int64_t rounded_quotient(int64_t dividend, int64_t divisor, bool rounds_down) {
    int64_t quotient = dividend / divisor, rest = dividend % divisor;
    if (rest < 0) {
        quotient--;
        rest += divisor;
    }
    return quotient + (!rounds_down && rest > divisor - rest);
}

Polynomial polynomial_divide(IrBuilder b, Polynomial *p, Polynomial divisor, bool rounds_down) {
    Term leading = leading_term(divisor);
    Polynomial quotient = {0};
    LIST_FOR (term, *p) {
        Term part;
        if (leading.factor <= 0 || !take_atoms(b, term.atoms, leading.atoms, &part.atoms) ||
            (term.atoms.count && term.factor % leading.factor))
            continue;
        part.factor = rounded_quotient(term.factor, leading.factor, rounds_down);
        add_term(b, &quotient, part);
    }
    *p = polynomial_add(b, *p, -1, polynomial_product(b, quotient, divisor));
    return quotient;
}
