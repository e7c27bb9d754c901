#include "frontend/tune/measure/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

typedef enum TokenKind { TOKEN_END, TOKEN_TEXT, TOKEN_INTEGER, TOKEN_REAL } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text;
    size_t length;
    long double value, last_place; /* What its last digit counts. */
} Token;

static size_t sign_length(const char *text) {
    return *text == '+' || *text == '-';
}

/* Fortran writes D for E, and drops the letter from an exponent of three digits. */
static size_t exponent_length(const char *text, bool follows_point) {
    size_t letter = *text && strchr("eEdD", *text), sign = sign_length(text + letter);
    size_t digits = strspn(text + letter + sign, DIGITS);
    bool is_exponent = letter ? digits > 0 : follows_point && sign && digits == 3 && text[sign + digits] != '.';
    return is_exponent ? letter + sign + digits : 0;
}

static bool read_number(const char *text, Token *token) {
    size_t length = sign_length(text), digits = strspn(text + length, DIGITS);
    length += digits;
    bool has_point = text[length] == '.';
    size_t decimals = has_point ? strspn(text + length + 1, DIGITS) : 0;
    length += has_point + decimals;
    size_t exponent = exponent_length(text + length, has_point);
    size_t letter = exponent && !sign_length(text + length);
    char spelling[512];
    if (digits + decimals == 0 || length + exponent + 2 > sizeof spelling)
        return false;
    snprintf(spelling, sizeof spelling, "%.*se%.*s", (int)length, text, (int)(exponent - letter),
             text + length + letter);
    *token = (Token){.kind = has_point || exponent ? TOKEN_REAL : TOKEN_INTEGER,
                     .text = text,
                     .length = length + exponent,
                     .value = strtold(spelling, NULL),
                     .last_place = powl(10, strtold(spelling + length + 1, NULL) - decimals)};
    return true;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

/* Digits that go on in letters and more digits are a hash, not a number with its unit. */
static bool is_part_of_word(const Token *number) {
    const char *rest = number->text + number->length;
    return strcspn(rest, DIGITS) < word_length(rest);
}

static Token next_token(const char **line) {
    const char *text = *line + strspn(*line, " \t\r");
    Token token = {.kind = TOKEN_END, .text = text};
    if (*text && *text != '\n' && (!read_number(text, &token) || is_part_of_word(&token)))
        token = (Token){.kind = TOKEN_TEXT, .text = text, .length = word_length(text) ? word_length(text) : 1};
    *line = text + token.length;
    return token;
}

static bool is_number(Token token) {
    return token.kind == TOKEN_INTEGER || token.kind == TOKEN_REAL;
}

/* However close two values are, they may be printed one apart in the last place. With few digits that says too little.
 */
static bool differ_by_rounding(Token one, Token other) {
    long double place = fminl(one.last_place, other.last_place);
    return one.kind == TOKEN_REAL && other.kind == TOKEN_REAL && fabsl(one.value - other.value) < 1.5 * place &&
           fabsl(one.value) > 999.5 * place;
}

static bool tokens_agree(Token one, Token other, Tolerance tolerance) {
    if (one.length == other.length && memcmp(one.text, other.text, one.length) == 0)
        return true;
    if (!is_number(one) || !is_number(other))
        return false;
    if (one.kind == TOKEN_INTEGER && other.kind == TOKEN_INTEGER && !tolerance.covers_integers)
        return one.value == 0 && other.value == 0;
    long double difference = fabsl(one.value - other.value), size = fmaxl(fabsl(one.value), fabsl(other.value));
    return isfinite(difference) && (difference <= tolerance.absolute || difference <= tolerance.relative * size ||
                                    (tolerance.relative > 0 && differ_by_rounding(one, other)));
}

bool numbers_lines_agree(const char *line, const char *other_line, Tolerance tolerance) {
    for (;;) {
        Token token = next_token(&line);
        if (!tokens_agree(token, next_token(&other_line), tolerance))
            return false;
        if (token.kind == TOKEN_END)
            return true;
    }
}

double numbers_largest_real(const char *line) {
    long double largest = 0;
    for (Token token; (token = next_token(&line)).kind != TOKEN_END;)
        if (token.kind == TOKEN_REAL)
            largest = fmaxl(largest, fabsl(token.value));
    return (double)largest;
}

double numbers_first(const char *line) {
    for (Token token; (token = next_token(&line)).kind != TOKEN_END;)
        if (is_number(token))
            return isfinite((double)token.value) ? (double)token.value : -1;
    return -1;
}
