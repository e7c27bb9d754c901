/* Code that works out, ahead of a piece of code, which range of coordinates a read in it will go through. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_SWEEP_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_SWEEP_H

#include "translator/optimize/staging/survey.h"

typedef struct Sweep {
    const Route *route;
    ExpandedList coordinates;
    IrBlock *code;
    IrBuilder if_reached; /* The end of the branch of the code that runs if the ranges are not empty. */
    IrExprList low, high; /* For each coordinate; inclusive, 32-bit, and within +-UNBOUNDED. */
    bool is_exact;        /* The read reaches every corner. Otherwise the ranges only hold all that it may reach. */
} Sweep;

/* NULL if there is no telling. */
Sweep *sweep_of(const Survey *survey, const Route *route, ExpandedList coordinates);

#endif
