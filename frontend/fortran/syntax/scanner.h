/* Reads a logical line byte by byte. There are no tokens, since in fixed form only the grammar can tell where a word
 * ends. After a fault the scanner stands at the end of the line, so its users need not check at every step. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_SCANNER_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_SCANNER_H

#include "frontend/fortran/syntax/lines/logical_line.h"

/* A copy looks ahead without moving the original. */
typedef struct Scanner {
    Arena *arena;
    const FortranOptions *options;
    const LogicalLine *line;
    int at; /* Never at a blank. */
    int depth;
    const char *fault; /* The first. */
    Location fault_loc;
} Scanner;

static inline const char *scan_rest(const Scanner *s) {
    return s->line->text + s->at;
}

static inline char scan_peek(const Scanner *s) {
    return *scan_rest(s);
}

static inline Location scan_loc(const Scanner *s) {
    return source_place_loc(s->line->places[s->at]);
}

/* Moves on by `count` bytes and a blank after them. */
void scan_advance(Scanner *s, int count);
/* Returns the next `count` bytes, and moves on. */
const char *scan_take(Scanner *s, int count);
/* The text from `start` to here. */
const char *scan_text_from(const Scanner *s, int start);

void scan_fail(Scanner *s, const char *fault);
void scan_expected(Scanner *s, const char *wanted);

/* A blank in `text` matches one or none, and a word matches the start of a longer one. */
bool scan_at(const Scanner *s, const char *text);
bool scan_accept(Scanner *s, const char *text);
void scan_expect(Scanner *s, const char *text);
void scan_expect_end(Scanner *s);

/* These give the length of what `text` starts with, or 0. A string that is not closed has the rest of the text. */
int span_name(const char *text);
int span_digits(const char *text);
int span_dotted_word(const char *text);
int span_quoted(const char *text);

/* NULL if no name is next. */
const char *scan_name(Scanner *s);
/* "" after a fault. */
const char *scan_expect_name(Scanner *s);
/* Takes `name =`, but not `name ==` or `name =>`. Returns NULL if that is not next. */
const char *scan_keyword(Scanner *s);
/* 0 if no digit is next. */
int scan_label(Scanner *s);

/* Skips a string, a name, or else one byte. */
void scan_skip_token(Scanner *s);
/* Skips from a parenthesis or bracket to past its partner. Returns false if none is next. */
bool scan_skip_group(Scanner *s);
/* The same, but it stops inside a group that nests deeper. */
bool scan_skip_shallow_group(Scanner *s, int most_depth);
/* Skips to the next comma outside parentheses, or to the end. */
void scan_skip_item(Scanner *s);

/* Returns false, with a fault, past the limit on nesting. If not, the caller takes one off `depth` when it is done. */
bool scan_descend(Scanner *s);

#endif
