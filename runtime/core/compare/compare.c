#include "runtime/core/compare/compare.h"

#include "runtime/core/compare/differences.h"
#include "runtime/core/compare/host_data.h"
#include "runtime/core/compare/reference.h"
#include "runtime/core/data/addresses.h"
#include "runtime/core/selection.h"
#include "runtime/core/support/ranks.h"
#include "runtime/core/units.h"

#include <stdlib.h>
#include <string.h>

enum { REASON_SIZE = 256 };

/* Each kind of message is given once for a region. */
typedef struct RegionHistory {
    Interval launcher;
    atomic_llong runs;
    atomic_bool has_differed, has_been_skipped;
} RegionHistory;

typedef struct Comparison {
    Run *run;
    const AcccUnit *unit;
    int region;
    RegionHistory *history;
    long long run_number;
    Layout layout;
    PresentTable named;
    Snapshot snapshot;
    Area **areas;          /* Of each of the run's values; or NULL. */
    Run local;             /* The host's run. */
    char gap[REASON_SIZE]; /* Why the run is not compared, or not all of it; or empty. */
} Comparison;

static CompareOptions options;
static atomic_llong matching_runs, differing_runs, skipped_runs;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static IntervalMap histories;

void compare_start(void) {
    options = read_compare_options();
}

bool compare_is_on(void) {
    return options.is_on;
}

static RegionHistory *history_of(const AcccRegion *region) {
    pthread_mutex_lock(&lock);
    Interval *found = interval_starting_at(&histories, (uintptr_t)region);
    RegionHistory *history = found ? CONTAINER_OF(found, RegionHistory, launcher) : allocate_zeroed(1, sizeof *history);
    if (!found)
        interval_insert(&histories, &history->launcher, (uintptr_t)region, (uintptr_t)region);
    pthread_mutex_unlock(&lock);
    return history;
}

/* No deferred action runs, so results and output reach the host when they would have anyway. */
static void wait_for_device(const Run *run) {
    if (!run->operation || !run->context->driver->queues)
        return;
    operation_submit(run->operation);
    queues_wait_for_device(run->context);
}

/* Data with no area is harmless if it is absent or empty, or on the host a copy that the runtime has made. */
static void note_unknown_extent(Comparison *comparison, const AcccArgument *argument, void *address) {
    const Run *run = comparison->run;
    const AcccItem *item = argument->item;
    Section section = item ? section_of_item(item) : (Section){0};
    if (run->operation && is_device_address(run->context, address))
        snprintf(comparison->gap, REASON_SIZE, "the size of '%s' is not known, since OpenACC did not allocate it",
                 argument->name);
    else if (!run->operation && (!item || section_is_address(&section)))
        snprintf(comparison->gap, REASON_SIZE, "no clause gives the size of '%s'", argument->name);
}

static void add_arguments(Comparison *comparison) {
    const Run *run = comparison->run;
    for (int i = 0; i < run->argument_count; i++) {
        const AcccDataPart *part = layout_argument(&comparison->layout, comparison->region, i);
        const AcccValue *value = &run->shared.values[i];
        Area *area = snapshot_add(&comparison->snapshot, comparison->layout.names + part->name, part, value->device);
        if (!area && value->device.address)
            note_unknown_extent(comparison, &run->arguments[i], value->device.address);
        else if (area && accc_is_untransferred(&comparison->run->shared, i))
            memcpy(area->before + ((uintptr_t)value->device.address - area->range.start), value->host, part->size);
        comparison->areas[i] = area;
    }
}

static void add_globals(Comparison *comparison) {
    const Run *run = comparison->run;
    const AcccRegion *region = &run->image->regions[comparison->region];
    for (int i = 0; i < region->global_count; i++) {
        const char *key = region->globals[i].key;
        if (!key)
            continue;
        AcccGlobal global = units_find_global(comparison->unit, key);
        if (!run->operation)
            host_data_add_object(&comparison->named, global.address, global.size);
        comparison->areas[run->argument_count + i] =
            snapshot_add(&comparison->snapshot, global.name, layout_global(&comparison->layout, key),
                         run->shared.values[run->argument_count + i].device);
    }
}

/* On the host the child works on its copy of the program's own memory. */
static AcccValue value_for_host(const Comparison *comparison, int number) {
    AcccValue value = comparison->run->shared.values[number];
    const Area *area = comparison->areas[number];
    if (area && comparison->run->operation)
        value.device = (AcccPointer){area_in_reference(area, value.device.address), area->reference};
    return value;
}

/* The host's kernels need not use the same globals as the device's. */
static AcccValue global_for_host(const Comparison *comparison, const AcccRegionGlobal *global) {
    const Run *run = comparison->run;
    const AcccRegion *region = &run->image->regions[comparison->region];
    for (int i = 0; global->key && i < region->global_count; i++)
        if (region->globals[i].key && strcmp(region->globals[i].key, global->key) == 0)
            return value_for_host(comparison, run->argument_count + i);
    void *address = global->key ? units_find_global(comparison->unit, global->key).address : (void *)global->bytes;
    return (AcccValue){address, {address, address}};
}

