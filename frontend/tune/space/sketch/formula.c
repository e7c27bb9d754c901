#include "frontend/tune/space/sketch/formula.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SUMMANDS = 64, MOST_FACTORS = 6 };

static const int64_t largest_coefficient = INT64_C(1) << 48;

static bool is_same_factor(Factor a, Factor b) {
    return a.variable == b.variable && strcmp(a.text, b.text) == 0;
}

static bool has_same_factors(Summand a, Summand b) {
    if (a.factors.count != b.factors.count)
        return false;
    LIST_FOR (factor, a.factors)
        if (!is_same_factor(factor, b.factors.items[factor_index]))
            return false;
    return true;
}

/* Returns false if the formula would grow out of bounds. */
static bool accumulate(Arena *arena, Formula *sum, Summand added) {
    if (added.coefficient > largest_coefficient || added.coefficient < -largest_coefficient)
        return false;
    for (Summand *own = sum->summands.items; own && own < sum->summands.items + sum->summands.count; own++) {
        if (!has_same_factors(*own, added))
            continue;
        own->coefficient += added.coefficient;
        if (!own->coefficient)
            *own = sum->summands.items[--sum->summands.count];
        return true;
    }
    if (added.coefficient)
        LIST_PUSH(arena, sum->summands, added);
    return sum->summands.count <= MOST_SUMMANDS && added.factors.count <= MOST_FACTORS;
}

static const Formula *of_summand(Arena *arena, Summand summand) {
    Formula *formula = ARENA_NEW(arena, Formula);
    return accumulate(arena, formula, summand) ? formula : NULL;
}

const Formula *formula_number(Arena *arena, int64_t number) {
    return of_summand(arena, (Summand){.coefficient = number});
}

const Formula *formula_factor(Arena *arena, Factor factor) {
    Summand summand = {.coefficient = 1};
    LIST_PUSH(arena, summand.factors, factor);
    return of_summand(arena, summand);
}

const Formula *formula_add(Arena *arena, const Formula *a, const Formula *b) {
    if (!a || !b)
        return NULL;
    Formula *sum = ARENA_NEW(arena, Formula);
    bool fits = true;
    LIST_FOR (summand, a->summands)
        fits &= accumulate(arena, sum, summand);
    LIST_FOR (summand, b->summands)
        fits &= accumulate(arena, sum, summand);
    return fits ? sum : NULL;
}

const Formula *formula_subtract(Arena *arena, const Formula *a, const Formula *b) {
    return formula_add(arena, a, formula_multiply(arena, formula_number(arena, -1), b));
}

static bool accumulate_product(Arena *arena, Formula *sum, Summand a, Summand b) {
    Summand product = {0};
    for (int i = 0, j = 0; i < a.factors.count || j < b.factors.count;) {
        bool takes_a = j == b.factors.count ||
                       (i < a.factors.count && strcmp(a.factors.items[i].text, b.factors.items[j].text) <= 0);
        LIST_PUSH(arena, product.factors, takes_a ? a.factors.items[i++] : b.factors.items[j++]);
    }
    return !__builtin_mul_overflow(a.coefficient, b.coefficient, &product.coefficient) &&
           accumulate(arena, sum, product);
}

const Formula *formula_multiply(Arena *arena, const Formula *a, const Formula *b) {
    if (!a || !b)
        return NULL;
    Formula *product = ARENA_NEW(arena, Formula);
    LIST_FOR (left, a->summands)
        LIST_FOR (right, b->summands)
            if (!accumulate_product(arena, product, left, right))
                return NULL;
    return product;
}

static bool is_number(const Formula *formula) {
    return formula->summands.count == 1 && !formula->summands.items[0].factors.count;
}

/* The quotient, if the divisor is one summand that leaves no remainder. */
static const Formula *divide_exactly(Arena *arena, const Formula *a, Summand divisor) {
    Formula *quotient = ARENA_NEW(arena, Formula);
    LIST_FOR (summand, a->summands) {
        Summand left = {.coefficient = summand.coefficient / divisor.coefficient};
        int cancelled = 0;
        LIST_FOR (factor, summand.factors) {
            if (cancelled < divisor.factors.count && is_same_factor(factor, divisor.factors.items[cancelled]))
                cancelled++;
            else
                LIST_PUSH(arena, left.factors, factor);
        }
        if (summand.coefficient % divisor.coefficient || cancelled < divisor.factors.count)
            return NULL;
        accumulate(arena, quotient, left);
    }
    return quotient;
}

static const char *spell_operand(Arena *arena, const Formula *formula) {
    const char *text = formula_spell(arena, formula);
    return strpbrk(text, "+-*") ? arena_format(arena, "(%s)", text) : text;
}

