/* C's operators on numbers as terms. */
#include "translator/acc/footprint/walker.h"

static const TermOperation operations[NODE_KIND_COUNT] = {
    [NODE_ADD] = TERM_ADD,
    [NODE_SUBTRACT] = TERM_SUBTRACT,
    [NODE_MULTIPLY] = TERM_MULTIPLY,
    [NODE_DIVIDE] = TERM_DIVIDE,
    [NODE_REMAINDER] = TERM_REMAINDER,
    [NODE_SHIFT_LEFT] = TERM_SHIFT_LEFT,
    [NODE_SHIFT_RIGHT] = TERM_SHIFT_RIGHT,
    [NODE_BIT_AND] = TERM_BIT_AND,
    [NODE_BIT_OR] = TERM_BIT_OR,
    [NODE_BIT_XOR] = TERM_BIT_XOR,
};

/* For reals, <= is not the opposite of >: both are false of what is not a number. */
static const Term *comparison(Terms *terms, NodeKind kind, int type, const Term *left, const Term *right) {
    if ((type & TYPE_BITS_REAL) && (kind == NODE_LESS_EQUAL || kind == NODE_GREATER_EQUAL))
        return term_or(terms, comparison(terms, kind == NODE_LESS_EQUAL ? NODE_LESS : NODE_GREATER, type, left, right),
                       comparison(terms, NODE_EQUAL, type, left, right));
    bool is_swapped = kind == NODE_GREATER || kind == NODE_LESS_EQUAL;
    bool is_negated = kind == NODE_NOT_EQUAL || kind == NODE_LESS_EQUAL || kind == NODE_GREATER_EQUAL;
    TermOperation operation = kind == NODE_EQUAL || kind == NODE_NOT_EQUAL ? TERM_EQUAL : TERM_LESS;
    const Term *truth = term_comparison(terms, operation, is_swapped ? right : left, is_swapped ? left : right);
    return is_negated ? term_not(terms, truth) : truth;
}

static const Term *arithmetic(Terms *terms, TermOperation operation, int type, const Term *left, const Term *right) {
    /* These give the same bits with a sign, and then a negative operand does not make a sum that is too large. */
    bool is_modular = type == TYPE_BITS_UNSIGNED + LONG_TERM && operation >= TERM_ADD && operation <= TERM_MULTIPLY;
    int working_type = is_modular ? LONG_TERM : type;
    bool shifts = operation == TERM_SHIFT_LEFT || operation == TERM_SHIFT_RIGHT;
    left = term_converted(terms, working_type, left);
    right = shifts ? right : term_converted(terms, working_type, right);
    return term_converted(terms, type, term_arithmetic(terms, operation, working_type, left, right));
}

const Term *operator_term(Walker *walker, NodeKind kind, const Term *left, const Type *left_type, const Term *right,
                          const Type *right_type) {
    Terms *terms = walker->terms;
    bool compares = kind >= NODE_EQUAL && kind <= NODE_GREATER_EQUAL;
    bool shifts = kind == NODE_SHIFT_LEFT || kind == NODE_SHIFT_RIGHT;
    int type;
    if (!term_type_of(left_type, &type) || !term_type_of(right_type, &type))
        return term_unknown(terms, compares ? TRUTH_TERM : DOUBLE_TERM, "a value of a type that is not followed");
    term_type_of(type_common(walker->arena, left_type, shifts ? left_type : right_type), &type);
    if (compares)
        return comparison(terms, kind, type, term_converted(terms, type, left), term_converted(terms, type, right));
    if (kind != NODE_NEGATE && kind != NODE_COMPLEMENT)
        return arithmetic(terms, operations[kind], type, left, right);
    const Term *negated = arithmetic(terms, TERM_SUBTRACT, type, term_constant(terms, type, 0), left);
    return kind == NODE_NEGATE ? negated
                               : arithmetic(terms, TERM_SUBTRACT, type, negated, term_constant(terms, type, 1));
}
