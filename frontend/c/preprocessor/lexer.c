#include "frontend/c/preprocessor/lexer.h"

#include "frontend/c/unicode.h"

#include <string.h>

enum { NO_BYTE = -1, LONGEST_PUNCTUATOR = 4, LONGEST_DELIMITER = 16 };

/* Longest first. */
static const struct {
    const char *spelling;
    int kind;
} long_punctuators[] = {
    {"%:%:", TOKEN_PASTE},
    {"...", TOKEN_ELLIPSIS},
    {"<<=", TOKEN_SHIFT_LEFT_ASSIGN},
    {">>=", TOKEN_SHIFT_RIGHT_ASSIGN},
    {"->", TOKEN_ARROW},
    {"++", TOKEN_INCREMENT},
    {"--", TOKEN_DECREMENT},
    {"<<", TOKEN_SHIFT_LEFT},
    {">>", TOKEN_SHIFT_RIGHT},
    {"<=", TOKEN_LESS_EQUAL},
    {">=", TOKEN_GREATER_EQUAL},
    {"==", TOKEN_EQUAL},
    {"!=", TOKEN_NOT_EQUAL},
    {"&&", TOKEN_AND},
    {"||", TOKEN_OR},
    {"##", TOKEN_PASTE},
    {"+=", TOKEN_ADD_ASSIGN},
    {"-=", TOKEN_SUBTRACT_ASSIGN},
    {"*=", TOKEN_MULTIPLY_ASSIGN},
    {"/=", TOKEN_DIVIDE_ASSIGN},
    {"%=", TOKEN_REMAINDER_ASSIGN},
    {"&=", TOKEN_BIT_AND_ASSIGN},
    {"|=", TOKEN_BIT_OR_ASSIGN},
    {"^=", TOKEN_BIT_XOR_ASSIGN},
    {"<:", '['},
    {":>", ']'},
    {"<%", '{'},
    {"%>", '}'},
    {"%:", '#'},
};

Lexer lexer_new(Names *names, const char *file, const char *text, size_t length) {
    return (Lexer){.names = names,
                   .text = text,
                   .at = text,
                   .end = text + length,
                   .line_start = text,
                   .starts_line = true,
                   .file = file,
                   .line = 1};
}

size_t lexer_offset(const Lexer *lexer) {
    return (size_t)(lexer->at - lexer->text);
}

static bool is_blank(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\f' || byte == '\v' || byte == 0;
}

