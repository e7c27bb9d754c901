/* Builds typed nodes, and emits statements into the current block. */
#include "frontend/fortran/lower/lower_fortran.h"

#include <string.h>

/* A value of more nodes than this goes into a local rather than being written out twice. */
enum { CHEAP_NODE_COUNT = 24, ATOMIC_NODE_COUNT = 1000 };

void fl_error(FLowering *l, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    l->fault = (FFault){loc.file ? loc : l->loc, arena_vformat(l->arena, format, arguments)};
    va_end(arguments);
    longjmp(*l->on_fault, 1);
}

const char *fl_reason(FLowering *l, const FEntity *entity) {
    return entity->fault ? arena_format(l->arena, ": %s", entity->fault) : "";
}

static FExpr *resolve(FLowering *l, const FExpr *expression) {
    FFault fault = {0};
    FExpr *resolved = resolve_expression(l->scope, expression, &fault);
    if (!resolved)
        fl_error(l, fault.loc, "%s", fault.text);
    return resolved;
}

FExpr *fl_resolve(FLowering *l, const FExpr *expression) {
    FExpr *resolved = resolve(l, expression);
    if (!resolved->type)
        fl_error(l, expression->loc, "expected a value");
    return resolved;
}

FExpr *fl_resolve_test(FLowering *l, const FExpr *test, bool is_array) {
    FExpr *resolved = fl_resolve(l, test);
    if (resolved->type->base != F_LOGICAL || (resolved->rank > 0) != is_array)
        fl_error(l, test->loc, "expected a logical %s", is_array ? "array" : "scalar");
    return resolved;
}

FExpr *fl_resolve_range(FLowering *l, const FExpr *range) {
    return resolve(l, range);
}

Node *fl_node(FLowering *l, NodeKind kind, const Type *type, Node *first, Node *second, Node *third) {
    Node *kids[] = {first, second, third};
    Node *node = node_new(l->arena, kind, l->loc, node_kid_count(kind));
    node->type = type;
    for (int i = 0; i < node->kid_count && i < COUNT_OF(kids); i++)
        node->kids[i] = kids[i];
    return node;
}

Node *fl_integer(FLowering *l, const Type *type, int64_t value) {
    Node *node = fl_node(l, NODE_INTEGER, type, NULL, NULL, NULL);
    node->integer = (uint64_t)value;
    if (node_constant_integer(node, &value))
        node->integer = (uint64_t)value; /* Wrapped to the type. */
    return node;
}

Node *fl_index(FLowering *l, int64_t value) {
    return fl_integer(l, type_basic(BASIC_LONG), value);
}

Node *fl_real(FLowering *l, const Type *type, long double value) {
    Node *node = fl_node(l, NODE_REAL, type, NULL, NULL, NULL);
    node->real = type->basic == BASIC_FLOAT ? (float)value : type->basic == BASIC_DOUBLE ? (double)value : value;
    return node;
}

Node *fl_symbol(FLowering *l, Symbol *symbol) {
    Node *node = fl_node(l, NODE_VAR, symbol->type, NULL, NULL, NULL);
    node->symbol = symbol;
    return node;
}

static const Type *value_type(FLowering *l, const Node *node) {
    return type_decayed(l->arena, node->type);
}

static Node *folded(FLowering *l, Node *node) {
    int64_t value;
    for (int i = 0; i < node->kid_count; i++)
        if (!node->kids[i] || node->kids[i]->kind != NODE_INTEGER)
            return node;
    return type_is_integer(node->type) && node_constant_integer(node, &value) ? fl_integer(l, node->type, value) : node;
}

Node *fl_convert(FLowering *l, const Type *type, Node *value) {
    type = type_unqualified(l->arena, type);
    if (type_compatible(type, value_type(l, value)))
        return value;
    return folded(l, fl_node(l, NODE_CAST, type, value, NULL, NULL));
}

Node *fl_as_index(FLowering *l, Node *value) {
    return fl_convert(l, type_basic(BASIC_LONG), value);
}

Node *fl_unary(FLowering *l, NodeKind kind, Node *operand) {
    const Type *type = operand->type;
    if (kind == NODE_ADDRESS)
        type = type_pointer(l->arena, type);
    else if (kind == NODE_DEREFERENCE || kind == NODE_REAL_PART || kind == NODE_IMAGINARY_PART)
        type = type->base;
    else
        type = kind == NODE_NOT ? type_basic(BASIC_INT) : type_promoted(l->arena, type);
    return folded(l, fl_node(l, kind, type, operand, NULL, NULL));
}

static bool is_number(const Node *node, uint64_t number) {
    return node->kind == NODE_INTEGER && node->integer == number;
}

