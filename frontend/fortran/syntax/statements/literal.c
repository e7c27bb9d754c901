#include "frontend/fortran/syntax/statements/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { QUADRUPLE_KIND = 16 };

static FExpr *new_literal(Scanner *s, int start, const char *text, FTypeSpec type) {
    return scan_finish_expression(s, start, (FExpr){.kind = FX_LITERAL, .text = text, .type_spec = type});
}

FExpr *scan_integer_of(Scanner *s, int start, int value) {
    FExpr *literal = new_literal(s, start, arena_format(s->arena, "%d", value), (FTypeSpec){.base = F_INTEGER});
    literal->spelling = literal->text;
    return literal;
}

FExpr *scan_digits(Scanner *s) {
    int start = s->at, length = span_digits(scan_rest(s));
    const char *digits = scan_take(s, length);
    if (!length)
        scan_expected(s, "a number");
    return new_literal(s, start, digits, (FTypeSpec){.base = F_INTEGER});
}

static FExpr *scan_kind_suffix(Scanner *s) {
    if (!scan_accept(s, "_"))
        return NULL;
    return isdigit((unsigned char)scan_peek(s)) ? scan_digits(s) : scan_variable_name(s);
}

static int span_exponent(const char *text) {
    if (*text != 'e' && *text != 'd' && *text != 'q')
        return 0;
    int before_digits = 1 + (text[1] == '+' || text[1] == '-'), digits = span_digits(text + before_digits);
    return digits ? before_digits + digits : 0;
}

static FExpr *scan_number(Scanner *s) {
    const char *text = scan_rest(s);
    int start = s->at, whole = span_digits(text), mantissa = whole;
    if (text[whole] == '.' && !span_dotted_word(text + whole))
        mantissa += 1 + span_digits(text + whole + 1);
    int length = mantissa + span_exponent(text + mantissa);
    char exponent = length > mantissa ? text[mantissa] : 'e';
    const char *digits = scan_take(s, length);
    FTypeSpec type = {.base = length > whole ? F_REAL : F_INTEGER, .is_double = exponent == 'd'};
    type.kind = exponent == 'q' ? scan_integer_of(s, start, QUADRUPLE_KIND) : scan_kind_suffix(s);
    return new_literal(s, start, digits, type);
}

/* Appends what the escape after a backslash means under -fbackslash. Returns its length. */
static int put_escape(Buffer *value, const char *escape) {
    static const char letters[] = "abfnrtv\\0", meanings[] = "\a\b\f\n\r\t\v\\";
    const char *letter = *escape ? strchr(letters, *escape) : NULL;
    if (*escape == 'x' && isxdigit((unsigned char)escape[1]) && isxdigit((unsigned char)escape[2])) {
        buffer_putc(value, (char)strtol((char[]){escape[1], escape[2], '\0'}, NULL, 16));
        return 3;
    }
    buffer_putc(value, letter ? meanings[letter - letters] : '\\');
    return letter != NULL;
}

Buffer scan_string(Scanner *s) {
    Buffer value = buffer_new(s->arena);
    const char *text = scan_rest(s);
    for (int i = 1; text[i]; i++) {
        if (text[i] == *text && text[++i] != *text) {
            scan_advance(s, i);
            return value;
        }
        if (text[i] == '\\' && s->options->has_backslash)
            i += put_escape(&value, text + i + 1);
        else
            buffer_putc(&value, text[i]);
    }
    scan_fail(s, "this string is not closed");
    return value;
}

static bool is_quote(char c) {
    return c == '\'' || c == '"';
}

static bool is_boz_letter(char c) {
    return c == 'b' || c == 'o' || c == 'z' || c == 'x';
}

static FExpr *scan_boz(Scanner *s) {
    int start = s->at;
    char letter = scan_peek(s);
    scan_advance(s, 1);
    char *text = arena_format(s->arena, "%c%s", letter == 'x' ? 'z' : letter, scan_string(s).bytes);
    for (char *digit = text; *digit; digit++)
        *digit = (char)tolower((unsigned char)*digit);
    return new_literal(s, start, text, (FTypeSpec){.base = F_INTEGER});
}

/* The length of the kind in ascii_'text', without the underscore; or 0. */
static int span_kind_prefix(const char *text) {
    int length = isdigit((unsigned char)*text) ? span_digits(text) : span_name(text) - 1;
    return length > 0 && text[length] == '_' && is_quote(text[length + 1]) ? length : 0;
}

static FExpr *scan_character_literal(Scanner *s) {
    int start = s->at, prefix = span_kind_prefix(scan_rest(s));
    FTypeSpec type = {.base = F_CHARACTER};
    if (isdigit((unsigned char)scan_peek(s)))
        type.kind = scan_digits(s);
    else if (prefix)
        type.kind = scan_finish_expression(s, start, (FExpr){.kind = FX_NAME, .text = scan_take(s, prefix)});
    scan_accept(s, "_");
    Buffer value = scan_string(s);
    FExpr *literal = new_literal(s, start, value.bytes, type);
    literal->text_length = value.length;
    return literal;
}

FExpr *scan_literal(Scanner *s) {
    const char *text = scan_rest(s);
    int start = s->at;
    if (is_quote(*text) || span_kind_prefix(text))
        return scan_character_literal(s);
    if (isdigit((unsigned char)text[*text == '.']))
        return scan_number(s);
    if (is_boz_letter(*text) && is_quote(text[1]))
        return scan_boz(s);
    const char *truth = scan_accept(s, ".true.") ? "true" : scan_accept(s, ".false.") ? "false" : NULL;
    return truth ? new_literal(s, start, truth, (FTypeSpec){.base = F_LOGICAL, .kind = scan_kind_suffix(s)}) : NULL;
}
