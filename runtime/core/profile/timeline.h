/* When each launch, transfer and wait happened, for ACCC_TRACE. The caller keeps threads from using it at once. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_TIMELINE_H
#define ACCC_RUNTIME_CORE_PROFILE_TIMELINE_H

#include "runtime/core/profile/records.h"

/* A queue of a device, or a thread of the host. */
typedef struct Track {
    struct Track *next;
    Interval key;
    const Context *context; /* NULL for a thread. */
    int number;             /* The async argument, or the thread's number from 0. */
    int id;
    long long printed_until; /* Nanoseconds. */
} Track;

/* Seconds on both clocks. Modelled time stands still while the host computes or waits. */
typedef struct Moment {
    double wall, modelled;
} Moment;

typedef struct Span {
    struct Span *next;
    const Record *record;
    Track *track;
    Moment start, end;
    bool is_timed; /* Until then it is the moment of its submission. */
    union {
        LaunchShape shape;
        struct {
            AcccInt bytes;
            Direction direction;
        };
        int awaited_queue; /* Or ALL_QUEUES. */
    };
} Span;

enum { ALL_QUEUES = -1, MOST_SPANS = 1000000 };

/* Starts zeroed. */
typedef struct Timeline {
    Span *first, *last;
    long long span_count; /* With those beyond MOST_SPANS, which are not kept. */
    Track *tracks;
    IntervalMap tracks_by_key;
    bool is_modelled; /* A simulator with a timing model has done some of the work. */
    double origin;    /* When the program started, on the wall clock. */
} Timeline;

/* On a queue of the context, or with none, on the calling thread. Returns NULL if the timeline is full. */
Span *timeline_add(Timeline *timeline, const Record *record, const Context *context, int async, Moment now);

/* A span may take several pieces of work. It runs from the start of the first to the end of the last. */
void span_cover(Span *span, Moment start, Moment end);

/* Forgets all that has happened. The spans stay in place, since work that is under way may still be timed. */
void timeline_restart(Timeline *timeline);

#endif
