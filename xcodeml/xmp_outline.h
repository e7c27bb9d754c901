/* What the XcalableMP stage needs to know of a file, in one shape for both languages. Each front end draws it. What
 * differs by language, such as the declarations of aligned arrays and the references to them, goes straight from the
 * front end to that language's writer. */
#ifndef ACCC_XCODEML_XMP_OUTLINE_H
#define ACCC_XCODEML_XMP_OUTLINE_H

#include "xcodeml/tree.h"
#include "xcodeml/xmp_directive.h"

/* Bytes of the unit's text. */
typedef struct XmpSpan {
    size_t begin, end;
} XmpSpan;

/* An expression of a statement. It may name aligned arrays, so only the writer can give its final text. */
typedef struct XmpText {
    const char *spelling; /* NULL where the source has none. */
    XmpSpan span;
} XmpText;

/* Nodes or a template that a use statement brings in. */
typedef struct XmpImport {
    const char *name, *original;
    struct XmpScope *scope;
} XmpImport;

/* Where the names of nodes and templates live: a file, block, module or procedure. */
typedef struct XmpScope {
    struct XmpScope *parent;
    LIST(XmpImport) imports;
    void *source; /* The front end's own. */
    Map objects;  /* Filled by xmp_check. */
} XmpScope;

/* A for or do statement under a loop directive. */
typedef struct XmpLoop {
    Location loc;
    struct XmpLoop *outer; /* Under the same directive, or NULL. */
    const char *index;     /* NULL if it has none. */
    const char *problem;   /* Why it cannot be distributed, or NULL. */
    XmpText first, bound, step;
    int bound_offset;    /* The last index that the bound allows, less the bound: -1 for i < n. */
    bool subtracts_step; /* i -= 2 */
    bool keeps_step;     /* A longer one could make its index wrap around. */
    bool is_invariant;   /* Its range can be computed before the `whole` of its place. */
    bool is_tight;       /* It is the only statement of `outer`. */
    StringList copies;   /* The variables that its body sets to its index. */
    void *source;        /* The front end's own. */
} XmpLoop;

typedef struct XmpAccessSubscript {
    Location loc;
    bool is_range;
    XmpText first, second, step; /* As in XmpSubscript. */
} XmpAccessSubscript;

/* A variable with its subscripts. An array that has none stands for all its elements. */
typedef struct XmpAccess {
    Location loc;
    XmpVariable *variable;
    bool has_brackets;
    LIST(XmpAccessSubscript) subscripts;
    StringList element; /* Set under the array directive: the global index of each dimension in one iteration. */
    void *source;       /* The front end's own. */
} XmpAccess;

/* The statement under gmove or array. */
typedef struct XmpAssignment {
    XmpAccess *target;
    LIST(XmpAccess *) operands; /* What the right side names of sections, whole arrays and aligned elements. */
    bool is_copy;               /* The right side is one variable, of any kind, which is the only operand. */
} XmpAssignment;

/* A directive where it stands. */
typedef struct XmpPlace {
    XmpDirective *directive;
    XmpScope *scope;
    struct XmpPlace *parent; /* The directive whose statement it is in, or NULL. */
    XmpSpan text, statement;
    /* What its code goes around: itself, its statement, an end directive, and the OpenACC and OpenMP directives of the
     * same loop. In a compute region, that region. */
    XmpSpan whole;
    bool is_in_compute_region;  /* Not counting one that has the same loop. */
    bool has_compute_construct; /* One of OpenACC has the same loop. */
    bool has_parallel_loops;    /* OpenACC or OpenMP may need its loops tightly nested. */
    LIST(XmpLoop *) loops;      /* At any depth and in source order, except those under another loop directive. */
    XmpAssignment *assignment;
    void *source; /* The front end's own. */
} XmpPlace;

/* A statement or an OpenACC directive names an array's elements. Allocating, freeing and inquiring are no uses. */
typedef struct XmpUse {
    XmpVariable *variable;
    Location loc;
    const XmpPlace *place; /* The innermost around it, or NULL. */
} XmpUse;

typedef struct XmpOutline {
    Unit *unit;
    /* In source order. Those that another file's module had come before their first use, and have no text. */
    LIST(XmpPlace *) places;
    LIST(XmpUse) uses; /* Of the aligned arrays at least. */
    void *source;      /* The front end's own. */
} XmpOutline;

#endif
