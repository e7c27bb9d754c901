#include "runtime/core/profile/advice.h"

#include "runtime/core/context.h"

#include <stdlib.h>

enum {
    MOST_ADVICE = 10,
    TEXT_SIZE = 512,
    LEAST_PERCENT = 2, /* Of the total time. */
    SEVERAL = 4,       /* Passes that suggest a loop. */
    MANY = 100,        /* Of something that costs a few microseconds. */
    LARGEST_SCALAR = 64,
    SMALLEST_GOOD_PIECE = 64 << 10
};

/* Seconds. Work that takes no longer than this is mostly the cost of starting it, or of waking the thread. */
static const double tiny_on_device = 30e-6, tiny_on_host = 3e-6, tiny_wait = 50e-6;
/* On a CPU, less work than this is left to few threads on purpose. */
static const double worth_all_threads = 1e-3;

typedef struct Advice {
    char cause[TEXT_SIZE];
    const char *mend;
} Advice;

typedef bool Rule(const Record *record, Advice *advice);

#define ADVISE(advice, text, ...) (snprintf((advice)->cause, TEXT_SIZE, __VA_ARGS__), (advice)->mend = (text), true)

static bool is_on_host(const Record *record) {
    return record->context->driver->shares_memory;
}

static bool is_on_cpu(const Record *record) {
    return !record->context->info.is_gpu && !record->context->driver->is_simulator;
}

/* Otherwise they are those of the simulator's own work, and say nothing of a real device. */
static bool has_true_times(const Record *record) {
    const Context *context = record->context;
    return !context->driver->is_simulator || (context->info.is_timed && record->kind == RECORD_KERNEL);
}

/* Without the longest, in which a driver may have compiled the kernel. */
static double seconds_each(const Record *record) {
    return record->count > 1 ? (record->seconds - record->longest) / (double)(record->count - 1) : record->seconds;
}

static AcccInt passes_of(const Record *transfer) {
    return transfer->passes[transfer->passes[TO_DEVICE] > transfer->passes[TO_HOST] ? TO_DEVICE : TO_HOST];
}

static const char *ways_of(const Record *transfer) {
    if (transfer->passes[TO_DEVICE] && transfer->passes[TO_HOST])
        return "to the device and back";
    return transfer->passes[TO_DEVICE] ? "to the device" : "to the host";
}

static bool copies_in_pieces(const Record *record, Advice *advice) {
    AcccInt passes = record->passes[TO_DEVICE] + record->passes[TO_HOST], pieces = passes ? record->pieces / passes : 0;
    return pieces >= MANY && record->bytes / record->pieces < SMALLEST_GOOD_PIECE &&
           ADVISE(advice, "copy one contiguous range, or let a region pack the elements into one",
                  "'%s' moves in %lld pieces of about %lld bytes, each a copy of its own", record->name, pieces,
                  record->bytes / record->pieces);
}

static bool copies_on_every_pass(const Record *record, Advice *advice) {
    static const char *const mends[] = {
        [BY_CLAUSE] = "keep it on the device with a data construct around the loop, and update what the host uses",
        [BY_DEFAULT] = "it has no clause; name it in a data construct around the loop, and update what the host uses",
        [BY_UPDATE] = "update only the part that the other side reads, and only on the passes on which it does",
        [BY_FIRSTPRIVATE] = "if the region only reads it, name it in a data construct around the loop instead",
        [BY_ROUTINE] = "move the call out of the loop, or copy only the part that has changed"};
    bool is_scalar = record->bytes / record->count <= LARGEST_SCALAR;
    return passes_of(record) >= (is_scalar ? MANY : SEVERAL) &&
           ADVISE(advice,
                  is_scalar ? "if only regions need it, keep it in a data construct around the loop"
                            : mends[record->cause],
                  "'%s' is copied %s on every pass of a loop: %lld copies, %lld bytes", record->name, ways_of(record),
                  record->count, record->bytes);
}

/* From 0 to 1. It is 1 where a launch's shape does not tell. */
static double share_of_device(const Record *kernel) {
    const DeviceInfo *device = &kernel->context->info;
    const LaunchShape *shape = &kernel->widest_shape;
    if (!device->threads_per_unit)
        return 1;
    double threads = shape->workers * shape->vector_length, per_gang = threads / device->threads_per_unit;
    double share = (double)shape->gangs * (per_gang < 1 ? per_gang : 1) / (double)device->compute_units;
    return share < 1 ? share : 1;
}

