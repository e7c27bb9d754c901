#include "frontend/c/semantics/typing.h"

#include "frontend/c/semantics/library.h"

#include <limits.h>

static bool is_unknown(const Node *node) {
    return node && node->kind == NODE_OPAQUE && node->type->kind == TYPE_OPAQUE;
}

static const Type *value_type(Parser *p, const Node *node) {
    return type_decayed(p->arena, node->type);
}

static const char *describe(Parser *p, const Node *node) {
    return type_describe(p->arena, node->type);
}

/* An assignment to a bit-field, and a comma expression that ends in one, have its width too. */
static int bit_field_width(const Node *node) {
    while (node->kind == NODE_COMMA || node_stores(node->kind))
        node = node->kids[node->kind == NODE_COMMA];
    return node->kind == NODE_MEMBER ? node->member->bit_width : 0;
}

/* The width of a bit-field decides how it is promoted. Types do not record it, so the conversion is spelt out. */
static Node *promote_bit_field(Parser *p, Node *node) {
    const Type *int_type = type_basic(BASIC_INT);
    int width = bit_field_width(node), int_width = (int)type_size(int_type) * CHAR_BIT;
    if (!width || width > int_width)
        return node;
    const Type *promoted = width == int_width && type_is_unsigned(node->type) ? type_basic(BASIC_UNSIGNED) : int_type;
    if (type_promoted(p->arena, node->type) == promoted)
        return node;
    Node *cast = make_cast(p, node->loc, promoted, node);
    cast->begin = node->begin;
    cast->end = node->end;
    cast->spelling = node->spelling;
    return cast;
}

static const Type *part_type(Parser *p, const Type *type) {
    return type->kind == TYPE_COMPLEX ? type_qualified(p->arena, type->base, type->qualifiers) : type;
}

/* Returns NULL if the operator cannot take the operand. */
static const Type *unary_type(Parser *p, NodeKind kind, const Node *operand) {
    const Type *type = value_type(p, operand);
    if (kind == NODE_ADDRESS)
        return type_pointer(p->arena, operand->type);
    if (type->kind == TYPE_OPAQUE)
        return type;
    switch (kind) {
    case NODE_DEREFERENCE:
        return type->kind == TYPE_POINTER ? type->base : NULL;
    case NODE_NOT:
        return type_is_scalar(type) ? type_basic(BASIC_INT) : NULL;
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return type_is_arithmetic(type) ? part_type(p, operand->type) : NULL;
    case NODE_COMPLEMENT:
        return type_is_integer(type) || type->kind == TYPE_COMPLEX ? type_promoted(p->arena, type) : NULL;
    case NODE_CAST:
    case NODE_NEGATE:
        return type_is_arithmetic(type) ? type_promoted(p->arena, type) : NULL;
    default:
        return type_is_scalar(operand->type) ? type : NULL;
    }
}

static bool is_lvalue(const Node *node) {
    switch (node->kind) {
    case NODE_MEMBER:
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return is_lvalue(node->kids[0]);
    default:
        return node->kind == NODE_VAR || node->kind == NODE_SUBSCRIPT || node->kind == NODE_DEREFERENCE ||
               node->kind == NODE_COMPOUND_LITERAL || node->kind == NODE_STRING || node->kind == NODE_OPAQUE;
    }
}

/* Kernels are made before the host compiler checks anything, and count on their stores having a place to go. */
static Node *refuse_target(Parser *p, NodeKind kind, const Token *sign, const Node *target) {
    bool stores = node_stores(kind);
    if ((stores || kind == NODE_ADDRESS) && (!is_lvalue(target) || (stores && target->type->kind == TYPE_ARRAY)))
        return parser_opaque(p, sign->loc, "the operand of '%.*s' is not an lvalue", sign->length, sign->text);
    if (stores && type_is_const(target->type))
        return parser_opaque(p, sign->loc, "'%.*s' changes an object that is const", sign->length, sign->text);
    return NULL;
}

