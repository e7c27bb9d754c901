/* What the parts of xmp_rewrite_fortran share. To the host compiler a directive is a comment, so it stays in the text.
 * Code is collected around each line as unfolded statements. What they name of the runtime, of modules and of
 * temporaries is declared last, from the statements themselves. */
#ifndef ACCC_TRANSLATOR_XMP_FORTRAN_FORTRAN_WRITER_H
#define ACCC_TRANSLATOR_XMP_FORTRAN_FORTRAN_WRITER_H

#include "translator/host/fortran_string.h"
#include "translator/xmp/calls/code.h"
#include "xcodeml/support/buffer.h"
#include "xcodeml/xmp_fortran_outline.h"

typedef struct NewStatement {
    const char *text;
    const char *sentinel; /* Of a directive. */
} NewStatement;

typedef LIST(NewStatement) Statements;

typedef struct Replacement {
    XmpSpan span;
    const char *text;
} Replacement;

typedef struct LineChanges {
    Statements before, after;     /* Outside its label, and the test of a one-line if. */
    Statements prelude, postlude; /* These run when its action does. */
    LIST(Replacement) replacements;
    bool is_removed;
} LineChanges;

typedef struct FortranWriter {
    XmpWriter base;
    Arena *arena;
    const FXmpFile *file;
    LineChanges *changes;     /* By the index of the line. */
    Statements code;          /* Those written since the last were placed. */
    StringList open_ifs;      /* What each has deferred, or NULL. */
    Map deferred;             /* From a place to the `open_ifs` inside it. */
    Map temporaries;          /* From a name to its declaration. */
    Map homes;                /* From a name that stands for part of an object to the unit that declares it. */
    Map declarations, setups; /* From a unit to the Statements that end its specification part, and that follow it. */
    Map saved;                /* The objects that outlive a call of their procedure. */
    struct Recipe *recipe;    /* Takes the calls in place of `code`, unless it is NULL. */
} FortranWriter;

static inline FortranWriter *fortran_writer(XmpWriter *writer) {
    return (FortranWriter *)writer;
}

static inline LineChanges *changes_of(const FortranWriter *w, const FXmpLine *line) {
    return &w->changes[line->index];
}

static inline FXmpUnit *home_of(const XmpObject *object) {
    return object->place->scope->source;
}

static inline FXmpVariable *array_of(const XmpObject *array) {
    return array->variable->declaration;
}

/* edits.c */
void fw_statement(FortranWriter *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Moves the statements written so far to the end of a list, or to its start. */
void fw_append(FortranWriter *w, Statements *list);
void fw_prepend(FortranWriter *w, Statements *list);
Statements *fw_statements_of(FortranWriter *w, Map *map, const FXmpUnit *unit);
/* Of two that overlap, the wider counts, or else the later. */
void fw_replace(FortranWriter *w, XmpSpan span, const char *text);
/* Part of a line, with the replacements made so far. */
const char *fw_render(const FortranWriter *w, XmpSpan span);
/* Moves the start of `rest` past the next place where the program's own text has the name, other than as a component.
 */
bool fw_find_name(const FortranWriter *w, XmpSpan *rest, const char *name);
const char *fw_join(FortranWriter *w, StringList items);
const char *fw_c_string(FortranWriter *w, const char *value);
const char *fw_words(FortranWriter *w, StringList words);

/* output.c */
void fw_write_text(FortranWriter *w, Buffer *text);

/* names.c */
const char *fw_handle(XmpWriter *writer, const XmpObject *object);
/* The scalar that holds something about one dimension of an array. */
const char *fw_axis_name(FortranWriter *w, const XmpObject *array, const char *what, int dimension);
const char *fw_start_name(FortranWriter *w, const FXmpUnit *module);
const char *fw_new_temporary(FortranWriter *w, const char *type, const char *shape);

typedef struct UnitNeeds {
    StringList runtime, temporaries, parts; /* The last are those of objects. */
    LIST(const FXmpUnit *) modules;         /* Those that must have started before its statements run. */
    Map seen;
} UnitNeeds;

UnitNeeds fw_find_needs(FortranWriter *w, const FXmpUnit *unit);
/* Adds its sharing clause to a directive. */
void fw_share_variables(FortranWriter *w, const FXmpLine *directive);
/* The statement with the intrinsic functions under their own names, where they can be. */
const char *fw_with_intrinsics(const FortranWriter *w, const char *statement);

/* hooks.c */
extern const XmpLanguage fortran_language;

/* constructs.c */
void fw_put_before(XmpWriter *writer, const XmpPlace *place);
void fw_put_after(XmpWriter *writer, const XmpPlace *place);
void fw_remove_statement(XmpWriter *writer, const XmpPlace *place);
void fw_set_range(XmpWriter *writer, const XmpLoop *loop, const XmpRange *range);
void fw_skip_unless(XmpWriter *writer, const XmpLoop *loop, const char *condition);
void fw_sweep(XmpWriter *writer, const XmpPlace *place, const XmpSweep *sweep);
/* Ends the constructs that the line jumps out of. */
void fw_leave_constructs(FortranWriter *w, const FXmpLine *line);

/* references.c */
void fw_rewrite_mentions(FortranWriter *w, const FXmpLine *line);
const char *fw_local_index(FortranWriter *w, const XmpObject *array, int dimension, const char *index);

/* declarations.c */
void fw_declare_object(FortranWriter *w, const XmpObject *object);
/* An offset may name what another scope cannot see, so a scalar keeps its value when the array is created. */
void fw_keep_offsets(FortranWriter *w, const XmpObject *array);
void fw_use_kept_offsets(FortranWriter *w, XmpObject *object);
/* Takes out of the line the declarators that fw_declare_object has put elsewhere, and adds any missing colons. */
void fw_finish_declaration(FortranWriter *w, const FXmpLine *line);
/* As its declaration gives them. `upper` is NULL where it does not. */
XmpBounds fw_declared_bounds(FortranWriter *w, const FXmpVariable *array, int dimension);
/* What the declaration leaves open comes from the array that was passed. */
const char *fw_global_shape(FortranWriter *w, const FXmpVariable *array);
/* If not, the ghost is allocatable. */
bool fw_has_declared_ghost(const FXmpVariable *array);
const char *fw_colons(FortranWriter *w, int rank);

/* recipes.c */
/* The bounds of this node's part of a dummy array, as specification expressions. */
const char *fw_local_shape_of_dummy(FortranWriter *w, const XmpObject *array);
void fw_record_call(FortranWriter *w, const char *result, const char *function, const XmpArgument *arguments);

/* storage.c */
/* The layout words that a cyclic dimension keeps in scalars, from ACCC_XMP_SHIFT on. */
extern const char *const fw_cycle_words[3];
/* Also gives it the storage that it has from the start. */
void fw_write_array_creation(FortranWriter *w, const XmpObject *object);
void fw_rewrite_allocation(FortranWriter *w, const FXmpLine *line, const FXmpMention *mention);
/* Makes the object describe whatever an allocatable or a pointer now holds. */
void fw_follow_storage(FortranWriter *w, const XmpObject *array, const char *name);

/* units.c */
void fw_write_lifetimes(FortranWriter *w, const FXmpUnit *unit);
/* Once all other code is in place. */
void fw_finish_unit(FortranWriter *w, const FXmpUnit *unit);

#endif
