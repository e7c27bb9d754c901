/* Makes sure that each node that was read agrees with its children, as one from a front end does. Later passes follow
 * a type to its base or its record without asking first. An opaque type agrees with anything, since they refuse it. */
#include "xcodeml/xml/reader.h"

static bool is_opaque(const Type *type) {
    return type->kind == TYPE_OPAQUE;
}

static bool is_address(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

static bool is_scalar_value(const Type *type) {
    return type_is_arithmetic(type) || is_address(type) || is_opaque(type);
}

static bool is_integer_value(const Type *type) {
    return type_is_integer(type) || is_opaque(type);
}

/* Compatible, but for qualifiers. */
static bool is_alike(const Type *a, const Type *b) {
    for (; a->kind == b->kind && (a->kind == TYPE_ARRAY || a->kind == TYPE_POINTER); a = a->base, b = b->base)
        if (a->length != b->length && a->length != LENGTH_UNKNOWN && b->length != LENGTH_UNKNOWN)
            return false;
    if (is_opaque(a) || is_opaque(b) || (a->kind == TYPE_FUNCTION && b->kind == TYPE_FUNCTION))
        return true;
    Type copy = *a;
    copy.qualifiers = b->qualifiers;
    return type_compatible(&copy, b);
}

static bool converts(const Type *from, const Type *to) {
    if (is_opaque(from) || is_opaque(to))
        return true;
    if (to->kind == TYPE_POINTER)
        return is_address(from) || type_is_integer(from);
    if (type_is_arithmetic(to))
        return type_is_arithmetic(from) || (is_address(from) && type_is_integer(to));
    return to->kind == TYPE_RECORD && from->record == to->record;
}

/* GNU C casts a value to a union, and passes one as a transparent union. */
static bool converts_loosely(const Type *from, const Type *to) {
    return converts(from, to) || (to->kind == TYPE_RECORD && to->record->is_union);
}

static bool is_place(const Node *node) {
    switch (node->kind) {
    case NODE_MEMBER:
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return is_place(node->kids[0]);
    case NODE_VAR:
    case NODE_STRING:
    case NODE_SUBSCRIPT:
    case NODE_DEREFERENCE:
    case NODE_COMPOUND_LITERAL:
    case NODE_OPAQUE:
        return true;
    default:
        return false;
    }
}

static bool initializes(const Node *value, const Type *type) {
    if (value->kind == NODE_STRING && type->kind == TYPE_ARRAY)
        return type_size(value->type->base) == type_size(type->base);
    if (value->kind == NODE_INITIALIZER_LIST || type->kind == TYPE_ARRAY)
        return is_alike(value->type, type);
    return converts(value->type, type);
}

static bool arithmetic_agrees(NodeKind kind, const Type *left, const Type *right, const Type *result) {
    if (kind == NODE_ADD && is_address(right))
        return type_is_integer(left) && result->kind == TYPE_POINTER;
    if (kind == NODE_SUBTRACT && is_address(right))
        return is_address(left) && type_is_integer(result);
    if (is_address(left))
        return (kind == NODE_ADD || kind == NODE_SUBTRACT) && type_is_integer(right) && result->kind == TYPE_POINTER;
    bool (*fits)(const Type *) = kind <= NODE_DIVIDE ? type_is_arithmetic : type_is_integer;
    return fits(left) && fits(right) && fits(result);
}

static bool store_agrees(const Node *node) {
    const Type *place = node->kids[0]->type;
    if (!is_place(node->kids[0]) || !is_alike(node->type, place))
        return false;
    if (node->kind == NODE_ASSIGN)
        return converts(node->kids[1]->type, place);
    const Type *operand = node->kid_count == 2 ? node->kids[1]->type : type_basic(BASIC_INT);
    return type_is_scalar(place) && arithmetic_agrees(node_applied_operator(node->kind), place, operand, place);
}

static bool call_agrees(const Node *node) {
    const Node *callee = node->kids[0];
    const Type *function = callee->type->kind == TYPE_POINTER ? callee->type->base : callee->type;
    if (function->kind != TYPE_FUNCTION)
        return false;
    if (!function->has_prototype)
        return true;
    int given = node->kid_count - 1, wanted = function->parameters.count;
    if (given < wanted || (given > wanted && !function->is_variadic))
        return false;
    LIST_FOR (parameter, function->parameters)
        if (!converts_loosely(node->kids[1 + parameter_index]->type, parameter))
            return false;
    return is_alike(node->type, function->base);
}

static bool element_agrees(const Node *node) {
    const Type *base = node->kids[0]->type;
    for (int i = 1; i < node->kid_count; i++)
        if (node->kids[i] && !type_is_integer(node->kids[i]->type))
            return false;
    if (base->kind == TYPE_FUNCTION)
        return node->kind == NODE_DEREFERENCE && node->type->kind == TYPE_FUNCTION;
    return is_address(base) && is_alike(node->type, base->base);
}

static bool conditional_agrees(const Node *node) {
    const Node *first = node->kids[1] ? node->kids[1] : node->kids[0];
    return is_scalar_value(node->kids[0]->type) &&
           (node->type->kind == TYPE_VOID ||
            (converts(first->type, node->type) && converts(node->kids[2]->type, node->type)));
}

static bool leaf_agrees(const Node *node) {
    const Type *type = node->type;
    int64_t value;
    switch (node->kind) {
    case NODE_INTEGER:
        return node_constant_integer(node, &value) && (uint64_t)value == node->integer;
    case NODE_REAL:
        return type->kind == TYPE_FLOAT || type->kind == TYPE_COMPLEX;
    case NODE_STRING:
        return type->kind == TYPE_ARRAY && type_is_integer(type->base) && type_size(type) == (int64_t)node->text_length;
    case NODE_VAR:
        return node->symbol->kind <= SYMBOL_FUNCTION && is_alike(type, node->symbol->type);
    case NODE_SIZEOF:
        return type_is_integer(type) && type_is_variable_size(node->operand_type);
    default:
        return true;
    }
}

static bool touches_opaque_type(const Node *node) {
    for (int i = 0; i < node->kid_count; i++)
        if (node->kids[i] && node->kids[i]->type && is_opaque(node->kids[i]->type))
            return true;
    return is_opaque(node->type);
}

static bool operation_agrees(const Node *node) {
    const Type *type = node->type, *first = node->kids[0]->type,
               *last = node->kid_count == 2 ? node->kids[1]->type : first;
    if (node_stores(node->kind))
        return store_agrees(node);
    switch (node->kind) {
    case NODE_SUBSCRIPT:
    case NODE_SECTION:
    case NODE_DEREFERENCE:
        return element_agrees(node);
    case NODE_MEMBER:
        return node->member->bit_width ? type_is_integer(type) : is_alike(type, node->member->type);
    case NODE_ADDRESS:
        return type->kind == TYPE_POINTER && is_place(node->kids[0]) && is_alike(type->base, first);
    case NODE_CALL:
        return call_agrees(node);
    case NODE_CAST:
        return type->kind == TYPE_VOID || converts_loosely(first, type);
    case NODE_COMPOUND_LITERAL:
        return initializes(node->kids[0], type);
    case NODE_NEGATE:
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return type_is_arithmetic(first) && type_is_arithmetic(type);
    case NODE_COMPLEMENT:
        return type_is_integer(first) ? type_is_integer(type) : first->kind == TYPE_COMPLEX && is_alike(type, first);
    case NODE_COMMA:
        return last->kind == TYPE_VOID ? type->kind == TYPE_VOID : converts(last, type);
    case NODE_CONDITIONAL:
        return conditional_agrees(node);
    case NODE_STATEMENT_EXPRESSION:
        return true;
    default:
        if (node->kind >= NODE_ADD && node->kind <= NODE_BIT_XOR)
            return arithmetic_agrees(node->kind, first, last, type);
        return is_scalar_value(first) && is_scalar_value(last) && type_is_integer(type);
    }
}

static bool function_agrees(const Node *node) {
    const Type *type = node->symbol->type;
    int count = node->kid_count - 1;
    if (node->symbol->kind != SYMBOL_FUNCTION || type->kind != TYPE_FUNCTION || !node->symbol->definition)
        return false;
    if (type->has_prototype && type->parameters.count != count)
        return false;
    for (int i = 0; i < count; i++) {
        const Symbol *parameter = node->kids[i]->symbol;
        if (parameter->kind != SYMBOL_VARIABLE || parameter->storage != STORAGE_PARAMETER ||
            (type->has_prototype && !converts_loosely(parameter->type, type->parameters.items[i])))
            return false;
    }
    return true;
}

static bool directive_agrees(const Node *node, const Node *parent) {
    const Node *statement = node->kids[0];
    DirectiveKind kind = node->directive->kind;
    if (!parent && kind != DIRECTIVE_DECLARE && kind != DIRECTIVE_ROUTINE)
        return false;
    if (!statement || !directive_governs_statement(kind))
        return !statement && !directive_governs_statement(kind);
    /* The statement of a Fortran directive may have been made by lowering, with no range. */
    return !statement->end || (statement->begin >= node->directive->text_end && statement->end <= node->end);
}

static bool is_condition(const Node *node) {
    return !node || is_scalar_value(node->type);
}

static bool is_constant(const Node *node) {
    int64_t value;
    return !node || node_constant_integer(node, &value);
}

static bool statement_agrees(const Node *node, const Node *parent) {
    Node *const *kids = node->kids;
    switch (node->kind) {
    case NODE_DESIGNATED:
        return initializes(kids[0], node->member ? node->member->type : parent->type->base);
    case NODE_DECLARATION:
        return kids[0] ? node->symbol->kind == SYMBOL_VARIABLE && initializes(kids[0], node->symbol->type)
                       : node->symbol->kind != SYMBOL_LABEL && node->symbol->definition != node;
    case NODE_IF:
    case NODE_WHILE:
        return is_condition(kids[0]);
    case NODE_FOR:
    case NODE_DO:
        return is_condition(kids[1]);
    case NODE_SWITCH:
        return is_integer_value(kids[0]->type);
    case NODE_CASE:
        return is_constant(kids[0]) && is_constant(kids[1]);
    case NODE_LABEL:
    case NODE_GOTO:
        return node->symbol->kind == SYMBOL_LABEL;
    case NODE_DIRECTIVE:
        return directive_agrees(node, parent);
    case NODE_FUNCTION:
        return function_agrees(node);
    case NODE_INITIALIZER_LIST:
        return node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_RECORD || is_opaque(node->type);
    default:
        return true;
    }
}

static bool agrees(const Node *node, const Node *parent) {
    if (!(roles_of(node->kind) & ROLE_EXPRESSION))
        return statement_agrees(node, parent);
    if (!node->kid_count)
        return leaf_agrees(node);
    return touches_opaque_type(node) || operation_agrees(node);
}

void check_nodes(Reader *reader) {
    LIST_FOR (read, reader->nodes)
        if (!agrees(read.node, read.parent))
            reader_fail(reader, read.element, "its type, name and children do not agree");
}
