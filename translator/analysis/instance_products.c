/* The atoms and facts of a system, and its products. A product of two unknowns is not linear, so it becomes an atom
 * of which some things are stated. For t = n * q with n >= 1 they are: t = q * n if q is -1, 0 or 1, and else t lies
 * at least 2 * n from zero. That is what tells a[i * n + j] from a[k * n + l] when j and l lie within one row, and if
 * they may not, what is left of the system says when they do. */
#include "translator/analysis/instances.h"

#include <string.h>

int new_atom(Instances *instances, Atom atom) {
    LIST_PUSH(instances->arena, instances->atoms, atom);
    return instances->atoms.count - 1;
}

int find_atom(const Instances *instances, const char *key) {
    LIST_FOR (atom, instances->atoms)
        if (atom.key && strcmp(atom.key, key) == 0)
            return atom_index;
    return -1;
}

void state_fact(Instances *instances, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *fact = arena_vformat(instances->arena, format, arguments);
    va_end(arguments);
    LIST_PUSH(instances->arena, instances->system.facts, fact);
    if (!instances->is_stating_goal)
        LIST_PUSH(instances->arena, instances->system.typical_facts, fact);
}

void state_typical(Instances *instances, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(instances->arena, instances->system.typical_facts, arena_vformat(instances->arena, format, arguments));
    va_end(arguments);
}

bool is_shared_value(const Instances *instances, Polynomial value) {
    LIST_FOR (term, value.terms)
        for (int i = 0; i < term.degree; i++)
            if (!instances->atoms.items[term.atoms[i]].is_shared)
                return false;
    return !value.is_too_large;
}

bool is_computable_value(const Instances *instances, Polynomial value) {
    LIST_FOR (term, value.terms)
        for (int i = 0; i < term.degree; i++)
            if (!instances->atoms.items[term.atoms[i]].is_computable)
                return false;
    return !value.is_too_large;
}

static Interval interval_of_value(const Instances *instances, Polynomial value);

static Interval interval_of_atom(const Instances *instances, const Atom *atom) {
    Forecast *forecast = instances->stretch->forecast;
    if (atom->is_computable && !atom->value)
        return interval_of_value(instances, atom->definition);
    if (atom->is_computable) {
        IrExpr *value = atom->is_foreseen ? atom->value : foreseen(forecast, atom->value);
        return (Interval){value, value};
    }
    bool is_in_nest = atom->loop && !scope_of_index(forecast->outside, atom->loop->dimension->index);
    Interval count =
        is_in_nest ? interval_of(forecast, atom->loop->dimension->count, atom->loop->outer) : (Interval){0};
    return count.low ? (Interval){ir_i64(forecast->b, 0), ir_binary_number(forecast->b, IR_SUBTRACT, count.high, 1)}
                     : count;
}

static Interval interval_of_value(const Instances *instances, Polynomial value) {
    Forecast *forecast = instances->stretch->forecast;
    Interval sum = {ir_i64(forecast->b, 0), ir_i64(forecast->b, 0)};
    LIST_FOR (term, value.terms) {
        Interval product = {ir_i64(forecast->b, term.coefficient), ir_i64(forecast->b, term.coefficient)};
        for (int i = 0; i < term.degree; i++)
            product = interval_product(forecast, product,
                                       interval_of_atom(instances, &instances->atoms.items[term.atoms[i]]));
        sum = interval_sum(forecast, sum, product);
    }
    return sum;
}

IrExpr *computed_value(const Instances *instances, Polynomial value) {
    return interval_of_value(instances, value).low;
}

/* The stride of the lowest dimension is the factor that most terms have. */
static int common_factor(const Instances *instances, Polynomial value) {
    int best = -1, best_score = 0;
    LIST_FOR (atom, instances->atoms) {
        int score = 0;
        LIST_FOR (term, value.terms)
            score += term.degree > 1 && term_has(term, atom_index);
        if (score && atom.is_shared)
            score += atom.loop ? value.terms.count : 2 * value.terms.count;
        if (score > best_score) {
            best = atom_index;
            best_score = score;
        }
    }
    return best;
}

