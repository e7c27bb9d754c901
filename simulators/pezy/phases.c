#include "simulators/pezy/phases.h"

#include <assert.h>
#include <string.h>

enum { RECORD_BYTES = 128 << 20 };

bool phases_begin(Phases *phases, int thread_count, PezyCost *total) {
    if (phases->is_streaming) /* The last launch failed. */
        memset(phases->paused, 0, sizeof phases->paused);
    phases->is_streaming = false;
    phases->total = total;
    if (total && !phases->timing && !(phases->timing = timing_create(&phases->trace)))
        return false;
    return trace_restart(&phases->trace, thread_count);
}

static const PezyCost *time_the_rest(Phases *phases) {
    int lacks_events = timing_advance(phases->timing);
    assert(lacks_events == NO_THREAD);
    (void)lacks_events;
    return timing_cost(phases->timing);
}

static const PezyCost *cost_of_phase(Phases *phases) {
    if (phases->is_streaming)
        return time_the_rest(phases);
    uint64_t hash = trace_hash(&phases->trace);
    KnownPhase *known = &phases->known[hash % KNOWN_PHASES];
    if (known->hash != hash) {
        timing_start_phase(phases->timing);
        *known = (KnownPhase){hash, *time_the_rest(phases)};
    }
    return &known->cost;
}

bool phases_next(Phases *phases) {
    if (!phases->total)
        return true;
    pezy_cost_add(phases->total, cost_of_phase(phases));
    phases->is_streaming = false;
    return trace_restart(&phases->trace, phases->trace.thread_count);
}

bool phases_make_room(Phases *phases, int thread, FiberTeam *team) {
    if (!phases->total) {
        trace_rewind(&phases->trace.threads[thread]);
        return true;
    }
    if (!phases->is_streaming && phases->trace.chunks_in_use >= RECORD_BYTES / sizeof(Chunk)) {
        phases->is_streaming = true;
        timing_start_phase(phases->timing);
    }
    if (phases->is_streaming && team)
        fiber_wait(team, &phases->paused[thread]);
    return trace_extend(&phases->trace, &phases->trace.threads[thread]);
}

void phases_resume_thread(Phases *phases, FiberTeam *team) {
    int thread = phases->is_streaming ? timing_advance(phases->timing) : NO_THREAD;
    if (thread != NO_THREAD)
        fiber_wake_all(team, &phases->paused[thread]);
}
