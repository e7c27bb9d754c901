/* Names, literals and parentheses. */
#include "frontend/c/semantics/literal.h"
#include "frontend/c/semantics/typing.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"

#include <string.h>

NodeList parse_arguments(Parser *p) {
    NodeList arguments = {0};
    parser_expect(p, '(');
    if (accept(p, ')'))
        return arguments;
    do
        LIST_PUSH(p->arena, arguments, parse_assignment(p));
    while (accept(p, ','));
    parser_expect(p, ')');
    return arguments;
}

static Node *function_name(Parser *p, Location loc) {
    const char *name = p->context.function ? p->context.function->symbol->name : "";
    return literal_array(p, loc, type_qualified(p->arena, p->dialect->plain_char, QUALIFIER_CONST), name,
                         strlen(name) + 1);
}

static Node *constant(Parser *p, const Token *name, const Binding *binding) {
    const Type *type = binding->type;
    if (type->kind == TYPE_OPAQUE)
        return parser_opaque(p, name->loc, "'%s' cannot be used here: it is %s", name->name->text, type->name);
    if (type->kind == TYPE_POINTER)
        return make_cast(p, name->loc, type, parser_integer(p, name->loc, type_basic(BASIC_INT), binding->value));
    return parser_integer(p, name->loc, type, binding->value);
}

static Node *parse_name(Parser *p) {
    const Binding *binding = peek(p)->name->bindings[SPACE_ORDINARY];
    if (binding && binding->kind == BINDING_TYPE)
        parser_expected(p, "an expression");
    const Token *name = advance(p);
    if (binding && binding->symbol)
        xmp_note_use(p, binding->symbol);
    if (binding)
        return binding->symbol ? parser_variable(p, name->loc, binding->symbol) : constant(p, name, binding);
    if (token_is(name, "__func__") || token_is(name, "__FUNCTION__") || token_is(name, "__PRETTY_FUNCTION__"))
        return function_name(p, name->loc);
    if (peek_kind(p, 0) == '(')
        return parser_variable(p, name->loc, declare_implicitly(p, name));
    const Failure *cause = map_get(&p->skipped_names, name->name);
    if (cause)
        return parser_opaque(p, cause->loc, "%s", cause->message);
    return parser_opaque(p, name->loc, "'%s' is not declared", name->name->text);
}

/* Later passes take the value from the last statement itself:  { done: x; }  =>  { done: ; x; } */
static Node *with_last_statement_unlabelled(Parser *p, Node *block) {
    if (!block->kid_count || block->kids[block->kid_count - 1]->kind != NODE_LABEL)
        return block;
    Node *label = block->kids[block->kid_count - 1];
    while (label->kids[0]->kind == NODE_LABEL)
        label = label->kids[0];
    NodeList statements = {block->kids, block->kid_count, block->kid_count};
    LIST_PUSH(p->arena, statements, label->kids[0]);
    label->kids[0] = parser_list_node(p, NODE_BLOCK, label->loc, (NodeList){0});
    block->kids = statements.items;
    block->kid_count = statements.count;
    return block;
}

static Node *parse_statement_expression(Parser *p, Location loc) {
    if (!p->context.function)
        parser_fail(p, peek(p)->loc, "a statement expression must be inside a function");
    Node *block = with_last_statement_unlabelled(p, parse_block(p));
    const Node *last = block->kid_count ? block->kids[block->kid_count - 1] : block;
    const Type *type = last->kind == NODE_EXPRESSION_STATEMENT ? type_decayed(p->arena, last->kids[0]->type)
                       : last->kind == NODE_OPAQUE             ? parser_opaque_type(p, "unknown type", 0, 0)
                                                               : type_basic(BASIC_VOID);
    return parser_node(p, NODE_STATEMENT_EXPRESSION, loc, type, block);
}

static Node *parse_parenthesized(Parser *p) {
    Location loc = advance(p)->loc;
    Node *node = peek_kind(p, 0) == '{' ? parse_statement_expression(p, loc) : parse_expression(p);
    parser_expect(p, ')');
    return node;
}

Node *parse_primary(Parser *p) {
    Position first = p->at;
    Node *resolved = parse_resolved_call(p);
    if (!resolved)
        resolved = xmp_parse_descriptor(p);
    if (resolved)
        return resolved;
    switch (peek_kind(p, 0)) {
    case TOKEN_IDENTIFIER:
        return parse_name(p);
    case TOKEN_NUMBER:
        return literal_number(p, advance(p));
    case TOKEN_CHARACTER:
        return literal_character(p, advance(p));
    case TOKEN_STRING:
        while (accept(p, TOKEN_STRING))
            continue;
        return literal_string(p, first, p->at);
    case '(':
        return parse_parenthesized(p);
    default:
        parser_expected(p, "an expression");
    }
}
