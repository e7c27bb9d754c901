/* The life of a segment, and the room that it takes. plan.c fills it, and unroll.c runs it. */
#include "backends/mncore/mapping/segment.h"

#include "backends/mncore/mapping/host_values.h"

#include <stdlib.h>

Segment *segment_new(Launch *launch, Trips trips, bool may_copy_tables) {
    begin_inspection(launch);
    Segment *segment = ARENA_NEW(&launch->brief, Segment);
    *segment = (Segment){.launch = launch, .trips = trips, .may_copy_tables = may_copy_tables};
    segment->trips_plane = segment->limit_plane = segment->lanes_plane = segment->stored_plane = NO_PLANE;
    for (int loop = 0; loop < MN_MAX_NEST; loop++)
        segment->counter_planes[loop] = NO_PLANE;
    int variable_count = launch->kernel->variables.count;
    segment->variable_planes = arena_alloc(&launch->brief, (size_t)variable_count * sizeof(int));
    for (int variable = 0; variable < variable_count; variable++)
        segment->variable_planes[variable] = NO_PLANE;
    return segment;
}

static int compare_descending(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left < right) - (left > right);
}

bool sizes_fit(int64_t *sizes, int count, int indexed_count) {
    int64_t used[MN_BANK_COUNT] = {0};
    if (count > indexed_count)
        qsort(sizes + indexed_count, (size_t)(count - indexed_count), sizeof *sizes, compare_descending);
    for (int i = 0; i < count; i++)
        used[i < indexed_count || used[MN_LM0] <= used[MN_LM1] ? MN_LM0 : MN_LM1] +=
            (sizes[i] + MN_CYCLES - 1) / MN_CYCLES * MN_CYCLES;
    return used[MN_LM0] <= MN_BANK_ROOM && used[MN_LM1] <= MN_BANK_ROOM;
}

static bool has_room(const Segment *segment, int trips) {
    int count = segment->planes.count, first = 0, last = count;
    int64_t *sizes = arena_alloc(&segment->launch->brief, (size_t)count * sizeof *sizes);
    LIST_FOR (plane, segment->planes)
        sizes[plane->request.needs_lm0 ? first++ : --last] =
            plane->slot_count + plane->slots_per_trip * (trips - segment->trips.count);
    return sizes_fit(sizes, count, first);
}

int segment_room_for_trips(const Segment *segment, int64_t count) {
    enum { MOST_TRIPS = 1 << 16 };
    int fitting = 0, beyond = (count < MOST_TRIPS ? (int)count : MOST_TRIPS) + 1;
    while (beyond - fitting > 1) {
        int middle = (fitting + beyond) / 2;
        *(has_room(segment, middle) ? &fitting : &beyond) = middle;
    }
    return fitting;
}

void segment_drop(Segment *segment) {
    LIST_FOR (plane, segment->planes) {
        if (plane->is_temporary && plane->request.contents == MN_OF_SCRATCH)
            mn_scratch_free(segment->launch->store, plane->request.plane);
        else if (plane->is_temporary)
            mn_table_release(plane->request.table);
    }
}
