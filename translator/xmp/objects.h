/* The nodes, templates and aligned arrays that a file's directives declare. */
#ifndef ACCC_TRANSLATOR_XMP_OBJECTS_H
#define ACCC_TRANSLATOR_XMP_OBJECTS_H

#include "xcodeml/xmp_outline.h"

typedef enum XmpObjectKind { XMP_OBJECT_NODES, XMP_OBJECT_TEMPLATE, XMP_OBJECT_ARRAY } XmpObjectKind;

/* A dimension of an aligned array. */
typedef struct XmpAxis {
    int target;                /* The template's dimension, or -1 if it is collapsed. */
    const char *offset;        /* NULL for `:`, which pairs the lower bounds. */
    const XmpSubscript *width; /* Of its shadow, or NULL if it has none. */
    bool is_whole;             /* Every node has just the declared bounds. */
    bool is_cyclic;            /* Local indices differ from global ones. */
    bool has_unit_blocks;      /* Its WIDTH is 1. */
} XmpAxis;

typedef struct XmpObject {
    XmpObjectKind kind;
    const char *name;
    int number; /* Among the file's objects. */
    int rank;
    const XmpPlace *place;           /* Its nodes, template or align directive. */
    const XmpReference *declaration; /* Its subject there. */
    const XmpPlace *last_place;      /* The last directive that describes it, or what it is built on. */
    struct XmpObject *base;          /* The parent of nodes, the nodes of a template, the template of an array. */
    const XmpPlace *distribution;    /* Of a template; NULL if it has none. */
    XmpSubscriptList formats;
    const XmpPlace *gpu_place; /* The gpunodes directive of nodes, the gpudata directive of a template; or NULL. */
    const XmpSubscript *gpu_operand; /* Its count or its shares. */
    int split_dimension;             /* Of such a template. */
    XmpVariable *variable;           /* Of an array. */
    XmpAxis axes[XMP_RANK_LIMIT];
    const XmpPlace *shadow;
} XmpObject;

typedef struct XmpUnit {
    const XmpOutline *outline;
    Arena *arena;
    Diagnostics *diagnostics;
    LIST(XmpObject *) objects; /* Each after those that it is built on. */
} XmpUnit;

/* Resolves the names in the outline, and reports all misuse. Returns NULL after an error. */
XmpUnit *xmp_check(const XmpOutline *outline);

/* For what only a language's writer can tell. The elements on a device would not follow storage that is handed on. */
void xmp_refuse_split_use(const XmpUnit *xmp, const XmpVariable *variable, Location loc);
void xmp_check_dummy_is_not_split(const XmpUnit *xmp, const XmpObject *array);

/* NULL if the scope knows no nodes or template of that name. */
XmpObject *xmp_find_object(const XmpScope *scope, const char *name);

bool xmp_is_colon(const XmpSubscript *subscript);
bool xmp_spelt_alike(const char *a, const char *b); /* Either may be NULL. */

/* Whether template_fix is to give a template its bounds. */
bool xmp_has_deferred_bounds(const XmpObject *template);

/* The same, or the sizes of a gblock. */
bool xmp_awaits_template_fix(const XmpObject *template);
/* The format of one dimension of nodes or a template. Nodes are a block each. */
XmpSubscript xmp_format_of(const XmpObject *on, int dimension);

/* Whether a node may own several runs of more than one index. */
bool xmp_is_block_cyclic(XmpSubscript format);

/* The index of a loop directive's loops that this subscript of its `on` varies with, or NULL. */
const XmpTerm *xmp_loop_index(const XmpPlace *place, const XmpSubscript *subscript);

/* Whether gpudata divides the elements of this variable between devices and cores. */
bool xmp_is_split(const XmpVariable *variable);
/* Whether the place is a loop directive on a template under gpudata. */
bool xmp_is_split_loop(const XmpPlace *place);

/* The number of dimensions that its subscripts leave. */
int xmp_access_rank(const XmpAccess *access);

#endif
