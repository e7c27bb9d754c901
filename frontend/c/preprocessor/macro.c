#include "frontend/c/preprocessor/macro.h"

#include "frontend/c/preprocessor/lexer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    const char *name;
    MacroKind kind;
} builtin_macros[] = {
    {"__LINE__", MACRO_LINE},
    {"__FILE__", MACRO_FILE},
    {"__FILE_NAME__", MACRO_FILE_NAME},
    {"__BASE_FILE__", MACRO_BASE_FILE},
    {"__INCLUDE_LEVEL__", MACRO_INCLUDE_LEVEL},
    {"__COUNTER__", MACRO_COUNTER},
    {"__DATE__", MACRO_DATE},
    {"__TIME__", MACRO_TIME},
    {"__TIMESTAMP__", MACRO_TIMESTAMP},
    {"_Pragma", MACRO_PRAGMA},
};

void macro_define_builtins(Names *names) {
    for (int i = 0; i < COUNT_OF(builtin_macros); i++) {
        Macro *macro = ARENA_NEW(names->arena, Macro);
        macro->kind = builtin_macros[i].kind;
        macro->takes_arguments = macro->kind == MACRO_PRAGMA;
        macro->parameter_count = macro->takes_arguments;
        name_of(names, builtin_macros[i].name)->macro = macro;
    }
}

typedef LIST(Name *) NameList;

/* Returns the index of the first token of the body. */
static int read_parameters(Names *names, Macro *macro, const Token *line, int count, NameList *parameters) {
    int at = 2;
    for (; at < count && line[at].kind != ')'; at++) {
        macro->is_variadic |= line[at].kind == TOKEN_ELLIPSIS;
        if (line[at].name)
            LIST_PUSH(names->arena, *parameters, line[at].name);
        else if (line[at].kind == TOKEN_ELLIPSIS && !line[at - 1].name)
            LIST_PUSH(names->arena, *parameters, name_of(names, "__VA_ARGS__"));
    }
    macro->parameter_count = parameters->count;
    return at < count ? at + 1 : count;
}

static int find_parameter(const NameList *parameters, const Name *name) {
    for (int i = 0; name && i < parameters->count; i++)
        if (parameters->items[i] == name)
            return i;
    return -1;
}

void macro_define(Names *names, const Token *line, int count) {
    if (!count || !line[0].name)
        return;
    Macro *macro = ARENA_NEW(names->arena, Macro);
    macro->takes_arguments = count > 1 && line[1].kind == '(' && !line[1].follows_space;
    NameList parameters = {0};
    int start = macro->takes_arguments ? read_parameters(names, macro, line, count, &parameters) : 1;
    macro->body.count = count - start;
    macro->body.items = arena_alloc(names->arena, (size_t)macro->body.count * sizeof(Token));
    macro->parameter_at = arena_alloc(names->arena, (size_t)macro->body.count * sizeof(int));
    for (int i = 0; i < macro->body.count; i++) {
        macro->body.items[i] = line[start + i];
        macro->parameter_at[i] = find_parameter(&parameters, line[start + i].name);
    }
    line[0].name->macro = macro;
}

static Token made_token(const Token *call, int kind, const char *text) {
    Token token = *call;
    token.kind = kind;
    token.name = NULL;
    token.text = text;
    token.length = (int)strlen(text);
    return token;
}

static Token number_token(Arena *arena, const Token *call, int value) {
    return made_token(call, TOKEN_NUMBER, arena_format(arena, "%d", value));
}

static Token string_token(Arena *arena, const Token *call, const char *value) {
    Buffer literal = buffer_new(arena);
    buffer_put_literal(&literal, value, strlen(value));
    return made_token(call, TOKEN_STRING, literal.bytes);
}

static Token time_token(Arena *arena, const Token *call, MacroKind kind) {
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    time_t now = fixed ? (time_t)strtoll(fixed, NULL, 10) : time(NULL);
    struct tm parts = {0};
    (fixed ? gmtime_r : localtime_r)(&now, &parts);
    const char *format = kind == MACRO_DATE ? "%b %e %Y" : kind == MACRO_TIME ? "%T" : "%a %b %e %T %Y";
    char text[64] = "";
    strftime(text, sizeof text, format, &parts);
    return string_token(arena, call, text);
}

static Buffer unquote(Arena *arena, const Token *string) {
    Buffer text = buffer_new(arena);
    const char *end = string->text + string->length - 1;
    for (const char *at = strchr(string->text, '"') + 1; at < end; at++) {
        at += at[0] == '\\' && (at[1] == '\\' || at[1] == '"');
        buffer_putc(&text, *at);
    }
    return text;
}

static Token pragma_token(Names *names, const Token *call, TokenSpan argument) {
    Token token = made_token(call, TOKEN_PRAGMA, "_Pragma");
    token.pragma = ARENA_NEW(names->arena, Pragma);
    if (argument.count != 1 || argument.tokens[0].kind != TOKEN_STRING)
        return token;
    Buffer text = unquote(names->arena, &argument.tokens[0]);
    Lexer lexer = lexer_new(names, call->loc.file, text.bytes, text.length);
    TokenList *written = &token.pragma->written;
    lexer_read_line(&lexer, written);
    for (int i = 0; i < written->count; i++)
        written->items[i].loc = call->loc;
    return token;
}

Token macro_builtin_value(MacroState *state, MacroKind kind, const Token *call, TokenSpan argument) {
    Arena *arena = state->names->arena;
    const char *last_slash = strrchr(call->loc.file, '/');
    switch (kind) {
    case MACRO_LINE:
        return number_token(arena, call, call->loc.line);
    case MACRO_INCLUDE_LEVEL:
        return number_token(arena, call, state->include_level);
    case MACRO_COUNTER:
        return number_token(arena, call, state->counter++);
    case MACRO_FILE:
        return string_token(arena, call, call->loc.file);
    case MACRO_FILE_NAME:
        return string_token(arena, call, last_slash ? last_slash + 1 : call->loc.file);
    case MACRO_BASE_FILE:
        return string_token(arena, call, state->base_file);
    case MACRO_PRAGMA:
        return pragma_token(state->names, call, argument);
    default:
        return time_token(arena, call, kind);
    }
}
