#include "translator/acc/footprint/terms.h"

#include <string.h>

bool term_type_of(const Type *type, int *term_type) {
    if (!type || (!type_is_integer(type) && type->kind != TYPE_FLOAT) || type_size(type) > (int64_t)sizeof(int64_t) ||
        type->basic == BASIC_FLOAT16)
        return false;
    int sort = type->kind == TYPE_FLOAT ? TYPE_BITS_REAL : type_is_unsigned(type) ? TYPE_BITS_UNSIGNED : 0;
    *term_type = (int)type_size(type) + sort;
    return true;
}

static const Term *add_term(Terms *terms, Term value) {
    Term *term = ARENA_NEW(terms->arena, Term);
    *term = value;
    term->number = terms->in_order.count;
    LIST_PUSH(terms->arena, terms->in_order, term);
    return term;
}

typedef struct TermKey {
    int64_t words[TERM_OPERAND_COUNT + 5];
} TermKey;

static TermKey key_of(Term value) {
    TermKey key = {{[TERM_OPERAND_COUNT + 1] = value.operation, value.type, value.argument, value.epoch}};
    memcpy(&key.words[TERM_OPERAND_COUNT], &value.constant, sizeof value.constant);
    for (int i = 0; i < TERM_OPERAND_COUNT; i++)
        key.words[i] = value.operands[i] ? value.operands[i]->number : -1;
    return key;
}

static const Term *existing_term(const Terms *terms, TermKey key) {
    return map_get_text(&terms->of_contents, (const char *)&key, sizeof key);
}

static const Term *shared_term(Terms *terms, Term value) {
    TermKey key = key_of(value);
    const Term *term = existing_term(terms, key);
    if (!term) {
        term = add_term(terms, value);
        map_put_text(terms->arena, &terms->of_contents, arena_copy(terms->arena, (const char *)&key, sizeof key),
                     sizeof key, (Term *)term);
    }
    return term;
}

const Term *term_constant(Terms *terms, int type, double value) {
    return shared_term(terms, (Term){TERM_CONSTANT, type, .constant = value});
}

const Term *term_unknown(Terms *terms, int type, const char *doubt) {
    return add_term(terms, (Term){TERM_UNKNOWN, type, .doubt = doubt});
}

/* A branch that repeats a load of its own test gets that one, which is known whichever way the test goes. */
const Term *term_load(Terms *terms, int type, const Term *is_reached, const Term *offset, int argument, int epoch) {
    Term load = {TERM_LOAD, type, {is_reached, offset}, .argument = argument, .epoch = epoch};
    for (Term outer = load; outer.operands[0]->operation == TERM_AND;) {
        outer.operands[0] = outer.operands[0]->operands[0];
        const Term *earlier = existing_term(terms, key_of(outer));
        if (earlier)
            return earlier;
    }
    return shared_term(terms, load);
}

const Term *term_argument(Terms *terms, int type, int argument) {
    return term_load(terms, type, term_constant(terms, TRUTH_TERM, 1), term_constant(terms, EXACT_TERM, 0), argument,
                     0);
}

const Term *term_counter(Terms *terms, int type, const Term *first, const Term *limit, const Term *step, bool falls) {
    return add_term(terms, (Term){TERM_COUNTER, type, {first, limit, step}, .falls = falls});
}

const Term *term_runs(Terms *terms, const Term *counter) {
    return shared_term(terms, (Term){TERM_RUNS, TRUTH_TERM, .operands = {counter}});
}

bool term_is(const Term *term, double constant) {
    return term->operation == TERM_CONSTANT && term->constant == constant;
}

static bool holds_all_of(int type, int other) {
    int size = type & TYPE_BITS_SIZE, other_size = other & TYPE_BITS_SIZE;
    if (type == other || other == EXACT_TERM)
        return type == other;
    if ((type | other) & TYPE_BITS_REAL)
        return (type & TYPE_BITS_REAL) && size > other_size;
    return size > other_size && (!(type & TYPE_BITS_UNSIGNED) || (other & TYPE_BITS_UNSIGNED));
}

