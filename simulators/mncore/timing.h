/* The cycle model. It never looks at values. */
#ifndef ACCC_SIMULATORS_MNCORE_TIMING_H
#define ACCC_SIMULATORS_MNCORE_TIMING_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/mncore.h"

typedef struct Timing {
    MncoreCounters counters; /* `cycles` is the present time. */
    const Shape *shape;
    double hertz;

    /* The packet that is being run. */
    bool in_packet, packet_has_move;
    int packet_steps;

    int refill_packets; /* Half the instruction buffer. */
    int refill_left;    /* Packets of the present refill that have not begun. */
    double next_refill; /* When the buffer has room for another. */
    double link_free;   /* When the link has delivered all that it was given. */

    uint64_t memory_free[3][MAX_L2BS]; /* When each L2BM, PDM and DRAM has served its MVs. */
    uint64_t tag_done[TAGS];
} Timing;

void timing_init(Timing *timing, const MncoreOptions *options, const Shape *shape);
void timing_step(Timing *timing, const Step *step);
void timing_move(Timing *timing, const Move *move);

/* The host reads or writes the PDM. */
void timing_host_transfer(Timing *timing, size_t bytes);

#endif
