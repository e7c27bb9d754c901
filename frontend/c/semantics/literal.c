#include "frontend/c/semantics/literal.h"

#include "frontend/c/unicode.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *suffix;
    BasicType basic;
} real_suffixes[] = {
    {"", BASIC_DOUBLE},    {"f", BASIC_FLOAT},          {"l", BASIC_LONG_DOUBLE}, {"d", BASIC_DOUBLE},
    {"q", BASIC_FLOAT128}, {"w", BASIC_LONG_DOUBLE},    {"f16", BASIC_FLOAT16},   {"f32", BASIC_FLOAT},
    {"f64", BASIC_DOUBLE}, {"f64x", BASIC_LONG_DOUBLE}, {"f32x", BASIC_DOUBLE},   {"f128", BASIC_FLOAT128},
};

/* A number in lower case, without digit separators and without the `i` or `j` that makes it imaginary. */
typedef struct Number {
    const Token *token;
    const char *text;
    bool is_imaginary;
} Number;

static Number normalize(Arena *arena, const Token *token) {
    char *text = arena_alloc(arena, (size_t)token->length + 1), *next = text;
    Number number = {.token = token, .text = text};
    for (int i = 0; i < token->length; i++) {
        char byte = (char)tolower((unsigned char)token->text[i]);
        if (byte == 'i' || byte == 'j')
            number.is_imaginary = true;
        else if (byte != '\'')
            *next++ = byte;
    }
    return number;
}

static Node *unknown_number(Parser *p, const Token *token) {
    return parser_opaque(p, token->loc, "the number '%.*s' is not understood", token->length, token->text);
}

/* Reading at the precision of the type avoids rounding twice. */
static long double real_value(const char *text, BasicType basic) {
    if (basic == BASIC_FLOAT)
        return strtof(text, NULL);
    return basic == BASIC_DOUBLE ? strtod(text, NULL) : strtold(text, NULL);
}

static Node *real_number(Parser *p, Number number) {
    char *suffix;
    (void)strtod(number.text, &suffix);
    for (int i = 0; i < COUNT_OF(real_suffixes); i++) {
        if (strcmp(suffix, real_suffixes[i].suffix) != 0)
            continue;
        BasicType basic = !*suffix && p->dialect->source->single_precision_real ? BASIC_FLOAT : real_suffixes[i].basic;
        const Type *type = number.is_imaginary ? type_complex(p->arena, type_basic(basic)) : type_basic(basic);
        Node *node = parser_node(p, NODE_REAL, number.token->loc, type);
        node->real = real_value(number.text, basic);
        return node;
    }
    return unknown_number(p, number.token);
}

/* The first type in C's list for this kind of constant that holds the value. */
static const Type *integer_type(uint64_t value, int longs, bool is_unsigned, bool is_decimal) {
    static const BasicType ladder[] = {BASIC_INT,           BASIC_UNSIGNED,  BASIC_LONG,
                                       BASIC_UNSIGNED_LONG, BASIC_LONG_LONG, BASIC_UNSIGNED_LONG_LONG};
    for (int i = 2 * longs; i < COUNT_OF(ladder); i++) {
        const Type *type = type_basic(ladder[i]);
        bool is_listed = type_is_unsigned(type) ? is_unsigned || !is_decimal : !is_unsigned;
        if (is_listed && value <= UINT64_MAX >> (64 - type_size(type) * CHAR_BIT + !type_is_unsigned(type)))
            return type;
    }
    return type_basic(BASIC_UNSIGNED_LONG_LONG);
}

static Node *integer_number(Parser *p, Number number) {
    const char *at = number.text;
    int base = at[0] != '0' ? 10 : at[1] == 'x' ? 16 : at[1] == 'b' ? 2 : 8, longs = 0, unsigneds = 0;
    uint64_t value = 0;
    for (at += base == 16 || base == 2 ? 2 : 0; digit_value(*at) < base; at++)
        value = value * (uint64_t)base + (uint64_t)digit_value(*at);
    for (; *at == 'l' || *at == 'u'; at++)
        ++*(*at == 'l' ? &longs : &unsigneds);
    if (*at || longs > 2 || unsigneds > 1)
        return unknown_number(p, number.token);
    const Type *type = integer_type(value, longs, unsigneds, base == 10);
    if (!number.is_imaginary)
        return parser_integer(p, number.token->loc, type, (int64_t)value);
    Node *node = parser_node(p, NODE_REAL, number.token->loc, type_complex(p->arena, type));
    node->real = (long double)value;
    return node;
}

Node *literal_number(Parser *p, const Token *token) {
    Number number = normalize(p->arena, token);
    bool is_real = strpbrk(number.text, strncmp(number.text, "0x", 2) == 0 ? ".p" : ".e");
    return is_real ? real_number(p, number) : integer_number(p, number);
}

