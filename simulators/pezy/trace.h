/* The events that each thread has made and the timing model has not yet taken. */
#ifndef ACCC_SIMULATORS_PEZY_TRACE_H
#define ACCC_SIMULATORS_PEZY_TRACE_H

#include "simulators/pezy/parameters.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum EventKind {
    EVENT_LOAD,    /* The operand is the address, in lines of the L1. */
    EVENT_STORE,   /* The same. */
    EVENT_ATOMIC,  /* The same. */
    EVENT_SPECIAL, /* The number of operations. */
    EVENT_SWAP,    /* chgthread() */
    EVENT_SYNC,    /* The level. */
    EVENT_FLUSH,   /* The level. */
    EVENT_WORK,    /* More slots than an event can carry. */
    EVENT_END
} EventKind;

enum { EVENT_SLOT_BITS = 13, EVENT_MAX_SLOTS = (1 << EVENT_SLOT_BITS) - 1 };

/* An instruction that matters to others, with the ordinary work before it. From the lowest bit up:
 *     kind (4)  waits (1)  unused (1)  early slots (13)  late slots (13)  operand (32)
 * If it waits, the thread needs all its loads between the early and the late slots. */
typedef uint64_t Event;

enum { EVENT_WAITS = 1 << 4, EVENT_EARLY_SHIFT = 6, EVENT_LATE_SHIFT = 19, EVENT_OPERAND_SHIFT = 32 };

static inline Event event_new(EventKind kind, uint32_t operand) {
    return kind | (Event)operand << EVENT_OPERAND_SHIFT;
}

/* These two are joined to an event with `|`. */

static inline Event event_work(Event slots) {
    return slots << EVENT_LATE_SHIFT;
}

static inline Event event_wait_after(Event slots) {
    return EVENT_WAITS | slots << EVENT_EARLY_SHIFT;
}

static inline EventKind event_kind(Event event) {
    return event & (EVENT_WAITS - 1);
}

static inline uint32_t event_operand(Event event) {
    return event >> EVENT_OPERAND_SHIFT;
}

static inline unsigned event_early_slots(Event event) {
    return event >> EVENT_EARLY_SHIFT & EVENT_MAX_SLOTS;
}

static inline unsigned event_late_slots(Event event) {
    return event >> EVENT_LATE_SHIFT & EVENT_MAX_SLOTS;
}

static inline Event event_without_work(Event event) {
    return event_new(event_kind(event), event_operand(event));
}

/* A chunk takes an odd number of the host's cache lines, so that the threads' first events spread over its sets. */
enum { CHUNK_EVENTS = 71 };

typedef struct Chunk {
    Event events[CHUNK_EVENTS];
    struct Chunk *next;
} Chunk;

typedef struct ThreadTrace {
    Event *write, *write_end;
    Event *read;
    Chunk *first, *last;
    uint64_t hash; /* Of all its events, taken or not. */
} ThreadTrace;

/* Starts zeroed. */
typedef struct Trace {
    int thread_count;
    Chunk *spare;
    size_t chunks_in_use;
    ThreadTrace threads[PEZY_CHIP_THREADS];
} Trace;

/* Forgets all events, and gives each of these threads room for some. Both fail if the host's memory is exhausted. */
bool trace_restart(Trace *trace, int thread_count);
bool trace_extend(Trace *trace, ThreadTrace *thread);

/* Makes room by forgetting the thread's events, of which it has no more than one chunk. */
void trace_rewind(ThreadTrace *thread);

static inline uint64_t trace_mix(uint64_t hash, uint64_t word) {
    hash = ((hash + 1) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* There must be room. */
static inline void trace_append(ThreadTrace *thread, Event event) {
    *thread->write++ = event;
    thread->hash = trace_mix(thread->hash, event);
}

/* Stands for all events since the restart, whatever the order in which the threads ran. */
uint64_t trace_hash(const Trace *trace);

void trace_drop_first_chunk(Trace *trace, ThreadTrace *thread);

/* The thread's next event, or NULL if it has not made it yet. Advancing `read` takes it. */
static inline Event *trace_peek(Trace *trace, ThreadTrace *thread) {
    if (thread->read == thread->write)
        return NULL;
    if (thread->read == thread->first->events + CHUNK_EVENTS)
        trace_drop_first_chunk(trace, thread);
    return thread->read;
}

#endif