/* With no clauses to go by, its launcher takes the version that is right for arrays that overlap. */
static pid_t start_on_host(Comparison *comparison) {
    const Run *run = comparison->run;
    Run *local = &comparison->local;
    const AcccRegion *region = &local->image->regions[comparison->region];
    AcccValue *values = allocate_zeroed(run->argument_count + region->global_count, sizeof *values);
    AcccArgument *arguments = allocate_zeroed(run->argument_count, sizeof *arguments);
    for (int i = 0; i < run->argument_count; i++)
        values[i] = value_for_host(comparison, i);
    for (int i = 0; i < region->global_count; i++)
        values[run->argument_count + i] = global_for_host(comparison, &region->globals[i]);
    local->shared = (AcccRun){values, run->shared.sizes, .compute_units = 1};
    local->argument_count = run->argument_count;
    local->arguments = arguments;
    pid_t child = reference_start(&comparison->snapshot, local, comparison->region);
    free(arguments);
    free(values);
    return child;
}

/* Returns false if the host cannot run the region. */
static bool take_snapshot(Comparison *comparison, const AcccDirective *directive) {
    const Run *run = comparison->run;
    if (!layout_read(&comparison->layout, comparison->local.image, run->shared.values)) {
        snprintf(comparison->gap, REASON_SIZE, "another version of accc compiled it");
        return false;
    }
    wait_for_device(run);
    if (!run->operation)
        host_data_of_construct(&comparison->named, run, directive);
    comparison->snapshot = (Snapshot){run, &comparison->layout, .named = &comparison->named};
    add_globals(comparison);
    add_arguments(comparison);
    if (run->operation && *comparison->gap)
        return false;
    bool is_complete = snapshot_complete(&comparison->snapshot);
    if (!is_complete)
        snprintf(comparison->gap, REASON_SIZE, "the host has no memory for a copy of its data");
    return is_complete;
}

static void report_differences(const Run *run, const Differences *found, long long run_number) {
    char text[ELEMENT_TEXT_SIZE + 3 * VALUE_TEXT_SIZE + REASON_SIZE], rank[VALUE_TEXT_SIZE] = "";
    if (process_rank().count > 1)
        snprintf(rank, sizeof rank, " on rank %d", process_rank().number);
    snprintf(text, sizeof text,
             "'%s' is %s on %s, but %s on %s\n  it was %s before run %lld of this region%s; %zu value%s beyond the "
             "tolerance",
             found->element, found->on_device, run->operation ? run->context->target->name : "the host's threads",
             found->on_host, run->operation ? "the host" : "one thread", found->before, run_number, rank, found->count,
             found->count == 1 ? " differs" : "s differ");
    if (options.stops)
        fail("%s", text);
    warn("%s", text);
}

static void report(const Comparison *comparison, const Differences *found, bool has_run) {
    RegionHistory *history = comparison->history;
    ++*(found->count ? &differing_runs : *comparison->gap ? &skipped_runs : &matching_runs);
    if (found->count && !atomic_exchange(&history->has_differed, true))
        report_differences(comparison->run, found, comparison->run_number);
    if (*comparison->gap && !atomic_exchange(&history->has_been_skipped, true))
        warn("this region is %s compared: %s", has_run ? "only partly" : "not", comparison->gap);
}

void compare_launch(Run *run, const AcccUnit *unit, int region, const AcccDirective *directive) {
    const AcccRegion *on_device = &run->image->regions[region];
    RegionHistory *history = history_of(on_device);
    long long run_number = ++history->runs;
    if (run_number > options.most_runs) {
        on_device->launcher(&run->shared);
        return;
    }
    Context *host = numbered_context(&targets[TARGET_HOST], 0);
    Comparison comparison = {.run = run,
                             .unit = unit,
                             .region = region,
                             .history = history,
                             .run_number = run_number,
                             .local = {.context = host, .image = image_for(host, unit), .is_local = true}};
    comparison.areas = allocate_zeroed(run->argument_count + on_device->global_count, sizeof *comparison.areas);
    bool has_snapshot = take_snapshot(&comparison, directive);
    pid_t child = has_snapshot ? start_on_host(&comparison) : -1;
    on_device->launcher(&run->shared);
    const char *failure = has_snapshot ? reference_finish(&comparison.snapshot, child) : NULL;
    Differences found = {0};
    if (failure)
        snprintf(comparison.gap, REASON_SIZE, "%s", failure);
    if (has_snapshot && !failure) {
        wait_for_device(run);
        found = find_differences(&comparison.snapshot, options.tolerance);
    }
    report(&comparison, &found, has_snapshot && !failure);
    snapshot_free(&comparison.snapshot);
    present_clear(&comparison.named);
    free(comparison.areas);
}

void compare_summarise(void) {
    if (matching_runs + differing_runs + skipped_runs > 0)
        fprintf(
            stderr,
            "accc: of the runs of regions, %lld matched the host, %lld differed and %lld were not wholly compared\n",
            (long long)matching_runs, (long long)differing_runs, (long long)skipped_runs);
}
