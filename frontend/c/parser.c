#include "frontend/c/parser.h"

#include "frontend/c/syntax.h"
#include "frontend/c/xmp/notes.h"

#include <string.h>

/* Every node in a directive holds its own spelling, so the cost is the square of this. */
enum { LONGEST_DIRECTIVE_EXPRESSION = 4096 };

Position parser_prepare(Arena *arena, Token *tokens, int count, Token *end) {
    Position row = arena_alloc(arena, (size_t)(count + LOOKAHEAD) * sizeof(Token *)), next = row;
    for (Token *token = tokens; token < tokens + count; token++) {
        if (token->name && token->name->keyword)
            token->kind = token->name->keyword;
        if (token->kind != TOKEN_PRAGMA)
            *next++ = token;
    }
    for (int i = 0; i < LOOKAHEAD; i++)
        *next++ = end;
    return row;
}

bool parser_try(Parser *p, void (*step)(Parser *p, void *state), void *state) {
    jmp_buf recovery;
    jmp_buf *const outer = p->recovery;
    const Context context = p->context;
    p->recovery = &recovery;
    if (setjmp(recovery)) {
        while (p->context.scope > context.scope)
            scope_leave(p);
        p->context = context;
        p->recovery = outer;
        return false;
    }
    step(p, state);
    p->recovery = outer;
    return true;
}

void parser_fail(Parser *p, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    p->failure = (Failure){loc, arena_vformat(p->arena, format, arguments)};
    va_end(arguments);
    longjmp(*p->recovery, 1);
}

static _Noreturn void fail_expecting(Parser *p, Location loc, const char *wanted) {
    enum { LONGEST_QUOTE = 40 };
    const Token *token = peek(p);
    if (token->kind == TOKEN_END)
        parser_fail(p, loc, "expected %s before the end of the %s", wanted,
                    p->context.in_directive ? "directive" : "file");
    if (token->kind == TOKEN_DIRECTIVE)
        parser_fail(p, loc, "expected %s before the directive", wanted);
    parser_fail(p, loc, "expected %s before '%.*s'", wanted,
                token->length < LONGEST_QUOTE ? token->length : LONGEST_QUOTE, token->text);
}

void parser_expected(Parser *p, const char *wanted) {
    fail_expecting(p, peek(p)->loc, wanted);
}

void parser_expect(Parser *p, char punctuator) {
    if (accept(p, punctuator))
        return;
    /* Something always comes before a punctuator that is needed, and the punctuator belongs on its line. */
    const Token *previous = p->at[-1];
    Location loc = peek(p)->loc;
    if (peek(p)->starts_line && !previous->is_expanded) {
        loc = previous->loc;
        loc.column += previous->length;
    }
    fail_expecting(p, loc, arena_format(p->arena, "'%c'", punctuator));
}

Token *parser_expect_identifier(Parser *p) {
    if (peek_kind(p, 0) != TOKEN_IDENTIFIER)
        parser_expected(p, "a name");
    return advance(p);
}

void parser_skip_brackets(Parser *p) {
    Position first = p->at;
    if (token_nesting_step(peek(p)) <= 0)
        parser_expected(p, "'('");
    for (int depth = token_nesting_step(advance(p)); depth; depth += token_nesting_step(advance(p)))
        if (peek_kind(p, 0) == TOKEN_END)
            parser_expected(p, "a closing bracket");
    xmp_note_skipped(p, first, NULL);
}

void parser_descend(Parser *p) {
    if (++p->context.depth > PARSE_DEPTH_LIMIT)
        parser_fail(p, peek(p)->loc, "this code is nested more than %d deep", PARSE_DEPTH_LIMIT);
}

void parser_ascend(Parser *p) {
    p->context.depth--;
}

/* Whether the statement that ended at the previous token is part of a longer one. */
static bool statement_goes_on(const Parser *p, int *open_do_loops) {
    if (peek_kind(p, 0) == KEYWORD_WHILE && *open_do_loops) {
        --*open_do_loops;
        return true;
    }
    return peek_kind(p, 0) == KEYWORD_ELSE;
}