static bool is_newline(int byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_name_byte(int byte) {
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || is_digit(byte) || byte == '_' || byte == '$' ||
           byte >= 0x80;
}

static const char *after_newline(const char *at, const char *end) {
    return at + (at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1);
}

/* Where the line splice that starts at `at` ends, or NULL if none does. Blanks may follow its backslash. */
static const char *splice_end(const char *at, const char *end) {
    if (at == end || *at++ != '\\')
        return NULL;
    while (at < end && is_blank(*at))
        at++;
    return at < end && is_newline(*at) ? after_newline(at, end) : NULL;
}

static void start_line(Lexer *lexer, const char *at) {
    lexer->at = lexer->line_start = at;
    lexer->line++;
}

static int current(Lexer *lexer) {
    while (lexer->at < lexer->end) {
        const char *next_line = *lexer->at == '\\' ? splice_end(lexer->at, lexer->end) : NULL;
        if (!next_line)
            return (unsigned char)*lexer->at;
        start_line(lexer, next_line);
    }
    return NO_BYTE;
}

static int take(Lexer *lexer) {
    int byte = current(lexer);
    if (is_newline(byte))
        start_line(lexer, after_newline(lexer->at, lexer->end));
    else if (byte != NO_BYTE)
        lexer->token_end = ++lexer->at;
    return byte;
}

static int following(const Lexer *lexer) {
    Lexer ahead = *lexer;
    take(&ahead);
    return current(&ahead);
}

static bool at_line_end(Lexer *lexer) {
    int byte = current(lexer);
    return byte == NO_BYTE || is_newline(byte);
}

static void skip_block_comment(Lexer *lexer) {
    take(lexer);
    take(lexer);
    for (int byte = take(lexer); byte != NO_BYTE; byte = take(lexer)) {
        if (byte == '*' && current(lexer) == '/') {
            take(lexer);
            return;
        }
    }
}

/* Skips blanks and comments up to a token or the end of the line. Returns whether there were any. */
static bool skip_space(Lexer *lexer) {
    for (bool skipped = false;; skipped = true) {
        int byte = current(lexer);
        if (is_blank(byte)) {
            lexer->at++;
        } else if (byte == '/' && following(lexer) == '*') {
            skip_block_comment(lexer);
        } else if (byte == '/' && following(lexer) == '/') {
            while (!at_line_end(lexer))
                lexer->at++;
        } else {
            return skipped;
        }
    }
}

static bool at_name_character(Lexer *lexer) {
    int byte = current(lexer);
    return is_name_byte(byte) || (byte == '\\' && (following(lexer) | 0x20) == 'u');
}

static int scan_quoted(Lexer *lexer) {
    int quote = take(lexer);
    while (!at_line_end(lexer)) {
        int byte = take(lexer);
        if (byte == quote)
            return quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        if (byte == '\\' && !at_line_end(lexer))
            take(lexer);
    }
    return TOKEN_STRAY;
}

static int scan_name(Lexer *lexer) {
    const char *start = lexer->at;
    while (at_name_character(lexer))
        lexer->token_end = ++lexer->at;
    ptrdiff_t length = lexer->token_end - start;
    bool is_prefix = (length == 1 && strchr("LuU", *start)) || (length == 2 && memcmp(start, "u8", 2) == 0);
    return is_prefix && (current(lexer) == '"' || current(lexer) == '\'') ? scan_quoted(lexer) : TOKEN_IDENTIFIER;
}

static int scan_number(Lexer *lexer) {
    for (int last = take(lexer);; last = take(lexer)) {
        int byte = current(lexer);
        bool is_sign = (byte == '+' || byte == '-') && ((last | 0x20) == 'e' || (last | 0x20) == 'p');
        bool is_separator = byte == '\'' && is_name_byte(following(lexer));
        if (!is_name_byte(byte) && byte != '.' && !is_sign && !is_separator)
            return TOKEN_NUMBER;
    }
}

static int scan_punctuator(Lexer *lexer) {
    Lexer ahead = *lexer;
    int first = take(lexer);
    if (strchr("()[]{},;~?", first))
        return first;
    char bytes[LONGEST_PUNCTUATOR];
    for (int i = 0; i < LONGEST_PUNCTUATOR; i++)
        bytes[i] = (char)take(&ahead);
    for (int i = 0; i < COUNT_OF(long_punctuators); i++) {
        const char *spelling = long_punctuators[i].spelling;
        if (spelling[0] != first || memcmp(spelling, bytes, strlen(spelling)) != 0)
            continue;
        while (*++spelling)
            take(lexer);
        return long_punctuators[i].kind;
    }
    return strchr("!#%&*+-./:<=>^|", first) ? first : TOKEN_STRAY;
}

static int scan(Lexer *lexer) {
    int byte = current(lexer);
    if (byte == NO_BYTE)
        return TOKEN_END;
    if (is_digit(byte) || (byte == '.' && is_digit(following(lexer))))
        return scan_number(lexer);
    if (at_name_character(lexer))
        return scan_name(lexer);
    return byte == '"' || byte == '\'' ? scan_quoted(lexer) : scan_punctuator(lexer);
}

static void set_spelling(Token *token, const Buffer *spelling) {
    token->text = spelling->bytes;
    token->length = (int)spelling->length;
}

static void remove_splices(Arena *arena, Token *token) {
    Buffer joined = buffer_new(arena);
    for (const char *at = token->text, *end = at + token->length; at < end;) {
        const char *next_line = splice_end(at, end);
        if (next_line)
            at = next_line;
        else
            buffer_putc(&joined, *at++);
    }
    set_spelling(token, &joined);
}

/* A name is the same one whether it is written in UTF-8 or with universal character names. */
static void decode_character_names(Arena *arena, Token *token) {
    Buffer decoded = buffer_new(arena);
    for (const char *at = token->text, *end = at + token->length; at < end;) {
        if (*at != '\\') {
            buffer_putc(&decoded, *at++);
            continue;
        }
        int digits = at[1] == 'u' ? 4 : 8;
        at += 2;
        utf8_append(&decoded, read_digits(&at, end, 16, digits));
    }
    set_spelling(token, &decoded);
}

/* GCC has raw strings in C. Where it does not, such a name before a string can only be a macro. */
static bool is_raw_prefix(const Token *token) {
    static const char *const prefixes[] = {"R", "LR", "uR", "UR", "u8R"};
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (token_is(token, prefixes[i]))
            return !token->name->macro;
    return false;
}

/* Turns the prefix in `token` and the `"delimiter(...)delimiter"` after it into an ordinary string. */
static void read_raw_string(Lexer *lexer, Token *token) {
    const char *delimiter = lexer->at + 1;
    size_t room = (size_t)(lexer->end - delimiter);
    const char *open = memchr(delimiter, '(', room <= LONGEST_DELIMITER ? room : LONGEST_DELIMITER + 1);
    if (!open)
        return;
    const char *closer = arena_format(lexer->names->arena, ")%.*s\"", (int)(open - delimiter), delimiter);
    const char *close = memmem(open, (size_t)(lexer->end - open), closer, strlen(closer));
    Buffer text = buffer_new(lexer->names->arena);
    buffer_printf(&text, "%.*s\"", token->length - 1, token->text);
    for (lexer->at = open + 1; lexer->at < (close ? close : lexer->end);) {
        if (is_newline(*lexer->at)) {
            buffer_puts(&text, "\\n");
            start_line(lexer, after_newline(lexer->at, lexer->end));
            continue;
        }
        buffer_puts(&text, *lexer->at == '"' || *lexer->at == '\\' ? "\\" : "");
        buffer_putc(&text, *lexer->at++);
    }
    buffer_putc(&text, '"');
    lexer->at += close ? strlen(closer) : 0;
    set_spelling(token, &text);
    token->kind = close ? TOKEN_STRING : TOKEN_STRAY;
    token->name = NULL;
    token->end = lexer_offset(lexer);
}

static Token read_token(Lexer *lexer, bool follows_space) {
    Token token = {.text = lexer->at,
                   .loc = {lexer->file, lexer->line, (int)(lexer->at - lexer->line_start) + 1},
                   .begin = lexer_offset(lexer),
                   .follows_space = follows_space,
                   .starts_line = lexer->starts_line,
                   .is_system = lexer->is_system};
    lexer->starts_line = false;
    lexer->token_end = lexer->at;
    token.kind = scan(lexer);
    token.length = (int)(lexer->token_end - token.text);
    token.end = token.begin + (size_t)token.length;
    if (lexer->line != token.loc.line)
        remove_splices(lexer->names->arena, &token);
    if (token.kind != TOKEN_IDENTIFIER)
        return token;
    if (memchr(token.text, '\\', (size_t)token.length))
        decode_character_names(lexer->names->arena, &token);
    token.name = name_intern(lexer->names, token.text, (size_t)token.length);
    if (current(lexer) == '"' && is_raw_prefix(&token))
        read_raw_string(lexer, &token);
    return token;
}

Token lexer_next(Lexer *lexer) {
    bool follows_space = skip_space(lexer);
    while (is_newline(current(lexer))) {
        take(lexer);
        skip_space(lexer);
        follows_space = lexer->starts_line = true;
    }
    return read_token(lexer, follows_space);
}

void lexer_read_line(Lexer *lexer, TokenList *tokens) {
    for (bool follows_space = skip_space(lexer); !at_line_end(lexer); follows_space = skip_space(lexer))
        LIST_PUSH(lexer->names->arena, *tokens, read_token(lexer, follows_space));
}
