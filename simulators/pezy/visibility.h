/* Which stores a PE is sure to see, given the barriers and flushes so far.
 *
 * A clock ticks at every barrier wider than a PE and at every atomic operation, and an access carries the time between
 * two ticks. A store reaches another L1 in three steps: the writer's side flushes the caches that the two do not share,
 * a barrier or an atomic operation orders them, and the reader's side flushes the same levels, lest it keep an old
 * line. One flush of a unit that holds both does all three. */
#ifndef ACCC_SIMULATORS_PEZY_VISIBILITY_H
#define ACCC_SIMULATORS_PEZY_VISIBILITY_H

#include "simulators/pezy/parameters.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Tick;

/* The smallest unit that holds two PEs is one of the levels from ACCC_PEZY_VILLAGE up, or this. */
enum { SAME_L1 = 0 };

/* All arrays go by the level of the unit that the village shares with the other party. */
typedef struct VillageHistory {
    Tick met[ACCC_PEZY_CHIP + 1];       /* The last barrier over both. */
    Tick flushed[ACCC_PEZY_CHIP + 1];   /* Its last flush of the caches that they do not share. */
    Tick published[ACCC_PEZY_CHIP + 1]; /* The last such flush that the other party can know of. */
    Tick refreshed[ACCC_PEZY_CHIP + 1]; /* It keeps no line that is older than a store before this time. */
    Tick last_atomic;
} VillageHistory;

/* Starts zeroed. */
typedef struct Visibility {
    Tick now;
    Tick phase_start; /* Every PE sees all stores before this. */
    VillageHistory villages[PEZY_CHIP_THREADS / PEZY_VILLAGE_THREADS];
} Visibility;

static inline int common_level(unsigned pe, unsigned other_pe) {
    unsigned distance = (pe ^ other_pe) * PEZY_PE_THREADS;
    /* With no branch, since a gather's readers are anywhere. */
    return ACCC_PEZY_VILLAGE * (distance >= PEZY_L1_THREADS) + (distance >= PEZY_VILLAGE_THREADS) +
           (distance >= PEZY_CITY_THREADS) + (distance >= PEZY_PREFECTURE_THREADS);
}

static inline VillageHistory *history_of(Visibility *visibility, unsigned pe) {
    return &visibility->villages[pe * PEZY_PE_THREADS / PEZY_VILLAGE_THREADS];
}

void visibility_start_phase(Visibility *visibility);
void visibility_note_barrier(Visibility *visibility, int level, PezyUnit unit, bool flushes);
void visibility_note_atomic(Visibility *visibility, unsigned pe);

/* Whether a store of this phase has got as far as a cache that `pe` shares, or DRAM. */
bool visibility_has_left(Visibility *visibility, unsigned writer, Tick stored, unsigned pe);
bool visibility_is_seen(Visibility *visibility, unsigned writer, Tick stored, unsigned reader);

#endif
