/* What looks like a call but is settled while parsing: _Generic, the builtins that take types or choose among their
 * arguments, and Clang's overloaded functions. */
#include "frontend/c/semantics/fold.h"
#include "frontend/c/semantics/typing.h"
#include "frontend/c/syntax/syntax.h"

#include <string.h>

static Node *parse_generic(Parser *p, const Token *name) {
    parser_expect(p, '(');
    Node *control = parse_assignment(p), *chosen = NULL, *fallback = NULL;
    const Type *type = type_decayed(p->arena, control->type);
    while (accept(p, ',')) {
        const Type *candidate = accept(p, KEYWORD_DEFAULT) ? NULL : parse_type_name(p);
        parser_expect(p, ':');
        Node *value = parse_assignment(p);
        if (!candidate)
            fallback = value;
        else if (!chosen && type_compatible(type, candidate))
            chosen = value;
    }
    parser_expect(p, ')');
    if (control->kind == NODE_OPAQUE && type->kind == TYPE_OPAQUE)
        return control;
    if (chosen || (fallback && type->kind != TYPE_OPAQUE))
        return chosen ? chosen : fallback;
    return parser_opaque(p, name->loc, "_Generic has no choice for type '%s'", type_describe(p->arena, type));
}

static NodeList parse_counted_arguments(Parser *p, const Token *name, int count) {
    NodeList arguments = parse_arguments(p);
    if (arguments.count != count)
        parser_fail(p, name->loc, "wrong number of arguments to '%s'", name->name->text);
    return arguments;
}

static Node *parse_choose_expr(Parser *p, const Token *name) {
    Node **arguments = parse_counted_arguments(p, name, 3).items;
    int64_t condition;
    if (!fold_integer(p->arena, arguments[0], &condition))
        return parser_opaque(p, name->loc, "the condition of '%s' is not a known constant", name->name->text);
    return arguments[condition ? 1 : 2];
}

static Node *parse_constant_p(Parser *p, const Token *name) {
    const Node *operand = parse_counted_arguments(p, name, 1).items[0];
    int64_t value;
    bool is_constant =
        operand->kind == NODE_REAL || operand->kind == NODE_STRING || node_constant_integer(operand, &value);
    return parser_integer(p, name->loc, type_basic(BASIC_INT), is_constant);
}

static Node *parse_types_compatible(Parser *p, const Token *name) {
    parser_expect(p, '(');
    const Type *a = type_unqualified(p->arena, parse_type_name(p));
    parser_expect(p, ',');
    const Type *b = type_unqualified(p->arena, parse_type_name(p));
    parser_expect(p, ')');
    if (a->kind == TYPE_OPAQUE || b->kind == TYPE_OPAQUE)
        return parser_unsupported(p, name->loc, type_basic(BASIC_INT), "comparing these types");
    return parser_integer(p, name->loc, type_basic(BASIC_INT), type_compatible(a, b));
}

/* Builds (size_t)&((T *)0)->designator, which is a constant unless a subscript varies. */
static Node *parse_offsetof(Parser *p, const Token *name) {
    const Type *size_type = type_basic(BASIC_UNSIGNED_LONG);
    parser_expect(p, '(');
    const Type *pointer = type_pointer(p->arena, parse_type_name(p));
    parser_expect(p, ',');
    Node *null = make_cast(p, name->loc, pointer, parser_integer(p, name->loc, size_type, 0));
    Node *place = make_member(p, make_unary(p, NODE_DEREFERENCE, name, null), parser_expect_identifier(p));
    while (!accept(p, ')')) {
        if (accept(p, '.')) {
            place = make_member(p, place, parser_expect_identifier(p));
            continue;
        }
        parser_expect(p, '[');
        place = make_subscript(p, place, parse_expression(p));
        parser_expect(p, ']');
    }
    Node *offset = make_cast(p, name->loc, size_type, make_unary(p, NODE_ADDRESS, name, place));
    int64_t value;
    return fold_integer(p->arena, offset, &value) ? parser_integer(p, name->loc, size_type, value) : offset;
}