static bool is_tiny(const Record *kernel) {
    if (!has_true_times(kernel))
        return share_of_device(kernel) <= 0.5 && !kernel->sequential_line;
    return seconds_each(kernel) < (is_on_host(kernel) ? tiny_on_host : tiny_on_device);
}

/* More threads cannot shorten what is already mostly its launch. */
static bool could_be_shorter(const Record *kernel) {
    return !has_true_times(kernel) || seconds_each(kernel) >= (is_on_cpu(kernel) ? worth_all_threads : tiny_on_device);
}

static bool launches_tiny_kernels(const Record *record, Advice *advice) {
    return record->count >= MANY && is_tiny(record) &&
           ADVISE(advice, "merge it with its neighbours, or move the loop around it into the region",
                  "this kernel is launched %lld times, with too little work to pay for a launch", record->count);
}

static bool runs_in_order(const Record *record, Advice *advice) {
    return record->sequential_line && could_be_shorter(record) &&
           ADVISE(advice, "-Minfo says why; if its iterations are independent, give it 'loop independent'",
                  "this kernel is sequential: one thread runs the loop at line %d", record->sequential_line);
}

static bool fills_little(const Record *record, Advice *advice) {
    const LaunchShape *shape = &record->widest_shape;
    int threads = shape->workers * shape->vector_length;
    /* With no time to go by, one thread is taken for the scalar code between the loops of a region. */
    bool is_scalar_code = shape->gangs * threads == 1 && !has_true_times(record);
    return share_of_device(record) <= 0.5 && could_be_shorter(record) && !is_scalar_code &&
           ADVISE(advice,
                  "give more loops a 'loop' directive or 'collapse', and drop a small num_gangs or vector_length",
                  "this kernel fills little of the device: %lld gang%s of %d thread%s for %lld compute units",
                  shape->gangs, shape->gangs == 1 ? "" : "s", threads, threads == 1 ? "" : "s",
                  record->context->info.compute_units);
}

static bool waits_often(const Record *record, Advice *advice) {
    const char *mend = record->kind == RECORD_WAIT
                           ? "a queue keeps its own order; wait once after the loop, or let a queue wait with 'async'"
                           : "keep its results on the device and give it 'async'; wait only where the host needs them";
    return record->count >= MANY && !is_on_host(record) && seconds_each(record) < tiny_wait &&
           ADVISE(advice, mend, "the host waits here %lld times for little work, and the device idles after each",
                  record->count);
}

enum { MOST_RULES = 3 };

/* The first that applies is the advice. */
static Rule *const rules[RECORD_KIND_COUNT][MOST_RULES] = {
    [RECORD_KERNEL] = {launches_tiny_kernels, runs_in_order, fills_little},
    [RECORD_TRANSFER] = {copies_on_every_pass, copies_in_pieces},
    [RECORD_WAIT] = {waits_often},
    [RECORD_IMPLIED_WAIT] = {waits_often},
};

static bool find_advice(const Record *record, Advice *advice) {
    for (int i = 0; i < MOST_RULES && rules[record->kind][i]; i++)
        if (rules[record->kind][i](record, advice))
            return true;
    return false;
}

void print_advice(FILE *out, const Records *records, double seconds) {
    int count, given = 0;
    const Record **sorted = records_by_cost(records, ~0U, &count);
    for (int i = 0; i < count && given < MOST_ADVICE; i++) {
        const Record *record = sorted[i];
        char place[PLACE_TEXT_SIZE];
        Advice advice;
        if (!find_advice(record, &advice))
            continue;
        int percent = seconds > 0 ? (int)(100 * record->seconds / seconds + 0.5) : 0;
        if (has_true_times(record) && percent < LEAST_PERCENT)
            continue;
        fprintf(out, "%s: advice: %s", place_text(record_place(record), place), advice.cause);
        if (has_true_times(record) && (record->kind == RECORD_KERNEL || record->kind == RECORD_TRANSFER))
            fprintf(out, " (%d%% of the time)", percent);
        fprintf(out, "\n    %s\n", advice.mend);
        given++;
    }
    free(sorted);
}
