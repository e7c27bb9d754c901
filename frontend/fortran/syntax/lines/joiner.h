/* What the two source forms share: making logical lines, byte by byte. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_LINES_JOINER_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_LINES_JOINER_H

#include "frontend/fortran/syntax/lines/logical_line.h"

enum { SENTINEL_LENGTH = sizeof "!$acc" - 1 };

typedef struct Joiner {
    Arena *arena;
    Diagnostics *diagnostics;
    const SourceText *source;
    const FortranOptions *options;
    LogicalLineList lines;
    /* The line in the making. */
    LIST(char) text;
    LIST(SourcePlace) places;
    SourcePlace sentinel;        /* With no line, unless it is a directive. */
    const SourceLine *last_line; /* Of a directive. */
    char quote;
    int hollerith_left, parentheses;
} Joiner;

Joiner joiner_new(Diagnostics *diagnostics, const SourceText *source, const FortranOptions *options);

static inline const char *joiner_bytes(const Joiner *joiner, const SourceLine *line) {
    return joiner->source->text.bytes + line->begin;
}

static inline bool joiner_in_string(const Joiner *joiner) {
    return joiner->quote || joiner->hollerith_left;
}

/* The first index from `index` on that holds no blank, or else `limit`. */
int joiner_skip_blanks(const Joiner *joiner, const SourceLine *line, int index, int limit);

/* Whether only blanks and a comment stand from `index` to `limit`. */
bool joiner_rest_is_comment(const Joiner *joiner, const SourceLine *line, int index, int limit);

/* The sentinel that starts with the comment character at this place. */
Sentinel joiner_sentinel_at(const Joiner *joiner, SourcePlace place);
/* The same, as messages spell it. */
const char *joiner_sentinel_name(const Joiner *joiner, SourcePlace place);
/* Whether the sentinel at this place is that of the directive in the making. */
bool joiner_continues_directive(const Joiner *joiner, SourcePlace place);

/* Returns false if the byte starts a comment. A semicolon ends the statement. */
bool joiner_put(Joiner *joiner, char byte, SourcePlace place);

/* Ends the statement or directive, if one was begun. */
void joiner_finish(Joiner *joiner);

#endif