/* __builtin_va_arg and __builtin_convertvector: a value, and the type of the result. */
static Node *parse_value_and_type(Parser *p, const Token *name) {
    parser_expect(p, '(');
    parse_assignment(p);
    parser_expect(p, ',');
    const Type *type = parse_type_name(p);
    parser_expect(p, ')');
    return parser_unsupported(p, name->loc, type, arena_format(p->arena, "'%s'", name->name->text));
}

static Node *expression_statement(Parser *p, Node *expression) {
    return parser_node(p, NODE_EXPRESSION_STATEMENT, expression->loc, NULL, expression);
}

static Node *assign_part(Parser *p, const Token *name, NodeKind part, Symbol *variable, Node *value) {
    Node *target = make_unary(p, part, name, parser_variable(p, name->loc, variable));
    return expression_statement(p, make_binary(p, NODE_ASSIGN, name, target, value));
}

/* ({ T z; __real__ z = x; __imag__ z = y; z; }), since x + y * I would spoil an infinity or the sign of a zero. */
static Node *complex_from_parts(Parser *p, const Token *name, const Type *type, Node **parts) {
    Symbol *variable = symbol_new(p, SYMBOL_VARIABLE, name, type);
    variable->is_defined = true;
    Node *declaration = parser_node(p, NODE_DECLARATION, name->loc, NULL, (Node *)NULL);
    declaration->symbol = variable;
    Node *statements[] = {declaration, assign_part(p, name, NODE_REAL_PART, variable, parts[0]),
                          assign_part(p, name, NODE_IMAGINARY_PART, variable, parts[1]),
                          expression_statement(p, parser_variable(p, name->loc, variable))};
    Node *block = parser_list_node(p, NODE_BLOCK, name->loc, (NodeList){statements, COUNT_OF(statements), 0});
    return parser_node(p, NODE_STATEMENT_EXPRESSION, name->loc, type, block);
}

static Node *parse_complex(Parser *p, const Token *name) {
    Node **parts = parse_counted_arguments(p, name, 2).items;
    if (parts[0]->type->kind != TYPE_FLOAT)
        return parser_opaque(p, name->loc, "the arguments of '%s' must be real", name->name->text);
    const Type *type = type_complex(p->arena, type_basic(parts[0]->type->basic));
    if (p->context.function)
        return complex_from_parts(p, name, type, parts);
    Node *unit = parser_node(p, NODE_REAL, name->loc, type);
    unit->real = 1;
    return make_binary(p, NODE_ADD, name, parts[0], make_binary(p, NODE_MULTIPLY, name, parts[1], unit));
}

static bool is_prototyped_function(const Node *node, int parameter_count) {
    const Type *type = node->type;
    return type->kind == TYPE_FUNCTION && type->has_prototype && type->parameters.count == parameter_count;
}

static BasicType real_basic(const Type *type) {
    return type->kind == TYPE_COMPLEX ? type->base->basic : type->basic;
}

/* The type that <tgmath.h> computes in. Only the parameters that differ among the functions count. */
static const Type *generic_type(Parser *p, NodeList functions, NodeList arguments, int *deciding) {
    const Type *common = NULL;
    const TypeList *first = &functions.items[0]->type->parameters, *second = &functions.items[1]->type->parameters;
    for (int i = 0; i < arguments.count; i++) {
        const Type *type = arguments.items[i]->type;
        if (type_compatible(first->items[i], second->items[i]) || !type_is_arithmetic(type))
            continue;
        type = type_is_integer(type) ? type_basic(BASIC_DOUBLE) : type;
        common = common ? type_common(p->arena, common, type) : type;
        *deciding = i;
    }
    return common;
}

