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

typedef struct XmpName {
    const char *text; /* NULL where there is none. */
    Location loc;
} XmpName;

typedef enum XmpSubscriptKind {
    XMP_SUBSCRIPT_SINGLE, /* `first` */
    XMP_SUBSCRIPT_RANGE,  /* Any of `first`, `second` and `step`. In brackets `second` is a length. */
    XMP_SUBSCRIPT_STAR,
    XMP_SUBSCRIPT_VARIABLE, /* In align and loop: `variable`, plus `first` if there is one. */
    XMP_SUBSCRIPT_BLOCK,    /* The formats, with `first` for what stands in their parentheses. */
    XMP_SUBSCRIPT_CYCLIC,
    XMP_SUBSCRIPT_GBLOCK,
} XmpSubscriptKind;

typedef struct XmpSubscript {
    XmpSubscriptKind kind;
    Location loc;
    const char *variable;
    const char *first, *second, *step;
    bool is_periodic;
} XmpSubscript;

typedef struct XmpReference {
    XmpName name;
    bool has_brackets;
    LIST(XmpSubscript) subscripts;
} XmpReference;

typedef struct XmpReduction {
    ReductionOperator operation;
    enum { XMP_NO_PLACE, XMP_FIRST_PLACE, XMP_LAST_PLACE } place;
    XmpName variable;
    LIST(XmpName) places;
} XmpReduction;

typedef struct XmpDirective {
    XmpKind kind;
    Location loc;
    /* What it declares or acts on, each with its own extents, formats, align sources or shadow widths. Of a loop, the
     * indices in its list. */
    LIST(XmpReference) subjects;
    XmpReference on; /* After on, onto, with, or the = of nodes, where the name is "*" for the executing set. */
    XmpReference from;
    LIST(XmpSubscript) formats; /* Of template_fix. */
    LIST(XmpSubscript) widths;
    LIST(XmpReduction) reductions;
    LIST(const char *) async_ids;
    enum { XMP_COLLECTIVE, XMP_IN, XMP_OUT } mode;
    bool is_orthogonal;
    bool has_acc;
    LIST(XmpName) device_names; /* Of gmove's acc clause. */
} XmpDirective;

#endif
