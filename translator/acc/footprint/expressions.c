/* The value of an expression, and the accesses on the way to it. */
#include "translator/acc/footprint/walker.h"

#include "translator/acc/access.h"

#include "translator/acc/outline.h"

#include <string.h>

#define LARGEST_EXACT_INTEGER (INT64_C(1) << 53)

static bool is_address(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

static Value number(const Term *term) {
    return (Value){.term = term};
}

static Value not_followed(Walker *walker, const Node *node) {
    return unknown_value(walker, node->type,
                         arena_format(walker->arena, "an operation at line %d that is not followed", node->loc.line));
}

const Term *visit_number(Walker *walker, const Node *node) {
    Value value = visit_expression(walker, node);
    escape(walker, value, "its address is used as a number", node);
    return value.array || value.is_foreign_address ? not_followed(walker, node).term : value.term;
}

Value converted(Walker *walker, Value value, const Type *type) {
    int term_type;
    if (type->kind == TYPE_POINTER && (value.array || value.is_foreign_address))
        return value;
    if (value.array || value.is_foreign_address || !term_type_of(type, &term_type)) {
        Value unknown = unknown_value(walker, type, "a value of a type that is not followed");
        unknown.array = value.array;
        return unknown;
    }
    return number(type->kind == TYPE_BOOL ? term_truth(walker->terms, value.term)
                                          : term_converted(walker->terms, term_type, value.term));
}

static const Term *size_of(Walker *walker, const Type *type) {
    Terms *terms = walker->terms;
    if (type_size(type) >= 0)
        return term_constant(terms, EXACT_TERM, (double)type_size(type));
    const Capture *extent =
        type->length_expression ? map_get(&walker->capture_of_variable, type->length_expression) : NULL;
    if (type->kind != TYPE_ARRAY || (!extent && type->length == LENGTH_UNKNOWN))
        return term_unknown(terms, LONG_TERM, "the size of a type that the region declares");
    const Term *length = extent ? term_argument(terms, LONG_TERM, extent->argument)
                                : term_constant(terms, EXACT_TERM, (double)type->length);
    return term_arithmetic(terms, TERM_MULTIPLY, EXACT_TERM, length, size_of(walker, type->base));
}

static Value moved(Walker *walker, Value address, TermOperation direction, const Term *count, const Type *element) {
    Terms *terms = walker->terms;
    const Term *bytes = term_arithmetic(terms, TERM_MULTIPLY, EXACT_TERM, term_converted(terms, LONG_TERM, count),
                                        size_of(walker, element));
    address.term = term_arithmetic(terms, direction, EXACT_TERM, address.term, bytes);
    return address;
}

/* The address of a location. It has no array if the location is in a scalar variable or a temporary. */
static Value visit_place(Walker *walker, const Node *node) {
    Terms *terms = walker->terms;
    Value place = {.term = term_constant(terms, EXACT_TERM, 0)};
    switch (node->kind) {
    case NODE_VAR:
        place.array =
            type_is_scalar(node->type) || node->symbol->kind != SYMBOL_VARIABLE ? NULL : array_of(walker, node->symbol);
        return place;
    case NODE_DEREFERENCE:
        return visit_expression(walker, node->kids[0]);
    case NODE_SUBSCRIPT:
        place = visit_expression(walker, node->kids[0]);
        return moved(walker, place, TERM_ADD, visit_number(walker, node->kids[1]), node->type);
    case NODE_MEMBER:
        place = visit_place(walker, node->kids[0]);
        if (node->member->bit_width)
            escape(walker, place, "a bit-field of it is used", node);
        return moved(walker, place, TERM_ADD, term_constant(terms, LONG_TERM, (double)node->member->offset),
                     type_basic(BASIC_CHAR));
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return moved(walker, visit_place(walker, node->kids[0]), TERM_ADD,
                     term_constant(terms, LONG_TERM, node->kind == NODE_IMAGINARY_PART), node->type);
    default:
        if (node->type->kind == TYPE_ARRAY) {
            for (int i = 0; i < node->kid_count; i++)
                escape(walker, visit_expression(walker, node->kids[i]), "its address is stored", node);
        } else {
            visit_expression(walker, node);
        }
        return place;
    }
}

/* Whether the host's bytes, or those that are present, are what the region starts with. */
static bool starts_with_known_contents(const Capture *capture) {
    return capture && (capture->kind == CAPTURE_OBJECT || capture->kind == CAPTURE_POINTER);
}

static Value read_place(Walker *walker, Value place, const Node *node) {
    int type;
    add_access(walker, place, node, false);
    if (place.array && starts_with_known_contents(place.array->capture) && term_type_of(node->type, &type) &&
        !(node->type->qualifiers & QUALIFIER_VOLATILE))
        return number(term_load(walker->terms, type, walker->is_reached, place.term, place.array->capture->argument,
                                walker->epoch));
    if (!place.array)
        return not_followed(walker, node);
    return unknown_value(walker, node->type,
                         arena_format(walker->arena, "the contents of '%s'", symbol_title(place.array->variable)));
}

static Value visit_location(Walker *walker, const Node *node) {
    if (node->kind == NODE_VAR && type_is_scalar(node->type))
        return value_of_variable(walker, node->symbol);
    Value place = visit_place(walker, node);
    if (node->type->kind != TYPE_ARRAY)
        return read_place(walker, place, node);
    place.is_foreign_address |= !place.array;
    return place;
}

static Value apply_operator(Walker *walker, const Node *node, NodeKind kind, Value left, Value right) {
    const Type *left_type = node->kids[0]->type, *right_type = node->kid_count > 1 ? node->kids[1]->type : left_type;
    if ((kind == NODE_ADD || kind == NODE_SUBTRACT) && is_address(left_type) && type_is_integer(right_type))
        return moved(walker, left, kind == NODE_ADD ? TERM_ADD : TERM_SUBTRACT, right.term, left_type->base);
    if (kind == NODE_ADD && is_address(right_type))
        return moved(walker, right, TERM_ADD, left.term, right_type->base);
    escape(walker, left, "its address is compared or subtracted", node);
    escape(walker, right, "its address is compared or subtracted", node);
    if (is_address(left_type) || is_address(right_type))
        return not_followed(walker, node);
    return number(operator_term(walker, kind, left.term, left_type, right.term, right_type));
}

static Value visit_store(Walker *walker, const Node *node) {
    const Node *target = node->kids[0];
    bool is_variable = target->kind == NODE_VAR && type_is_scalar(target->type);
    Value value = node->kid_count > 1 ? visit_expression(walker, node->kids[1])
                                      : number(term_constant(walker->terms, TRUTH_TERM, 1));
    Value place = visit_place(walker, target), old = value;
    if (node->kind != NODE_ASSIGN) {
        old = is_variable ? value_of_variable(walker, target->symbol) : read_place(walker, place, target);
        value = apply_operator(walker, node, node_applied_operator(node->kind), old, value);
    }
    value = converted(walker, value, target->type);
    if (is_variable) {
        bind(walker, target->symbol, value, node);
    } else {
        escape(walker, value, "its address is stored", node);
        add_access(walker, place, target, true);
    }
    return node->kind == NODE_POST_INCREMENT || node->kind == NODE_POST_DECREMENT ? old : value;
}

static const Term *truth_of(Walker *walker, Value value, const Node *node) {
    if (!value.array && !value.is_foreign_address)
        return term_truth(walker->terms, value.term);
    escape(walker, value, "its address is tested", node);
    return term_unknown(walker->terms, TRUTH_TERM, "a test of a pointer");
}

/* A test on a counter or a size may be there to stay within an array. One on data alone is not. */
static bool may_test_bounds(const Node *condition) {
    if (!condition || selects_element(condition))
        return false;
    for (int i = 0; i < condition->kid_count; i++)
        if (may_test_bounds(condition->kids[i]))
            return true;
    return condition->kind == NODE_VAR && (type_is_integer(condition->type) || condition->type->kind == TYPE_POINTER);
}

static const Term *noted_test(Walker *walker, Value value, const Node *node) {
    const Term *truth = truth_of(walker, value, node);
    if (!may_test_bounds(node)) {
        map_put(walker->arena, &walker->is_data_test, truth, walker);
        map_put(walker->arena, &walker->is_data_test, term_not(walker->terms, truth), walker);
    }
    return truth;
}

const Term *visit_test(Walker *walker, const Node *node) {
    return noted_test(walker, visit_expression(walker, node), node);
}

static Value visit_logical(Walker *walker, const Node *node) {
    Terms *terms = walker->terms;
    const Term *left = visit_test(walker, node->kids[0]);
    bool is_and = node->kind == NODE_AND;
    Value values[2];
    visit_branches(walker, is_and ? left : term_not(terms, left), (const Node *[]){node->kids[1], NULL}, values);
    const Term *right = noted_test(walker, values[0], node->kids[1]);
    return number(is_and ? term_and(terms, left, right) : term_or(terms, left, right));
}

static Value visit_conditional(Walker *walker, const Node *node) {
    const Term *truth = visit_test(walker, node->kids[0]);
    Value values[2];
    visit_branches(walker, truth, (const Node *[]){node->kids[1], node->kids[2]}, values);
    if (!node->kids[1])
        values[0] = not_followed(walker, node);
    for (int i = 0; i < COUNT_OF(values); i++)
        values[i] = converted(walker, values[i], type_decayed(walker->arena, node->type));
    if (values[0].array != values[1].array) {
        escape(walker, values[0], "it is one of two pointers to choose from", node);
        escape(walker, values[1], "it is one of two pointers to choose from", node);
        return not_followed(walker, node);
    }
    values[0].term = term_choice(walker->terms, truth, values[0].term, values[1].term);
    return values[0];
}

static bool takes_magnitude(const Node *call) {
    static const char *const names[] = {"abs", "labs", "llabs", "fabs", "fabsf"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (call->kid_count == 2 && strcmp(call->kids[0]->symbol->name, names[i]) == 0)
            return true;
    return false;
}

static Value visit_call(Walker *walker, const Node *node) {
    bool is_builtin = node->kids[0]->kind == NODE_VAR && node->kids[0]->symbol->is_builtin;
    if (is_builtin && takes_magnitude(node)) {
        const Term *value = converted(walker, number(visit_number(walker, node->kids[1])), node->type).term;
        const Term *negated = operator_term(walker, NODE_NEGATE, value, node->type, value, node->type);
        const Term *is_negative =
            term_comparison(walker->terms, TERM_LESS, value, term_constant(walker->terms, TRUTH_TERM, 0));
        return number(term_choice(walker->terms, is_negative, negated, value));
    }
    walker->epoch++;
    walker->has_foreign_stores |= !is_builtin && (walker->acc->globals.count || walker->acc->regions_need_import);
    for (int i = 1; i < node->kid_count; i++) {
        escape(walker, visit_expression(walker, node->kids[i]), "it is passed to a function", node);
        walker->has_foreign_stores |= !type_is_arithmetic(node->kids[i]->type) && node->kids[i]->kind != NODE_STRING;
    }
    return unknown_value(walker, node->type,
                         arena_format(walker->arena, "the result of the call at line %d", node->loc.line));
}

static Value visit_constant(Walker *walker, const Node *node) {
    int type;
    int64_t integer = (int64_t)node->integer;
    if (!term_type_of(node->type, &type))
        return not_followed(walker, node);
    if (node->kind == NODE_REAL)
        return number(term_constant(walker->terms, type, type == DOUBLE_TERM ? (double)node->real : (float)node->real));
    if (integer > LARGEST_EXACT_INTEGER || integer < (type_is_unsigned(node->type) ? 0 : -LARGEST_EXACT_INTEGER))
        return not_followed(walker, node);
    return number(term_constant(walker->terms, type, (double)integer));
}

static Value visit_statement_expression(Walker *walker, const Node *node) {
    const Node *block = node->kids[0];
    Value value = not_followed(walker, node);
    for (int i = 0; i < block->kid_count; i++) {
        const Node *statement = block->kids[i];
        if (i + 1 == block->kid_count && statement->kind == NODE_EXPRESSION_STATEMENT)
            value = visit_expression(walker, statement->kids[0]);
        else
            visit_statement(walker, statement);
    }
    return value;
}

static Value visit_other(Walker *walker, const Node *node) {
    if (node_stores(node->kind))
        return visit_store(walker, node);
    bool is_binary = node->kind >= NODE_ADD && node->kind <= NODE_GREATER_EQUAL;
    if (is_binary || node->kind == NODE_NEGATE || node->kind == NODE_COMPLEMENT) {
        Value left = visit_expression(walker, node->kids[0]);
        return apply_operator(walker, node, node->kind, left,
                              is_binary ? visit_expression(walker, node->kids[1]) : left);
    }
    for (int i = 0; i < node->kid_count; i++)
        if (node->kids[i])
            escape(walker, visit_expression(walker, node->kids[i]), "its address is stored", node);
    return not_followed(walker, node);
}

static Value visit_cast(Walker *walker, const Node *node) {
    Value value = visit_expression(walker, node->kids[0]);
    if (node->type->kind == TYPE_POINTER || node->type->kind == TYPE_VOID)
        return converted(walker, value, node->type);
    escape(walker, value, "its address is used as a number", node);
    value = converted(walker, value, node->type);
    return number(value.term);
}

Value visit_expression(Walker *walker, const Node *node) {
    Value place;
    if (!may_go_on(walker))
        return not_followed(walker, node);
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_REAL:
        return visit_constant(walker, node);
    case NODE_VAR:
    case NODE_SUBSCRIPT:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return visit_location(walker, node);
    case NODE_ADDRESS:
        place = visit_place(walker, node->kids[0]);
        place.is_foreign_address |= !place.array;
        return place;
    case NODE_CAST:
        return visit_cast(walker, node);
    case NODE_NOT:
        return number(term_not(walker->terms, visit_test(walker, node->kids[0])));
    case NODE_AND:
    case NODE_OR:
        return visit_logical(walker, node);
    case NODE_COMMA:
        visit_expression(walker, node->kids[0]);
        return visit_expression(walker, node->kids[1]);
    case NODE_CONDITIONAL:
        return visit_conditional(walker, node);
    case NODE_CALL:
        return visit_call(walker, node);
    case NODE_STATEMENT_EXPRESSION:
        return visit_statement_expression(walker, node);
    default:
        return visit_other(walker, node);
    }
}
