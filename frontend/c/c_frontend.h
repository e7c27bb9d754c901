/* The C front end: from a source file to the typed tree. The host compiler resolves includes and conditions; macros are
 * expanded here, so that every token keeps its place in the text that the host compiler will compile.
 *
 *     text -> preprocessor/ (tokens) -> syntax/ (the tree), which asks semantics/ for types, layouts and values */
#ifndef ACCC_FRONTEND_C_C_FRONTEND_H
#define ACCC_FRONTEND_C_C_FRONTEND_H

#include "xcodeml/xmp_outline.h"

typedef struct CSource {
    const char *path;
    const char *flavor; /* "gcc" or "clang" */
    /* The output of `gcc -E -fdirectives-only` or `clang -E -frewrite-includes`. */
    const char *text;
    size_t length;
    /* #define lines for the predefined and command-line macros where the text lacks them (Clang), else "". */
    const char *predefines;
    bool ignores_openacc;
    /* Options that change layouts and that no predefined macro reveals. */
    bool short_enums;           /* -fshort-enums */
    int pack_structs;           /* -fpack-struct[=n]; else 0 */
    bool single_precision_real; /* -fsingle-precision-constant */
} CSource;

/* A quick test that errs towards true: whether the text could hold a directive, also through _Pragma. */
bool c_may_have_directives(const char *text, size_t length);

/* What is not understood becomes an opaque node. Errors are reported only for directives, for what keeps a directive
 * from being placed, and for nesting past the limit. Returns NULL after an error that leaves no usable tree; after a
 * wrong directive it leaves that directive or clause out, so that later checks can report more. */
Unit *c_parse(Arena *arena, Diagnostics *diagnostics, const CSource *source);

/* Reads the file for the XcalableMP stage. The outline's source is a COutline. Returns NULL after any error. */
XmpOutline *c_outline_xmp(Arena *arena, Diagnostics *diagnostics, const CSource *source);

#endif
