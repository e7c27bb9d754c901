/* The arrays that are split along with their template. Each device has a copy of the node's whole storage, but only its
 * own part and the halo of that are valid there, and likewise on the host. Communication works on the host's storage,
 * so these bring there what it will read, and take back what it has written. They do nothing for other arrays. */
#ifndef ACCC_RUNTIME_XMP_SPLIT_RESIDENCE_H
#define ACCC_RUNTIME_XMP_SPLIT_RESIDENCE_H

#include "runtime/xmp/mapping/section.h"

bool array_is_split(const Object *array);

/* Moves elements between the sides until they lie as the template's parts do. */
void residence_update(Object *array);
/* The same, after the parts have been brought up to date. It must come before a gmove stores to the array. */
void residence_prepare(Object *array);
/* Makes the array present on the current device, which has that number in the split. It is never left present, since
 * the program may free its storage unseen. */
void residence_map(const Object *array, int device);
void residence_unmap(const Object *array);
/* Before its storage goes. */
void residence_end(Object *array);

/* Around a gmove. */
void residence_fetch_section(const Section *section);
void residence_store_section(const Section *section);

/* Around a reflect, with the widths of accc_xmp_reflect. */
void residence_fetch_edges(Object *array, const Word *widths);
void residence_store_halos(Object *array, const Word *widths);

#endif
