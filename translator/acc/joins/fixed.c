/* The values that the host can compute before a run. It computes them all, needed or not, so one that could fault is
 * made only where the statements would be certain to compute it too. */
#include "translator/acc/access.h"
#include "translator/acc/joins/joiner.h"

#include <assert.h>
#include <math.h>

#define ADDRESS_TYPE type_basic(BASIC_UNSIGNED_LONG)

bool is_plain_number(const Type *type) {
    return (type_is_integer(type) || type->kind == TYPE_FLOAT) && type_size(type) <= type_size(ADDRESS_TYPE) &&
           type->basic != BASIC_FLOAT16;
}

static bool is_address(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

const Type *fixed_type(const Type *type) {
    return is_address(type) ? ADDRESS_TYPE : is_plain_number(type) ? type_basic(type->basic) : NULL;
}

static const Fixed *in_doubt(Joiner *j, const char *doubt) {
    j->doubt = doubt;
    return NULL;
}

static const Fixed *intern(Joiner *j, Fixed wanted) {
    assert(wanted.type);
    const char *key = arena_format(
        j->arena, "%d %d %d %p %p %p %p %llu %La %s if %s", wanted.kind, wanted.operation, wanted.type->basic,
        (const void *)wanted.operands[0], (const void *)wanted.operands[1], (const void *)wanted.operands[2],
        wanted.variable ? (void *)wanted.variable->symbol : NULL, (unsigned long long)wanted.integer, wanted.real,
        wanted.text ? wanted.text : "", wanted.guard ? wanted.guard : "");
    Fixed *fixed = map_get_name(&j->lessons->interned, key);
    if (!fixed)
        map_put_name(j->arena, &j->lessons->interned, key, fixed = ARENA_NEW(j->arena, Fixed));
    if (!map_get(&j->listed, fixed)) {
        *fixed = wanted;
        fixed->index = j->join->values.count;
        map_put(j->arena, &j->listed, fixed, fixed);
        LIST_PUSH(j->arena, j->join->values, fixed);
    }
    return fixed;
}

void refuse_unknown(Joiner *j, const char *what) {
    refuse_run(j, "%s is not known before the launch: %s", what, j->doubt);
}

const Fixed *need_fixed(Joiner *j, const Fixed *value, const char *what) {
    if (!value)
        refuse_unknown(j, what);
    return value;
}

void require_fixed(const Fixed *condition) {
    ((Fixed *)condition)->is_required = true;
}

/* Whether the host gets to this point of the walk whenever the join runs. */
static bool is_reached(Joiner *j) {
    if (j->is_certain)
        LIST_FOR (assumption, j->assumptions)
            require_fixed(assumption);
    return j->is_certain;
}

/* Whether the host may follow this address, or divide by this number. */
static bool is_safe(Joiner *j, const Fixed *operand) {
    if (operand->kind != FIXED_ADDRESS && !map_get(&j->safe, operand) && !is_reached(j))
        return false;
    map_put(j->arena, &j->safe, operand, j);
    return true;
}

/* A program may ask for floating-point exceptions to end it. */
static bool may_compute_with(Joiner *j, const Node *operand) {
    if (!operand || !operand->type || operand->type->kind != TYPE_FLOAT || is_reached(j))
        return true;
    in_doubt(j, "it takes floating-point arithmetic that the host may never do");
    return false;
}

const Fixed *fixed_integer(Joiner *j, int64_t value) {
    return intern(j, (Fixed){FIXED_NUMBER, .type = type_basic(BASIC_LONG), .integer = (uint64_t)value});
}

const Fixed *fixed_spelling(Joiner *j, const char *text, const char *guard) {
    return intern(j, (Fixed){FIXED_SPELT, .type = type_basic(BASIC_LONG), .text = text, .guard = guard});
}

const Fixed *fixed_operation(Joiner *j, NodeKind operation, const Type *type, const Fixed *a, const Fixed *b) {
    if (!a || !b)
        return NULL;
    bool divides = (operation == NODE_DIVIDE || operation == NODE_REMAINDER) && type_is_integer(type);
    if (divides && !(b->kind == FIXED_NUMBER && (int64_t)b->integer > 0) && !is_safe(j, b))
        return in_doubt(j, "it takes a division that the host may never make");
    return intern(j, (Fixed){FIXED_OPERATION, operation, type, .operands = {a, b}});
}

static const Fixed *unary(Joiner *j, NodeKind operation, const Type *type, const Fixed *operand) {
    return operand ? intern(j, (Fixed){FIXED_OPERATION, operation, type, .operands = {operand}}) : NULL;
}

const Fixed *fixed_cast(Joiner *j, const Type *type, const Fixed *value) {
    return value && value->type == fixed_type(type) ? value : unary(j, NODE_CAST, fixed_type(type), value);
}

const Fixed *fixed_length(Joiner *j, const Type *array) {
    if (array->length != LENGTH_UNKNOWN)
        return fixed_integer(j, array->length);
    if (acc_is_fortran(j->survey->acc) && array->length_expression)
        return fixed_cast(j, type_basic(BASIC_LONG), fixed_value(j, array->length_expression));
    const Fixed *own = map_get(&j->activation->extents, array->length_expression);
    const Node *variable = j->activation->caller ? NULL : map_get(&j->outer_extents, array->length_expression);
    if (own || !variable)
        return own ? own : in_doubt(j, "it depends on the size of an array that is not known");
    int depth = 0;
    const Type *type = parameter_array(variable->symbol) ? variable->symbol->written_type : variable->type;
    for (; type->length_expression != array->length_expression; type = type->base)
        depth++;
    return intern(j, (Fixed){FIXED_EXTENT, .type = type_basic(BASIC_LONG), .variable = variable, .integer = depth});
}

const Fixed *fixed_size(Joiner *j, const Type *type) {
    if (type_size(type) >= 0)
        return fixed_integer(j, type_size(type));
    if (!type_is_variable_size(type))
        return in_doubt(j, "it depends on the size of a type that is not known");
    const Fixed *length = fixed_length(j, type);
    return fixed_operation(j, NODE_MULTIPLY, type_basic(BASIC_LONG), length, fixed_size(j, type->base));
}

static const Fixed *advance(Joiner *j, NodeKind direction, const Node *pointer, const Node *index) {
    const Fixed *address = fixed_value(j, pointer);
    const Fixed *count = address ? fixed_cast(j, ADDRESS_TYPE, fixed_value(j, index)) : NULL;
    if (!count || (count->operands[0] && count->operands[0]->kind == FIXED_NUMBER && count->operation == NODE_CAST &&
                   count->operands[0]->integer == 0))
        return count ? address : NULL;
    const Fixed *bytes = fixed_operation(j, NODE_MULTIPLY, ADDRESS_TYPE, count, fixed_size(j, pointer->type->base));
    return fixed_operation(j, direction, ADDRESS_TYPE, address, bytes);
}

static const Fixed *address_of_variable(Joiner *j, const Node *variable) {
    const Symbol *symbol = variable->symbol;
    if (symbol->kind != SYMBOL_VARIABLE || is_declared_in_run(j, variable))
        return in_doubt(j, arena_format(j->arena, "it depends on the address of '%s'", symbol->name));
    const Type *type = parameter_array(symbol) ? symbol->written_type : symbol->type;
    for (; is_address(type); type = type->base)
        if (type->length_expression)
            map_put(j->arena, &j->outer_extents, type->length_expression, (void *)variable);
    return intern(j, (Fixed){FIXED_ADDRESS, .type = ADDRESS_TYPE, .variable = variable});
}

const Fixed *fixed_address(Joiner *j, const Node *place) {
    look_at(j, place);
    if (place->kind == NODE_VAR)
        return address_of_variable(j, place);
    if (place->kind == NODE_DEREFERENCE)
        return fixed_value(j, place->kids[0]);
    if (place->kind == NODE_SUBSCRIPT && is_address(place->kids[0]->type))
        return advance(j, NODE_ADD, place->kids[0], place->kids[1]);
    if (place->kind != NODE_MEMBER || place->member->bit_width)
        return in_doubt(j, "it depends on a bit-field or a temporary object");
    const Fixed *record = fixed_address(j, place->kids[0]);
    int64_t offset = place->member->offset;
    return offset ? fixed_operation(j, NODE_ADD, ADDRESS_TYPE, record, fixed_integer(j, offset)) : record;
}

const Fixed *fixed_load(Joiner *j, const Node *place) {
    const Fixed *address = fixed_address(j, place);
    const Node *object = place;
    while (object->kind == NODE_MEMBER)
        object = object->kids[0];
    if (!address)
        return NULL;
    if (object->kind == NODE_VAR && object->symbol->guard)
        require_fixed(fixed_address(j, object));
    if (!is_safe(j, fixed_address(j, object)))
        return in_doubt(j, "it is reached through a pointer or a subscript that the host may never use");
    return intern(j, (Fixed){FIXED_LOAD, .type = fixed_type(place->type), .operands = {address}});
}

static const Fixed *value_in(Joiner *j, const Node *place) {
    if (place->type->kind == TYPE_ARRAY)
        return fixed_address(j, place);
    Scalar scalar = read_scalar(j, place);
    if (!scalar.number)
        return scalar.value;
    j->doubt = arena_format(j->arena, "it depends on '%s', which changes", scalar.number->name);
    return j->wants_first_values ? map_get(&j->first_values, scalar.number) : NULL;
}

static const Fixed *value_if_reached(Joiner *j, const Node *node) {
    bool was_certain = j->is_certain;
    j->is_certain = false;
    const Fixed *value = fixed_value(j, node);
    j->is_certain = was_certain;
    return value;
}

static const Fixed *choice(Joiner *j, const Node *node) {
    const Fixed *test = fixed_value(j, node->kids[0]);
    const Fixed *if_true = test && node->kids[1] ? value_if_reached(j, node->kids[1]) : test;
    const Fixed *if_false = if_true ? value_if_reached(j, node->kids[2]) : NULL;
    if (!if_false)
        return NULL;
    return intern(j,
                  (Fixed){FIXED_OPERATION, node->kind, fixed_type(node->type), .operands = {test, if_true, if_false}});
}

static const Fixed *binary(Joiner *j, const Node *node) {
    const Node *left = node->kids[0], *right = node->kids[1];
    const Type *type = fixed_type(node->type);
    if (node->type->kind == TYPE_POINTER)
        return is_address(left->type) ? advance(j, node->kind, left, right) : advance(j, node->kind, right, left);
    const Fixed *first = fixed_value(j, left);
    if (!first)
        return NULL;
    bool may_skip = node->kind == NODE_AND || node->kind == NODE_OR;
    const Fixed *value =
        fixed_operation(j, node->kind, type, first, (may_skip ? value_if_reached : fixed_value)(j, right));
    bool is_distance = node->kind == NODE_SUBTRACT && is_address(left->type);
    return is_distance ? fixed_operation(j, NODE_DIVIDE, type, value, fixed_size(j, left->type->base)) : value;
}

const Fixed *fixed_value(Joiner *j, const Node *node) {
    look_at(j, node);
    const Type *type = fixed_type(node->type);
    int64_t integer;
    if (!type)
        return in_doubt(
            j, arena_format(j->arena, "it depends on a value of type %s", type_describe(j->arena, node->type)));
    if (type_is_integer(node->type) && node->kid_count < 2 && node_constant_integer(node, &integer))
        return intern(j, (Fixed){FIXED_NUMBER, .type = type, .integer = (uint64_t)integer});
    if (node->kind == NODE_REAL && isfinite(node->real))
        return intern(j, (Fixed){FIXED_NUMBER, .type = type, .real = node->real});
    if (node->kind == NODE_VAR || node->kind == NODE_MEMBER || selects_element(node))
        return value_in(j, node);
    if (node->kind == NODE_ADDRESS)
        return fixed_address(j, node->kids[0]);
    if (node->kind == NODE_SIZEOF)
        return fixed_cast(j, type, fixed_size(j, node->operand_type));
    for (int i = 0; i < node->kid_count && node->kind != NODE_CALL && !node_stores(node->kind); i++)
        if (!may_compute_with(j, node->kids[i]))
            return NULL;
    if (node->kind == NODE_CAST)
        return fixed_cast(j, type, fixed_value(j, node->kids[0]));
    if (node->kind == NODE_NEGATE || node->kind == NODE_NOT || node->kind == NODE_COMPLEMENT)
        return unary(j, node->kind, type, fixed_value(j, node->kids[0]));
    if (node->kind == NODE_CONDITIONAL)
        return choice(j, node);
    if (node->kind >= NODE_ADD && node->kind <= NODE_OR)
        return binary(j, node);
    return in_doubt(j, "it takes more than arithmetic");
}

const Fixed *fixed_value_as(Joiner *j, const Node *node, const Type *type) {
    const Fixed *value = fixed_value(j, node);
    return value && (value->type == fixed_type(type) || may_compute_with(j, node)) ? fixed_cast(j, type, value) : NULL;
}

const Fixed *first_value(Joiner *j, const Node *node) {
    j->wants_first_values = true;
    const Fixed *value = j->is_certain ? fixed_value(j, node) : NULL;
    j->wants_first_values = false;
    return value;
}
