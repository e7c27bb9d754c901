#include "runtime/core/profile/timeline.h"

#include "runtime/core/context.h"

static int thread_number(void) {
    static int count;
    static _Thread_local int ordinal;
    if (!ordinal)
        ordinal = ++count;
    return ordinal - 1;
}

static Track *track_for(Timeline *timeline, const Context *context, int number) {
    uintptr_t device = context ? (uintptr_t)context->number * TARGET_COUNT + (context->target - targets) + 1 : 0;
    uintptr_t key = device << 32 | (uint32_t)number;
    Interval *found = interval_starting_at(&timeline->tracks_by_key, key);
    if (found)
        return CONTAINER_OF(found, Track, key);
    Track *track = allocate_zeroed(1, sizeof *track);
    *track = (Track){.next = timeline->tracks,
                     .context = context,
                     .number = number,
                     .id = timeline->tracks ? timeline->tracks->id + 1 : 1};
    interval_insert(&timeline->tracks_by_key, &track->key, key, key);
    timeline->tracks = track;
    return track;
}

Span *timeline_add(Timeline *timeline, const Record *record, const Context *context, int async, Moment now) {
    if (++timeline->span_count > MOST_SPANS)
        return NULL;
    Span *span = allocate_zeroed(1, sizeof *span);
    *span = (Span){.record = record,
                   .track = track_for(timeline, context, context ? async : thread_number()),
                   .start = now,
                   .end = now};
    *(timeline->first ? &timeline->last->next : &timeline->first) = span;
    timeline->last = span;
    timeline->is_modelled |= context && context->info.is_timed;
    return span;
}

void span_cover(Span *span, Moment start, Moment end) {
    if (!span->is_timed)
        span->start = start;
    span->end = end;
    span->is_timed = true;
}

void timeline_restart(Timeline *timeline) {
    *timeline = (Timeline){.origin = timeline->origin};
}
