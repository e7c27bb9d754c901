/* Runs a piece of code in order on the host and under kernels, from the same data, and compares all that it can change.
 * The code sees the arrays a, b and c, the indices ix, the results r, and the sizes n and m. */
#ifndef ACCC_TESTS_OPTIMISER_TWICE_H
#define ACCC_TESTS_OPTIMISER_TWICE_H

#include "../../../run/parts/compare.h"

#include <string.h>

enum { ROWS = 37, COLUMNS = 41, SIZE = 4096, RESULTS = 8 };

typedef struct Data {
    long arrays[3 * SIZE], results[RESULTS];
    int indices[SIZE];
} Data;

static Data initial, serial, parallel;
static volatile int rows = ROWS, columns = COLUMNS;

static void prepare(void) {
    EACH(i, 3 * SIZE)
    initial.arrays[i] = SAMPLE(i);
    EACH(i, SIZE)
    initial.indices[i] = i * 7 % 64;
    serial = parallel = initial;
}

#define NAMES(data, b_at, c_at)                                                     \
    long *a = (data).arrays, *b = a + (b_at), *c = a + (c_at), *r = (data).results; \
    int *ix = (data).indices, n = rows, m = columns;                                \
    (void)a, (void)b, (void)c, (void)r, (void)ix, (void)n, (void)m

/* b and c start so many elements after a. */
#define TWICE_AT(b_at, c_at, ...)                          \
    do {                                                   \
        prepare();                                         \
        {                                                  \
            NAMES(serial, b_at, c_at);                     \
            __VA_ARGS__                                    \
        }                                                  \
        ACC(data copy(parallel)) {                         \
            NAMES(parallel, b_at, c_at);                   \
            ACC(kernels default(present)) {                \
                __VA_ARGS__                                \
            }                                              \
        }                                                  \
        CHECK(memcmp(&serial, &initial, sizeof serial));   \
        CHECK(!memcmp(&serial, &parallel, sizeof serial)); \
    } while (0)

#define TWICE(...) TWICE_AT(SIZE, 2 * SIZE, __VA_ARGS__)

#endif