static const Type *binary_type(FLowering *l, NodeKind kind, const Node *left, const Node *right) {
    if (kind >= NODE_EQUAL && kind <= NODE_OR)
        return type_basic(BASIC_INT);
    if (!type_is_arithmetic(left->type))
        return value_type(l, left);
    if (kind == NODE_SHIFT_LEFT || kind == NODE_SHIFT_RIGHT)
        return type_promoted(l->arena, left->type);
    return type_common(l->arena, left->type, right->type);
}

static bool is_index(const Node *node) {
    return node->type->kind == TYPE_INTEGER && node->type->basic == BASIC_LONG;
}

static bool is_sum(NodeKind kind) {
    return kind == NODE_ADD || kind == NODE_SUBTRACT;
}

static uint64_t added_number(NodeKind kind, const Node *number) {
    return kind == NODE_ADD ? number->integer : -number->integer;
}

/* (x + 2) - 1 is x + 1. Bounds and offsets give many of these. */
static Node *add_to_index_sum(FLowering *l, const Node *sum, uint64_t added) {
    int64_t total = (int64_t)(added_number(sum->kind, sum->kids[1]) + added);
    Node *magnitude = fl_index(l, total < 0 ? (int64_t) - (uint64_t)total : total);
    return fl_binary(l, total < 0 ? NODE_SUBTRACT : NODE_ADD, sum->kids[0], magnitude);
}

Node *fl_binary(FLowering *l, NodeKind kind, Node *left, Node *right) {
    const Type *type = binary_type(l, kind, left, right);
    if (type_is_integer(type)) {
        if ((is_sum(kind) && is_number(right, 0)) ||
            ((kind == NODE_MULTIPLY || kind == NODE_DIVIDE) && is_number(right, 1)))
            return fl_convert(l, type, left);
        if ((kind == NODE_ADD && is_number(left, 0)) || (kind == NODE_MULTIPLY && is_number(left, 1)))
            return fl_convert(l, type, right);
        if (is_sum(kind) && right->kind == NODE_INTEGER && is_index(left) && is_index(right) && is_sum(left->kind) &&
            left->kids[1]->kind == NODE_INTEGER && is_index(left->kids[0]))
            return add_to_index_sum(l, left, added_number(kind, right));
    }
    return folded(l, fl_node(l, kind, type, left, right, NULL));
}

Node *fl_select(FLowering *l, Node *condition, Node *if_true, Node *if_false) {
    const Type *type = type_is_arithmetic(if_true->type) ? type_common(l->arena, if_true->type, if_false->type)
                                                         : value_type(l, if_true);
    if (condition->kind == NODE_INTEGER)
        return fl_convert(l, type, condition->integer ? if_true : if_false);
    return fl_node(l, NODE_CONDITIONAL, type, condition, if_true, if_false);
}

Node *fl_subscript(FLowering *l, Node *base, Node *index) {
    return fl_node(l, NODE_SUBSCRIPT, base->type->base, base, index, NULL);
}

Node *fl_member(FLowering *l, Node *record, const Member *member) {
    const Type *type = type_qualified(l->arena, member->type, record->type->qualifiers);
    Node *node = fl_node(l, NODE_MEMBER, type, record, NULL, NULL);
    node->member = member;
    return node;
}

/* With no prototype, since the translator knows each function's parameters. */
static Symbol *builtin_symbol(FLowering *l, const char *name, const Type *result) {
    const char *key = arena_format(l->arena, "%s %s", name, type_describe(l->arena, result));
    Symbol *symbol = map_get_name(&l->builtins, key);
    if (symbol)
        return symbol;
    Type *type = ARENA_NEW(l->arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .base = result};
    symbol = ARENA_NEW(l->arena, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_FUNCTION,
                       .storage = STORAGE_EXTERNAL,
                       .name = arena_format(l->arena, "__builtin_%s", name),
                       .type = type,
                       .loc = l->loc,
                       .is_file_scope = true,
                       .is_builtin = true};
    map_put_name(l->arena, &l->builtins, key, symbol);
    return symbol;
}

Node *fl_builtin_call(FLowering *l, const char *name, const Type *result, int count, Node *const *arguments) {
    Node *call = node_new(l->arena, NODE_CALL, l->loc, 1 + count);
    call->type = type_unqualified(l->arena, result);
    call->kids[0] = fl_symbol(l, builtin_symbol(l, name, call->type));
    for (int i = 0; i < count; i++)
        call->kids[1 + i] = arguments[i];
    return call;
}

Node *fl_builtin(FLowering *l, const char *name, const Type *result, Node *first, Node *second) {
    return fl_builtin_call(l, name, result, second ? 2 : 1, (Node *[]){first, second});
}

Node *fl_opaque(FLowering *l, const char *why) {
    Node *node = fl_node(l, NODE_OPAQUE, NULL, NULL, NULL, NULL);
    node->text = why;
    node->text_length = strlen(why);
    return node;
}

