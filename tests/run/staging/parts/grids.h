/* Inputs for the tests of staging. */
#ifndef ACCC_TESTS_RUN_STAGING_GRIDS_H
#define ACCC_TESTS_RUN_STAGING_GRIDS_H

#include "../../parts/compare.h"

#include <stdlib.h>

#define FAR_PITCH (1L << 40)

/* Rows and columns: several tiles with ragged edges, less than one tile, and a single row. */
enum { GRIDS = 3 };
static const int grids[GRIDS][2] = {{37, 70}, {3, 2}, {1, 41}};

static inline int *zeros(int count) {
    return calloc((size_t)count, sizeof(int));
}

static inline int *samples(int count) {
    int *values = zeros(count);
    EACH(i, count)
        values[i] = SAMPLE(i);
    return values;
}

void check_tiles(void);
void check_windows(void);
void check_blocks(void);

#endif
