#include "translator/optimize/staging/bounds.h"

/* The cases of nested selects can grow without end. */
enum { MOST_STEPS = 400 };

typedef struct Prover {
    IrBuilder b;
    CounterList counters;
    int steps;
} Prover;

static int64_t factor_of(Expanded p, const IrExpr *atom) {
    LIST_FOR (term, p)
        if (term.atoms.count == 1 && ir_same_expression(term.atoms.items[0], atom))
            return term.factor;
    return 0;
}

/* Only where the atom is a term by itself. */
static Expanded with_value(IrBuilder b, Expanded p, IrExpr *atom, Expanded value) {
    return expanded_add(b, p, factor_of(p, atom), expanded_add(b, value, -1, expanded_of_atom(b, atom)));
}

static ExpandedList with_fact(IrBuilder b, ExpandedList facts, Expanded fact) {
    ExpandedList more = {0};
    LIST_FOR (known, facts)
        LIST_PUSH(b.module->arena, more, known);
    LIST_PUSH(b.module->arena, more, fact);
    return more;
}

static int64_t upper_bound(Prover *prover, Expanded p, ExpandedList facts);

static int64_t bound_over_counter(Prover *prover, Expanded p, ExpandedList facts, const Counter *counter) {
    IrBuilder b = prover->b;
    Expanded last = counter->count ? expanded_plus(b, expanded_of(b, counter->count), -1) : (Expanded){0};
    facts = with_fact(b, facts, last);
    if (factor_of(p, counter->position) < 0)
        last = (Expanded){0};
    else if (counter->limit)
        last = expanded_plus(b, (Expanded){0}, counter->limit - 1);
    else if (!counter->count)
        return UNBOUNDED;
    return upper_bound(prover, with_value(b, p, counter->position, last), facts);
}

/* Each branch has the condition as one more fact, which is how every way to write a minimum is understood. */
static int64_t bound_over_branches(Prover *prover, Expanded p, ExpandedList facts, IrExpr *select) {
    IrBuilder b = prover->b;
    int64_t bound = -UNBOUNDED;
    for (int branch = 1; branch <= 2; branch++) {
        Expanded value = expanded_of(b, select->operands[branch]), margin;
        ExpandedList known = {0};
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
static int64_t bound_by_cases(Prover *prover, Expanded p, ExpandedList facts) {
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

static int64_t as_bound(Expanded p) {
    int64_t number = expanded_constant(p);
    return !expanded_is_number(p) || number > UNBOUNDED ? UNBOUNDED : number < -UNBOUNDED ? -UNBOUNDED : number;
}

/* Each fact is at least 0. Where one cannot be, the case does not arise, and any bound holds. */
static int64_t upper_bound(Prover *prover, Expanded p, ExpandedList facts) {
    int64_t bound = as_bound(p);
    LIST_FOR (fact, facts) {
        int64_t raised = as_bound(fact) < 0 ? -UNBOUNDED : as_bound(expanded_add(prover->b, p, 1, fact));
        bound = raised < bound ? raised : bound;
    }
    int64_t by_cases = ++prover->steps < MOST_STEPS ? bound_by_cases(prover, p, facts) : UNBOUNDED;
    return by_cases < bound ? by_cases : bound;
}

Bounds bounds_of(IrBuilder b, Expanded p, CounterList counters) {
    ExpandedList none = {0};
    return (Bounds){-upper_bound(&(Prover){b, counters, 0}, expanded_times(b, p, -1), none),
                    upper_bound(&(Prover){b, counters, 0}, p, none)};
}
