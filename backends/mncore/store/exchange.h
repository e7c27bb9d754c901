/* Sends slots from each PE to its neighbours along one axis of a layout, by the lowest level that the two share. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_EXCHANGE_H
#define ACCC_BACKENDS_MNCORE_STORE_EXCHANGE_H

#include "backends/mncore/store/assembly.h"

/* The two have the same count, which may be 0. */
typedef struct MnFace {
    MnSlots from, to;
} MnFace;

enum { MN_TO_NEXT, MN_TO_PREVIOUS, MN_DIRECTION_COUNT };

/* `axis_bits` of a PE's number are its coordinate, and `idle_bits` are 0 in the PEs that take part. A PE with no
 * neighbour gets anything. It needs mn_number_pes. */
void mn_exchange(MnStream *stream, int axis_bits, int idle_bits, const MnFace faces[MN_DIRECTION_COUNT]);

#endif
