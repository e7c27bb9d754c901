/* A request takes its place in every queue on its way at the time of its issue, and is answered when the slowest has
 * served it. A store waits for nothing. */
#include "simulators/pezy/caches.h"

#include <stdlib.h>
#include <string.h>

typedef struct Line {
    Cycles filled_at;
    uint32_t tag; /* The line's number plus one, or 0. */
    uint8_t source;
    bool is_dirty;
} Line;

/* The line that was used last comes first. */
typedef struct Set {
    Line ways[PEZY_CACHE_WAYS];
} Set;

typedef struct Level {
    unsigned threads, line_size, set_count; /* Of one cache. */
    unsigned fill_cycles;
    int first_cache, first_set; /* In the arrays of Caches. */
} Level;

enum {
    L1_COUNT = PEZY_CHIP_THREADS / PEZY_L1_THREADS,
    L2_COUNT = PEZY_CHIP_THREADS / PEZY_CITY_THREADS,
    L3_COUNT = PEZY_CHIP_THREADS / PEZY_PREFECTURE_THREADS,
    CACHE_COUNT = L1_COUNT + L2_COUNT + L3_COUNT,
    L1_SETS = PEZY_L1_SIZE / PEZY_L1_LINE / PEZY_CACHE_WAYS,
    L2_SETS = PEZY_L2_SIZE / PEZY_L2_LINE / PEZY_CACHE_WAYS,
    L3_SETS = PEZY_L3_SIZE / PEZY_L3_LINE / PEZY_CACHE_WAYS,
    SET_COUNT = L1_COUNT * L1_SETS + L2_COUNT * L2_SETS + L3_COUNT * L3_SETS
};

static const Level levels[CACHE_LEVELS] = {
    {PEZY_L1_THREADS, PEZY_L1_LINE, L1_SETS, PEZY_L1_FILL_CYCLES, 0, 0},
    {PEZY_CITY_THREADS, PEZY_L2_LINE, L2_SETS, PEZY_L2_FILL_CYCLES, L1_COUNT, (L1_COUNT * L1_SETS)},
    {PEZY_PREFECTURE_THREADS, PEZY_L3_LINE, L3_SETS, PEZY_L3_FILL_CYCLES, L1_COUNT + L2_COUNT,
     (L1_COUNT * L1_SETS) + (L2_COUNT * L2_SETS)},
};

static const Cycles latencies[] = {PEZY_L1_LATENCY, PEZY_L2_LATENCY, PEZY_L3_LATENCY, PEZY_DRAM_LATENCY};

typedef struct Queues {
    Service links[L1_COUNT + L2_COUNT]; /* Each leads to the next level. */
    Service channels[PEZY_DRAM_CHANNELS], atomic_units[PEZY_DRAM_CHANNELS];
} Queues;

struct Caches {
    Set sets[SET_COUNT];
    bool is_used[CACHE_COUNT];
    Queues queues;
    PezyCost *cost;
};

typedef struct Request {
    unsigned thread;
    uint64_t address;
    Cycles now;
} Request;

/* So that each level gets its own code, with its sizes as constants. */
#define PER_LEVEL static inline __attribute__((always_inline))

Caches *caches_create(PezyCost *cost) {
    Caches *caches = aligned_alloc(sizeof(Set), (sizeof *caches / sizeof(Set) + 1) * sizeof(Set));
    if (caches) {
        memset(caches, 0, sizeof *caches);
        caches->cost = cost;
    }
    return caches;
}

PER_LEVEL int cache_of(int level, unsigned thread) {
    return levels[level].first_cache + (int)(thread / levels[level].threads);
}

PER_LEVEL Set *sets_of(Caches *caches, int level, unsigned thread) {
    return &caches->sets[levels[level].first_set + thread / levels[level].threads * levels[level].set_count];
}

PER_LEVEL Set *set_of(Caches *caches, int level, Request request) {
    uint64_t number = request.address / levels[level].line_size;
    return &sets_of(caches, level, request.thread)[number % levels[level].set_count];
}

PER_LEVEL uint32_t tag_of(int level, uint64_t address) {
    return (uint32_t)(address / levels[level].line_size) + 1;
}

PER_LEVEL Line *find_line(Caches *caches, int level, Request request) {
    Set *set = set_of(caches, level, request);
    for (int way = 0; way < PEZY_CACHE_WAYS; way++)
        if (set->ways[way].tag == tag_of(level, request.address))
            return &set->ways[way];
    return NULL;
}

static size_t channel_of(uint64_t address) {
    return address / PEZY_L3_LINE % PEZY_DRAM_CHANNELS;
}

/* Moves bytes between this level and the next, either way. Returns when they have arrived. */
PER_LEVEL Cycles cross_link(Caches *caches, int level, Request request, unsigned bytes) {
    bool is_dram = level + 1 == SOURCE_DRAM;
    Service *link = is_dram ? &caches->queues.channels[channel_of(request.address)]
                            : &caches->queues.links[cache_of(level, request.thread)];
    if (is_dram)
        caches->cost->dram_bytes += bytes;
    Cycles duration = levels[level].fill_cycles * bytes / levels[level].line_size;
    return service_request(link, request.now, duration) + latencies[level + 1];
}

