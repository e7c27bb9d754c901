/* The least and the greatest value that an expanded integer takes in a nest of loops. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_BOUNDS_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_BOUNDS_H

#include "translator/optimize/staging/expanded.h"

/* A variable that runs from 0 to below `count`, which may depend on the counters before it. */
typedef struct Counter {
    IrExpr *position;
    IrExpr *count;  /* NULL if it is not known. */
    int64_t limit;  /* A bound on a count that does not show one; else 0. */
    IrExpr *value;  /* How the code in its loop computes it. */
    bool has_lanes; /* Neighbouring threads take neighbouring values. */
} Counter;

typedef LIST(Counter *) CounterList;

/* Inclusive. */
typedef struct Bounds {
    int64_t low, high;
} Bounds;

/* No bound that is found is as large as this. */
enum { UNBOUNDED = 1 << 24 };

/* Bounds that hold for all values of the counters, with +-UNBOUNDED where none is found. */
Bounds bounds_of(IrBuilder b, Expanded p, CounterList counters);

#endif
