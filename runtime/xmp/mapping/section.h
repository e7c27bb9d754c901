/* Sections of objects, and the nodes that own them. */
#ifndef ACCC_RUNTIME_XMP_MAPPING_SECTION_H
#define ACCC_RUNTIME_XMP_MAPPING_SECTION_H

#include "runtime/xmp/mapping/object.h"

typedef enum SubscriptKind { SUBSCRIPT_RANGE, SUBSCRIPT_SINGLE, SUBSCRIPT_OWN, SUBSCRIPT_LOOP_INDEX } SubscriptKind;

typedef struct Subscript {
    SubscriptKind kind;
    Triplet indices; /* Of a range or a single index. */
} Subscript;

typedef struct Section {
    Object *object;
    Subscript subscripts[MAX_RANK];
    bool has_lengths; /* It is written in C's brackets. */
} Section;

/* From the words of accc_xmp_abi.h. Stops if it leaves the object's bounds. */
Section section_read(Object *object, const Word *words);

/* Whether a node of the object owns any of it. */
bool section_touches(const Section *section, int node);

/* Its owners, in element order. With `among`, only those that are in that group too. */
Group *section_owners(const Section *section, const Group *among);

/* The set that an `on` clause names, or NULL if this node is not in it. */
Group *own_group_in(Object *on, const Word *words);

#endif
