#include "translator/optimize/staging/polynomial.h"

/* Products of sums can grow without end, and so can the cases of nested selects. */
enum { MOST_TERMS = 64, MOST_STEPS = 400 };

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

static Polynomial atom_of(IrBuilder b, IrExpr *atom) {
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
    return atom_of(b, select);
}

Polynomial polynomial_of(IrBuilder b, IrExpr *integer) {
    IrExpr *left = integer->operands[0], *right = integer->operands[1];
    switch (integer->kind) {
    case IR_CONSTANT:
        /* Adding a large unsigned number is a way to subtract. */
        return one_term(b, (Term){.factor = integer->type->size == 4 ? (int32_t)integer->integer : integer->integer});
    case IR_CONVERT:
        return ir_is_integer(left->type) && integer->type->size >= 4 ? polynomial_of(b, left) : atom_of(b, integer);
    case IR_NEGATE:
        return polynomial_times(b, polynomial_of(b, left), -1);
    case IR_ADD:
    case IR_SUBTRACT:
        return polynomial_add(b, polynomial_of(b, left), integer->kind == IR_ADD ? 1 : -1, polynomial_of(b, right));
    case IR_MULTIPLY: {
        Polynomial p = polynomial_of(b, left), q = polynomial_of(b, right);
        return p.count * q.count <= MOST_TERMS ? polynomial_product(b, p, q) : atom_of(b, integer);
    }
    case IR_SHIFT_LEFT:
        if (right->kind == IR_CONSTANT && right->integer >= 0 && right->integer < 31)
            return polynomial_times(b, polynomial_of(b, left), (int64_t)1 << right->integer);
        return atom_of(b, integer);
    case IR_SELECT:
        return polynomial_of_select(b, integer);
    default:
        return atom_of(b, integer);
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

typedef struct Prover {
    IrBuilder b;
    CounterList counters;
    int steps;
} Prover;

static int64_t factor_of(Polynomial p, const IrExpr *atom) {
    LIST_FOR (term, p)
        if (term.atoms.count == 1 && ir_same_expression(term.atoms.items[0], atom))
            return term.factor;
    return 0;
}

/* Only where the atom is a term by itself. */
static Polynomial with_value(IrBuilder b, Polynomial p, IrExpr *atom, Polynomial value) {
    return polynomial_add(b, p, factor_of(p, atom), polynomial_add(b, value, -1, atom_of(b, atom)));
}

static PolynomialList with_fact(IrBuilder b, PolynomialList facts, Polynomial fact) {
    PolynomialList more = {0};
    LIST_FOR (known, facts)
        LIST_PUSH(b.module->arena, more, known);
    LIST_PUSH(b.module->arena, more, fact);
    return more;
}

static int64_t upper_bound(Prover *prover, Polynomial p, PolynomialList facts);

static int64_t bound_over_counter(Prover *prover, Polynomial p, PolynomialList facts, const Counter *counter) {
    IrBuilder b = prover->b;
    Polynomial last = counter->count ? polynomial_plus(b, polynomial_of(b, counter->count), -1) : (Polynomial){0};
    facts = with_fact(b, facts, last);
    if (factor_of(p, counter->position) < 0)
        last = (Polynomial){0};
    else if (counter->limit)
        last = one_term(b, (Term){.factor = counter->limit - 1});
    else if (!counter->count)
        return UNBOUNDED;
    return upper_bound(prover, with_value(b, p, counter->position, last), facts);
}

/* Each branch has the condition as one more fact, which is how every way to write a minimum is understood. */
static int64_t bound_over_branches(Prover *prover, Polynomial p, PolynomialList facts, IrExpr *select) {
    IrBuilder b = prover->b;
    int64_t bound = -UNBOUNDED;
    for (int branch = 1; branch <= 2; branch++) {
        Polynomial value = polynomial_of(b, select->operands[branch]), margin;
        PolynomialList known = {0};
        LIST_FOR (fact, facts)
            LIST_PUSH(b.module->arena, known, with_value(b, fact, select, value));
        if (margin_of_comparison(b, select->operands[0], branch == 1, &margin))
            LIST_PUSH(b.module->arena, known, margin);
        int64_t own = upper_bound(prover, with_value(b, p, select, value), known);
        bound = own > bound ? own : bound;
    }
    return bound;
}

static int depth_of(const IrExpr *expression) {
    int deepest = 0;
    for (int i = 0; i < expression->operand_count; i++) {
        int depth = depth_of(expression->operands[i]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}

/* A select goes before those inside it, which may then cancel. */
static int64_t bound_by_cases(Prover *prover, Polynomial p, PolynomialList facts) {
    for (int i = prover->counters.count - 1; i >= 0; i--)
        if (factor_of(p, prover->counters.items[i]->position))
            return bound_over_counter(prover, p, facts, prover->counters.items[i]);
    IrExpr *outermost = NULL;
    LIST_FOR (term, p) {
        IrExpr *atom = term.atoms.count == 1 ? term.atoms.items[0] : NULL;
        if (atom && atom->kind == IR_SELECT && (!outermost || depth_of(atom) > depth_of(outermost)))
            outermost = atom;
    }
    return outermost ? bound_over_branches(prover, p, facts, outermost) : UNBOUNDED;
}

static int64_t as_bound(Polynomial p) {
    int64_t number = constant_term(p);
    return !is_number(p) || number > UNBOUNDED ? UNBOUNDED : number < -UNBOUNDED ? -UNBOUNDED : number;
}

/* Each fact is at least 0. Where one cannot be, the case does not arise, and any bound holds. */
static int64_t upper_bound(Prover *prover, Polynomial p, PolynomialList facts) {
    int64_t bound = as_bound(p);
    LIST_FOR (fact, facts) {
        int64_t raised = as_bound(fact) < 0 ? -UNBOUNDED : as_bound(polynomial_add(prover->b, p, 1, fact));
        bound = raised < bound ? raised : bound;
    }
    int64_t by_cases = ++prover->steps < MOST_STEPS ? bound_by_cases(prover, p, facts) : UNBOUNDED;
    return by_cases < bound ? by_cases : bound;
}

Interval bounds_of(IrBuilder b, Polynomial p, CounterList counters) {
    PolynomialList none = {0};
    return (Interval){-upper_bound(&(Prover){b, counters, 0}, polynomial_times(b, p, -1), none),
                      upper_bound(&(Prover){b, counters, 0}, p, none)};
}
