#include "simulators/simt/warp.h"

/* What a shuffle gets from a lane that takes no part in it, which CUDA leaves undefined. */
#define UNDEFINED_VALUE (UINT64_C(0x0101010101010101) * SIM_FRESH_BYTE)

static uint32_t lane_bit(int lane) {
    return UINT32_C(1) << lane;
}

void warp_start(Warp *warp, int lane_count) {
    warp->live = lane_count >= WARP_SIZE ? UINT32_MAX : lane_bit(lane_count) - 1;
    warp->meeting_count = 0;
}

static WarpMeeting *find_meeting(Warp *warp, const AcccSimSite *site, uint32_t mask, bool is_shuffle) {
    WarpMeeting *meeting = warp->meetings;
    for (; meeting < warp->meetings + warp->meeting_count; meeting++)
        if (meeting->mask == mask && meeting->is_shuffle == is_shuffle)
            return meeting;
    warp->meeting_count++;
    *meeting = (WarpMeeting){.site = site, .mask = mask, .is_shuffle = is_shuffle};
    return meeting;
}

static bool is_complete(const Warp *warp, const WarpMeeting *meeting) {
    return meeting->arrived == (meeting->mask & warp->live);
}

static uint64_t value_for(const Warp *warp, const WarpMeeting *meeting, int lane) {
    int source = warp->source[lane];
    return meeting->arrived & lane_bit(source) ? warp->offered[source] : UNDEFINED_VALUE;
}

/* Returns what a shuffle gives the running thread. */
static uint64_t close_meeting(Warp *warp, FiberTeam *team, WarpMeeting *meeting) {
    uint64_t value = value_for(warp, meeting, running_lane(team));
    for (Fiber *fiber = meeting->waiting.first; meeting->is_shuffle && fiber; fiber = fiber->next)
        fiber->context.message = value_for(warp, meeting, fiber->thread & (WARP_SIZE - 1));
    fiber_wake_all(team, &meeting->waiting);
    *meeting = warp->meetings[--warp->meeting_count];
    return value;
}

static inline uint64_t attend(Warp *warp, FiberTeam *team, WarpMeeting *meeting) {
    meeting->arrived |= lane_bit(running_lane(team));
    return is_complete(warp, meeting) ? close_meeting(warp, team, meeting) : fiber_wait(team, &meeting->waiting);
}

void warp_sync(Warp *warp, FiberTeam *team, const AcccSimSite *site, uint32_t mask) {
    attend(warp, team, find_meeting(warp, site, mask, false));
}

uint64_t warp_shuffle(Warp *warp, FiberTeam *team, const AcccSimSite *site, uint32_t mask, uint64_t value,
                      int lane_mask) {
    int lane = running_lane(team);
    warp->offered[lane] = value;
    warp->source[lane] = (lane ^ lane_mask) & (WARP_SIZE - 1);
    return attend(warp, team, find_meeting(warp, site, mask, true));
}

void warp_leave(Warp *warp, FiberTeam *team) {
    warp->live &= ~lane_bit(running_lane(team));
    for (int i = warp->meeting_count - 1; i >= 0; i--)
        if (is_complete(warp, &warp->meetings[i]))
            close_meeting(warp, team, &warp->meetings[i]);
}
