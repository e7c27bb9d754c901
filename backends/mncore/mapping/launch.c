/* Walks a kernel's statements, as the machine cannot: each loop is unrolled here, and each segment sent in turn. */
#include "backends/mncore/mapping/launch.h"

#include "backends/mncore/mapping/grid.h"
#include "backends/mncore/mapping/host_values.h"
#include "backends/mncore/mapping/lanes.h"
#include "backends/mncore/mapping/linear.h"
#include "backends/mncore/mapping/liveness.h"
#include "backends/mncore/mapping/segment.h"
#include "backends/mncore/reduction.h"

MnMapper *mn_mapper_new(MnStore *store) {
    Arena arena = {0};
    MnMapper *mapper = ARENA_NEW(&arena, MnMapper);
    *mapper = (MnMapper){.store = store, .code = mn_code_cache_new(), .tables = table_cache_new(&arena)};
    mapper->arena = arena;
    return mapper;
}

void mn_mapper_free(MnMapper *mapper) {
    mn_code_cache_free(mapper->code);
    table_cache_clear(mapper->tables);
    Arena arena = mapper->arena;
    arena_free(&arena);
}

static _Noreturn void fail_for_room(Launch *launch, int line) {
    mn_fail(launch->stream,
            "one iteration's data at line %d does not fit in a PE, which has two memories of %d long words and indexes "
            "only the first: make private arrays smaller, or split the statement",
            line, MN_BANK_ROOM);
}

/* Returns `count` if they ran. Otherwise nothing has, and it returns how many are worth trying, or -1 for lack of room.
 */
static int try_segment(Launch *launch, const MnStmt *const *statements, int count, Trips trips, bool may_copy_tables) {
    Segment *segment = segment_new(launch, trips, may_copy_tables);
    int taken = segment_plan(segment, statements, count);
    if (taken == count && !segment_run(segment))
        taken = -1;
    segment_drop(segment);
    return taken;
}

/* Runs one or more from the start, and returns how many. */
static int run_segment(Launch *launch, const MnStmt *const *statements, int count) {
    for (bool may_copy_tables = true;;) {
        int taken = try_segment(launch, statements, count, ONCE, may_copy_tables);
        if (taken == count)
            return count;
        if (taken < 0 && count == 1 && !may_copy_tables)
            fail_for_room(launch, statements[0]->line);
        may_copy_tables = taken >= 0 || count > 1;
        count = taken > 0 ? taken : (count + 1) / 2;
    }
}

static int count_straight(const MnStmt *const *statements, int count) {
    int length = 0;
    while (length < count && statements[length]->kind != MN_FOR && statements[length]->kind != MN_WHILE)
        length++;
    return length;
}

static int room_for_trips(Launch *launch, const MnStmt *loop, int64_t count, bool may_copy_tables) {
    Segment *trial = segment_new(launch, (Trips){loop->counter, 1}, may_copy_tables);
    bool is_whole = segment_plan(trial, (const MnStmt *const *)loop->body.items, loop->body.count) == loop->body.count;
    int room = is_whole ? segment_room_for_trips(trial, count) : 0;
    segment_drop(trial);
    return room;
}

/* Runs trips of a loop with a straight body, as many from one set of planes as will fit, until one needs more care. */
static void run_trips_together(Launch *launch, const MnStmt *loop, int64_t count) {
    enum { FEW_TRIPS = 8 };
    const MnStmt *const *body = (const MnStmt *const *)loop->body.items;
    int64_t *counter = &launch->counters[loop->counter];
    bool may_copy_tables = true;
    int room = room_for_trips(launch, loop, count, true);
    if (room == 0) {
        may_copy_tables = false;
        room = room_for_trips(launch, loop, count, false);
    }
    while (*counter < count && room > 0) {
        int trips = count - *counter <= room ? (int)(count - *counter)
                    : room > FEW_TRIPS       ? room / FEW_TRIPS * FEW_TRIPS
                                             : room;
        if (try_segment(launch, body, loop->body.count, (Trips){loop->counter, trips}, may_copy_tables) ==
            loop->body.count)
            *counter += trips;
        else
            room = trips / 2;
    }
}

static void run_list(Launch *launch, MnStmtList list);

/* Returns the largest count, and sets the launch's limit if it is not every lane's. */
static int64_t begin_loop(Launch *launch, const MnStmt *loop) {
    begin_inspection(launch);
    Linear form = linear_form(launch, loop->count, ONCE);
    if (linear_is_constant(&form))
        return form.constant;
    Tabulation *counts = tabulate(launch, loop->count, ONCE);
    if (counts->lowest < counts->highest)
        launch->limit = (Limit){counts->table, counts->serial, loop->counter, live_after(launch, loop)};
    return counts->highest;
}

static void run_for(Launch *launch, const MnStmt *loop) {
    Limit outer = launch->limit;
    int64_t count = begin_loop(launch, loop), *counter = &launch->counters[loop->counter];
    MnTable *held = launch->limit.counts;
    if (held)
        held->references++;
    *counter = 0;
    int length = loop->body.count;
    if (count > 0 && length > 0 && count_straight((const MnStmt *const *)loop->body.items, length) == length)
        run_trips_together(launch, loop, count);
    for (; *counter < count && length > 0; ++*counter)
        run_list(launch, loop->body);
    if (held)
        mn_table_release(held);
    launch->limit = outer;
}

