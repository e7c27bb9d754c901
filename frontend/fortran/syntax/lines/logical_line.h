/* Statements and directives as single lines, whatever the source form. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_LINES_LOGICAL_LINE_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_LINES_LOGICAL_LINE_H

#include "frontend/fortran/syntax/source_text.h"

typedef struct SourcePlace {
    const SourceLine *line;
    int index;
} SourcePlace;

/* Whose directive a line is. Those of OpenMP are read only so that XcalableMP's code can stand clear of them. */
typedef enum Sentinel { SENTINEL_NONE, SENTINEL_ACC, SENTINEL_XMP, SENTINEL_OMP } Sentinel;

/* NULL for none. */
const char *sentinel_name(Sentinel sentinel);

/* Outside strings the text is in lower case, with no comments and no two blanks in a row. Fixed form has no blanks,
 * but for those between the words of a directive. A Hollerith constant has become a string. */
typedef struct LogicalLine {
    Sentinel sentinel; /* The text of a directive is what follows it. */
    const char *text;
    int length;
    const SourcePlace *places; /* One per byte, and one for the end. */
    Location loc;
    size_t begin, end;    /* As for an FStmt. */
    size_t before, after; /* Where a line may be inserted, as for an FProgramUnit. */
} LogicalLine;

typedef LIST(LogicalLine *) LogicalLineList;

LogicalLineList join_free_form(Diagnostics *diagnostics, const SourceText *source, const FortranOptions *options);
LogicalLineList join_fixed_form(Diagnostics *diagnostics, const SourceText *source, const FortranOptions *options);

static inline LogicalLineList join_lines(Diagnostics *diagnostics, const SourceText *source,
                                         const FortranOptions *options) {
    return (options->is_fixed_form ? join_fixed_form : join_free_form)(diagnostics, source, options);
}

static inline Location source_place_loc(SourcePlace place) {
    return (Location){place.line->file, place.line->number, place.index + 1};
}

static inline size_t source_place_offset(SourcePlace place) {
    return place.line->begin + (size_t)place.index;
}

#endif
