/* XcalableMP directives, in one shape for both languages and both notations. Every list of dimensions starts with the
 * one that varies fastest, as in parentheses. Expressions are evaluated by host code, from their spellings. */
#ifndef ACCC_XCODEML_XMP_DIRECTIVE_H
#define ACCC_XCODEML_XMP_DIRECTIVE_H

#include "xcodeml/directive.h"

/* id, spelling, whether it governs a statement. */
#define XMP_KINDS(X)                         \
    X(NODES, "nodes", false)                 \
    X(TEMPLATE, "template", false)           \
    X(TEMPLATE_FIX, "template_fix", false)   \
    X(DISTRIBUTE, "distribute", false)       \
    X(ALIGN, "align", false)                 \
    X(SHADOW, "shadow", false)               \
    X(LOCAL_ALIAS, "local_alias", false)     \
    X(GPUNODES, "gpunodes", false)           \
    X(GPUDATA, "gpudata", false)             \
    X(REFLECT, "reflect", false)             \
    X(REFLECT_INIT, "reflect_init", false)   \
    X(REFLECT_DO, "reflect_do", false)       \
    X(REDUCE_SHADOW, "reduce_shadow", false) \
    X(REDUCTION, "reduction", false)         \
    X(BCAST, "bcast", false)                 \
    X(BARRIER, "barrier", false)             \
    X(WAIT_ASYNC, "wait_async", false)       \
    X(LOOP, "loop", true)                    \
    X(ARRAY, "array", true)                  \
    X(GMOVE, "gmove", true)                  \
    X(TASK, "task", true)                    \
    X(TASKS, "tasks", true)

#define AS_ENUM(id, spelling, governs) XMP_##id,
typedef enum XmpKind { XMP_KINDS(AS_ENUM) XMP_KIND_COUNT } XmpKind;
#undef AS_ENUM

enum { XMP_RANK_LIMIT = 15 };

typedef struct XmpBounds {
    const char *lower, *upper; /* NULL where host code cannot ask. */
} XmpBounds;

/* The user's data that a directive names. A front end has one for each variable, however often it is named. */
typedef struct XmpVariable {
    const char *name; /* As host code names it, with the path to a member. */
    Location loc;
    enum { XMP_BYTES, XMP_SIGNED, XMP_UNSIGNED, XMP_REAL, XMP_COMPLEX, XMP_LOGICAL, XMP_QUAD } element;
    const char *element_size;
    LIST(XmpBounds) dimensions;
    enum {
        XMP_DECLARED,  /* Its declaration gives its storage. */
        XMP_ALLOCATED, /* Allocatable, or a pointer. */
        XMP_PASSED,    /* A dummy argument, or defined in another file. */
    } storage;
    bool has_initializer, is_constant;
    void *declaration;       /* The front end's own. */
    struct XmpObject *array; /* Set by xmp_check if it is aligned. */
} XmpVariable;

typedef struct XmpName {
    const char *text; /* NULL where there is none. */
    Location loc;
    XmpVariable *variable;    /* Where the grammar wants data. */
    struct XmpObject *object; /* Set by xmp_check where it names nodes or a template. */
} XmpName;

typedef enum XmpSubscriptKind {
    XMP_SUBSCRIPT_SINGLE, /* `first` */
    XMP_SUBSCRIPT_RANGE,  /* Any of `first`, `second` and `step`. In brackets `second` is a length. */
    XMP_SUBSCRIPT_STAR,
    XMP_SUBSCRIPT_BLOCK, /* The formats, with `first` for what stands in their parentheses. */
    XMP_SUBSCRIPT_CYCLIC,
    XMP_SUBSCRIPT_GBLOCK, /* `sizes`, which is NULL for an asterisk. */
} XmpSubscriptKind;

/* A name in a subscript. If the subscript is that name plus something, `offset` is the something. */
typedef struct XmpTerm {
    const char *name, *offset;
} XmpTerm;

typedef struct XmpSubscript {
    XmpSubscriptKind kind;
    Location loc;
    const char *first, *second, *step;
    LIST(XmpTerm) terms; /* Of `first`. */
    XmpVariable *sizes;
    bool is_periodic, is_unbound; /* Of a width. */
} XmpSubscript;

typedef LIST(XmpSubscript) XmpSubscriptList;

typedef struct XmpReference {
    XmpName name;
    bool has_brackets;
    XmpSubscriptList subscripts;
} XmpReference;

typedef LIST(XmpReference) XmpReferenceList;

typedef struct XmpReduction {
    ReductionOperator operation;
    enum { XMP_NO_PLACE, XMP_FIRST_PLACE, XMP_LAST_PLACE } place;
    XmpReference data;
    XmpReferenceList places;
} XmpReduction;

typedef struct XmpDirective {
    XmpKind kind;
    Location loc;
    /* What it declares or acts on, each with its own extents, formats, align sources or shadow widths. Of a loop, the
     * indices in its list. Of gpudata, the template with one subscript: `first` is "auto", or `sizes` has the shares.
     */
    XmpReferenceList subjects;
    /* After on, onto, with, the => of local_alias, or the = of nodes, where the name is "*" for the executing set. */
    XmpReference on;
    XmpReference from;
    XmpSubscriptList formats; /* Of template_fix. */
    XmpSubscriptList widths;  /* Of a width clause, or of a loop's `extent`. */
    enum { XMP_OWN_PART, XMP_EXPAND, XMP_MARGIN, XMP_PEEL_AND_WAIT } extent;
    LIST(XmpReduction) reductions;
    StringList async_ids;
    enum { XMP_COLLECTIVE, XMP_IN, XMP_OUT } mode;
    bool is_orthogonal;
    bool has_acc;
    XmpReferenceList device_data; /* Of gmove's acc clause. */
} XmpDirective;

const char *xmp_kind_name(XmpKind kind);
bool xmp_governs_statement(XmpKind kind);
bool xmp_is_declarative(XmpKind kind);

#endif
