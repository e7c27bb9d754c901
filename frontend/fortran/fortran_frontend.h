/* The Fortran front end: from a source file to the same tree that C gives.
 *
 *     text -> syntax/ (statements) -> semantics/ (names, types, constants; modules/ reads .mod files) -> lower/ (tree)
 *
 * Regions and the procedures that they call become the nodes that C has, with explicit conversions, zero-based
 * subscripts and loops in place of array syntax. Other statements stay in the text, for the host compiler.
 *
 * xmp/ stops after semantics/, and draws the outline that the XcalableMP stage works on. */
#ifndef ACCC_FRONTEND_FORTRAN_FORTRAN_FRONTEND_H
#define ACCC_FRONTEND_FORTRAN_FORTRAN_FRONTEND_H

#include "xcodeml/xmp_outline.h"

/* The options of gfortran that change how the text is read or what it means. */
typedef struct FortranOptions {
    bool is_fixed_form;
    int line_length;                          /* Of the source form; 0 for no limit. */
    bool has_openmp_lines;                    /* `!$ ` lines are code. */
    bool has_xmp_lines;                       /* Only for the XcalableMP stage: `!$xmp` lines are directives. */
    bool ignores_acc_lines;                   /* -fno-openacc, which also matters only there. */
    bool has_debug_lines;                     /* -fd-lines-as-code */
    bool has_backslash;                       /* -fbackslash */
    bool is_implicit_none;                    /* -fimplicit-none */
    int integer_kind, real_kind, double_kind; /* The defaults: 4, 4 and 8 unless -fdefault-* says otherwise. */
    int real_4_kind, real_8_kind;             /* What -freal-4-real-8 and the like make of these kinds. */
    StringList include_dirs;                  /* For include lines and modules, in the order of the search. */
} FortranOptions;

typedef struct FortranSource {
    const char *path;
    const char *text; /* The file itself, or what gfortran's preprocessor made of it, with line markers. */
    size_t length;
    FortranOptions options;
} FortranSource;

/* Whether the file needs translating: it or a file that it includes has a directive, or it allocates or frees a
 * variable that a module declares for the device. Quick, and errs towards true. */
bool fortran_may_have_directives(Arena *arena, const FortranSource *source);

/* As c_parse. In the unit's text, included files stand in place under line markers. */
Unit *fortran_parse(Arena *arena, Diagnostics *diagnostics, const FortranSource *source);

/* Whether the file may have a directive or a function of XcalableMP, or use a module that has. */
bool fortran_may_have_xmp(Arena *arena, const FortranSource *source);

/* Returns NULL after an error. */
XmpOutline *fortran_outline_xmp(Arena *arena, Diagnostics *diagnostics, const FortranSource *source);

#endif