static void append_unit(Buffer *out, uint32_t unit, int64_t unit_size) {
    for (int64_t byte = 0; byte < unit_size; byte++)
        buffer_putc(out, (char)(unit >> byte * CHAR_BIT));
}

static void append_code_point(Buffer *out, uint32_t code_point, int64_t unit_size) {
    if (unit_size == 1) {
        utf8_append(out, code_point);
    } else if (unit_size == 2 && code_point > 0xffff) {
        append_unit(out, 0xd800 + ((code_point - 0x10000) >> 10), unit_size);
        append_unit(out, 0xdc00 + (code_point & 0x3ff), unit_size);
    } else {
        append_unit(out, code_point, unit_size);
    }
}

/* `*at` is after the backslash. */
static void append_escape(Buffer *out, const char **at, const char *end, int64_t unit_size) {
    static const char letters[] = "abeEfnrtv", meanings[] = "\a\b\033\033\f\n\r\t\v";
    if (digit_value(**at) < 8) {
        append_unit(out, read_digits(at, end, 8, 3), unit_size);
        return;
    }
    char letter = *(*at)++;
    const char *known = memchr(letters, letter, sizeof letters - 1);
    if (letter == 'u' || letter == 'U')
        append_code_point(out, read_digits(at, end, 16, letter == 'u' ? 4 : 8), unit_size);
    else if (letter == 'x')
        append_unit(out, read_digits(at, end, 16, INT_MAX), unit_size);
    else
        append_unit(out, (unsigned char)(known ? meanings[known - letters] : letter), unit_size);
}

static int prefix_length(const Token *token) {
    return (int)strcspn(token->text, "\"'");
}

static void append_contents(Buffer *out, const Token *token, int64_t unit_size) {
    const char *at = token->text + prefix_length(token) + 1, *end = token->text + token->length - 1;
    while (at < end) {
        if (*at == '\\') {
            at++;
            append_escape(out, &at, end, unit_size);
        } else if (unit_size == 1) {
            buffer_putc(out, *at++);
        } else {
            append_code_point(out, utf8_read(&at, end), unit_size);
        }
    }
}

/* The type that a prefix asks for, or NULL for one of bytes. */
static const Type *wide_type(const Parser *p, const Token *token) {
    if (prefix_length(token) != 1)
        return NULL;
    if (token->text[0] == 'L')
        return p->dialect->wide_char;
    return type_basic(token->text[0] == 'u' ? BASIC_UNSIGNED_SHORT : BASIC_UNSIGNED);
}

Node *literal_character(Parser *p, const Token *token) {
    const Type *wide = wide_type(p, token);
    Buffer units = buffer_new(p->arena);
    append_contents(&units, token, wide ? type_size(wide) : 1);
    const unsigned char *bytes = (const unsigned char *)units.bytes;
    uint32_t value = 0;
    /* Of several wide characters the last counts, and several bytes are packed with the first one highest. */
    for (size_t i = 0; i < units.length && (!wide || i < (size_t)type_size(wide)); i++)
        value = value << CHAR_BIT | bytes[wide ? units.length - 1 - i : i];
    if (wide || prefix_length(token)) {
        const Type *type = wide ? wide : type_basic(BASIC_UNSIGNED_CHAR);
        return parser_integer(p, token->loc, type, type_is_unsigned(type) ? (int64_t)value : (int32_t)value);
    }
    bool is_signed_byte = units.length == 1 && !type_is_unsigned(p->dialect->plain_char);
    return parser_integer(p, token->loc, type_basic(BASIC_INT), is_signed_byte ? (int8_t)value : (int32_t)value);
}

Node *literal_array(Parser *p, Location loc, const Type *element, const char *bytes, size_t length) {
    Node *node = parser_node(p, NODE_STRING, loc, type_array(p->arena, element, (int64_t)length / type_size(element)));
    node->text = bytes;
    node->text_length = length;
    return node;
}

Node *literal_string(Parser *p, Position first, Position end) {
    const Type *element = p->dialect->plain_char;
    for (Position at = first; at < end; at++)
        element = wide_type(p, *at) ? wide_type(p, *at) : element;
    Buffer bytes = buffer_new(p->arena);
    for (Position at = first; at < end; at++)
        append_contents(&bytes, *at, type_size(element));
    append_unit(&bytes, 0, type_size(element));
    return literal_array(p, (*first)->loc, element, bytes.bytes, bytes.length);
}

const char *literal_text(Arena *arena, const Token *token) {
    Buffer bytes = buffer_new(arena);
    append_contents(&bytes, token, 1);
    return bytes.bytes;
}
