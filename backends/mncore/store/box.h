/* Boxes of cells. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_BOX_H
#define ACCC_BACKENDS_MNCORE_STORE_BOX_H

#include "backends/mncore/store/wish.h"

#include <stdint.h>

/* The coordinates from `first` to before `end`. */
typedef struct MnBox {
    int64_t first[MN_MAX_RANK], end[MN_MAX_RANK];
} MnBox;

int64_t mn_box_volume(int rank, const MnBox *box);
/* Steps to the next coordinates in a box, row by row. False after the last. */
bool mn_box_next(int rank, const MnBox *box, int64_t *coordinates);

#endif
