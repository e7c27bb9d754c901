/* Sends slots from each PE to its neighbours along the axes of a layout, by the lowest level that two PEs share. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_EXCHANGE_H
#define ACCC_BACKENDS_MNCORE_STORE_EXCHANGE_H

#include "backends/mncore/store/assembly.h"
#include "backends/mncore/store/wish.h"

enum { MN_MOST_FACES = 2 * MN_MAX_RANK };

typedef struct MnFace {
    int axis_bits;    /* Of a PE's number: its coordinate along the axis. */
    int step;         /* 1 or -1: what to add to that to find the receiver. */
    MnSlots from, to; /* Equally many. */
} MnFace;

/* No face may send what another receives. Those that leave their L2B should come first, so that their MVs run beside
 * the steps of the others. `idle_bits` are 0 in the PEs that take part, and one with no neighbour gets anything. It
 * needs mn_number_pes. */
void mn_exchange(MnStream *stream, int idle_bits, const MnFace *faces, int count);

/* An estimate of the time, in steps, for the two faces of an axis. */
double mn_exchange_time(int pe_count, int axis_bits, double slot_count);

#endif
