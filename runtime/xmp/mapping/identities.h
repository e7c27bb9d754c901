/* Names for the storage of aligned arrays that mean the same on every node, which gmove in and out need. A name stays
 * with the storage, since dummy arguments and swapped pointers reach it through other objects. */
#ifndef ACCC_RUNTIME_XMP_MAPPING_IDENTITIES_H
#define ACCC_RUNTIME_XMP_MAPPING_IDENTITIES_H

#include "runtime/xmp/support/words.h"

/* Names the array's storage after its declaration and the number of its allocations. */
void identity_give_new(Object *array);
/* For storage that may have a name already. */
void identity_give_if_missing(Object *array);

/* Forget what was named through this array: its present storage, or all. */
void identity_drop(const Object *array);
void identities_drop_all(const Object *array);

/* 0 if the array has no storage. */
Word identity_of(const Object *array);
/* The array that named this storage and has it still, or NULL. */
const Object *identified_array_at(const void *address);

typedef struct Identified {
    Word identity;
    char *address;
    Object *array; /* That named it, and may since have moved to other storage. */
} Identified;

/* The newest storage with that name, or NULL. Valid until another is named. */
const Identified *identified_by(Word identity);

/* The same on every node for the declaration that is being executed. */
Word identity_of_declaration(const char *name);

#endif
