/* Threads t and t + 4 of a PE form a pair, of which one is active. A pair issues an instruction in every fourth cycle,
 * so its time is kept in whole turns. It changes sides only at chgthread(), at a barrier and when a thread ends: a
 * thread that waits for a load holds its pair up.
 *
 * Pairs wait in a wheel of steps, and each runs to the end of the current step before the next one does. */
#include "simulators/pezy/timing.h"

#include "simulators/pezy/caches.h"

#include <stdlib.h>
#include <string.h>

enum {
    TURN = PEZY_PE_PAIRS,
    PAIR_COUNT = PEZY_CHIP_THREADS / 2,
    CITY_COUNT = PEZY_CHIP_THREADS / PEZY_CITY_THREADS,
    PE_COUNT = PEZY_CHIP_THREADS / PEZY_PE_THREADS,
    WHEEL_STEPS = 1024
};

typedef struct Side {
    Arrival loads; /* Of the one that comes last. */
    bool can_run;
} Side;

typedef struct Pair {
    Cycles time; /* Of its next turn. */
    struct Pair *next;
    int thread; /* The active one. */
    Side sides[2];
} Pair;

typedef struct Step {
    Pair *first, *last;
} Step;

typedef struct Barrier {
    int arrived;
    Cycles last_arrival;
} Barrier;

struct Timing {
    Trace *trace;
    Caches *caches;
    PezyCost cost;
    Cycles step; /* Counted from the start of the phase. */
    int waiting_pairs;
    Step wheel[WHEEL_STEPS];
    Pair pairs[PAIR_COUNT];
    Service special_units[CITY_COUNT];
    Barrier barriers[ACCC_PEZY_CHIP + 1][PE_COUNT];
};

static const Cycles barrier_latencies[] = {[ACCC_PEZY_PE] = PEZY_PE_BARRIER,
                                           [ACCC_PEZY_VILLAGE] = PEZY_VILLAGE_BARRIER,
                                           [ACCC_PEZY_CITY] = PEZY_CITY_BARRIER,
                                           [ACCC_PEZY_PREFECTURE] = PEZY_PREFECTURE_BARRIER,
                                           [ACCC_PEZY_CHIP] = PEZY_CHIP_BARRIER};

Timing *timing_create(Trace *trace) {
    Timing *timing = calloc(1, sizeof *timing);
    Caches *caches = timing ? caches_create(&timing->cost) : NULL;
    if (!caches) {
        free(timing);
        return NULL;
    }
    timing->trace = trace;
    timing->caches = caches;
    return timing;
}

static Cycles next_turn(Cycles time) {
    return (time + TURN - 1) / TURN * TURN;
}

static Side *side_of(Pair *pair, int thread) {
    return &pair->sides[(thread & PEZY_PE_PAIRS) != 0];
}

/* A pair that is due beyond the wheel's reach goes round again. */
static void schedule(Timing *timing, Pair *pair) {
    Cycles due = pair->time / STEP_CYCLES, farthest = timing->step + WHEEL_STEPS - 1;
    Step *step = &timing->wheel[(due < farthest ? due : farthest) % WHEEL_STEPS];
    *(step->first ? &step->last->next : &step->first) = pair;
    step->last = pair;
    pair->next = NULL;
    timing->waiting_pairs++;
}

/* Both sides can run, the front one first. */
static void start_pairs(Timing *timing, PezyUnit unit, Cycles time) {
    for (int number = unit.first / 2; number < (unit.first + unit.count) / 2; number++) {
        Pair *pair = &timing->pairs[number];
        pair->time = time;
        pair->thread = number / PEZY_PE_PAIRS * PEZY_PE_THREADS + number % PEZY_PE_PAIRS;
        pair->sides[0].can_run = pair->sides[1].can_run = true;
        schedule(timing, pair);
    }
}

void timing_start_phase(Timing *timing) {
    int thread_count = timing->trace->thread_count;
    caches_reset(timing->caches);
    timing->cost = (PezyCost){0};
    timing->step = 0;
    timing->waiting_pairs = 0;
    memset(timing->wheel, 0, sizeof timing->wheel);
    memset(timing->pairs, 0, (size_t)thread_count / 2 * sizeof(Pair));
    memset(timing->special_units, 0, sizeof timing->special_units);
    for (int level = ACCC_PEZY_PE; level <= ACCC_PEZY_CHIP; level++)
        memset(timing->barriers[level], 0, (PEZY_CHIP_THREADS >> pezy_level_shift(level)) * sizeof(Barrier));
    start_pairs(timing, (PezyUnit){.count = thread_count}, 0);
}

static void issue(Timing *timing, Pair *pair, Cycles slots) {
    pair->time += slots * TURN;
    timing->cost.instructions += slots;
}

static void stall(Timing *timing, Pair *pair, Arrival arrival) {
    Cycles until = later_of(pair->time, next_turn(arrival.time));
    timing->cost.stalls[arrival.source] += until - pair->time;
    pair->time = until;
}

static void change_sides(Pair *pair) {
    int partner = pair->thread ^ PEZY_PE_PAIRS;
    if (side_of(pair, partner)->can_run)
        pair->thread = partner;
}

static void stop_side(Pair *pair) {
    side_of(pair, pair->thread)->can_run = false;
    change_sides(pair);
}

