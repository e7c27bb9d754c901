/* A file's lines, with the files that it includes in place. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_SOURCE_TEXT_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_SOURCE_TEXT_H

#include "frontend/fortran/fortran_frontend.h"
#include "xcodeml/support/buffer.h"

typedef struct SourceLine {
    size_t begin, end; /* In the text. The end is past the newline. */
    int length;        /* Without the newline, and the carriage return before it. */
    const char *file;
    int number;
} SourceLine;

typedef struct SourceText {
    Buffer text;            /* Starts with a line marker and ends with a newline. */
    LIST(SourceLine) lines; /* All but the preprocessor's. */
    const char *fault;      /* Why the text stops at an include line, or NULL. */
    Location fault_loc;
} SourceText;

SourceText source_text_read(Arena *arena, const FortranSource *source);
/* Says where the next line is from. `flags` is empty or starts with a blank. */
void source_text_write_marker(Buffer *text, const char *file, int line, const char *flags);

static inline bool is_source_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\r' || c == '\0';
}

#endif
