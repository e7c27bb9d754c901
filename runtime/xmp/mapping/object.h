/* Node arrays, templates and arrays. Each is an index space that is mapped to nodes, so that sections, loops and
 * owners are the same code for all: a node array is mapped to itself, and replicated data to nothing. */
#ifndef ACCC_RUNTIME_XMP_MAPPING_OBJECT_H
#define ACCC_RUNTIME_XMP_MAPPING_OBJECT_H

#include "runtime/xmp/communication/storage.h"
#include "runtime/xmp/mapping/dimension.h"
#include "runtime/xmp/support/elements.h"
#include "runtime/xmp/world/groups.h"

typedef enum ObjectKind { OBJECT_NODES, OBJECT_TEMPLATE, OBJECT_ARRAY } ObjectKind;

struct AcccXmpObject {
    ObjectKind kind;
    char *name;
    int references;
    int rank;
    Dimension dimensions[MAX_RANK];
    bool is_fixed;  /* Whether the dimensions are known. */
    Object *nodes;  /* That it is mapped to. */
    Object *parent; /* What it is built on, and keeps alive. */
    bool has_warned;

    /* Of nodes. Those on a section with an asterisk, as in `row[*] = p[:][*]`, are several sets. They have one more
     * axis than their rank, which tells the sets apart: arrays are replicated along it, and references stay in their
     * own. */
    int axis_count, own_set;
    Group *group; /* In element order. */
    Word origin;
    Triplet parent_section[MAX_RANK];
    int devices_per_node; /* From gpunodes. */

    /* Of a template. */
    bool has_bounds;
    Word formats[MAX_RANK], widths[MAX_RANK];
    struct Split *split; /* From gpudata. */

    /* Of an array. */
    int template_axes[MAX_RANK];
    Word offsets[MAX_RANK];
    ElementType type;
    char *address;
    bool owns_address, starts_as_zeros;
    struct Residence *residence;                      /* Once a split array has been used. */
    Word declaration, allocations;                    /* What the identities of its storage are made of. */
    Word initial_widths[3 * MAX_RANK], initial_flags; /* From reflect_init. */
    bool has_initial_widths;
};

Object *object_new(ObjectKind kind, const char *name, Word rank, Object *parent);
Object *object_retain(Object *object);
bool objects_exist(void);
/* Stops unless the object is fixed. */
void object_require_fixed(const Object *object);

/* A node of an object is an index in its nodes' group. Replicated data has the single node 0, which is every rank. */
enum { NO_NODE = -1 };
int object_own_node(const Object *object);
/* A node's position along an axis of the nodes, and the part of a dimension that it has. Both count from 0. */
int nodes_position(const Object *nodes, int node, int axis);
int object_part(const Object *object, int node, int dimension);
/* The node that has the same part as `node`, in the copy that `of_copy` belongs to. */
int object_node_in_copy(const Object *object, int node, int of_copy);
/* Whether two nodes hold parts of the same copy. */
bool object_shares_copy(const Object *object, int node, int other);

#endif
