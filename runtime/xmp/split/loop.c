/* A loop on a split template. Each device's iterations are queued, the cores run theirs meanwhile, and then the thread
 * waits. No directive can stand in such a loop, so only one is ever under way. */
#include "runtime/include/accc_cooperation.h"
#include "runtime/xmp/split/residence.h"
#include "runtime/xmp/split/split.h"

#include <stdint.h>
#include <stdlib.h>

/* The cores reduce into the variable itself, and each device into a copy that does not count its value again. */
typedef struct Reduction {
    char *address;
    Word count, operation;
    ElementType type;
    char *saved[MOST_DEVICES]; /* What the program's own device copy held, where it has one. */
} Reduction;

typedef struct SplitLoop {
    Split *split;
    Triplet iterations[MOST_SIDES];
    int busy_sides;
    Object **arrays;
    Reduction *reductions;
    int array_count, reduction_count;

    int side; /* That is running, or NOT_STARTED. */
    Device callers_device;
    unsigned long downloads;
    double start, side_start;
    AcccTiming *timings[MOST_DEVICES];
    LoopTimes times;
} SplitLoop;

enum {
    NOT_STARTED = -1,
    QUEUE = 63 /* The last, which programs use least. */
};

static SplitLoop loop;

void accc_xmp_split_begin(Object *template, Word offset, Word first, Word last, Word step) {
    Split *split = template->split;
    split_start(split);
    Place place = directive_place();
    if (split->balance)
        balance_begin_loop(split->balance, (unsigned long)place.line << 48 ^ (uintptr_t)place.file);
    split_update(split);
    loop = (SplitLoop){.split = split, .side = NOT_STARTED};
    Triplet all = triplet_between(first, last, step);
    loop.times.iterations = (double)all.count;
    for (int side = 0; side <= split->device_count; side++) {
        Interval part = split->parts[side];
        loop.iterations[side] = triplet_within(all, (Interval){part.lower - offset, part.upper - offset});
        loop.busy_sides += loop.iterations[side].count > 0;
    }
}

void accc_xmp_split_use(Object *array) {
    if (array->parent->split != loop.split)
        stop("the files that use '%s' must have the same directives for all arrays of its template", array->name);
    residence_update(array);
    loop.arrays = with_room(loop.arrays, loop.array_count, sizeof(Object *));
    loop.arrays[loop.array_count++] = array;
}

void accc_xmp_split_reduce(void *address, Word count, Word type, Word size, Word operation) {
    loop.reductions = with_room(loop.reductions, loop.reduction_count, sizeof *loop.reductions);
    loop.reductions[loop.reduction_count++] = (Reduction){address, count, operation, {type, size}, {NULL}};
}

static size_t size_of(const Reduction *reduction) {
    return reduction->count * reduction->type.size;
}

static Storage device_copy_of(const Reduction *reduction) {
    return storage_of_variable(reduction->address, reduction->type.size, true);
}

static char *read_device_copy(const Reduction *reduction) {
    Storage copy = device_copy_of(reduction);
    char *values = resized(NULL, reduction->count, reduction->type.size);
    storage_read(&copy, reduction->count, values);
    return values;
}

static void write_device_copy(const Reduction *reduction, const void *values) {
    Storage copy = device_copy_of(reduction);
    storage_write(&copy, reduction->count, values);
}

static void move_to_device_copy(const Reduction *reduction, void *values) {
    write_device_copy(reduction, values);
    free(values);
}

static void begin_partial_result(Reduction *reduction, int device) {
    if (acc_is_present(reduction->address, size_of(reduction)))
        reduction->saved[device] = read_device_copy(reduction);
    acc_create(reduction->address, size_of(reduction));
    if (is_idempotent(reduction->operation))
        write_device_copy(reduction, reduction->address);
    else
        move_to_device_copy(reduction, new_identities(reduction->type, reduction->operation, reduction->count));
}

static void end_partial_result(const Reduction *reduction, int device) {
    char *partial = read_device_copy(reduction);
    arithmetic_of(reduction->type)->combine(reduction->operation, reduction->address, partial, reduction->count);
    free(partial);
    if (reduction->saved[device])
        move_to_device_copy(reduction, reduction->saved[device]);
    acc_delete(reduction->address, size_of(reduction));
}

static void begin_side(int side) {
    device_select(loop.split->sides[side]);
    loop.side_start = MPI_Wtime();
    if (side == loop.split->device_count)
        return;
    for (int i = 0; i < loop.array_count; i++)
        residence_map(loop.arrays[i], side);
    for (int i = 0; i < loop.reduction_count; i++)
        begin_partial_result(&loop.reductions[i], side);
    loop.downloads = accc_download_count();
    accc_divert_regions(QUEUE);
    if (loop.split->balance && loop.busy_sides > 1)
        loop.timings[side] = accc_timing_start(QUEUE);
}

/* Data that the region copies back would overwrite what the other sides store meanwhile. One after the other, each
 * starts from the results of the last, as in the plain loop. */
static void take_turns(void) {
    acc_wait_all();
    if (!loop.split->has_warned)
        WARN_ONCE("this loop changes data that is neither split with '%s' nor in its reduction clause, so the device "
                  "and the cores take turns; ACCC_NOTIFY=1 names that data",
                  loop.split->template->name);
    loop.split->has_warned = true;
}

static void leave_side(int side) {
    loop.times.side_seconds[side] = MPI_Wtime() - loop.side_start;
    if (side == loop.split->device_count)
        return;
    accc_divert_regions(acc_async_sync);
    if (loop.timings[side])
        accc_timing_stop(loop.timings[side]);
    if (loop.busy_sides > 1 && accc_download_count() != loop.downloads)
        take_turns();
}

static void await_device(int device) {
    device_select(loop.split->sides[device]);
    if (loop.timings[device])
        loop.times.side_seconds[device] = accc_timing_finish(loop.timings[device]);
    acc_wait_all(); /* A construct of the program's own may name another queue. */
    for (int i = 0; i < loop.reduction_count; i++)
        end_partial_result(&loop.reductions[i], device);
    for (int i = 0; i < loop.array_count; i++)
        residence_unmap(loop.arrays[i]);
    accc_credit_device();
}

static void finish(void) {
    for (int device = 0; device < loop.split->device_count; device++)
        if (loop.iterations[device].count > 0)
            await_device(device);
    device_select(loop.callers_device);
    loop.times.seconds = MPI_Wtime() - loop.start;
    if (loop.split->balance)
        balance_add_times(loop.split->balance, &loop.times);
    free(loop.arrays);
    free(loop.reductions);
}

Word accc_xmp_split_next(Word *ends) {
    if (loop.side == NOT_STARTED) {
        loop.start = MPI_Wtime();
        loop.callers_device = device_select(loop.split->sides[0]);
    } else {
        leave_side(loop.side);
    }
    while (++loop.side <= loop.split->device_count) {
        Triplet iterations = loop.iterations[loop.side];
        if (iterations.count == 0)
            continue;
        begin_side(loop.side);
        ends[0] = iterations.first;
        ends[1] = triplet_last(iterations);
        return true;
    }
    finish();
    return false;
}
