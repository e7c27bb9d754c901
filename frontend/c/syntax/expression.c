/* Operators, from the postfix ones down to the comma. */
#include "frontend/c/semantics/fold.h"
#include "frontend/c/semantics/typing.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"

typedef struct Operator {
    NodeKind kind;
    int precedence; /* 0 for a token that is no binary operator. */
} Operator;

enum { ASSIGNMENT_PRECEDENCE = 1 };

static const Operator binary_operators[KEYWORD_VOID] = {
    ['*'] = {NODE_MULTIPLY, 11},
    ['/'] = {NODE_DIVIDE, 11},
    ['%'] = {NODE_REMAINDER, 11},
    ['+'] = {NODE_ADD, 10},
    ['-'] = {NODE_SUBTRACT, 10},
    [TOKEN_SHIFT_LEFT] = {NODE_SHIFT_LEFT, 9},
    [TOKEN_SHIFT_RIGHT] = {NODE_SHIFT_RIGHT, 9},
    ['<'] = {NODE_LESS, 8},
    ['>'] = {NODE_GREATER, 8},
    [TOKEN_LESS_EQUAL] = {NODE_LESS_EQUAL, 8},
    [TOKEN_GREATER_EQUAL] = {NODE_GREATER_EQUAL, 8},
    [TOKEN_EQUAL] = {NODE_EQUAL, 7},
    [TOKEN_NOT_EQUAL] = {NODE_NOT_EQUAL, 7},
    ['&'] = {NODE_BIT_AND, 6},
    ['^'] = {NODE_BIT_XOR, 5},
    ['|'] = {NODE_BIT_OR, 4},
    [TOKEN_AND] = {NODE_AND, 3},
    [TOKEN_OR] = {NODE_OR, 2},
    ['='] = {NODE_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_ADD_ASSIGN] = {NODE_ADD_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_SUBTRACT_ASSIGN] = {NODE_SUBTRACT_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_MULTIPLY_ASSIGN] = {NODE_MULTIPLY_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_DIVIDE_ASSIGN] = {NODE_DIVIDE_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_REMAINDER_ASSIGN] = {NODE_REMAINDER_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_SHIFT_LEFT_ASSIGN] = {NODE_SHIFT_LEFT_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_SHIFT_RIGHT_ASSIGN] = {NODE_SHIFT_RIGHT_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_BIT_AND_ASSIGN] = {NODE_BIT_AND_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_BIT_OR_ASSIGN] = {NODE_BIT_OR_ASSIGN, ASSIGNMENT_PRECEDENCE},
    [TOKEN_BIT_XOR_ASSIGN] = {NODE_BIT_XOR_ASSIGN, ASSIGNMENT_PRECEDENCE},
};

static Operator binary_operator(const Token *token) {
    return token->kind < COUNT_OF(binary_operators) ? binary_operators[token->kind] : (Operator){0};
}

/* Returns NODE_KIND_COUNT for a token that is no prefix operator. */
static NodeKind prefix_operator(const Token *token) {
    switch (token->kind) {
    case '&':
        return NODE_ADDRESS;
    case '*':
        return NODE_DEREFERENCE;
    case '+':
        return NODE_CAST;
    case '-':
        return NODE_NEGATE;
    case '~':
        return NODE_COMPLEMENT;
    case '!':
        return NODE_NOT;
    case TOKEN_INCREMENT:
        return NODE_PRE_INCREMENT;
    case TOKEN_DECREMENT:
        return NODE_PRE_DECREMENT;
    case KEYWORD_REAL:
        return NODE_REAL_PART;
    case KEYWORD_IMAG:
        return NODE_IMAGINARY_PART;
    default:
        return NODE_KIND_COUNT;
    }
}

/* What follows the first colon. XcalableMP's sections may have a step, which only its own stage reads. */
static Node *parse_section(Parser *p, Node *base, Node *lower) {
    bool may_have_step = p->xmp && !p->context.in_directive;
    xmp_note_section(p);
    Node *length = peek_kind(p, 0) == ']' || (may_have_step && peek_kind(p, 0) == ':') ? NULL : parse_expression(p);
    if (may_have_step && accept(p, ':'))
        parse_expression(p);
    return make_section(p, base, lower, length);
}

static Node *parse_subscript(Parser *p, Node *base) {
    bool was_allowed = p->context.allows_sections;
    bool allows_sections = was_allowed || (p->xmp && !p->context.in_directive);
    p->context.allows_sections = false;
    Node *lower = allows_sections && peek_kind(p, 0) == ':' ? NULL : parse_expression(p);
    Node *node = allows_sections && accept(p, ':') ? parse_section(p, base, lower) : make_subscript(p, base, lower);
    parser_expect(p, ']');
    p->context.allows_sections = was_allowed;
    return node;
}

static Node *parse_arrow(Parser *p, Node *pointer) {
    Node *record = make_unary(p, NODE_DEREFERENCE, p->at[-1], pointer);
    if (record->kind == NODE_DEREFERENCE) {
        record->loc = pointer->loc;
        record->begin = pointer->begin;
        record->end = pointer->end;
        record->spelling = pointer->spelling ? arena_format(p->arena, "(*%s)", pointer->spelling) : NULL;
    }
    return make_member(p, record, parser_expect_identifier(p));
}

