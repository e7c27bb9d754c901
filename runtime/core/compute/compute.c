/* A compute construct: its data clauses, the device addresses of its variables, and the call of its launcher. */
#include "runtime/core/compare/compare.h"
#include "runtime/core/compute/bundle.h"
#include "runtime/core/compute/firstprivate.h"
#include "runtime/core/compute/joins.h"
#include "runtime/core/compute/results.h"
#include "runtime/core/data/addresses.h"
#include "runtime/core/data/clauses.h"
#include "runtime/core/footprint/footprint.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/queues/wait.h"
#include "runtime/core/selection.h"
#include "runtime/core/units.h"
#include "runtime/core/watcher.h"
#include "runtime/include/accc_cooperation.h"

#include <stdlib.h>

enum { FEW_VALUES = 64 };

static _Thread_local int diverted_async = ACCC_ASYNC_SYNC;

typedef struct Construct {
    const AcccUnit *unit;
    int region;
    const AcccDirective *directive;
    int argument_count;
    const AcccArgument *arguments;
    bool is_join;
} Construct;

/* Each of the region's globals is copied. A pointer is attached too, and a Fortran array's bounds are refreshed. */
enum { COPY_ITEM, ATTACH_ITEM, DESCRIPTOR_ITEM, ITEMS_PER_GLOBAL };

static void describe_global(AcccGlobal global, AcccItem items[ITEMS_PER_GLOBAL]) {
    items[COPY_ITEM] =
        (AcccItem){global.name, ACCC_COPY, ACCC_IMPLICIT | global.flags, global.address, .element_size = global.size};
    if (global.is_pointer)
        items[ATTACH_ITEM] = (AcccItem){global.name, ACCC_ATTACH, ACCC_IMPLICIT, .pointer = global.address};
    if (global.is_pointer && global.size > (AcccInt)sizeof(void *))
        items[DESCRIPTOR_ITEM] =
            (AcccItem){global.name, ACCC_DESCRIPTOR, ACCC_IMPLICIT, global.address, .element_size = global.size};
}

/* An item that is not needed is a link, which does nothing. */
static AcccItem *items_for_globals(const AcccUnit *unit, const AcccRegion *region) {
    if (region->global_count == 0)
        return NULL;
    AcccItem *items = allocate_zeroed(region->global_count, ITEMS_PER_GLOBAL * sizeof *items);
    for (int i = 0; i < region->global_count * ITEMS_PER_GLOBAL; i++)
        items[i].action = ACCC_LINK;
    for (int i = 0; i < region->global_count; i++)
        if (region->globals[i].key)
            describe_global(units_find_global(unit, region->globals[i].key), &items[i * ITEMS_PER_GLOBAL]);
    return items;
}

/* `reason` says why no section could be inferred, or is NULL. */
static AcccPointer require_device_address(const Run *run, const char *name, void *host, const AcccItem *item,
                                          const char *reason) {
    AcccPointer found = {host, host};
    if (!run->operation || find_device_address(run->context, host, item, &found))
        return found;
    if (reason)
        fail("'%s' is used in this region, but its data is not present on the device, and its section cannot be "
             "inferred: %s",
             name, reason);
    fail_mapping(name, "is used in this region, but its data is not present on the device; name it in a data clause",
                 (uintptr_t)host, (uintptr_t)host, NULL);
}

static AcccPointer copy_if_present(const Run *run, void *host) {
    if (!run->operation)
        return (AcccPointer){0};
    uintptr_t address = (uintptr_t)host;
    const Mapping *mapping = present_overlapping(&run->context->present, address, address + 1);
    if (mapping)
        return pointer_into_mapping(mapping, host);
    settle_readbacks(run->context, address, address + 1);
    return (AcccPointer){0};
}

static AcccPointer resolve_argument(Run *run, const Construct *construct, int number) {
    const AcccArgument *argument = &construct->arguments[number];
    const AcccItem *item = argument->item;
    switch (argument->passing) {
    case ACCC_BY_VALUE:
        return (AcccPointer){0};
    case ACCC_BY_VALUE_UNLESS_PRESENT:
        return copy_if_present(run, argument->host);
    case ACCC_BY_DEVICE_POINTER:
        return run->operation ? device_pointer(run->context, argument->host)
                              : (AcccPointer){argument->host, argument->host};
    default:
        if (item && item->action == ACCC_FIRSTPRIVATE)
            return copy_firstprivate(run, item);
        return require_device_address(run, argument->name, argument->host, item_of_argument(argument),
                                      footprint_reason(construct->directive->state, number));
    }
}

static AcccValue resolve_global(Run *run, const AcccRegionGlobal *global, const AcccItem *item) {
    if (global->key)
        return (AcccValue){item->base, require_device_address(run, item->name, item->base, item, NULL)};
    void *bytes = (void *)global->bytes;
    if (!run->operation)
        return (AcccValue){bytes, {bytes, bytes}};
    return (AcccValue){bytes, pointer_to_block(image_constant(run->context, run->loaded, global))};
}

/* A pointer with no anchor may also be to an empty section or to absent no_create data, which no kernel touches. */
static bool is_foreign(const Context *context, const AcccArgument *argument, AcccPointer pointer) {
    return pointer.address && !pointer.anchor && !context->has_foreign_memory &&
           (argument->passing == ACCC_BY_DEVICE_POINTER || is_device_address(context, pointer.address));
}

