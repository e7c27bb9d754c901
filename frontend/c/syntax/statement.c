/* Statements and blocks. */
#include "frontend/c/semantics/fold.h"
#include "frontend/c/semantics/typing.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"

static Symbol *label_symbol(Parser *p, const Token *name) {
    if (name->name->bindings[SPACE_LABEL])
        return name->name->bindings[SPACE_LABEL]->symbol;
    Map *labels = &p->context.function->labels;
    Symbol *label = map_get(labels, name->name);
    if (!label) {
        label = symbol_new(p, SYMBOL_LABEL, name, type_basic(BASIC_VOID));
        map_put(p->arena, labels, name->name, label);
    }
    return label;
}

/* __label__ a, b; */
static void parse_local_labels(Parser *p) {
    do {
        const Token *name = parser_expect_identifier(p);
        scope_bind(p, name->name, SPACE_LABEL, BINDING_SYMBOL)->symbol =
            symbol_new(p, SYMBOL_LABEL, name, type_basic(BASIC_VOID));
    } while (accept(p, ','));
    parser_expect(p, ';');
}

static Node *empty_statement(Parser *p, Location loc) {
    return parser_list_node(p, NODE_BLOCK, loc, (NodeList){0});
}

/* The colon of a label and its statement. A declaration is left to the enclosing block. */
static Node *parse_labelled(Parser *p) {
    parser_expect(p, ':');
    Location loc = p->at[-1]->loc;
    while (accept(p, KEYWORD_ATTRIBUTE))
        parser_skip_brackets(p);
    Node *statement = NULL;
    if (peek_kind(p, 0) == TOKEN_DIRECTIVE)
        statement = parse_directive(p, PLACE_BLOCK);
    else if (peek_kind(p, 0) != '}' && !at_declaration(p))
        statement = parse_statement(p);
    return statement ? statement : empty_statement(p, loc);
}

static Node *parse_label(Parser *p) {
    const Token *name = advance(p);
    Symbol *label = label_symbol(p, name);
    label->loc = name->loc;
    label->is_defined = true;
    Node *node = parser_node(p, NODE_LABEL, name->loc, NULL, parse_labelled(p));
    node->symbol = label;
    return node;
}

static Node *parse_case_value(Parser *p) {
    Position first = p->at;
    int64_t value;
    Node *node = parse_conditional(p);
    if (fold_integer(p->arena, node, &value))
        node = parser_integer(p, node->loc, type_promoted(p->arena, node->type), value);
    else if (node->kind != NODE_OPAQUE)
        node = parser_opaque(p, (*first)->loc, "this case label is not a known integer constant");
    return parser_finish(p, node, first);
}

static Node *parse_case(Parser *p, Location loc) {
    Node *value = parse_case_value(p);
    Node *last = accept(p, TOKEN_ELLIPSIS) ? parse_case_value(p) : NULL;
    return parser_node(p, NODE_CASE, loc, NULL, value, last, parse_labelled(p));
}

static Node *checked_condition(Parser *p, Node *condition) {
    TypeKind kind = condition->type->kind;
    if (kind != TYPE_VOID && kind != TYPE_RECORD)
        return condition;
    return parser_opaque(p, condition->loc, "a condition cannot have type '%s'",
                         type_describe(p->arena, condition->type));
}

static Node *parse_condition(Parser *p) {
    parser_expect(p, '(');
    Node *condition = checked_condition(p, parse_expression(p));
    parser_expect(p, ')');
    return condition;
}

static Node *parse_if(Parser *p, Location loc) {
    Node *condition = parse_condition(p);
    Node *if_true = parse_statement(p);
    Node *if_false = accept(p, KEYWORD_ELSE) ? parse_statement(p) : NULL;
    return parser_node(p, NODE_IF, loc, NULL, condition, if_true, if_false);
}

/* while and switch. */
static Node *parse_controlled(Parser *p, NodeKind kind, Location loc) {
    Node *condition = parse_condition(p);
    return parser_node(p, kind, loc, NULL, condition, parse_statement(p));
}

static Node *terminated(Parser *p, Node *statement) {
    parser_expect(p, ';');
    return statement;
}

static Node *parse_do(Parser *p, Location loc) {
    Node *body = parse_statement(p);
    if (!accept(p, KEYWORD_WHILE))
        parser_expected(p, "'while'");
    return terminated(p, parser_node(p, NODE_DO, loc, NULL, body, parse_condition(p)));
}

static Node *parse_optional_expression(Parser *p, char terminator) {
    Node *expression = peek_kind(p, 0) == terminator ? NULL : parse_expression(p);
    parser_expect(p, terminator);
    return expression;
}

/* Returns NULL for a lone semicolon. */
static Node *parse_expression_statement(Parser *p) {
    Position first = p->at;
    Node *expression = parse_optional_expression(p, ';');
    if (!expression)
        return NULL;
    return parser_finish(p, parser_node(p, NODE_EXPRESSION_STATEMENT, (*first)->loc, NULL, expression), first);
}

static Node *parse_loop_start(Parser *p) {
    if (!at_declaration(p))
        return parse_expression_statement(p);
    Position first = p->at;
    NodeList declarations = {0};
    parse_declaration(p, &declarations);
    if (declarations.count == 1)
        return declarations.items[0];
    return parser_finish(p, parser_list_node(p, NODE_BLOCK, (*first)->loc, declarations), first);
}

