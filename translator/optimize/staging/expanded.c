#include "translator/optimize/staging/expanded.h"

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

static void add_term(IrBuilder b, Expanded *sum, Monomial term) {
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

static Expanded one_term(IrBuilder b, Monomial term) {
    Expanded p = {0};
    add_term(b, &p, term);
    return p;
}

Expanded expanded_add(IrBuilder b, Expanded p, int64_t factor, Expanded q) {
    Expanded sum = {0};
    LIST_FOR (term, p)
        LIST_PUSH(b.module->arena, sum, term);
    LIST_FOR (term, q)
        add_term(b, &sum, (Monomial){wrapping_product(factor, term.factor), term.atoms});
    return sum;
}

Expanded expanded_plus(IrBuilder b, Expanded p, int64_t number) {
    return expanded_add(b, p, 1, one_term(b, (Monomial){.factor = number}));
}

Expanded expanded_times(IrBuilder b, Expanded p, int64_t number) {
    return expanded_add(b, (Expanded){0}, number, p);
}

Expanded expanded_product(IrBuilder b, Expanded p, Expanded q) {
    Expanded product = {0};
    LIST_FOR (left, p) {
        LIST_FOR (right, q) {
            Monomial term = {.factor = wrapping_product(left.factor, right.factor)};
            LIST_FOR (atom, left.atoms)
                LIST_PUSH(b.module->arena, term.atoms, atom);
            LIST_FOR (atom, right.atoms)
                LIST_PUSH(b.module->arena, term.atoms, atom);
            add_term(b, &product, term);
        }
    }
    return product;
}

int64_t expanded_constant(Expanded p) {
    LIST_FOR (term, p)
        if (!term.atoms.count)
            return term.factor;
    return 0;
}

bool expanded_is_number(Expanded p) {
    return !p.count || (p.count == 1 && !p.items[0].atoms.count);
}

bool expanded_equals(IrBuilder b, Expanded p, Expanded q) {
    return p.count == q.count && !expanded_add(b, p, -1, q).count;
}

Monomial expanded_leading_term(Expanded p) {
    Monomial leading = p.items[0];
    LIST_FOR (term, p)
        if (term.atoms.count > leading.atoms.count)
            leading = term;
    return leading;
}

Expanded expanded_of_atom(IrBuilder b, IrExpr *atom) {
    Monomial term = {.factor = 1};
    LIST_PUSH(b.module->arena, term.atoms, atom);
    return one_term(b, term);
}

bool margin_of_comparison(IrBuilder b, const IrExpr *comparison, bool holds, Expanded *margin) {
    IrExprKind kind = comparison->kind;
    if (kind < IR_LESS || kind > IR_GREATER_EQUAL || !ir_is_integer(comparison->operands[0]->type))
        return false;
    int larger = (kind == IR_LESS || kind == IR_LESS_EQUAL) == holds;
    bool is_strict = (kind == IR_LESS || kind == IR_GREATER) == holds;
    *margin = expanded_add(b, expanded_of(b, comparison->operands[larger]), -1,
                           expanded_of(b, comparison->operands[!larger]));
    *margin = expanded_plus(b, *margin, -is_strict);
    return true;
}

static Expanded expanded_of_select(IrBuilder b, IrExpr *select) {
    Expanded margin;
    if (margin_of_comparison(b, select->operands[0], true, &margin) && expanded_is_number(margin))
        return expanded_of(b, select->operands[expanded_constant(margin) >= 0 ? 1 : 2]);
    return expanded_of_atom(b, select);
}

Expanded expanded_of(IrBuilder b, IrExpr *integer) {
    IrExpr *left = integer->operands[0], *right = integer->operands[1];
    switch (integer->kind) {
    case IR_CONSTANT:
        /* Adding a large unsigned number is a way to subtract. */
        return one_term(b,
                        (Monomial){.factor = integer->type->size == 4 ? (int32_t)integer->integer : integer->integer});
    case IR_CONVERT:
        return ir_is_integer(left->type) && integer->type->size >= 4 ? expanded_of(b, left)
                                                                     : expanded_of_atom(b, integer);
    case IR_NEGATE:
        return expanded_times(b, expanded_of(b, left), -1);
    case IR_ADD:
    case IR_SUBTRACT:
        return expanded_add(b, expanded_of(b, left), integer->kind == IR_ADD ? 1 : -1, expanded_of(b, right));
    case IR_MULTIPLY: {
        Expanded p = expanded_of(b, left), q = expanded_of(b, right);
        return p.count * q.count <= MOST_TERMS ? expanded_product(b, p, q) : expanded_of_atom(b, integer);
    }
    case IR_SHIFT_LEFT:
        if (right->kind == IR_CONSTANT && right->integer >= 0 && right->integer < 31)
            return expanded_times(b, expanded_of(b, left), (int64_t)1 << right->integer);
        return expanded_of_atom(b, integer);
    case IR_SELECT:
        return expanded_of_select(b, integer);
    default:
        return expanded_of_atom(b, integer);
    }
}

IrExpr *expanded_value(IrBuilder b, Expanded p, const IrType *type) {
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

Expanded expanded_divide(IrBuilder b, Expanded *p, Expanded divisor, bool rounds_down) {
    Monomial leading = expanded_leading_term(divisor);
    Expanded quotient = {0};
    LIST_FOR (term, *p) {
        Monomial part;
        if (leading.factor <= 0 || !take_atoms(b, term.atoms, leading.atoms, &part.atoms) ||
            (term.atoms.count && term.factor % leading.factor))
            continue;
        part.factor = rounded_quotient(term.factor, leading.factor, rounds_down);
        add_term(b, &quotient, part);
    }
    *p = expanded_add(b, *p, -1, expanded_product(b, quotient, divisor));
    return quotient;
}
