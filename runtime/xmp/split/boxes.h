/* Blocks of an array's elements, and their copies between the host's storage and the current device. */
#ifndef ACCC_RUNTIME_XMP_SPLIT_BOXES_H
#define ACCC_RUNTIME_XMP_SPLIT_BOXES_H

#include "runtime/xmp/mapping/section.h"

typedef struct Box {
    Interval sides[MAX_RANK];
} Box;

typedef enum Way { TO_DEVICE, TO_HOST } Way;

/* What of the section lies in the box. */
void copy_section_in_box(const Section *section, Way way, const Box *box);
/* What of `outer` is not in `inner`, which may be empty or reach beyond it. */
void copy_box_around(Object *array, Way way, Box outer, const Box *inner);

#endif
