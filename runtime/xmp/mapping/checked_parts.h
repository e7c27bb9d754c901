/* Lets the reports of -fsanitize=acc give global indices. */
#ifndef ACCC_RUNTIME_XMP_MAPPING_CHECKED_PARTS_H
#define ACCC_RUNTIME_XMP_MAPPING_CHECKED_PARTS_H

#include "runtime/xmp/mapping/object.h"

/* The array's storage is now at this address, or with NULL, nowhere. */
void announce_part(const Object *array, const void *address);

#endif