Node *make_unary(Parser *p, NodeKind kind, const Token *sign, Node *operand) {
    Node *refusal = is_unknown(operand) ? operand : refuse_target(p, kind, sign, operand);
    if (refusal)
        return refusal;
    if (kind == NODE_CAST || kind == NODE_NEGATE || kind == NODE_COMPLEMENT)
        operand = promote_bit_field(p, operand);
    const Type *type = unary_type(p, kind, operand);
    if (!type)
        return parser_opaque(p, sign->loc, "'%.*s' cannot take an operand of type '%s'", sign->length, sign->text,
                             describe(p, operand));
    return parser_node(p, kind, sign->loc, type, operand);
}

static const Type *additive_type(NodeKind kind, const Type *a, const Type *b) {
    if (a->kind == TYPE_POINTER && type_is_integer(b))
        return a;
    if (kind == NODE_ADD)
        return type_is_integer(a) && b->kind == TYPE_POINTER ? b : NULL;
    return a->kind == TYPE_POINTER && b->kind == TYPE_POINTER ? type_basic(BASIC_LONG) : NULL;
}

static bool is_assignable(const Type *target, const Type *value) {
    if (target->kind == TYPE_RECORD || value->kind == TYPE_RECORD)
        return target->record == value->record;
    if (target->kind == TYPE_POINTER || value->kind == TYPE_POINTER)
        return (target->kind == TYPE_POINTER || type_is_integer(target)) &&
               (value->kind == TYPE_POINTER || type_is_integer(value));
    return type_is_arithmetic(target) && type_is_arithmetic(value);
}

/* Takes the types of the values. Returns NULL if the operator cannot take them. */
static const Type *binary_type(Parser *p, NodeKind kind, const Type *a, const Type *b) {
    if (kind == NODE_COMMA)
        return b;
    if (a->kind == TYPE_OPAQUE || b->kind == TYPE_OPAQUE)
        return a->kind == TYPE_OPAQUE || node_stores(kind) ? a : b;
    if (node_stores(kind))
        return (kind == NODE_ASSIGN ? is_assignable(a, b) : !!binary_type(p, node_applied_operator(kind), a, b)) ? a
                                                                                                                 : NULL;
    bool are_integers = type_is_integer(a) && type_is_integer(b);
    const Type *common = type_is_arithmetic(a) && type_is_arithmetic(b) ? type_common(p->arena, a, b) : NULL;
    switch (kind) {
    case NODE_ADD:
    case NODE_SUBTRACT:
        return common ? common : additive_type(kind, a, b);
    case NODE_MULTIPLY:
    case NODE_DIVIDE:
        return common;
    case NODE_SHIFT_LEFT:
    case NODE_SHIFT_RIGHT:
        return are_integers ? type_promoted(p->arena, a) : NULL;
    case NODE_REMAINDER:
    case NODE_BIT_AND:
    case NODE_BIT_OR:
    case NODE_BIT_XOR:
        return are_integers ? common : NULL;
    case NODE_AND:
    case NODE_OR:
        return type_is_scalar(a) && type_is_scalar(b) ? type_basic(BASIC_INT) : NULL;
    default:
        return type_is_scalar(a) && is_assignable(a, b) ? type_basic(BASIC_INT) : NULL;
    }
}

Node *make_binary(Parser *p, NodeKind kind, const Token *sign, Node *left, Node *right) {
    if (kind != NODE_COMMA && (is_unknown(left) || (is_unknown(right) && !node_stores(kind))))
        return is_unknown(left) ? left : right;
    Node *refusal = refuse_target(p, kind, sign, left);
    if (refusal)
        return refusal;
    if (kind != NODE_COMMA && kind != NODE_ASSIGN) {
        left = node_stores(kind) ? left : promote_bit_field(p, left);
        right = promote_bit_field(p, right);
    }
    const Type *type = binary_type(p, kind, value_type(p, left), value_type(p, right));
    if (!type)
        return parser_opaque(p, sign->loc, "'%.*s' cannot take operands of types '%s' and '%s'", sign->length,
                             sign->text, describe(p, left), describe(p, right));
    return parser_node(p, kind, sign->loc, type, left, right);
}