static int foreseen_atom(Instances *instances, IrExpr *value) {
    return new_atom(
        instances,
        (Atom){.is_shared = true, .is_computable = true, .is_parameter = true, .is_foreseen = true, .value = value});
}

/* Where two strides are unrelated, as in k * plane + j * row, only the run can tell that a plane holds its rows. */
static void state_range(Instances *instances, int product, int factor, Polynomial whole) {
    Interval range = interval_of_value(instances, whole);
    if (!range.low)
        return;
    int low = foreseen_atom(instances, range.low), high = foreseen_atom(instances, range.high);
    state_fact(instances, "x%d <= x%d <= x%d", low, product, high);
    state_typical(instances, "x%d >= 1 and x%d + x%d <= 0 and x%d >= x%d", factor, low, factor, high, factor);
}

static void state_product(Instances *instances, int t, int n, Polynomial cofactor) {
    const char *q = linear_text(instances, cofactor);
    if (instances->is_coarse) {
        state_fact(instances, "((%s = 0 and x%d = 0) or x%d <= 0 or x%d >= x%d or x%d <= -x%d)", q, t, n, t, n, t, n);
        return;
    }
    state_fact(instances,
               "((%s = 0 and x%d = 0) or x%d <= 0 or (x%d >= 1 and ((%s = 1 and x%d = x%d) or (%s = -1 and x%d = -x%d) "
               "or (%s >= 2 and x%d >= 2*x%d and x%d >= %s) or (%s <= -2 and x%d <= -2*x%d and x%d <= %s))))",
               q, t, n, n, q, t, n, q, t, n, q, t, n, t, q, q, t, n, t, q);
}

static Polynomial product_atom(Instances *instances, int factor, Polynomial cofactor) {
    Arena *arena = instances->arena;
    int64_t scale = polynomial_reduce(arena, &cofactor);
    Polynomial whole = polynomial_multiply(arena, polynomial_atom(arena, factor), cofactor);
    const char *key = polynomial_text(arena, whole);
    int atom = find_atom(instances, key);
    if (atom < 0) {
        bool is_computable = is_computable_value(instances, whole);
        atom = new_atom(instances, (Atom){.key = key,
                                          .is_shared = is_shared_value(instances, whole),
                                          .is_computable = is_computable,
                                          .is_parameter = is_computable,
                                          .definition = whole});
        if (!is_computable || instances->is_stating_goal)
            state_product(instances, atom, factor, cofactor);
        if (!is_computable && instances->bounds_products)
            state_range(instances, atom, factor, whole);
    }
    return polynomial_combine(arena, (Polynomial){0}, scale, polynomial_atom(arena, atom));
}

static Polynomial linearised(Instances *instances, Polynomial value) {
    Arena *arena = instances->arena;
    Polynomial products = {0};
    instances->is_inexact |= value.is_too_large || polynomial_degree(value) > 1;
    while (!value.is_too_large && polynomial_degree(value) > 1) {
        int factor = common_factor(instances, value);
        Polynomial cofactor = polynomial_take(arena, &value, factor);
        products = polynomial_combine(arena, products, 1, product_atom(instances, factor, cofactor));
    }
    instances->has_unrelated_strides |= products.terms.count > 1;
    value = polynomial_combine(arena, value, 1, products);
    return value.is_too_large ? polynomial_atom(arena, new_atom(instances, (Atom){0})) : value;
}

const char *linear_text(Instances *instances, Polynomial value) {
    return polynomial_text(instances->arena, linearised(instances, value));
}

const System *system_of(Instances *instances) {
    System *system = &instances->system;
    instances->is_stating_goal = false;
    system->atom_count = instances->atoms.count;
    LIST_FOR (atom, instances->atoms) {
        if (atom.is_parameter)
            LIST_PUSH(instances->arena, system->parameters, atom_index);
        const IrType *type = atom.value ? atom.value->type : NULL;
        if (type && type->size <= 4 && instances->has_wrapping)
            state_fact(instances, "%lld <= x%d <= %lld", (long long)smallest_of(type), atom_index,
                       (long long)largest_of(type));
    }
    return system;
}
