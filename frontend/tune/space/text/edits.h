/* Lines to add to a file or to take out of it, and the way that each source form writes a directive. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_TEXT_EDITS_H
#define ACCC_FRONTEND_TUNE_SPACE_TEXT_EDITS_H

#include "frontend/tune/space/text/listing.h"

typedef enum SourceForm { FORM_C, FORM_FREE, FORM_FIXED } SourceForm;

typedef struct Source {
    SourceForm form;
    int line_length; /* Fortran's limit, or 0. */
    Listing file, expansion;
} Source;

typedef struct LineEdits {
    StringList before, after;
    bool is_removed;
} LineEdits;

typedef struct Edits {
    Arena *arena;
    const Source *source;
    LineEdits *lines; /* By number. */
} Edits;

Edits edits_new(Arena *arena, const Source *source);

/* Text may have several lines, and has no last newline. What is added later comes closer to the line on either side,
 * so constructs are added from the outside in. */
void edits_add_before(Edits *edits, int line, const char *text);
void edits_add_after(Edits *edits, int line, const char *text);
void edits_remove(Edits *edits, int first_line, int last_line);

/* The lines of a directive such as "kernels", indented like the user's line `beside`. */
const char *edits_directive(const Edits *edits, int beside, const char *words);

/* Appends either listing of the source, edited. */
void edits_apply(const Edits *edits, const Listing *listing, Buffer *out);

/* What follows the sentinel on a line of a directive, or NULL. */
const char *source_after_sentinel(const Source *source, int line);

#endif