/* The line goes to the first level that holds its address. */
static Cycles write_back(Caches *caches, int level, const Line *line, unsigned thread, Cycles now) {
    unsigned bytes = levels[level].line_size;
    Request request = {thread, (uint64_t)(line->tag - 1) * bytes, now};
    Cycles done = line->filled_at;
    for (Line *holder = NULL; !holder && level < CACHE_LEVELS; level++) {
        done = later_of(done, cross_link(caches, level, request, bytes));
        holder = level + 1 < CACHE_LEVELS ? find_line(caches, level + 1, request) : NULL;
        if (holder)
            holder->is_dirty = true;
    }
    return done;
}

static Line *put_first(Set *set, Line *place, Line line) {
    for (; place > set->ways; place--)
        place[0] = place[-1];
    *place = line;
    return place;
}

/* Returns NULL on a miss. */
PER_LEVEL Line *look_up(Caches *caches, int level, Request request) {
    Line *line = find_line(caches, level, request);
    caches->cost->lookups[level]++;
    if (!line)
        return NULL;
    caches->cost->hits[level]++;
    return put_first(set_of(caches, level, request), line, *line);
}

/* A line that is still on its way counts as a hit, and is waited for. */
PER_LEVEL Arrival read_line(const Line *line, int level, Cycles now) {
    Cycles soonest = now + latencies[level];
    return line->filled_at > soonest ? (Arrival){line->filled_at, line->source} : (Arrival){soonest, level};
}

PER_LEVEL Line *fill(Caches *caches, int level, Request request, Arrival in_next_level) {
    Set *set = set_of(caches, level, request);
    Line *victim = &set->ways[PEZY_CACHE_WAYS - 1];
    Cycles time = later_of(in_next_level.time, cross_link(caches, level, request, levels[level].line_size));
    if (victim->is_dirty)
        write_back(caches, level, victim, request.thread, request.now);
    caches->is_used[cache_of(level, request.thread)] = true;
    return put_first(set, victim, (Line){time, tag_of(level, request.address), in_next_level.source, false});
}

static Arrival read_l3(Caches *caches, Request request) {
    Line *line = look_up(caches, SOURCE_L3, request);
    if (!line)
        line = fill(caches, SOURCE_L3, request, (Arrival){request.now, SOURCE_DRAM});
    return read_line(line, SOURCE_L3, request.now);
}

static Arrival read_l2(Caches *caches, Request request) {
    Line *line = look_up(caches, SOURCE_L2, request);
    if (!line)
        line = fill(caches, SOURCE_L2, request, read_l3(caches, request));
    return read_line(line, SOURCE_L2, request.now);
}

Arrival caches_access(Caches *caches, int thread, uint32_t line_number, bool is_store, Cycles now) {
    Request request = {(unsigned)thread, (uint64_t)line_number * PEZY_L1_LINE, now};
    Line *line = look_up(caches, SOURCE_L1, request);
    if (!line)
        line = fill(caches, SOURCE_L1, request, read_l2(caches, request));
    line->is_dirty |= is_store;
    return read_line(line, SOURCE_L1, now);
}

Cycles caches_atomic(Caches *caches, uint32_t line, Cycles now) {
    Service *unit = &caches->queues.atomic_units[channel_of((uint64_t)line * PEZY_L1_LINE)];
    return service_request(unit, now, PEZY_ATOMIC_CYCLES) + PEZY_DRAM_LATENCY;
}

static void empty_cache(Caches *caches, int level, unsigned thread) {
    bool *is_used = &caches->is_used[cache_of(level, thread)];
    if (*is_used)
        memset(sets_of(caches, level, thread), 0, levels[level].set_count * sizeof(Set));
    *is_used = false;
}

static Cycles flush_cache(Caches *caches, int level, unsigned thread, Cycles now) {
    Cycles done = now;
    if (!caches->is_used[cache_of(level, thread)])
        return done;
    const Set *sets = sets_of(caches, level, thread);
    for (const Set *set = sets; set < sets + levels[level].set_count; set++)
        for (const Line *line = set->ways; line < set->ways + PEZY_CACHE_WAYS; line++)
            if (line->is_dirty)
                done = later_of(done, write_back(caches, level, line, thread, now));
    empty_cache(caches, level, thread);
    return done;
}

Cycles caches_flush(Caches *caches, int unit_level, PezyUnit unit, Cycles now) {
    Cycles done = now;
    for (int level = 0; level < CACHE_LEVELS && levels[level].threads <= 1U << pezy_level_shift(unit_level); level++)
        for (int thread = unit.first; thread < unit.first + unit.count; thread += (int)levels[level].threads)
            done = later_of(done, flush_cache(caches, level, (unsigned)thread, now));
    return done;
}

void caches_reset(Caches *caches) {
    for (int level = 0; level < CACHE_LEVELS; level++)
        for (unsigned thread = 0; thread < PEZY_CHIP_THREADS; thread += levels[level].threads)
            empty_cache(caches, level, thread);
    memset(&caches->queues, 0, sizeof caches->queues);
}
