/* What the parts of fortran_outline_xmp share. */
#ifndef ACCC_FRONTEND_FORTRAN_XMP_OUTLINER_H
#define ACCC_FRONTEND_FORTRAN_XMP_OUTLINER_H

#include "frontend/fortran/semantics/scopes.h"
#include "frontend/fortran/syntax/statements/statement.h"
#include "xcodeml/xmp_fortran_outline.h"

/* Every FXmpLine is one. */
typedef struct Line {
    FXmpLine outline;
    const LogicalLine *logical;
    FScope *scope;
    const FStmt *statement; /* The one that starts on it; NULL for a header, a branch or an end. */
    const FStmt *action;    /* The same, or what its one-line if governs. */
    bool keeps_storage;     /* An assignment there allocates nothing, or no call can follow it. */
} Line;

/* So is every FXmpUnit. */
typedef struct ProgramUnit {
    FXmpUnit outline;
    const FProgramUnit *syntax; /* NULL if it is imported. */
    Map arrays, static_arrays;  /* Of an imported module, by name. */
} ProgramUnit;

typedef struct Outliner {
    Arena *arena;
    Diagnostics *diagnostics;
    const FortranOptions *options;
    const FFile *syntax;
    FModules *compiled_modules;
    XmpOutline *outline;
    FXmpFile *file;
    Map modules;   /* By name, those of this file and those that were looked for. */
    Map variables; /* By entity. */
    Map hidden;    /* The names of intrinsic functions that the program gives another meaning. */
} Outliner;

static inline Line *line_number(const Outliner *o, int index) {
    return (Line *)o->file->lines.items[index];
}

/* lines.c */
void fo_outline_lines(Outliner *o);
/* The line that holds this byte of the text, or else the next. */
Line *fo_line_at(const Outliner *o, size_t offset);
Line *fo_last_line_of(const Outliner *o, const FStmt *statement);
Scanner fo_line_scanner(const Outliner *o, const Line *line, int at);
XmpSpan fo_line_span(const Line *line, int begin, int end);
/* `expression` may be NULL. */
XmpText fo_line_text(const Outliner *o, const Line *line, const FExpr *expression);
XmpAccessSubscript fo_line_subscript(const Outliner *o, const Line *line, const FExpr *subscript);
bool fo_is_xmp_directive(const FStmt *statement);

/* directives.c */
/* Those of the specification part of a unit, whose hosts and modules have had theirs read. */
void fo_read_declarative_directives(Outliner *o, ProgramUnit *unit);
/* Gives the line its place. Returns NULL after an error. */
XmpPlace *fo_read_directive(Outliner *o, Line *line);
/* Makes a name of nodes or a template known in the unit's scope, if it comes from a module. */
void fo_import_object(Outliner *o, const Line *line, const char *name);

/* descriptions.c */
/* NULL if it has no description. `use` is where a message about it points. */
ProgramUnit *fo_find_module(Outliner *o, const char *name, const Line *use);
void fo_describe_module(Outliner *o, ProgramUnit *module);
bool fo_module_has_description(Arena *arena, FModules *modules, const char *name);

/* variables.c */
/* `designator` has no subscripts at its end. Returns NULL after an error. */
FXmpVariable *fo_find_data(Outliner *o, const Line *line, const FExpr *designator);
/* NULL if the name means anything else. */
FXmpVariable *fo_find_aligned_array(Outliner *o, const Line *line, const char *name);
void fo_check_can_be_sent(const Outliner *o, const XmpVariable *variable, Location loc);
void fo_declare_aligned_array(Outliner *o, const Line *directive, const XmpName *name);
void fo_ask_ghost_for_bounds(Outliner *o, FXmpVariable *array, int rank);

/* mentions.c */
void fo_find_mentions(Outliner *o, Line *line);
/* Part of a directive's line, with inquiries about aligned arrays put to their ghosts. */
const char *fo_spell_with_ghosts(Outliner *o, Line *line, int begin, int end);
void fo_list_usable_intrinsics(Outliner *o);

/* places.c */
void fo_outline_places(Outliner *o, const ProgramUnit *unit);

/* loops.c. `whole` is the statement before which the directive's code stands. */
void fo_outline_loops(Outliner *o, XmpPlace *place, const FStmt *directive, const FStmt *whole);

/* assignments.c */
void fo_outline_assignment(Outliner *o, XmpPlace *place, const Line *line);

/* jumps.c */
void fo_outline_jumps(Outliner *o, const ProgramUnit *unit);

#endif