/* Whether the braces that start at the current token hold statements. */
static bool opens_block(const Parser *p, Position first) {
    if (p->at == first)
        return true;
    int previous = p->at[-1]->kind;
    return previous == ')' || previous == ':' || previous == KEYWORD_ELSE || previous == KEYWORD_DO ||
           previous == TOKEN_DIRECTIVE;
}

/* Only braces and the header of a `for` are trusted to be balanced. */
static void skip_statement(Parser *p, Position first) {
    int braces = 0, header_parentheses = 0, open_do_loops = 0;
    bool is_block = false, has_initializer = false;
    while (peek_kind(p, 0) != TOKEN_END && (braces || peek_kind(p, 0) != '}' || p->at == first)) {
        if (!braces && peek_kind(p, 0) == '{') {
            is_block = opens_block(p, first) && !has_initializer;
            header_parentheses = is_block ? 0 : header_parentheses;
        }
        bool follows_for = p->at > first && p->at[-1]->kind == KEYWORD_FOR;
        int kind = advance(p)->kind;
        braces += (kind == '{') - (kind == '}' && braces);
        if (braces)
            continue;
        if (header_parentheses || follows_for)
            header_parentheses += (kind == '(') - (kind == ')');
        open_do_loops += kind == KEYWORD_DO;
        has_initializer = kind == '=' || (has_initializer && kind != ')' && kind != ';');
        bool ends = kind == '}' ? is_block || p->at == first + 1 : kind == ';' && header_parentheses <= 0;
        if (ends && !statement_goes_on(p, &open_do_loops))
            return;
    }
}

Node *parser_recover(Parser *p, Position first) {
    Position stopped = p->at;
    p->at = first;
    skip_statement(p, first);
    /* Going back over what was already parsed would take quadratic time. */
    if (p->at < stopped)
        p->at = stopped;
    Failure *failure = ARENA_NEW(p->arena, Failure);
    *failure = p->failure;
    for (Position at = first; at < p->at; at++) {
        if ((*at)->kind == TOKEN_DIRECTIVE)
            directive_obstructed(p, *at, failure);
        else if ((*at)->kind == TOKEN_IDENTIFIER && at >= stopped)
            map_put(p->arena, &p->skipped_names, (*at)->name, failure);
    }
    xmp_note_skipped(p, stopped, failure);
    Node *node = parser_opaque(p, failure->loc, "%s", failure->message);
    node->type = NULL;
    return parser_finish(p, node, first);
}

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

const char *parser_spell(Parser *p, Position first) {
    if (p->at - first > LONGEST_DIRECTIVE_EXPRESSION)
        parser_fail(p, (*first)->loc, "an expression in a directive can have at most %d tokens",
                    LONGEST_DIRECTIVE_EXPRESSION);
    Buffer text = buffer_new(p->arena);
    token_write_all(&text, *first, (int)(p->at[-1] - *first) + 1);
    return text.bytes;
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

void scope_enter(Parser *p) {
    p->context.scope++;
}

void scope_leave(Parser *p) {
    xmp_note_end_of_scope(p);
    for (; p->bindings.count; p->bindings.count--) {
        const Binding *binding = p->bindings.items[p->bindings.count - 1];
        if (binding->scope < p->context.scope)
            break;
        *binding->slot = binding->shadowed;
    }
    p->context.scope--;
}

Binding *scope_bind(Parser *p, Name *name, NameSpace space, BindingKind kind) {
    Binding *binding = ARENA_NEW(p->arena, Binding);
    Binding **slot = &name->bindings[space];
    *binding = (Binding){.kind = kind, .scope = p->context.scope, .shadowed = *slot, .slot = slot};
    LIST_PUSH(p->arena, p->bindings, binding);
    return *slot = binding;
}

Binding *scope_own_binding(const Parser *p, const Name *name, NameSpace space) {
    Binding *binding = name->bindings[space];
    return binding && binding->scope == p->context.scope ? binding : NULL;
}

Symbol *symbol_new(Parser *p, SymbolKind kind, const Token *name, const Type *type) {
    Symbol *symbol = ARENA_NEW(p->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name->name ? name->name->text : "", .type = type, .loc = name->loc};
    return symbol;
}