static MnCell reduce_lanes(Launch *launch, ReductionOperator operation, bool is_array, int source, int element) {
    Segment *segment = segment_new(launch, ONCE, false);
    segment_plan_total(segment, operation, is_array, source, element);
    if (!segment_run(segment))
        fail_for_room(launch, launch->kernel->line);
    MnPlane *partial = segment->planes.items[segment->total->plane]->request.plane;
    MnCell total = mn_scratch_reduce(launch->store, partial, 0, operation, segment->total->type);
    segment_drop(segment);
    return total;
}

/* To learn whether a lane goes on, the host stops the machine for some thousand steps, and spare rounds do no harm. So
 * rounds go out in batches that grow, until they outweigh it. */
static void run_while(Launch *launch, const MnStmt *loop) {
    enum { BATCH_STEPS = 2000 };
    int64_t *counter = &launch->counters[loop->counter];
    for (*counter = 0; reduce_lanes(launch, REDUCTION_OR, false, loop->condition->number, 0);) {
        int64_t end = 2 * *counter + 1, start = mn_stream_steps(launch->stream);
        for (; *counter < end && mn_stream_steps(launch->stream) - start < BATCH_STEPS; ++*counter)
            run_list(launch, loop->body);
    }
}

static void run_list(Launch *launch, MnStmtList list) {
    const MnStmt *const *statements = (const MnStmt *const *)list.items;
    for (int done = 0; done < list.count;) {
        const MnStmt *first = statements[done];
        int straight = count_straight(statements + done, list.count - done);
        done += straight ? run_segment(launch, statements + done, straight) : 1;
        if (first->kind == MN_FOR)
            run_for(launch, first);
        else if (first->kind == MN_WHILE)
            run_while(launch, first);
    }
}

static void add_to_target(Launch *launch, const MnReduction *reduction) {
    const MnKernel *kernel = launch->kernel;
    int source = reduction->source, size = mn_type_size(reduction->type);
    IrTypeKind type = reduction->is_array ? kernel->arrays.items[source].type : kernel->variables.items[source];
    for (int element = 0; element < (reduction->is_array ? launch->array_lengths[source] : 1); element++) {
        MnCell share = reduce_lanes(launch, reduction->operation, reduction->is_array, source, element);
        begin_inspection(launch);
        uintptr_t target = (uintptr_t)host_value(launch, reduction->target) + (uintptr_t)element * size;
        MnCell total =
            mn_cell_combine(reduction->operation, type, read_from_memory(launch, reduction->type, target), share);
        write_to_memory(launch, reduction->type, target, total);
    }
}

static bool find_sizes(Launch *launch) {
    LIST_FOR (count, launch->kernel->counts)
        if ((launch->counts[count_index] = host_value(launch, count)) <= 0)
            return false;
    LIST_FOR (array, launch->kernel->arrays) {
        int64_t length = host_value(launch, array.length);
        if (length > MN_BANK_ROOM)
            fail_for_room(launch, launch->kernel->line);
        launch->array_lengths[array_index] = length > 1 ? length : 1;
    }
    return true;
}

static void check_aparts(Launch *launch) {
    LIST_FOR (apart, launch->kernel->aparts) {
        const MnAllocation *stored = allocation_behind(launch, apart.stored);
        if (stored && stored == allocation_behind(launch, apart.loaded))
            mn_fail(launch->stream,
                    "the host reads subscripts from '%s' before the loop stores to '%s', and the two are parts of one "
                    "array: keep the subscripts in an array of their own",
                    apart.loaded_name, apart.stored_name);
    }
}

static void run_passes(Launch *launch) {
    check_aparts(launch);
    find_liveness(launch);
    choose_grid(launch);
    for (bool is_first = true; next_pass(&launch->grid, is_first); is_first = false) {
        run_list(launch, launch->kernel->body);
        for (int i = 0; i < launch->kernel->reductions.count; i++)
            add_to_target(launch, &launch->kernel->reductions.items[i]);
        launch->report.passes++;
    }
}

static void free_homes(MnStore *store, MnPlane **homes, int count) {
    for (int i = 0; i < count; i++)
        if (homes[i])
            mn_scratch_free(store, homes[i]);
}

MnReport mn_launch(MnMapper *mapper, const MnKernel *kernel, const MnArgument *arguments) {
    Launch launch = {.mapper = mapper,
                     .store = mapper->store,
                     .stream = mn_store_stream(mapper->store),
                     .kernel = kernel,
                     .arguments = arguments};
    Arena *arena = &launch.arena;
    launch.counters = arena_alloc(arena, (size_t)kernel->counter_count * sizeof *launch.counters);
    launch.array_lengths = arena_alloc(arena, (size_t)kernel->arrays.count * sizeof *launch.array_lengths);
    launch.variables = arena_alloc(arena, (size_t)kernel->variables.count * sizeof *launch.variables);
    launch.arrays = arena_alloc(arena, (size_t)kernel->arrays.count * sizeof *launch.arrays);
    int64_t first_step = mn_stream_steps(launch.stream);
    if (find_sizes(&launch))
        run_passes(&launch);
    free_homes(launch.store, launch.variables, kernel->variables.count);
    free_homes(launch.store, launch.arrays, kernel->arrays.count);
    launch.report.steps = mn_stream_steps(launch.stream) - first_step;
    arena_free(&launch.brief);
    arena_free(arena);
    return launch.report;
}
