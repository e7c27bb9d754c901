/* The least and the greatest value that a polynomial takes in a nest of loops. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_BOUNDS_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_BOUNDS_H

#include "translator/optimize/staging/polynomial.h"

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
typedef struct Interval {
    int64_t low, high;
} Interval;

/* No bound that is found is as large as this. */
enum { UNBOUNDED = 1 << 24 };

/* Bounds that hold for all values of the counters, with +-UNBOUNDED where none is found. */
Interval bounds_of(IrBuilder b, Polynomial p, CounterList counters);

#endif
