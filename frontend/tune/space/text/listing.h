/* A text as lines, each with its number in the user's file. Edits name lines by that number, so the same ones apply to
 * the file itself and to what the preprocessor made of it. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_TEXT_LISTING_H
#define ACCC_FRONTEND_TUNE_SPACE_TEXT_LISTING_H

#include "xcodeml/support/buffer.h"

typedef struct Line {
    const char *begin, *end; /* The end is past the newline. */
    int length;              /* Without the newline, and the carriage return before it. */
    int number;              /* 0 for a marker, and for a line of another file. */
    bool is_first, is_last;  /* The preprocessor may spread one line over several. */
} Line;

typedef struct Listing {
    const char *bytes;
    const char *quoted_path; /* As its markers spell the user's file; NULL for that file itself. */
    LIST(Line) lines;
} Listing;

/* A byte order mark belongs to no line. */
Listing listing_of_file(Arena *arena, const char *bytes, size_t length);
/* The first marker names the user's file. */
Listing listing_of_expansion(Arena *arena, const char *bytes, size_t length);

/* The files that the line markers of an expansion name. */
StringList listing_marked_paths(Arena *arena, const Listing *listing);

const Line *listing_line_at(const Listing *listing, size_t offset);
/* The number of the line that starts just there, or 0. */
int listing_line_starting_at(const Listing *listing, size_t offset);

/* Of the user's own file: a line by its number, or an empty one. */
Line listing_line(const Listing *listing, int number);

int line_indent(Line line);
bool line_is_continued(Line line); /* By a backslash. */
const char *line_trimmed(Arena *arena, Line line);
/* What follows the words at the start of a line, or NULL. Case is ignored, and a blank stands for any number. */
const char *line_after(Line line, const char *words);

#endif
