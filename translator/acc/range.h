/* The memory that a reference in a clause stands for. */
#ifndef ACCC_TRANSLATOR_ACC_RANGE_H
#define ACCC_TRANSLATOR_ACC_RANGE_H

#include "translator/acc/outline.h"

typedef struct Dimension {
    const Node *lower;  /* NULL for 0. */
    const Node *length; /* NULL for a single element, and for all from `lower` on. */
    bool is_single;
    /* The array type that it runs along, if that has an extent. It is the written type for an array parameter. */
    const Type *array;
    bool is_indirect; /* The dimension before it selects pointers. */
} Dimension;

/* Elements of the array or pointer `holder`. With no dimension it is the object `holder` itself, or with `is_target`
 * whatever that pointer points to. */
typedef struct Range {
    const Node *holder;
    LIST(Dimension *) dimensions; /* Outermost first. */
    bool is_target;
    const Type *element;
} Range;

/* The reference as written: a bare pointer is the pointer itself. */
Range range_of_reference(Arena *arena, const Node *reference);

/* The reference as its clause means it. The naming must have a variable. */
Range range_of_naming(const Outline *outline, const Naming *naming);

/* All of a variable, which for an array parameter with known extents is the array. */
Range range_of_variable(Arena *arena, const Node *variable);

Range range_of_target(const Node *pointer);

/* pointer[0:1] */
Range range_of_first_element(Arena *arena, const Node *pointer);

/* Whether the range lies where its holder points, and not in the holder. */
bool range_is_behind_pointer(const Range *range);

/* The array type that a parameter was written with, if its extent can be worked out when the function starts. */
const Type *parameter_array(const Symbol *variable);

#endif
