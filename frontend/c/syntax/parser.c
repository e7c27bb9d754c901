#include "frontend/c/syntax/parser.h"

#include "frontend/c/xmp/notes.h"

Position parser_prepare(Arena *arena, Token *tokens, int count, Token *end) {
    Position row = arena_alloc(arena, (size_t)(count + LOOKAHEAD) * sizeof(Token *)), next = row;
    for (int i = 0; i < count; i++) {
        Token *token = &tokens[i];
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
