/* Division and roots, of doubles. The ALU takes the exponents aside, so that no step overflows or underflows. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_QUOTIENTS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_QUOTIENTS_H

#include "backends/mncore/code/select/builder.h"

/* In bits that are right. */
typedef enum PeAccuracy { PE_QUICK_RECIPROCAL = 38, PE_FULL_RECIPROCAL = 52 } PeAccuracy;

/* Only for magnitudes from 2^-1000 to 2^1000. */
PeRef pe_reciprocal(PeBuilder b, PeRef x, PeAccuracy accuracy);

PeRef pe_divide(PeBuilder b, PeRef x, PeRef y);
PeRef pe_sqrt(PeBuilder b, PeRef x);
PeRef pe_reciprocal_root(PeBuilder b, PeRef x);
PeRef pe_hypot(PeBuilder b, PeRef x, PeRef y);

/* Powers of two, each the other's reciprocal, the first of which brings this magnitude close to 1. */
typedef struct PeScale {
    PeRef down, up;
} PeScale;

PeScale pe_scale_for(PeBuilder b, PeRef magnitude);

#endif