static Node *parse_for(Parser *p, Location loc) {
    parser_expect(p, '(');
    scope_enter(p);
    Node *start = parse_loop_start(p);
    Node *condition = parse_optional_expression(p, ';');
    Node *step = parse_optional_expression(p, ')');
    Node *body = parse_statement(p);
    scope_leave(p);
    return parser_node(p, NODE_FOR, loc, NULL, start, condition ? checked_condition(p, condition) : NULL, step, body);
}

static Node *parse_goto(Parser *p, Location loc) {
    if (accept(p, '*')) {
        parse_expression(p);
        return terminated(p, parser_unsupported(p, loc, NULL, "a computed goto"));
    }
    Node *node = parser_node(p, NODE_GOTO, loc, NULL);
    node->symbol = label_symbol(p, parser_expect_identifier(p));
    return terminated(p, node);
}

static Node *parse_return(Parser *p, Location loc) {
    Node *value = parse_optional_expression(p, ';');
    const Type *result = p->context.function->symbol->type->base;
    return parser_node(p, NODE_RETURN, loc, NULL,
                       value && result->kind != TYPE_VOID ? make_assignable(p, result, value) : value);
}

static Node *parse_assembly(Parser *p, Location loc) {
    while (accept(p, KEYWORD_VOLATILE) || accept(p, KEYWORD_INLINE) || accept(p, KEYWORD_GOTO))
        continue;
    parser_skip_brackets(p);
    return terminated(p, parser_unsupported(p, loc, NULL, "inline assembly"));
}

/* Returns NULL, having taken nothing, at a token that starts no statement by itself. */
static Node *parse_keyword_statement(Parser *p) {
    Position first = p->at;
    Location loc = peek(p)->loc;
    switch (advance(p)->kind) {
    case KEYWORD_IF:
        return parse_if(p, loc);
    case KEYWORD_FOR:
        return parse_for(p, loc);
    case KEYWORD_WHILE:
        return parse_controlled(p, NODE_WHILE, loc);
    case KEYWORD_SWITCH:
        return parse_controlled(p, NODE_SWITCH, loc);
    case KEYWORD_DO:
        return parse_do(p, loc);
    case KEYWORD_CASE:
        return parse_case(p, loc);
    case KEYWORD_DEFAULT:
        return parser_node(p, NODE_DEFAULT, loc, NULL, parse_labelled(p));
    case KEYWORD_GOTO:
        return parse_goto(p, loc);
    case KEYWORD_BREAK:
        return terminated(p, parser_node(p, NODE_BREAK, loc, NULL));
    case KEYWORD_CONTINUE:
        return terminated(p, parser_node(p, NODE_CONTINUE, loc, NULL));
    case KEYWORD_RETURN:
        return parse_return(p, loc);
    case KEYWORD_ASM:
        return parse_assembly(p, loc);
    case ';':
        return empty_statement(p, loc);
    default:
        p->at = first;
        return NULL;
    }
}

static void parse_any_statement(Parser *p, void *result) {
    Node **node = result;
    Position first = p->at;
    parser_descend(p);
    skip_attributes(p);
    if (peek_kind(p, 0) == '{')
        *node = parse_block(p);
    else if (peek_kind(p, 0) == TOKEN_IDENTIFIER && peek_kind(p, 1) == ':')
        *node = parse_label(p);
    else if (peek_kind(p, 0) == '}' || peek_kind(p, 0) == TOKEN_END || at_declaration(p))
        parser_expected(p, "a statement");
    else
        *node = parse_keyword_statement(p);
    if (!*node) {
        *node = parse_expression_statement(p);
        xmp_note_expression_statement(p, first);
    }
    parser_ascend(p);
    parser_finish(p, *node, first);
}

Node *parse_statement(Parser *p) {
    while (peek_kind(p, 0) == TOKEN_DIRECTIVE) {
        Node *construct = parse_directive(p, PLACE_BODY);
        if (construct)
            return construct;
    }
    if (peek_kind(p, 0) == '}')
        parser_expected(p, "a statement");
    Position first = p->at;
    Node *node = NULL;
    return parser_try(p, parse_any_statement, &node) ? node : parser_recover(p, first);
}

static void parse_any_item(Parser *p, void *state) {
    NodeList *nodes = state;
    Node *node = NULL;
    if (peek_kind(p, 0) == TOKEN_DIRECTIVE)
        node = parse_directive(p, p->context.function ? PLACE_BLOCK : PLACE_FILE);
    else if (accept(p, KEYWORD_LABEL))
        parse_local_labels(p);
    else if (!p->context.function && accept(p, KEYWORD_ASM))
        node = parse_assembly(p, p->at[-1]->loc);
    else if (!p->context.function || at_declaration(p))
        parse_declaration(p, nodes);
    else
        node = parse_statement(p);
    if (node)
        LIST_PUSH(p->arena, *nodes, node);
}

void parse_item(Parser *p, NodeList *nodes) {
    Position first = p->at;
    if (!parser_try(p, parse_any_item, nodes))
        LIST_PUSH(p->arena, *nodes, parser_recover(p, first));
    if ((*first)->kind != TOKEN_DIRECTIVE)
        attach_unnamed_routines(p, NULL);
}

Node *parse_block(Parser *p) {
    Position first = p->at;
    parser_expect(p, '{');
    scope_enter(p);
    NodeList items = {0};
    while (!accept(p, '}')) {
        if (peek_kind(p, 0) == TOKEN_END)
            parser_expected(p, "'}'");
        parse_item(p, &items);
    }
    attach_unnamed_routines(p, NULL);
    scope_leave(p);
    return parser_finish(p, parser_list_node(p, NODE_BLOCK, (*first)->loc, items), first);
}
