/* ACCC_COMPARE, ACCC_COMPARE_TOLERANCE and ACCC_COMPARE_RUNS. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_OPTIONS_H
#define ACCC_RUNTIME_CORE_COMPARE_OPTIONS_H

#include <stdbool.h>

typedef struct Tolerance {
    double relative; /* Negative for one that suits the region. */
    double absolute;
} Tolerance;

typedef struct CompareOptions {
    bool is_on, stops;
    int most_runs; /* Of each region. */
    Tolerance tolerance;
} CompareOptions;

/* Fails if a value is not valid. */
CompareOptions read_compare_options(void);

#endif
