/* Messages about the user's program. Checking goes on after an error, and a message that was already given for the same
 * place is not repeated, since a region is translated once per target. */
#ifndef ACCC_XCODEML_SUPPORT_DIAGNOSTICS_H
#define ACCC_XCODEML_SUPPORT_DIAGNOSTICS_H

#include "xcodeml/support/map.h"

#include <stdbool.h>

/* A place in a file as the user wrote it. Lines and columns count from 1; columns count bytes.
 * With no file, the message is about the command as a whole. */
typedef struct Location {
    const char *file;
    int line, column;
} Location;

typedef struct Diagnostics {
    Arena *arena;
    bool shows_info;          /* -Minfo */
    bool hides_warnings;      /* -w */
    bool warnings_are_errors; /* -Werror=accc: a plain -Werror is about the host compiler's warnings */
    int error_count;
    bool dropped_last; /* The notes of a dropped message are dropped too. */
    Map given, sources;
} Diagnostics;

#define DIAG_FORMAT __attribute__((format(printf, 3, 4)))
void diag_error(Diagnostics *diagnostics, Location loc, const char *format, ...) DIAG_FORMAT;
void diag_warning(Diagnostics *diagnostics, Location loc, const char *format, ...) DIAG_FORMAT;
/* Adds to the error or warning before it. */
void diag_note(Diagnostics *diagnostics, Location loc, const char *format, ...) DIAG_FORMAT;
/* A line of -Minfo: "file:line: text". */
void diag_info(Diagnostics *diagnostics, Location loc, const char *format, ...) DIAG_FORMAT;

#endif
