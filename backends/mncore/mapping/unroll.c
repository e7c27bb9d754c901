/* Runs a planned segment: brings its planes into LM, and sends its code once for each repetition. */
#include "backends/mncore/mapping/blocks.h"
#include "backends/mncore/mapping/host_values.h"
#include "backends/mncore/mapping/lanes.h"

#include <stdlib.h>

enum {
    MOST_TRIPS = 32,
    BLOCK_WEIGHT = 640,   /* Beyond this, unrolling costs more in registers than it saves in delays. */
    ANNEALED_REPEATS = 8, /* Code that is sent fewer times is not worth the search. */
};

typedef struct Unroller {
    Segment *segment;
    Launch *launch;
    int **slots; /* [plane][cell], for whole groups. */
} Unroller;

static int group_count(const Grid *grid) {
    return (grid->cell_count + MN_CYCLES - 1) / MN_CYCLES;
}

/* The last group is filled up with copies of the last cell, which compute and store what it does. In the table of
 * lanes they are none, so they count in no total. */
static int slot_of(const Grid *grid, const Plane *plane, int cell) {
    if (plane->order == BY_CYCLE)
        return cell % MN_CYCLES;
    if (plane->order == BY_PATTERN)
        return cell < grid->cell_count ? slot_in_table_of_lanes(grid, cell) : 0;
    int within[MN_MAX_NEST], slot = 0;
    cell_coordinates(grid, cell < grid->cell_count ? cell : grid->cell_count - 1, within);
    for (int axis = 0; axis < grid->rank; axis++)
        slot += within[axis] * plane->strides[axis];
    return slot;
}

static void find_slots(Unroller *unroller) {
    Launch *launch = unroller->launch;
    int cell_count = group_count(&launch->grid) * MN_CYCLES;
    unroller->slots = arena_alloc(&launch->brief, (size_t)unroller->segment->planes.count * sizeof(int *));
    LIST_FOR (plane, unroller->segment->planes) {
        int *slots = unroller->slots[plane_index] = arena_alloc(&launch->brief, (size_t)cell_count * sizeof(int));
        for (int cell = 0; cell < cell_count; cell++)
            slots[cell] = plane->request.origin + slot_of(&launch->grid, plane, cell);
    }
}

/* For the groups and trips from the first to before the end, which hold a whole number of repetitions. */
static void send(Unroller *unroller, const Repetition *repetition, int first_group, int end_group, int first_trip,
                 int end_trip) {
    Launch *launch = unroller->launch;
    MnAddresses *addresses = arena_alloc(&launch->brief, (size_t)repetition->operands.count * sizeof *addresses);
    MnCodeCost cost = mn_code_cost(repetition->code);
    mn_code_begin(repetition->code, launch->stream, repetition->invariants.items);
    for (int group = first_group; group < end_group; group += repetition->groups) {
        for (int trip = first_trip; trip < end_trip; trip += repetition->trips) {
            LIST_FOR (operand, repetition->operands) {
                const int *slots = unroller->slots[operand.plane] + (group + operand.group) * MN_CYCLES;
                for (int cycle = 0; cycle < MN_CYCLES; cycle++)
                    addresses[operand_index].of_cycle[cycle] =
                        slots[cycle] + operand.offset + trip * operand.offset_per_trip;
            }
            mn_code_emit(repetition->code, launch->stream, addresses);
            launch->report.code_steps += cost.steps;
            launch->report.mau_steps += cost.mau_steps;
        }
    }
}

/* A short body also takes several groups at once, so that fewer steps wait for the store of its sums. */
static int groups_beside_trips(const Segment *segment, int trips) {
    int groups = MOST_GROUPS;
    while (groups > 1 &&
           (group_count(&segment->launch->grid) % groups || groups * trips * segment->weight > BLOCK_WEIGHT))
        groups /= 2;
    return groups;
}

/* Sends as much of the range as whole repetitions cover, and returns where that ends. A segment that repeats is
 * unrolled along its trips, and any other along its groups. */
static int send_unrolled(Unroller *unroller, int first, int end, int factor) {
    Segment *segment = unroller->segment;
    Launch *launch = unroller->launch;
    bool by_trips = segment->trips.counter != NO_LOOP;
    int groups = group_count(&launch->grid);
    for (; factor > 0; factor /= 2) {
        int repeats = (end - first) / factor;
        bool anneals = launch->kernel->anneals && (int64_t)repeats * (by_trips ? groups : 1) >= ANNEALED_REPEATS;
        Repetition *repetition = build_repetition(segment, by_trips ? groups_beside_trips(segment, factor) : factor,
                                                  by_trips ? factor : 1, anneals);
        if (!repetition)
            continue;
        end = first + repeats * factor;
        if (by_trips)
            send(unroller, repetition, 0, groups, first, end);
        else
            send(unroller, repetition, first, end, 0, 1);
        return end;
    }
    mn_fail(launch->stream, "the code at line %d keeps more values at once than a PE has registers for: split the loop",
            segment->steps.count ? segment->steps.items[0]->statement->line : launch->kernel->line);
}

