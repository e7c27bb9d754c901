#include "simulators/pezy/visibility.h"

/* A flush that no barrier with the other party has followed yet. */
#define UNTIL_NEXT_BARRIER UINT32_MAX

/* A village's L1s meet in the city's L2, so its flush serves the city; and so on upwards. */
static int widest_level_served(int flush_level) {
    return flush_level < ACCC_PEZY_CHIP ? flush_level + 1 : ACCC_PEZY_CHIP;
}

/* The rest of the history is older than any store that matters from now on. */
void visibility_start_phase(Visibility *visibility) {
    visibility->phase_start = ++visibility->now;
    for (unsigned pe = 0; pe < PEZY_CHIP_THREADS / PEZY_PE_THREADS; pe += PEZY_VILLAGE_THREADS / PEZY_PE_THREADS)
        for (int level = ACCC_PEZY_VILLAGE; level <= ACCC_PEZY_CHIP; level++)
            history_of(visibility, pe)->refreshed[level] = 0;
}

static void note_flush(VillageHistory *village, int flush_level, Tick now) {
    for (int level = ACCC_PEZY_VILLAGE; level <= widest_level_served(flush_level); level++) {
        village->flushed[level] = now;
        village->refreshed[level] = UNTIL_NEXT_BARRIER;
    }
}

static void note_meeting(VillageHistory *village, int barrier_level, Tick now) {
    for (int level = ACCC_PEZY_VILLAGE; level <= barrier_level; level++) {
        village->met[level] = now;
        village->published[level] = village->flushed[level];
        if (village->refreshed[level] == UNTIL_NEXT_BARRIER)
            village->refreshed[level] = now;
    }
}

void visibility_note_barrier(Visibility *visibility, int level, PezyUnit unit, bool flushes) {
    if (level == ACCC_PEZY_PE)
        return;
    Tick now = ++visibility->now;
    for (int thread = unit.first; thread < unit.first + unit.count; thread += PEZY_VILLAGE_THREADS) {
        VillageHistory *village = history_of(visibility, (unsigned)thread / PEZY_PE_THREADS);
        if (flushes)
            note_flush(village, level, now);
        note_meeting(village, level, now);
    }
}

/* Any atomic operation may be a signal, to anyone. */
void visibility_note_atomic(Visibility *visibility, unsigned pe) {
    VillageHistory *village = history_of(visibility, pe);
    village->last_atomic = ++visibility->now;
    for (int level = ACCC_PEZY_VILLAGE; level <= ACCC_PEZY_CHIP; level++)
        village->published[level] = village->flushed[level];
}

bool visibility_has_left(Visibility *visibility, unsigned writer, Tick stored, unsigned pe) {
    return stored < history_of(visibility, writer)->published[common_level(writer, pe)];
}

bool visibility_is_seen(Visibility *visibility, unsigned writer, Tick stored, unsigned reader) {
    return visibility_has_left(visibility, writer, stored, reader) &&
           stored < history_of(visibility, reader)->refreshed[common_level(writer, reader)];
}
