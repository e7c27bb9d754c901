/* Edits to a unit's text that leave the rest of it on its own lines, as the host compiler counts them. */
#ifndef ACCC_TRANSLATOR_HOST_SPLICE_H
#define ACCC_TRANSLATOR_HOST_SPLICE_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/tree.h"

typedef enum EditKind {
    EDIT_WORDS, /* The text joins the user's line. */
    /* Lines of generated code. They belong to the user's line but count as a system header, so they draw no warnings,
     * and the user's macros do not apply to them. */
    EDIT_CODE,
    EDIT_HEADER, /* The same, but as a file of its own. */
    EDIT_LINES,  /* Lines that belong to the user's line and are written as they are. */
} EditKind;

typedef struct Edit {
    EditKind kind;
    size_t begin, end;
    const char *text;
    int order;
} Edit;

typedef struct Splice {
    const Unit *unit;
    LIST(Edit) edits;
} Splice;

/* Edits must not overlap. Those at one place come out in the order in which they were made. */
void splice_edit(Splice *splice, EditKind kind, size_t begin, size_t end, const char *text);

/* The first place where code can go: before every macro, but after the markers that name the file and its folder. */
size_t splice_start(const Splice *splice);

void splice_write(Splice *splice, Buffer *out);

#endif
