/* The MVs that have not been waited for. The engine finishes an MV at once, so only this list shows a missing `wait`.
 *
 * MVs that share a memory finish in order, so a wait also covers the earlier ones that its MV had to queue behind. */
#ifndef ACCC_SIMULATORS_MNCORE_CHECKS_PENDING_H
#define ACCC_SIMULATORS_MNCORE_CHECKS_PENDING_H

#include "simulators/mncore/assembly/fault.h"
#include "simulators/mncore/assembly/statement.h"

/* The same addresses in some memories of one kind. */
typedef struct Region {
    Place place;
    unsigned memories; /* As from move_memories. */
    uint32_t start, length;
} Region;

typedef struct PendingMove {
    Region from, to;
    int tag;
    long line;
} PendingMove;

/* Starts as zeros. */
typedef struct Pending {
    PendingMove *moves;
    size_t count, capacity;
} Pending;

void pending_free(Pending *pending);

/* Checks the MV against the others, and adds it. */
bool pending_start(Pending *pending, const Move *move, const Shape *shape, long line, Fault *fault);

/* Ends the MVs that the step waits for, and checks its access to L2BM against the rest. */
bool pending_step(Pending *pending, const Step *step, Fault *fault);

/* `who` begins the message. */
bool pending_check(const Pending *pending, Region region, bool writes, const char *who, const char *at, Fault *fault);

#endif