static void send_all(Unroller *unroller) {
    Segment *segment = unroller->segment;
    bool by_trips = segment->trips.counter != NO_LOOP;
    int end = by_trips ? segment->trips.count : group_count(&unroller->launch->grid);
    int factor = by_trips ? MOST_TRIPS : MOST_GROUPS;
    while (factor > 1 && factor * segment->weight > BLOCK_WEIGHT)
        factor /= 2;
    if (segment->total)
        send(unroller, build_start_of_total(segment), 0, 1, 0, 1);
    for (int first = 0; first < end;)
        first = send_unrolled(unroller, first, end, end - first < factor ? end - first : factor);
}

typedef struct SharedStore {
    int64_t rank;
    uintptr_t address;
    MnCell value;
} SharedStore;

static int compare_ranks(const void *a, const void *b) {
    int64_t left = ((const SharedStore *)a)->rank, right = ((const SharedStore *)b)->rank;
    return (left > right) - (left < right);
}

static MnCell *fetch(const Segment *segment, int plane) {
    Launch *launch = segment->launch;
    const MnTable *shape = segment->shared_addresses->table;
    MnCell *cells = arena_alloc(&launch->brief, (size_t)shape->slot_count * shape->pe_count * sizeof *cells);
    mn_scratch_fetch(launch->store, segment->planes.items[plane]->request.plane, 0, shape->slot_count, shape->pe_count,
                     cells);
    return cells;
}

static void apply_shared_stores(const Segment *segment) {
    Launch *launch = segment->launch;
    const Step *step = segment->steps.items[segment->steps.count - 1];
    const MnTable *addresses = segment->shared_addresses->table;
    const MnCell *values = fetch(segment, step->target.plane), *has_stored = fetch(segment, segment->stored_plane);
    mn_notify(launch->stream, "line %d: iterations store to the same elements of '%s', so the host settles them",
              step->statement->line, step->statement->name ? step->statement->name : "an array");
    LIST(SharedStore) stores = {0};
    int64_t origin[MN_MAX_RANK];
    for (int pe = 0; pe < addresses->pe_count; pe++) {
        bool is_busy = pe_origin(launch, pe, origin);
        for (int cell = 0, at = pe; is_busy && cell < addresses->slot_count; cell++, at += addresses->pe_count)
            if (has_stored[at] && enter_lane(launch, origin, cell))
                LIST_PUSH(&launch->brief, stores, ((SharedStore){lane_rank(launch), addresses->words[at], values[at]}));
    }
    if (stores.count)
        qsort(stores.items, (size_t)stores.count, sizeof *stores.items, compare_ranks);
    LIST_FOR (store, stores)
        write_to_memory(launch, step->statement->type, store.address, store.value);
}

static MnRequest *acquire(Segment *segment) {
    Launch *launch = segment->launch;
    MnRequest *requests = arena_alloc(&launch->brief, (size_t)segment->planes.count * sizeof *requests);
    LIST_FOR (plane, segment->planes)
        requests[plane_index] = plane->request;
    if (!mn_store_acquire(launch->store, requests, segment->planes.count))
        return NULL;
    int64_t long_words = 0;
    LIST_FOR (plane, segment->planes) {
        plane->request = requests[plane_index];
        long_words += plane->slot_count;
        if (plane->request.contents == MN_OF_VIEW && !plane->is_indexed)
            for (int axis = 0; axis < plane->request.view.layout.rank; axis++)
                plane->strides[axis] = plane->request.slot_strides[axis];
    }
    if (long_words > launch->report.long_words)
        launch->report.long_words = (int)long_words;
    return requests;
}

bool segment_run(Segment *segment) {
    if (!segment->steps.count && !segment->total)
        return true;
    const MnRequest *requests = acquire(segment);
    if (!requests)
        return false;
    Unroller unroller = {.segment = segment, .launch = segment->launch};
    find_slots(&unroller);
    send_all(&unroller);
    mn_store_commit(segment->launch->store, requests, segment->planes.count);
    if (segment->shared_addresses)
        apply_shared_stores(segment);
    return true;
}
