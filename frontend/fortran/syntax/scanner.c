#include "frontend/fortran/syntax/scanner.h"

#include "frontend/fortran/syntax/syntax.h"

#include <ctype.h>
#include <limits.h>

enum { LARGEST_LABEL = 99999, LONGEST_QUOTED_WORD = 63 };

void scan_advance(Scanner *s, int count) {
    s->at += count;
    while (scan_peek(s) == ' ')
        s->at++;
}

const char *scan_take(Scanner *s, int count) {
    const char *text = arena_copy(s->arena, scan_rest(s), (size_t)count);
    scan_advance(s, count);
    return text;
}

const char *scan_text_from(const Scanner *s, int start) {
    int end = s->at - (s->at > start && s->line->text[s->at - 1] == ' ');
    return arena_copy(s->arena, s->line->text + start, (size_t)(end - start));
}

void scan_fail(Scanner *s, const char *fault) {
    if (!s->fault) {
        s->fault = fault;
        s->fault_loc = scan_loc(s);
    }
    s->at = s->line->length;
}

void scan_expected(Scanner *s, const char *wanted) {
    if (s->fault)
        return;
    int length = span_name(scan_rest(s));
    length = !length ? 1 : length < LONGEST_QUOTED_WORD ? length : LONGEST_QUOTED_WORD;
    if (scan_peek(s))
        scan_fail(s, arena_format(s->arena, "expected %s before '%.*s'", wanted, length, scan_rest(s)));
    else
        scan_fail(s, arena_format(s->arena, "expected %s before the end of the %s", wanted,
                                  s->line->sentinel ? "directive" : "statement"));
}

/* The length of the match, or -1. */
static int match(const char *rest, const char *text) {
    int length = 0;
    for (; *text; text++) {
        if (rest[length] == *text)
            length++;
        else if (*text != ' ')
            return -1;
    }
    return length;
}

bool scan_at(const Scanner *s, const char *text) {
    return match(scan_rest(s), text) >= 0;
}

bool scan_accept(Scanner *s, const char *text) {
    int length = match(scan_rest(s), text);
    if (length >= 0)
        scan_advance(s, length);
    return length >= 0;
}

void scan_expect(Scanner *s, const char *text) {
    if (!scan_accept(s, text) && !s->fault)
        scan_expected(s, arena_format(s->arena, "'%s'", text));
}

void scan_expect_end(Scanner *s) {
    if (scan_peek(s))
        scan_expected(s, "the end of the statement");
}

int span_name(const char *text) {
    if (!isalpha((unsigned char)*text))
        return 0;
    int length = 1;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '$')
        length++;
    return length;
}

int span_digits(const char *text) {
    int length = 0;
    while (isdigit((unsigned char)text[length]))
        length++;
    return length;
}

int span_dotted_word(const char *text) {
    if (*text != '.')
        return 0;
    int length = 1;
    while (isalpha((unsigned char)text[length]))
        length++;
    return length > 1 && text[length] == '.' ? length + 1 : 0;
}

int span_quoted(const char *text) {
    if (*text != '\'' && *text != '"')
        return 0;
    int length = 1;
    for (; text[length]; length++)
        if (text[length] == *text && text[++length] != *text)
            break;
    return length;
}

const char *scan_name(Scanner *s) {
    int length = span_name(scan_rest(s));
    return length ? scan_take(s, length) : NULL;
}

const char *scan_expect_name(Scanner *s) {
    const char *name = scan_name(s);
    if (!name)
        scan_expected(s, "a name");
    return name ? name : "";
}

const char *scan_keyword(Scanner *s) {
    Scanner ahead = *s;
    scan_advance(&ahead, span_name(scan_rest(s)));
    if (ahead.at == s->at || scan_at(&ahead, "==") || scan_at(&ahead, "=>") || !scan_accept(&ahead, "="))
        return NULL;
    const char *name = scan_name(s);
    *s = ahead;
    return name;
}

int scan_label(Scanner *s) {
    int label = 0, length = span_digits(scan_rest(s));
    for (int i = 0; i < length && label <= LARGEST_LABEL; i++)
        label = label * 10 + (scan_rest(s)[i] - '0');
    scan_advance(s, length);
    return label;
}

void scan_skip_token(Scanner *s) {
    int length = span_quoted(scan_rest(s)) + span_name(scan_rest(s));
    scan_advance(s, length ? length : scan_peek(s) != '\0');
}

bool scan_skip_group(Scanner *s) {
    return scan_skip_shallow_group(s, INT_MAX);
}

bool scan_skip_shallow_group(Scanner *s, int most_depth) {
    if (scan_peek(s) != '(' && scan_peek(s) != '[')
        return false;
    int depth = 0;
    do {
        char c = scan_peek(s);
        depth += (c == '(' || c == '[') - (c == ')' || c == ']');
        scan_skip_token(s);
    } while (depth && depth <= most_depth && scan_peek(s));
    return true;
}

void scan_skip_item(Scanner *s) {
    while (scan_peek(s) && scan_peek(s) != ',')
        if (!scan_skip_group(s))
            scan_skip_token(s);
}

bool scan_descend(Scanner *s) {
    if (s->depth == FORTRAN_NESTING_LIMIT) {
        scan_fail(s, arena_format(s->arena, "this is nested more than %d deep", FORTRAN_NESTING_LIMIT));
        return false;
    }
    s->depth++;
    return true;
}
