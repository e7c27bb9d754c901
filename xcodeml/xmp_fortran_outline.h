/* What the Fortran front end tells the Fortran writer of the XcalableMP stage, behind the `source` fields of an
 * outline.
 *
 * An XmpText is a span of `code`, in which each statement and directive is one line whatever the source form. So the
 * writer edits a statement without meeting continuations or comments, and folds it again afterwards. */
#ifndef ACCC_XCODEML_XMP_FORTRAN_OUTLINE_H
#define ACCC_XCODEML_XMP_FORTRAN_OUTLINE_H

#include "xcodeml/xmp_outline.h"

/* Every name that the stage makes up starts so. It also writes an intrinsic function as this and the function's name,
 * and takes it off again unless the program has a variable of that name. */
#define FXMP_PREFIX "accc_xmp_"

typedef struct FXmpLine FXmpLine;

/* A program unit. It is the `source` of its scope. */
typedef struct FXmpUnit {
    XmpScope scope;
    enum { FXMP_PROGRAM, FXMP_MODULE, FXMP_PROCEDURE, FXMP_OTHER_UNIT } kind;
    const char *key;    /* The name of a module. That of any other unit differs from all in the file. */
    const char *module; /* The module whose names it has by host association, itself included; or NULL. */
    bool is_imported;   /* A module of another file, which has no lines. */
    bool saves_all;
    bool can_call; /* It is neither pure nor a routine of OpenACC. */
    /* `header` is NULL for a main program without one. `ending` is the contains or end statement, which is also
     * `first_executable` if there is no other. */
    FXmpLine *first, *header, *first_executable, *ending;
    bool has_contains;
    LIST(struct FXmpUnit *) used_modules;      /* Those with a description that its use statements name. */
    LIST(struct FXmpUnit *) mentioned_modules; /* Those whose arrays its statements name. */
    StringList undeclared;                     /* The names of xmp_lib that it uses without a declaration. */
    /* Of a module: its nodes and templates, and what other files learn of it, if it or a module that it uses has any
     * directive. */
    StringList object_names;
    const char *description;
} FXmpUnit;

typedef enum FXmpForm { FXMP_EXPLICIT, FXMP_ASSUMED_SIZE, FXMP_ASSUMED_SHAPE, FXMP_ALLOCATABLE, FXMP_POINTER } FXmpForm;

/* The `declaration` of its XmpVariable. */
typedef struct FXmpVariable {
    XmpVariable variable;
    FXmpForm form;
    bool may_be_strided;
    bool has_allocatable_component; /* So its bytes mean nothing to another node. */
    StringList initial_values;      /* Of a procedure's own vector of integers, if it has any. */
    /* Only an aligned array has the rest, and only one of this file has what follows `is_static`. */
    FXmpUnit *home;
    bool is_static; /* Its declaration gives it storage, saved or automatic. */
    bool is_dummy, is_saved, is_optional, is_undefined_at_entry;
    FXmpLine *declaration;           /* The statement that gives its shape. */
    XmpSpan declarator, shaped_name; /* The second ends after the shape, unless that is an attribute. */
    LIST(XmpAccessSubscript) shape;
    FXmpLine *first_need; /* The first statement of the specification part that asks about it, or NULL. */
} FXmpVariable;

typedef enum FXmpRole {
    FXMP_REFERENCE,
    FXMP_INQUIRY,    /* The argument of size, shape, lbound or ubound. */
    FXMP_SUMMARY,    /* A whole array as the argument of sum or the like. */
    FXMP_DESCRIPTOR, /* `whole` is a call of xmp_desc_of, or an array that stands for one. */
    FXMP_OPERAND,    /* In a data clause of OpenACC. */
    FXMP_SELECTOR,   /* The whole array gets an associate name. */
    FXMP_ALLOCATION,
    FXMP_REBINDING, /* The statement may give it other storage, or none. */
    FXMP_COPIED,    /* In a directive of XcalableMP, whose text the grammar has copied. */
} FXmpRole;

/* A place that names an aligned array. */
typedef struct FXmpMention {
    FXmpRole role;
    Location loc;
    const char *name;
    FXmpVariable *array; /* NULL where xmp_desc_of is given anything else. */
    XmpSpan name_span, whole;
    LIST(XmpAccessSubscript) subscripts;
} FXmpMention;

/* A statement or a directive. */
struct FXmpLine {
    int index;
    FXmpUnit *unit;       /* NULL in an interface body, and between units. */
    const char *sentinel; /* NULL for a statement. */
    Location loc, next;   /* The second is that of the line of text after it. */
    XmpSpan text;         /* Its whole lines of the unit's text, as far as semicolons allow. */
    XmpSpan code;
    XmpSpan action;    /* Without the label, and the test of a one-line if. */
    XmpText condition; /* That test. */
    int label;
    bool ends_loop, is_jump_target;
    LIST(FXmpMention) mentions; /* By where they begin. */
    LIST(XmpSpan) declarators;  /* If it gives an aligned array its shape. */
    XmpSpan needs_colons;       /* The type of a declaration that lacks its `::`; else empty. */
    XmpPlace *place;            /* Of a directive of XcalableMP. */
    const XmpPlace *inside;     /* The innermost directive whose statement it is part of. */
    const XmpPlace *lands_in;   /* The same for where it jumps to. It equals `inside` unless it jumps out. */
    bool returns;
    /* Of a directive whose default clause would not do for the variables of generated code: the clause that does, and
     * the last line that it may govern. */
    const char *sharing_clause;
    const FXmpLine *last_governed;
};

/* The `source` of an XmpPlace. */
typedef struct FXmpPlace {
    FXmpLine *line;
    FXmpLine *first, *last; /* Of its `whole`. */
    XmpSpan left, right;    /* The sides of its assignment. */
    const char *left_type;  /* As a declaration spells it; NULL if its length is no constant. */
} FXmpPlace;

/* The `source` of an XmpLoop. */
typedef struct FXmpLoop {
    FXmpLine *line;
    XmpSpan range;
    int kind; /* Of its index. */
    bool is_concurrent;
} FXmpLoop;

/* The `source` of an XmpAccess. */
typedef struct FXmpAccess {
    XmpSpan span;
    const char *name;
} FXmpAccess;

/* The `source` of the XmpOutline. */
typedef struct FXmpFile {
    const char *code;
    bool is_fixed_form;
    int line_length; /* 0 in free form, and where there is no limit. */
    LIST(FXmpLine *) lines;
    LIST(FXmpUnit *) units; /* Each before those that it contains. */
    StringList intrinsics;  /* Those that the stage calls and the program does not hide. */
} FXmpFile;

/* What stands for `part` of something that a unit declares. Other files count on the names of a module's. */
const char *fxmp_name(Arena *arena, const FXmpUnit *home, const char *name, const char *part);

/* An array that takes no memory and has the global bounds of an aligned one. */
const char *fxmp_ghost(Arena *arena, const FXmpVariable *array);

/* The constant that holds a module's description. */
const char *fxmp_description_name(Arena *arena, const char *module);

#endif
