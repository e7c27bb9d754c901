#include "frontend/c/token.h"

#include <string.h>

Name *name_intern(Names *names, const char *text, size_t length) {
    Name *name = map_get_text(&names->by_text, text, length);
    if (name)
        return name;
    name = ARENA_NEW(names->arena, Name);
    name->text = arena_copy(names->arena, text, length);
    map_put_text(names->arena, &names->by_text, name->text, length, name);
    return name;
}

Name *name_of(Names *names, const char *text) {
    return name_intern(names, text, strlen(text));
}

bool token_is(const Token *token, const char *spelling) {
    return strlen(spelling) == (size_t)token->length && memcmp(token->text, spelling, (size_t)token->length) == 0;
}

int token_nesting_step(const Token *token) {
    int kind = token->kind;
    return (kind == '(' || kind == '[' || kind == '{') - (kind == ')' || kind == ']' || kind == '}');
}

static bool never_merges(const Token *token) {
    return token->kind < TOKEN_IDENTIFIER && strchr("()[]{},;", token->kind);
}

static bool is_punctuator(const Token *token) {
    return !token->name && (token->kind < TOKEN_IDENTIFIER || token->kind >= TOKEN_ARROW);
}

bool token_wants_space(const Token *previous, const Token *token) {
    if (token->follows_space)
        return true;
    if (never_merges(previous) || never_merges(token))
        return false;
    /* A number takes in a dot on either side, and a sign after its exponent letter. */
    if (previous->kind == TOKEN_NUMBER && is_punctuator(token))
        return token->text[0] == '.' || strchr("eEpP", previous->text[previous->length - 1]);
    if (previous->kind == '.' && token->kind == TOKEN_NUMBER)
        return true;
    return is_punctuator(previous) == is_punctuator(token);
}

void token_write_all(Buffer *out, const Token *tokens, int count) {
    for (int i = 0; i < count; i++) {
        if (i && token_wants_space(&tokens[i - 1], &tokens[i]))
            buffer_putc(out, ' ');
        buffer_append(out, tokens[i].text, (size_t)tokens[i].length);
    }
}
