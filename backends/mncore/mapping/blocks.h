/* The code of a segment whose planes are in LM, for several groups of cells or several trips at once, so that the
 * scheduler has work to put in the machine's delays. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_BLOCKS_H
#define ACCC_BACKENDS_MNCORE_MAPPING_BLOCKS_H

#include "backends/mncore/mapping/segment.h"

enum { MOST_GROUPS = 4 };

typedef struct LmOperand {
    int plane;
    int group;           /* After the first of the repetition. */
    int offset;          /* In slots, from the cell's own in the repetition's first trip. */
    int offset_per_trip; /* Where that trip is not the segment's first. */
} LmOperand;

typedef struct Repetition {
    const MnCode *code;
    int groups, trips;
    LIST(LmOperand) operands;
    LIST(MnCell) invariants;
} Repetition;

Repetition *build_repetition(Segment *segment, int groups, int trips, bool anneals);

/* Sets the plane of the segment's total to the identity. */
Repetition *build_start_of_total(Segment *segment);

#endif