void fl_emit(FLowering *l, Node *statement) {
    LIST_PUSH(l->arena, *l->statements, statement);
}

void fl_evaluate(FLowering *l, Node *expression) {
    fl_emit(l, fl_node(l, NODE_EXPRESSION_STATEMENT, NULL, expression, NULL, NULL));
}

void fl_assign(FLowering *l, Node *place, Node *value) {
    fl_evaluate(l, fl_node(l, NODE_ASSIGN, type_unqualified(l->arena, place->type), place, value, NULL));
}

Node *fl_declare(FLowering *l, const char *purpose, const Type *type, Node *initializer) {
    Node *declaration = fl_node(l, NODE_DECLARATION, NULL, initializer, NULL, NULL);
    declaration->symbol = ARENA_NEW(l->arena, Symbol);
    *declaration->symbol = (Symbol){.kind = SYMBOL_VARIABLE,
                                    .storage = STORAGE_AUTOMATIC,
                                    .name = arena_format(l->arena, "_%s%d", purpose, ++l->local_count),
                                    .type = type,
                                    .loc = l->loc,
                                    .is_defined = true,
                                    .definition = initializer ? declaration : NULL};
    fl_emit(l, declaration);
    return fl_symbol(l, declaration->symbol);
}

/* Whether the node has no effects and at most `*budget` parts. */
static bool is_cheap(const Node *node, bool may_read_memory, bool may_call, int *budget) {
    bool reads_memory = node->kind == NODE_SUBSCRIPT || node->kind == NODE_DEREFERENCE || node->kind == NODE_MEMBER;
    if (--*budget < 0 || (node->kind == NODE_CALL && !may_call) || node->kind == NODE_STATEMENT_EXPRESSION ||
        node_stores(node->kind) || (reads_memory && !may_read_memory))
        return false;
    for (int i = 0; i < node->kid_count; i++)
        if (!is_cheap(node->kids[i], may_read_memory, may_call, budget))
            return false;
    return true;
}

static Node *kept_unless_cheap(FLowering *l, Node *value, bool may_read_memory) {
    int budget = l->is_atomic ? ATOMIC_NODE_COUNT : CHEAP_NODE_COUNT;
    if (is_cheap(value, may_read_memory, l->is_atomic, &budget))
        return value;
    return fl_declare(l, "value", type_qualified(l->arena, value_type(l, value), QUALIFIER_CONST), value);
}

Node *fl_once(FLowering *l, Node *value) {
    return kept_unless_cheap(l, value, true);
}

Node *fl_stable(FLowering *l, Node *value) {
    return kept_unless_cheap(l, value, false);
}

NodeList *fl_begin_block(FLowering *l) {
    NodeList *outer = l->statements;
    l->statements = ARENA_NEW(l->arena, NodeList);
    return outer;
}

Node *fl_end_block(FLowering *l, NodeList *outer) {
    Node *block = node_new(l->arena, NODE_BLOCK, l->loc, l->statements->count);
    LIST_FOR (statement, *l->statements)
        block->kids[statement_index] = statement;
    l->statements = outer;
    return block;
}

Node *fl_end_block_with_value(FLowering *l, NodeList *outer, Node *value) {
    if (!l->statements->count) {
        l->statements = outer;
        return value;
    }
    fl_evaluate(l, value);
    return fl_node(l, NODE_STATEMENT_EXPRESSION, value_type(l, value), fl_end_block(l, outer), NULL, NULL);
}

Clause *fl_add_clause(FLowering *l, Node *directive, ClauseKind kind, Node *expression) {
    Clause *clause = ARENA_NEW(l->arena, Clause);
    *clause = (Clause){.kind = kind, .loc = l->loc};
    if (expression) {
        Operand *operand = ARENA_NEW(l->arena, Operand);
        *operand = (Operand){.loc = l->loc, .expression = expression};
        LIST_PUSH(l->arena, clause->operands, operand);
    }
    LIST_PUSH(l->arena, directive->directive->clauses, clause);
    return clause;
}

Node *fl_independent_loop(FLowering *l, Node *loop, int depth) {
    Node *node = fl_node(l, NODE_DIRECTIVE, NULL, loop, NULL, NULL);
    node->begin = loop->begin;
    node->end = loop->end;
    node->directive = ARENA_NEW(l->arena, Directive);
    *node->directive = (Directive){.kind = DIRECTIVE_LOOP, .text_end = loop->begin};
    fl_add_clause(l, node, CLAUSE_INDEPENDENT, NULL);
    if (depth > 1) {
        Node *count = fl_integer(l, type_basic(BASIC_INT), depth);
        count->spelling = arena_format(l->arena, "%d", depth);
        fl_add_clause(l, node, CLAUSE_COLLAPSE, count);
    }
    return node;
}