/* The function whose deciding parameter is the smallest that holds `wanted`; a real one before a complex one. */
static Node *closest_function(NodeList functions, int deciding, const Type *wanted) {
    Node *best = NULL;
    int best_cost = 0;
    LIST_FOR (function, functions) {
        const Type *parameter = function->type->parameters.items[deciding];
        bool is_complex = parameter->kind == TYPE_COMPLEX;
        int cost = 2 * (int)real_basic(parameter) + is_complex;
        bool holds = real_basic(parameter) >= real_basic(wanted) && (is_complex || wanted->kind != TYPE_COMPLEX);
        if (holds && (!best || cost < best_cost)) {
            best = function;
            best_cost = cost;
        }
    }
    return best;
}

/* __builtin_tgmath(functions..., arguments...) */
static Node *parse_tgmath(Parser *p, const Token *name) {
    NodeList functions = parse_arguments(p);
    int count = functions.count ? functions.items[0]->type->parameters.count : 0, deciding = 0;
    functions.count -= count;
    bool is_valid = count > 0 && functions.count >= 2;
    for (int i = 0; is_valid && i < functions.count; i++)
        is_valid = is_prototyped_function(functions.items[i], count);
    if (!is_valid)
        return parser_opaque(p, name->loc, "wrong arguments to a type-generic math function");
    NodeList arguments = {functions.items + functions.count, count, 0};
    const Type *wanted = generic_type(p, functions, arguments, &deciding);
    Node *function = wanted ? closest_function(functions, deciding, wanted) : NULL;
    return make_call(p, function ? function : functions.items[0], arguments);
}

/* How many arguments need converting from one integer type to another, or -1 if any needs more than that. */
static int conversion_count(Parser *p, const Type *function, NodeList arguments) {
    if (function->parameters.count != arguments.count)
        return -1;
    int count = 0;
    for (int i = 0; i < arguments.count; i++) {
        const Type *parameter = type_unqualified(p->arena, function->parameters.items[i]);
        const Type *argument = type_decayed(p->arena, arguments.items[i]->type);
        if (type_compatible(parameter, argument))
            continue;
        if (!type_is_integer(parameter) || !type_is_integer(argument))
            return -1;
        count++;
    }
    return count;
}

static Node *parse_overloaded_call(Parser *p, const Token *name) {
    NodeList arguments = parse_arguments(p);
    Symbol *best = NULL;
    int fewest = 0;
    for (const Binding *binding = name->name->bindings[SPACE_ORDINARY]; binding && binding->is_overloadable;
         binding = binding->shadowed) {
        int count = conversion_count(p, binding->symbol->type, arguments);
        if (count >= 0 && (!best || count < fewest)) {
            best = binding->symbol;
            fewest = count;
        }
    }
    if (!best)
        return parser_opaque(p, name->loc, "no overload of '%s' matches these arguments", name->name->text);
    return make_call(p, parser_variable(p, name->loc, best), arguments);
}

static const struct {
    const char *name;
    Node *(*parse)(Parser *p, const Token *name);
} special_builtins[] = {
    {"__builtin_choose_expr", parse_choose_expr},
    {"__builtin_complex", parse_complex},
    {"__builtin_constant_p", parse_constant_p},
    {"__builtin_convertvector", parse_value_and_type},
    {"__builtin_offsetof", parse_offsetof},
    {"__builtin_tgmath", parse_tgmath},
    {"__builtin_types_compatible_p", parse_types_compatible},
    {"__builtin_va_arg", parse_value_and_type},
};

Node *parse_resolved_call(Parser *p) {
    if (peek_kind(p, 0) == KEYWORD_GENERIC)
        return parse_generic(p, advance(p));
    if (peek_kind(p, 0) != TOKEN_IDENTIFIER || peek_kind(p, 1) != '(')
        return NULL;
    const Name *name = peek(p)->name;
    const Binding *binding = name->bindings[SPACE_ORDINARY];
    if (binding)
        return binding->is_overloadable ? parse_overloaded_call(p, advance(p)) : NULL;
    for (int i = 0; i < COUNT_OF(special_builtins); i++)
        if (strcmp(name->text, special_builtins[i].name) == 0)
            return special_builtins[i].parse(p, advance(p));
    return NULL;
}
