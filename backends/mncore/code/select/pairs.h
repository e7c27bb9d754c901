/* Numbers as the sum of two doubles, for the steps of a function that need more bits than its result has. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_PAIRS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_PAIRS_H

#include "backends/mncore/code/select/builder.h"

typedef struct PePair {
    PeRef high, low; /* `low` is much the smaller. It is 0, no node, if there is none. */
} PePair;

PePair pe_pair_of(PeBuilder b, long double value);
/* `larger` is 0, or has an exponent at least that of `smaller`. */
PePair pe_ordered_sum(PeBuilder b, PeRef larger, PeRef smaller);
PePair pe_exact_sum(PeBuilder b, PeRef x, PeRef y);
PePair pe_pair_plus(PeBuilder b, PePair x, PeRef small);
PePair pe_pair_product(PeBuilder b, PePair x, PePair y);
PeRef pe_pair_value(PeBuilder b, PePair x);

#endif