static bool is_null_pointer(const Node *node) {
    const Type *type = node->type;
    if (node->kind == NODE_CAST && type->kind == TYPE_POINTER && type->base == type_basic(BASIC_VOID))
        node = node->kids[0];
    int64_t value;
    return node_constant_integer(node, &value) && value == 0;
}

static const Type *merged_pointer_type(Parser *p, const Node *first, const Node *second) {
    const Type *a = value_type(p, first), *b = value_type(p, second);
    if (a->kind != TYPE_POINTER || is_null_pointer(first))
        return b->kind == TYPE_POINTER ? b : a;
    if (b->kind != TYPE_POINTER || is_null_pointer(second))
        return a;
    bool are_alike = type_compatible(type_unqualified(p->arena, a->base), type_unqualified(p->arena, b->base));
    const Type *pointee = are_alike ? a->base : type_basic(BASIC_VOID);
    return type_pointer(p->arena, type_qualified(p->arena, pointee, a->base->qualifiers | b->base->qualifiers));
}

static const Type *conditional_type(Parser *p, const Node *first, const Node *second) {
    const Type *a = value_type(p, first), *b = value_type(p, second);
    if (a->kind == TYPE_VOID || a->kind == TYPE_OPAQUE)
        return a;
    if (b->kind == TYPE_VOID || b->kind == TYPE_OPAQUE)
        return b;
    if (!is_assignable(a, b))
        return NULL;
    if (a->kind == TYPE_POINTER || b->kind == TYPE_POINTER)
        return merged_pointer_type(p, first, second);
    return a->kind == TYPE_RECORD ? a : type_common(p->arena, a, b);
}

Node *make_conditional(Parser *p, const Token *sign, Node *condition, Node *if_true, Node *if_false) {
    if (is_unknown(if_true) || is_unknown(if_false))
        return is_unknown(if_true) ? if_true : if_false;
    condition = promote_bit_field(p, condition);
    if_true = if_true ? promote_bit_field(p, if_true) : NULL;
    if_false = promote_bit_field(p, if_false);
    const Node *first = if_true ? if_true : condition;
    const Type *type = conditional_type(p, first, if_false);
    if (!type)
        return parser_opaque(p, sign->loc, "'?:' cannot choose between types '%s' and '%s'", describe(p, first),
                             describe(p, if_false));
    return parser_node(p, NODE_CONDITIONAL, sign->loc, type, condition, if_true, if_false);
}

Node *make_cast(Parser *p, Location loc, const Type *type, Node *operand) {
    const Type *from = value_type(p, operand);
    type = type_unqualified(p->arena, type);
    if (type->kind == TYPE_VOID || type->kind == TYPE_OPAQUE || from->kind == TYPE_OPAQUE || is_assignable(type, from))
        return parser_node(p, NODE_CAST, loc, type, operand);
    return parser_unsupported(
        p, loc, type,
        arena_format(p->arena, "a cast from '%s' to '%s'", describe(p, operand), type_describe(p->arena, type)));
}

Node *make_assignable(Parser *p, const Type *type, Node *value) {
    const Type *from = value_type(p, value);
    if (type->kind == TYPE_OPAQUE || from->kind == TYPE_OPAQUE || is_assignable(type, from))
        return value;
    return parser_opaque(p, value->loc, "a value of type '%s' cannot be converted to '%s'", describe(p, value),
                         type_describe(p->arena, type));
}

/* Returns an opaque node unless `base` has elements and `index`, which may be NULL, can count them. */
static Node *refuse_subscript(Parser *p, Node *base, Node *index) {
    if (is_unknown(base))
        return base;
    if (base->type->kind != TYPE_ARRAY && base->type->kind != TYPE_POINTER)
        return parser_opaque(p, base->loc, "a value of type '%s' cannot be subscripted", describe(p, base));
    if (index && !type_is_integer(index->type) && index->type->kind != TYPE_OPAQUE)
        return parser_opaque(p, index->loc, "a subscript or bound must be an integer, not '%s'", describe(p, index));
    return NULL;
}

Node *make_subscript(Parser *p, Node *base, Node *index) {
    if (type_is_integer(base->type) && value_type(p, index)->kind == TYPE_POINTER)
        return make_subscript(p, index, base);
    Node *refusal = refuse_subscript(p, base, index);
    return refusal ? refusal : parser_node(p, NODE_SUBSCRIPT, base->loc, base->type->base, base, index);
}

