/* One macro call's replacement, before rescanning. The body is a row of operands, some joined by ##. An operand is a
 * token, a parameter, a __VA_OPT__ group, or # and one of the last two. */
#include "frontend/c/preprocessor/lexer.h"
#include "frontend/c/preprocessor/macro.h"

typedef struct Substitution {
    MacroState *state;
    const Macro *macro;
    const Token *call;
    Argument *arguments;
} Substitution;

static TokenSpan substitute_range(const Substitution *s, int begin, int end);

static TokenSpan expanded_argument(const Substitution *s, int index) {
    Argument *argument = &s->arguments[index];
    if (!argument->is_expanded)
        argument->expanded = macro_expand_span(s->state, argument->written);
    argument->is_expanded = true;
    return argument->expanded;
}

static Token at_call(const Substitution *s, Token token) {
    token.loc = s->call->loc;
    token.is_system = s->call->is_system;
    return token;
}

static Token stringize(const Substitution *s, TokenSpan span) {
    Buffer text = buffer_new(s->state->names->arena);
    buffer_putc(&text, '"');
    for (int i = 0; i < span.count; i++) {
        const Token *token = &span.tokens[i];
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        if (i && token->follows_space)
            buffer_putc(&text, ' ');
        for (int at = 0; at < token->length; at++) {
            if (is_literal && (token->text[at] == '"' || token->text[at] == '\\'))
                buffer_putc(&text, '\\');
            buffer_putc(&text, token->text[at]);
        }
    }
    buffer_putc(&text, '"');
    return at_call(s, (Token){.kind = TOKEN_STRING, .text = text.bytes, .length = (int)text.length});
}

/* Returns false if the two make no single token, which the host compiler will report. */
static bool paste(const Substitution *s, Token *left, const Token *right) {
    Names *names = s->state->names;
    Buffer text = buffer_new(names->arena);
    buffer_append(&text, left->text, (size_t)left->length);
    buffer_append(&text, right->text, (size_t)right->length);
    Lexer lexer = lexer_new(names, left->loc.file, text.bytes, text.length);
    Token joined = at_call(s, lexer_next(&lexer));
    if (joined.begin != 0 || joined.end != text.length)
        return false;
    joined.follows_space = left->follows_space;
    *left = joined;
    return true;
}

static bool starts_optional_group(const Macro *macro, int at, int end) {
    const Token *token = &macro->body.items[at];
    return macro->is_variadic && at + 2 < end && token[1].kind == '(' && token_is(token, "__VA_OPT__");
}

static TokenSpan read_optional_group(const Substitution *s, int *at, int end) {
    const Token *body = s->macro->body.items;
    int begin = *at + 2, close = begin;
    for (int depth = 0; close < end && (depth || body[close].kind != ')'); close++)
        depth += (body[close].kind == '(') - (body[close].kind == ')');
    *at = close + 1;
    bool has_arguments = expanded_argument(s, s->macro->parameter_count - 1).count > 0;
    return has_arguments ? substitute_range(s, begin, close) : (TokenSpan){0};
}

/* Reads the operand at `*at`. `single` holds it if it is a token that exists nowhere else. */
static TokenSpan read_operand(const Substitution *s, int *at, int end, bool as_written, Token *single) {
    const Macro *macro = s->macro;
    if (starts_optional_group(macro, *at, end))
        return read_optional_group(s, at, end);
    const Token *token = &macro->body.items[*at];
    int parameter = macro->parameter_at[(*at)++];
    if (parameter >= 0) {
        as_written |= *at < end && token[1].kind == TOKEN_PASTE;
        return as_written ? s->arguments[parameter].written : expanded_argument(s, parameter);
    }
    if (token->kind == '#' && *at < end && (macro->parameter_at[*at] >= 0 || starts_optional_group(macro, *at, end)))
        *single = stringize(s, read_operand(s, at, end, true, single));
    else
        *single = at_call(s, *token);
    return (TokenSpan){single, 1};
}

/* Whether `at` is the comma of GCC's `, ## __VA_ARGS__`, which pastes nothing. */
static bool is_optional_comma(const Macro *macro, int at, int end) {
    const Token *token = &macro->body.items[at];
    return macro->is_variadic && at + 2 < end && token[0].kind == ',' && token[1].kind == TOKEN_PASTE &&
           macro->parameter_at[at + 2] == macro->parameter_count - 1;
}

static void append(const Substitution *s, TokenList *out, TokenSpan span, bool follows_space) {
    for (int i = 0; i < span.count; i++) {
        Token token = span.tokens[i];
        token.follows_space = i ? token.follows_space : follows_space;
        macro_push_scratch(s->state, out, &token);
    }
}

static void append_optional_comma(const Substitution *s, TokenList *out, int at) {
    const Argument *rest = &s->arguments[s->macro->parameter_count - 1];
    if (rest->is_omitted)
        return;
    Token comma = at_call(s, s->macro->body.items[at]);
    macro_push_scratch(s->state, out, &comma);
    append(s, out, rest->written, rest->written.count && rest->written.tokens[0].follows_space);
}

/* Appends the operand at `at` and all that are pasted to it. Returns the index after them. */
static int append_pasted_operands(const Substitution *s, TokenList *out, int at, int end) {
    const Token *body = s->macro->body.items;
    bool follows_space = body[at].follows_space;
    int count_before = out->count;
    Token single;
    append(s, out, read_operand(s, &at, end, false, &single), follows_space);
    while (at + 1 < end && body[at].kind == TOKEN_PASTE) {
        at++;
        TokenSpan right = read_operand(s, &at, end, true, &single);
        if (out->count > count_before && right.count && paste(s, &out->items[out->count - 1], right.tokens)) {
            right = (TokenSpan){right.tokens + 1, right.count - 1};
            follows_space = right.count && right.tokens[0].follows_space;
        }
        append(s, out, right, follows_space);
    }
    return at;
}

static TokenSpan substitute_range(const Substitution *s, int begin, int end) {
    TokenList out = {0};
    for (int at = begin; at < end && !s->state->has_failed;) {
        if (is_optional_comma(s->macro, at, end)) {
            append_optional_comma(s, &out, at);
            at += 3;
        } else {
            at = append_pasted_operands(s, &out, at, end);
        }
    }
    return (TokenSpan){out.items, out.count};
}

TokenSpan macro_substitute(MacroState *state, const Macro *macro, const Token *call, Argument *arguments) {
    Substitution s = {state, macro, call, arguments};
    TokenSpan span = substitute_range(&s, 0, macro->body.count);
    if (span.count)
        span.tokens[0].follows_space = false;
    return span;
}
