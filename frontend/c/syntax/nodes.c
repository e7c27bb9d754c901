/* Makes nodes, and gives them their bytes and spellings. */
#include "frontend/c/syntax/parser.h"

#include <string.h>

/* Every node in a directive holds its own spelling, so the cost is the square of this. */
enum { LONGEST_DIRECTIVE_EXPRESSION = 4096 };

Node *parser_node(Parser *p, NodeKind kind, Location loc, const Type *type, ...) {
    Node *node = node_new(p->arena, kind, loc, node_kid_count(kind));
    node->type = type;
    va_list kids;
    va_start(kids, type);
    for (int i = 0; i < node->kid_count; i++)
        node->kids[i] = va_arg(kids, Node *);
    va_end(kids);
    return node;
}

Node *parser_list_node(Parser *p, NodeKind kind, Location loc, NodeList kids) {
    Node *node = node_new(p->arena, kind, loc, kids.count);
    for (int i = 0; i < kids.count; i++)
        node->kids[i] = kids.items[i];
    return node;
}

Node *parser_integer(Parser *p, Location loc, const Type *type, int64_t value) {
    Node *node = parser_node(p, NODE_INTEGER, loc, type);
    node->integer = (uint64_t)value;
    return node;
}

Node *parser_variable(Parser *p, Location loc, Symbol *symbol) {
    Node *node = parser_node(p, NODE_VAR, loc, symbol->type);
    node->symbol = symbol;
    if (symbol->is_file_scope)
        map_put(p->arena, &p->used, symbol, symbol);
    return node;
}

const Type *parser_opaque_type(Parser *p, const char *name, int64_t size, int64_t alignment) {
    Type *type = ARENA_NEW(p->arena, Type);
    *type = (Type){.kind = TYPE_OPAQUE, .name = name, .opaque_size = size, .user_alignment = alignment};
    return type;
}

Node *parser_opaque(Parser *p, Location loc, const char *format, ...) {
    Node *node = parser_node(p, NODE_OPAQUE, loc, parser_opaque_type(p, "unknown type", 0, 0));
    va_list arguments;
    va_start(arguments, format);
    node->text = arena_vformat(p->arena, format, arguments);
    va_end(arguments);
    node->text_length = strlen(node->text);
    return node;
}

Node *parser_unsupported(Parser *p, Location loc, const Type *type, const char *feature) {
    Node *node = parser_opaque(p, loc, "%s is not supported in device code or directives", feature);
    node->type = type;
    return node;
}

const char *spell_tokens(Parser *p, Position first, Position end) {
    Buffer text = buffer_new(p->arena);
    token_write_all(&text, *first, (int)(end[-1] - *first) + 1);
    return text.bytes;
}

const char *parser_spell(Parser *p, Position first) {
    if (p->at - first > LONGEST_DIRECTIVE_EXPRESSION)
        parser_fail(p, (*first)->loc, "an expression in a directive can have at most %d tokens",
                    LONGEST_DIRECTIVE_EXPRESSION);
    return spell_tokens(p, first, p->at);
}

Node *parser_finish(Parser *p, Node *node, Position first) {
    if (p->at == first)
        return node;
    const Token *last = p->at[-1];
    node->begin = (*first)->begin;
    node->end = last->end;
    node->has_exact_range = !(*first)->joins_previous && !last->joins_next;
    if (p->context.in_directive)
        node->spelling = parser_spell(p, first);
    return node;
}

void parser_need_exact_range(Parser *p, Position first, Position end) {
    if ((*first)->joins_previous)
        map_put(p->arena, &p->to_spell_out, *first, *first);
    if (end[-1]->joins_next)
        map_put(p->arena, &p->to_spell_out, end[-1], end[-1]);
}