Node *make_section(Parser *p, Node *base, Node *lower, Node *length) {
    Node *refusal = refuse_subscript(p, base, lower);
    if (!refusal)
        refusal = refuse_subscript(p, base, length);
    return refusal ? refusal : parser_node(p, NODE_SECTION, base->loc, base->type->base, base, lower, length);
}

/* Names are interned, so their addresses tell them apart. */
int record_find(const Record *record, const char *name) {
    for (int i = 0; i < record->members.count; i++) {
        const Member *member = record->members.items[i];
        if (member->name ? member->name == name : record_find(member->type->record, name) >= 0)
            return i;
    }
    return -1;
}

Node *make_member(Parser *p, Node *record, const Token *name) {
    if (is_unknown(record))
        return record;
    const Type *type = record->type;
    int index = type->kind == TYPE_RECORD ? record_find(type->record, name->name->text) : -1;
    if (index < 0)
        return parser_opaque(p, name->loc, "'%s' has no member named '%s'", describe(p, record), name->name->text);
    const Member *member = type->record->members.items[index];
    Node *node = parser_node(p, NODE_MEMBER, record->loc,
                             type_qualified(p->arena, member->type, type->qualifiers & ~QUALIFIER_ATOMIC), record);
    node->member = member;
    if (member->name)
        return node;
    node->spelling = record->spelling;
    return make_member(p, node, name);
}

static Node *refuse_arguments(Parser *p, const Node *callee, const Type *function, NodeList arguments) {
    int wanted = function->parameters.count;
    if (!function->has_prototype || arguments.count == wanted || (function->is_variadic && arguments.count > wanted))
        return NULL;
    return parser_opaque(p, callee->loc, "too %s arguments in this call", arguments.count < wanted ? "few" : "many");
}

/* A union parameter may be a transparent one, which takes the type of any member. */
static Node *pass_argument(Parser *p, const Type *function, int index, Node *argument) {
    const Type *parameter = index < function->parameters.count ? function->parameters.items[index] : NULL;
    bool is_union = parameter && parameter->kind == TYPE_RECORD && parameter->record->is_union;
    return parameter && !is_union ? make_assignable(p, parameter, argument) : argument;
}

Node *make_call(Parser *p, Node *function, NodeList arguments) {
    if (is_unknown(function))
        return function;
    const Type *pointer = value_type(p, function);
    if (pointer->kind != TYPE_POINTER || pointer->base->kind != TYPE_FUNCTION)
        return parser_opaque(p, function->loc, "a value of type '%s' cannot be called", describe(p, function));
    Node *refusal = refuse_arguments(p, function, pointer->base, arguments);
    if (refusal)
        return refusal;
    Node *call = node_new(p->arena, NODE_CALL, function->loc, arguments.count + 1);
    call->kids[0] = function;
    for (int i = 0; i < arguments.count; i++)
        call->kids[i + 1] = pass_argument(p, pointer->base, i, arguments.items[i]);
    call->type = library_result_type(p, call, pointer->base->base);
    return call;
}

static Node *make_measure(Parser *p, Location loc, const Type *type, int64_t value, const char *what) {
    const Type *size_type = type_basic(BASIC_UNSIGNED_LONG);
    if (value >= 0)
        return parser_integer(p, loc, size_type, value);
    Node *node = parser_opaque(p, loc, "the %s of '%s' is unknown", what, type_describe(p->arena, type));
    node->type = size_type;
    return node;
}

Node *make_sizeof(Parser *p, Location loc, const Type *type) {
    if (!type_is_variable_size(type))
        return make_measure(p, loc, type, type_size(type), "size");
    Node *node = parser_node(p, NODE_SIZEOF, loc, type_basic(BASIC_UNSIGNED_LONG));
    node->operand_type = type;
    return node;
}

Node *make_alignof(Parser *p, Location loc, const Type *type) {
    return make_measure(p, loc, type, type_alignment(type), "alignment");
}