const Formula *formula_divide(Arena *arena, const Formula *a, const Formula *b) {
    if (!a || !b || !b->summands.count)
        return NULL;
    if (is_number(a) && is_number(b))
        return formula_number(arena, a->summands.items[0].coefficient / b->summands.items[0].coefficient);
    const Formula *exact = b->summands.count == 1 ? divide_exactly(arena, a, b->summands.items[0]) : NULL;
    if (exact)
        return exact;
    const char *text = arena_format(arena, "(%s/%s)", spell_operand(arena, a), spell_operand(arena, b));
    return formula_factor(arena, (Factor){text, .dividend = a, .divisor = b});
}

const Formula *formula_combine(Arena *arena, char symbol, const Formula *a, const Formula *b) {
    return symbol == '+'   ? formula_add(arena, a, b)
           : symbol == '-' ? formula_subtract(arena, a, b)
           : symbol == '*' ? formula_multiply(arena, a, b)
           : symbol == '/' ? formula_divide(arena, a, b)
                           : NULL;
}

const Formula *formula_substitute(Arena *arena, const Formula *formula,
                                  const Formula *(*replace)(Variable *variable, void *state), void *state) {
    if (!formula)
        return NULL;
    const Formula *sum = formula_number(arena, 0);
    LIST_FOR (summand, formula->summands) {
        const Formula *product = formula_number(arena, summand.coefficient);
        LIST_FOR (factor, summand.factors) {
            const Formula *value = factor.variable ? replace(factor.variable, state) : formula_factor(arena, factor);
            if (factor.dividend)
                value = formula_divide(arena, formula_substitute(arena, factor.dividend, replace, state),
                                       formula_substitute(arena, factor.divisor, replace, state));
            product = formula_multiply(arena, product, value);
        }
        sum = formula_add(arena, sum, product);
    }
    return sum;
}

static void add_variables(Arena *arena, const Formula *formula, VariableList *found) {
    if (!formula)
        return;
    LIST_FOR (summand, formula->summands) {
        LIST_FOR (factor, summand.factors) {
            if (factor.variable)
                LIST_PUSH(arena, *found, factor.variable);
            add_variables(arena, factor.dividend, found);
            add_variables(arena, factor.divisor, found);
        }
    }
}

VariableList formula_variables(Arena *arena, const Formula *formula) {
    VariableList found = {0};
    add_variables(arena, formula, &found);
    return found;
}

static bool mentions(Arena *arena, const Formula *formula, const Variable *wanted) {
    VariableList variables = formula_variables(arena, formula);
    LIST_FOR (variable, variables)
        if (variable == wanted)
            return true;
    return false;
}

bool formula_split(Arena *arena, const Formula *formula, const Variable *variable, const Formula **slope,
                   const Formula **rest) {
    Formula *with = ARENA_NEW(arena, Formula), *without = ARENA_NEW(arena, Formula);
    LIST_FOR (summand, formula->summands) {
        Summand others = {.coefficient = summand.coefficient};
        bool has_it = false;
        LIST_FOR (factor, summand.factors) {
            if (factor.variable == variable && !has_it)
                has_it = true;
            else
                LIST_PUSH(arena, others.factors, factor);
        }
        accumulate(arena, has_it ? with : without, others);
    }
    *slope = with;
    *rest = without;
    return !mentions(arena, with, variable) && !mentions(arena, without, variable);
}

bool formula_equal(Arena *arena, const Formula *a, const Formula *b) {
    const Formula *difference = formula_subtract(arena, a, b);
    return difference && !difference->summands.count;
}

/* With x + 1 in the place of each factor x, it is enough that no coefficient is negative. */
bool formula_is_at_least(Arena *arena, const Formula *a, const Formula *b) {
    const Formula *difference = formula_subtract(arena, a, b), *shifted = formula_number(arena, 0);
    if (!difference)
        return false;
    LIST_FOR (summand, difference->summands) {
        const Formula *product = formula_number(arena, summand.coefficient), *one = formula_number(arena, 1);
        LIST_FOR (factor, summand.factors)
            product = formula_multiply(arena, product, formula_add(arena, formula_factor(arena, factor), one));
        shifted = formula_add(arena, shifted, product);
    }
    if (shifted)
        LIST_FOR (summand, shifted->summands)
            if (summand.coefficient < 0)
                return false;
    return shifted != NULL;
}

static void spell_summand(Buffer *text, Summand summand) {
    int64_t size = summand.coefficient < 0 ? -summand.coefficient : summand.coefficient;
    bool shows_size = size != 1 || !summand.factors.count;
    buffer_puts(text, summand.coefficient < 0 ? "-" : text->length ? "+" : "");
    if (shows_size)
        buffer_printf(text, "%" PRId64, size);
    LIST_FOR (factor, summand.factors)
        buffer_printf(text, "%s%s", shows_size || factor_index ? "*" : "", factor.text);
}

const char *formula_spell(Arena *arena, const Formula *formula) {
    Buffer text = buffer_new(arena);
    for (int degree = MOST_FACTORS; degree >= 0; degree--)
        LIST_FOR (summand, formula->summands)
            if (summand.factors.count == degree)
                spell_summand(&text, summand);
    return text.length ? text.bytes : "0";
}
