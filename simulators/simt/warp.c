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

static void exchange_values(Warp *warp, uint32_t lanes) {
    for (uint32_t rest = lanes; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest), source = warp->source[lane];
        warp->received[lane] = lanes & lane_bit(source) ? warp->offered[source] : UNDEFINED_VALUE;
    }
}

static void close_meeting(Warp *warp, FiberTeam *team, WarpMeeting *meeting) {
    if (meeting->is_shuffle)
        exchange_values(warp, meeting->arrived);
    fiber_wake_all(team, &meeting->waiting);
    *meeting = warp->meetings[--warp->meeting_count];
}

static inline void attend(Warp *warp, FiberTeam *team, int lane, WarpMeeting *meeting) {
    meeting->arrived |= lane_bit(lane);
    if (is_complete(warp, meeting))
        close_meeting(warp, team, meeting);
    else
        fiber_wait(team, &meeting->waiting);
}

void warp_sync(Warp *warp, FiberTeam *team, int lane, const AcccSimSite *site, uint32_t mask) {
    attend(warp, team, lane, find_meeting(warp, site, mask, false));
}

uint64_t warp_shuffle(Warp *warp, FiberTeam *team, int lane, const AcccSimSite *site, uint32_t mask, uint64_t value,
                      int source_lane) {
    warp->offered[lane] = value;
    warp->source[lane] = (uint8_t)source_lane;
    attend(warp, team, lane, find_meeting(warp, site, mask, true));
    return warp->received[lane];
}

void warp_leave(Warp *warp, FiberTeam *team, int lane) {
    warp->live &= ~lane_bit(lane);
    for (int i = warp->meeting_count - 1; i >= 0; i--)
        if (is_complete(warp, &warp->meetings[i]))
            close_meeting(warp, team, &warp->meetings[i]);
}