const Term *term_converted(Terms *terms, int type, const Term *term) {
    if (holds_all_of(type, term->type))
        return term;
    double value = term->constant;
    if (term->operation == TERM_CONSTANT && value >= 0 && value <= INT8_MAX && value == (int)value)
        return term_constant(terms, type, value);
    return shared_term(terms, (Term){TERM_CONVERT, type, .operands = {term}});
}

const Term *term_arithmetic(Terms *terms, TermOperation operation, int type, const Term *left, const Term *right) {
    if (!(type & TYPE_BITS_REAL)) {
        bool sums = operation == TERM_ADD || operation == TERM_SUBTRACT;
        bool scales = operation == TERM_MULTIPLY || operation == TERM_DIVIDE;
        if (type == EXACT_TERM && operation == TERM_ADD && term_is(left, 0))
            return right;
        if ((sums && term_is(right, 0)) || (scales && term_is(right, 1)))
            return type == EXACT_TERM ? left : term_converted(terms, type, left);
    }
    return shared_term(terms, (Term){operation, type, .operands = {left, right}});
}

const Term *term_comparison(Terms *terms, TermOperation operation, const Term *left, const Term *right) {
    if (left->operation == TERM_CONSTANT && right->operation == TERM_CONSTANT)
        return term_constant(terms, TRUTH_TERM,
                             operation == TERM_LESS ? left->constant < right->constant
                                                    : left->constant == right->constant);
    return shared_term(terms, (Term){operation, TRUTH_TERM, .operands = {left, right}});
}

const Term *term_truth(Terms *terms, const Term *term) {
    if (term->operation == TERM_RUNS || (term->operation >= TERM_LESS && term->operation <= TERM_AND))
        return term;
    return term_not(terms, term_comparison(terms, TERM_EQUAL, term, term_constant(terms, TRUTH_TERM, 0)));
}

const Term *term_not(Terms *terms, const Term *truth) {
    if (truth->operation == TERM_CONSTANT)
        return term_constant(terms, TRUTH_TERM, term_is(truth, 0));
    if (truth->operation == TERM_NOT)
        return truth->operands[0];
    return shared_term(terms, (Term){TERM_NOT, TRUTH_TERM, .operands = {truth}});
}

const Term *term_and(Terms *terms, const Term *left, const Term *right) {
    if (term_is(left, 0) || term_is(right, 1))
        return left;
    if (term_is(right, 0))
        return right;
    return shared_term(terms, (Term){TERM_AND, TRUTH_TERM, .operands = {left, right}});
}

const Term *term_split_by(const Term *one, const Term *other) {
    if (one->operation != TERM_AND || other->operation != TERM_AND || one->operands[0] != other->operands[0])
        return NULL;
    const Term *a = one->operands[1], *b = other->operands[1];
    bool are_opposite =
        (a->operation == TERM_NOT && a->operands[0] == b) || (b->operation == TERM_NOT && b->operands[0] == a);
    return are_opposite ? one->operands[0] : NULL;
}

const Term *term_or(Terms *terms, const Term *left, const Term *right) {
    const Term *whole = term_split_by(left, right);
    if (whole)
        return whole;
    if (term_is(left, 0) || term_is(right, 0))
        return term_is(left, 0) ? right : left;
    return term_not(terms, term_and(terms, term_not(terms, left), term_not(terms, right)));
}

const Term *term_choice(Terms *terms, const Term *truth, const Term *first, const Term *second) {
    if (first == second || truth->operation == TERM_CONSTANT)
        return term_is(truth, 0) ? second : first;
    int type = holds_all_of(first->type, second->type)   ? first->type
               : holds_all_of(second->type, first->type) ? second->type
                                                         : EXACT_TERM;
    return shared_term(terms, (Term){TERM_CHOOSE, type, .operands = {truth, first, second}});
}

bool term_implies(const Term *truth, const Term *weaker) {
    while (truth != weaker && truth->operation == TERM_AND)
        truth = truth->operands[0];
    return truth == weaker;
}