static Node *parse_postfix_operators(Parser *p, Node *node, Position first) {
    for (;;) {
        const Token *sign = peek(p);
        parser_finish(p, node, first);
        if (sign->kind == '(')
            node = make_call(p, node, parse_arguments(p));
        else if (accept(p, '['))
            node = parse_subscript(p, node);
        else if (accept(p, '.'))
            node = make_member(p, node, parser_expect_identifier(p));
        else if (accept(p, TOKEN_ARROW))
            node = parse_arrow(p, node);
        else if (accept(p, TOKEN_INCREMENT))
            node = make_unary(p, NODE_POST_INCREMENT, sign, node);
        else if (accept(p, TOKEN_DECREMENT))
            node = make_unary(p, NODE_POST_DECREMENT, sign, node);
        else
            return node;
    }
}

/* A type name in parentheses, or NULL. */
static const Type *accept_parenthesized_type(Parser *p) {
    if (peek_kind(p, 0) != '(' || !starts_type_name(p->at[1]))
        return NULL;
    advance(p);
    const Type *type = parse_type_name(p);
    parser_expect(p, ')');
    return type;
}

static Node *parse_compound_literal(Parser *p, const Type *type, Position first) {
    Node *initializer = parse_initializer(p, &type);
    return parse_postfix_operators(p, parser_node(p, NODE_COMPOUND_LITERAL, (*first)->loc, type, initializer), first);
}

static Node *parse_unary(Parser *p);

/* sizeof or _Alignof. */
static Node *parse_measure(Parser *p) {
    const Token *keyword = advance(p);
    Position first = p->at;
    const Type *type = accept_parenthesized_type(p);
    if (!type || peek_kind(p, 0) == '{') {
        Node *operand = type ? parse_compound_literal(p, type, first) : parse_unary(p);
        type = operand->type;
        if (operand->kind == NODE_OPAQUE && type->kind == TYPE_OPAQUE) {
            operand->type = type_basic(BASIC_UNSIGNED_LONG);
            return operand;
        }
    }
    return (keyword->kind == KEYWORD_SIZEOF ? make_sizeof : make_alignof)(p, keyword->loc, type);
}

static Node *parse_unfinished_unary(Parser *p) {
    Position first = p->at;
    const Token *sign = peek(p);
    const Type *type = accept_parenthesized_type(p);
    if (type)
        return peek_kind(p, 0) == '{' ? parse_compound_literal(p, type, first)
                                      : make_cast(p, sign->loc, type, parse_unary(p));
    if (sign->kind == KEYWORD_SIZEOF || sign->kind == KEYWORD_ALIGNOF)
        return parse_measure(p);
    if (accept(p, KEYWORD_EXTENSION))
        return parse_unary(p);
    if (accept(p, TOKEN_AND)) {
        parser_expect_identifier(p);
        return parser_unsupported(p, sign->loc, type_pointer(p->arena, type_basic(BASIC_VOID)),
                                  "the address of a label");
    }
    NodeKind kind = prefix_operator(sign);
    if (kind == NODE_KIND_COUNT)
        return parse_postfix_operators(p, parse_primary(p), first);
    advance(p);
    return make_unary(p, kind, sign, parse_unary(p));
}

/* Casts too. */
static Node *parse_unary(Parser *p) {
    Position first = p->at;
    parser_descend(p);
    Node *node = parse_unfinished_unary(p);
    parser_ascend(p);
    return parser_finish(p, node, first);
}

/* Takes the operators that bind tighter than `looser`. */
static Node *parse_binary(Parser *p, int looser) {
    Position first = p->at;
    Node *node = parse_unary(p);
    for (Operator next; (next = binary_operator(peek(p))).precedence > looser;) {
        const Token *sign = advance(p);
        node = parser_finish(p, make_binary(p, next.kind, sign, node, parse_binary(p, next.precedence)), first);
    }
    return node;
}

Node *parse_conditional(Parser *p) {
    Position first = p->at;
    Node *condition = parse_binary(p, ASSIGNMENT_PRECEDENCE);
    const Token *sign = peek(p);
    if (!accept(p, '?'))
        return condition;
    parser_descend(p);
    Node *if_true = peek_kind(p, 0) == ':' ? NULL : parse_expression(p);
    parser_expect(p, ':');
    Node *if_false = parse_conditional(p);
    parser_ascend(p);
    return parser_finish(p, make_conditional(p, sign, condition, if_true, if_false), first);
}

Node *parse_assignment(Parser *p) {
    Position first = p->at;
    Node *target = parse_conditional(p);
    Operator next = binary_operator(peek(p));
    if (next.precedence != ASSIGNMENT_PRECEDENCE)
        return target;
    const Token *sign = advance(p);
    parser_descend(p);
    Node *value = parse_assignment(p);
    parser_ascend(p);
    return parser_finish(p, make_binary(p, next.kind, sign, target, value), first);
}

Node *parse_expression(Parser *p) {
    Position first = p->at;
    Node *node = parse_assignment(p);
    while (peek_kind(p, 0) == ',') {
        const Token *sign = advance(p);
        node = parser_finish(p, make_binary(p, NODE_COMMA, sign, node, parse_assignment(p)), first);
    }
    return node;
}

int64_t parse_count(Parser *p) {
    int64_t value;
    return fold_integer(p->arena, parse_conditional(p), &value) && value >= 0 ? value : -1;
}
