/* Lanes of a warp that wait for each other, in __syncwarp or a shuffle. Since Volta, lanes meet if they name the same
 * mask in the same operation, wherever in the code they are; and lanes that have ended are not waited for. */
#ifndef ACCC_SIMULATORS_SIMT_WARP_H
#define ACCC_SIMULATORS_SIMT_WARP_H

#include "simulators/common/processor.h"

enum { WARP_SIZE = 32 };

typedef struct WarpMeeting {
    const AcccSimSite *site; /* Of the first to arrive. */
    uint32_t mask, arrived;
    bool is_shuffle;
    FiberQueue waiting;
} WarpMeeting;

typedef struct Warp {
    uint32_t live; /* The lanes that exist and have not ended. */
    int meeting_count;
    WarpMeeting meetings[WARP_SIZE];
    uint64_t offered[WARP_SIZE];
    uint8_t source[WARP_SIZE];
} Warp;

void warp_start(Warp *warp, int lane_count);

static inline int running_lane(const FiberTeam *team) {
    return team->thread & (WARP_SIZE - 1);
}

/* The running thread calls these. Its lane is in `mask`. */
void warp_sync(Warp *warp, FiberTeam *team, const AcccSimSite *site, uint32_t mask);
uint64_t warp_shuffle(Warp *warp, FiberTeam *team, const AcccSimSite *site, uint32_t mask, uint64_t value,
                      int lane_mask);
void warp_leave(Warp *warp, FiberTeam *team);

#endif
