/* Assignment between any two mappings. Each element goes straight from one owner to each node that needs it. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_GMOVE_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_GMOVE_H

#include "runtime/xmp/mapping/section.h"

/* A section, and which of its dimensions meets each axis of the other side. */
typedef struct Side {
    Section section;
    int rank;
    int dimensions[MAX_RANK];
} Side;

Side side_of(Object *array, const Word *section);

/* Takes the flags and the id of accc_xmp_gmove. */
void gmove(Side to, Side from, Word flags, Word id);
void gmove_whole(Object *to, Object *from);

#endif