static void end_phase_no_sooner(Timing *timing, Cycles time) {
    timing->cost.cycles = later_of(timing->cost.cycles, time);
    timing->cost.pair_cycles = timing->cost.cycles * (Cycles)(timing->trace->thread_count / 2);
}

/* Returns whether the pair can go on by itself. */
static bool meet(Timing *timing, Pair *pair, int level, bool flushes) {
    PezyUnit unit = pezy_unit_of(pair->thread, level, timing->trace->thread_count);
    Barrier *barrier = &timing->barriers[level][unit.number];
    barrier->last_arrival = later_of(barrier->last_arrival, pair->time);
    stop_side(pair);
    if (++barrier->arrived < unit.count)
        return side_of(pair, pair->thread)->can_run;
    Cycles met = barrier->last_arrival;
    Cycles flushed = flushes ? caches_flush(timing->caches, level, unit, met) : met;
    Cycles released = next_turn(flushed + barrier_latencies[level]);
    timing->cost.stalls[SOURCE_FLUSH] += (flushed - met) * (Cycles)(unit.count / 2);
    barrier->arrived = 0;
    if (flushes && level == ACCC_PEZY_CHIP)
        end_phase_no_sooner(timing, released);
    else
        start_pairs(timing, unit, released);
    return false;
}

static void load(Timing *timing, Pair *pair, uint32_t line, Cycles now) {
    Arrival arrival = caches_access(timing->caches, pair->thread, line, false, now);
    Side *side = side_of(pair, pair->thread);
    if (arrival.time > side->loads.time)
        side->loads = arrival;
}

static void run_special(Timing *timing, Pair *pair, Cycles count, Cycles now) {
    Service *unit = &timing->special_units[pair->thread / PEZY_CITY_THREADS];
    Cycles duration = count * PEZY_SPECIAL_CYCLES;
    stall(timing, pair, (Arrival){service_request(unit, now, duration) + duration, SOURCE_SPECIAL});
}

static Cycles own_slots(EventKind kind, uint32_t operand) {
    return kind == EVENT_SPECIAL || kind == EVENT_WORK ? operand : kind != EVENT_END;
}

/* Returns whether the pair can go on by itself. */
static bool perform(Timing *timing, Pair *pair, EventKind kind, uint32_t operand) {
    Cycles now = pair->time;
    issue(timing, pair, own_slots(kind, operand));
    switch (kind) {
    case EVENT_LOAD:
        load(timing, pair, operand, now);
        break;
    case EVENT_STORE:
        caches_access(timing->caches, pair->thread, operand, true, now);
        break;
    case EVENT_ATOMIC:
        stall(timing, pair, (Arrival){caches_atomic(timing->caches, operand, now), SOURCE_ATOMIC});
        break;
    case EVENT_SPECIAL:
        run_special(timing, pair, operand, now);
        break;
    case EVENT_SWAP:
        change_sides(pair);
        break;
    case EVENT_SYNC:
    case EVENT_FLUSH:
        return meet(timing, pair, (int)operand, kind == EVENT_FLUSH);
    case EVENT_WORK:
        break;
    case EVENT_END:
        end_phase_no_sooner(timing, now);
        stop_side(pair);
        return side_of(pair, pair->thread)->can_run;
    }
    return true;
}

static void work_towards(Timing *timing, Pair *pair, Event event) {
    issue(timing, pair, event_early_slots(event));
    if (event & EVENT_WAITS)
        stall(timing, pair, side_of(pair, pair->thread)->loads);
    issue(timing, pair, event_late_slots(event));
}

/* Returns false if the pair's active thread has no event yet. */
static bool run_to_end_of_step(Timing *timing, Pair *pair) {
    Cycles end = (timing->step + 1) * STEP_CYCLES;
    while (pair->time < end) {
        ThreadTrace *thread = &timing->trace->threads[pair->thread];
        Event *event = trace_peek(timing->trace, thread);
        if (!event)
            return false;
        work_towards(timing, pair, *event);
        if (pair->time >= end) {
            *event = event_without_work(*event);
            break;
        }
        thread->read++;
        if (!perform(timing, pair, event_kind(*event), event_operand(*event)))
            return true;
    }
    schedule(timing, pair);
    return true;
}

/* To be fetched ahead, since the host cannot guess which of thousands of traces is read next. */
static const Event *events_needed_soon(const Timing *timing, const Pair *pair) {
    enum { LOOKAHEAD = 3 };
    for (int i = 0; pair->next && i < LOOKAHEAD; i++)
        pair = pair->next;
    return timing->trace->threads[pair->thread].read;
}

int timing_advance(Timing *timing) {
    while (timing->waiting_pairs) {
        Step *step = &timing->wheel[timing->step % WHEEL_STEPS];
        Pair *pair = step->first;
        if (!pair) {
            timing->step++;
            continue;
        }
        step->first = pair->next;
        __builtin_prefetch(events_needed_soon(timing, pair));
        timing->waiting_pairs--;
        if (!run_to_end_of_step(timing, pair)) {
            step->first = pair; /* Nothing was scheduled meanwhile, so its `next` still holds. */
            timing->waiting_pairs++;
            return pair->thread;
        }
    }
    return NO_THREAD;
}

const PezyCost *timing_cost(const Timing *timing) {
    return &timing->cost;
}