static void call_launcher(Run *run, const Construct *construct, const AcccItem *global_items) {
    const AcccRegion *region = &run->image->regions[construct->region];
    int count = construct->argument_count;
    AcccValue few[FEW_VALUES];
    int total = count + region->global_count;
    AcccValue *values = total <= FEW_VALUES ? few : reallocate(NULL, total, sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = (AcccValue){construct->arguments[i].host, resolve_argument(run, construct, i)};
    for (int i = 0; i < region->global_count; i++)
        values[count + i] = resolve_global(run, &region->globals[i], &global_items[i * ITEMS_PER_GLOBAL + COPY_ITEM]);
    for (int i = 0; run->operation && i < count; i++)
        run->context->has_foreign_memory |= is_foreign(run->context, &construct->arguments[i], values[i].device);
    run->shared.values = values;
    run->argument_count = count;
    run->arguments = construct->arguments;
    WATCH(run->context, begin_region, run);
    if (compare_is_on() && !run->is_local)
        compare_launch(run, construct->unit, construct->region, construct->directive);
    else
        region->launcher(&run->shared);
    run_end(run);
    run->shared.values = NULL;
    if (values != few)
        free(values);
}

static void run_in_host_memory(Run *run, const Construct *construct) {
    run->image = image_for(run->context, construct->unit);
    AcccItem *global_items = items_for_globals(construct->unit, &run->image->regions[construct->region]);
    call_launcher(run, construct, global_items);
    free(global_items);
}

static void run_with_clauses(Run *run, const Construct *construct, Operands *operands) {
    Operation *operation = run->operation;
    apply_footprint(run->context, construct->directive->state, operands);
    Construct narrowed = *construct;
    narrowed.arguments = operands->arguments;
    Group group = {0};
    group_add_items(&group, operands->items, operands->item_count);
    group_add_items(&group, operands->global_items, operands->global_item_count);
    results_mark(&group, run->loaded, construct->region, narrowed.argument_count, narrowed.arguments);
    size_t earlier_actions = queue_actions_so_far(operation->queue);
    Block *bundle = bundle_open(operation, &group);
    group_begin_region(operation, &group);
    run->untransferred = results_untransferred(&group);
    call_launcher(run, &narrowed, operands->global_items);
    results_await(operation, &group, earlier_actions);
    bundle_close(operation, &group, bundle);
    group_end_region(operation, &group);
    group_free(&group);
}

/* A device that runs joins has finished with the copies when their clauses end. */
static void run_on_copies(Run *run, const Construct *construct, Operands *operands) {
    JoinCopies copies = join_copies_begin(operands);
    run_with_clauses(run, construct, &copies.operands);
    join_copies_end(&copies);
}

/* Returns false for a join that cannot stand for its constructs this time. */
static bool run_in_device_memory(Run run, const Construct *construct) {
    Operation operation = operation_begin(run.context, run.async);
    run.operation = &operation;
    run.loaded = load_image(run.context, construct->unit);
    run.image = run.loaded->image;
    const AcccRegion *region = &run.image->regions[construct->region];
    AcccItem *global_items = items_for_globals(construct->unit, region);
    const AcccDirective *directive = construct->directive;
    Operands operands = {directive->items,
                         directive->item_count,
                         construct->arguments,
                         construct->argument_count,
                         global_items,
                         region->global_count * ITEMS_PER_GLOBAL,
                         NULL};
    bool runs = !construct->is_join || join_is_safe(run.context, &operands);
    if (runs)
        (construct->is_join ? run_on_copies : run_with_clauses)(&run, construct, &operands);
    operation_end(&operation);
    operands_free(&operands);
    free(global_items);
    return runs;
}

/* The thread runs the region at once, so it is the one to wait: for the wait clause, and for the region's own queue. */
static void wait_before_local_run(const AcccDirective *directive) {
    accc_defer(ACCC_DEFER_SUBMIT);
    AcccDirective wait = *directive;
    wait.async = ACCC_ASYNC_SYNC;
    apply_wait_clause(&wait);
    if (directive->async != ACCC_ASYNC_SYNC)
        apply_wait_clause(&(AcccDirective){
            .async = ACCC_ASYNC_SYNC, .wait_count = 1, .waits = &directive->async, .wait_device = ACCC_CURRENT_DEVICE});
}

void accc_divert_regions(int async) {
    diverted_async = async;
}

void accc_compute(AcccUnit *unit, int region, int where, const AcccDirective *directive, const AcccSizes *sizes,
                  int argument_count, const AcccArgument *arguments) {
    enter_directive(directive);
    Construct construct = {unit, region, directive, argument_count, arguments, .is_join = false};
    int async = resolve_async(directive->async == ACCC_ASYNC_SYNC ? diverted_async : directive->async);
    bool is_local = where != ACCC_ON_DEVICE;
    if (is_local)
        wait_before_local_run(directive);
    else
        apply_wait_clause(directive);
    Run run = {.context = is_local ? numbered_context(&targets[TARGET_HOST], 0) : current_context(),
               .async = async,
               .is_local = is_local};
    run.shared.compute_units = where == ACCC_ON_CALLING_THREAD ? 1 : run.context->info.compute_units;
    if (sizes)
        run.shared.sizes = *sizes;
    if (run.context->driver->shares_memory)
        run_in_host_memory(&run, &construct);
    else
        run_in_device_memory(run, &construct);
}

int accc_compute_joined(AcccUnit *unit, int region, const AcccDirective *directive, int argument_count,
                        const AcccArgument *arguments) {
    enter_directive(directive);
    Construct construct = {unit, region, directive, argument_count, arguments, .is_join = true};
    Run run = {.context = current_context(), .async = ACCC_ASYNC_SYNC};
    run.shared.compute_units = run.context->info.compute_units;
    if (!run_in_device_memory(run, &construct))
        return false;
    /* The host code that is skipped may have had this step, and what follows counts on it. */
    accc_defer(ACCC_DEFER_OBSERVE);
    return true;
}
