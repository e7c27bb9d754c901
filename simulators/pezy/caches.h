/* The time that the three levels of caches and DRAM take. Caches hold tags only. Nothing keeps them coherent, and a
 * line may be in one level without being in the next. */
#ifndef ACCC_SIMULATORS_PEZY_CACHES_H
#define ACCC_SIMULATORS_PEZY_CACHES_H

#include "simulators/pezy/parameters.h"
#include "simulators/pezy/service.h"

/* When data is there, and the level of memory that it came from. */
typedef struct Arrival {
    Cycles time;
    Source source;
} Arrival;

typedef struct Caches Caches;

/* Lookups, hits and DRAM's bytes are added to `cost`. Returns NULL if the host's memory is exhausted. */
Caches *caches_create(PezyCost *cost);

/* Empties the caches and the queues, in no time. */
void caches_reset(Caches *caches);

/* `line` counts lines of the L1. */
Arrival caches_access(Caches *caches, int thread, uint32_t line, bool is_store, Cycles now);
Cycles caches_atomic(Caches *caches, uint32_t line, Cycles now);

/* Writes back and empties the caches that lie within a unit of this level. Returns when that is finished. */
Cycles caches_flush(Caches *caches, int level, PezyUnit unit, Cycles now);

#endif
