#include "runtime/core/data/data.h"

#include "runtime/core/compare/compare.h"
#include "runtime/core/compare/host_data.h"
#include "runtime/core/data/addresses.h"
#include "runtime/core/data/local_data.h"
#include "runtime/core/queues/wait.h"
#include "runtime/core/selection.h"

#include <stdlib.h>

/* A region ends on the device and the queue that it began on, whatever the thread has chosen since. */
typedef struct DataRegion {
    Context *context; /* NULL on the host. */
    unsigned long shutdowns;
    int async;
    Group group;
} DataRegion;

void accc_data_begin(AcccDirective *directive) {
    enter_directive(directive);
    apply_wait_clause(directive);
    Context *context = current_context();
    int async = resolve_async(directive->async);
    if (context->driver->shares_memory && !compare_is_on())
        return;
    DataRegion *region = allocate_zeroed(1, sizeof *region);
    group_add_items(&region->group, directive->items, directive->item_count);
    directive->state = region;
    if (context->driver->shares_memory) {
        host_data_enter(&region->group);
        return;
    }
    Operation operation = operation_begin(context, async);
    region->context = context;
    region->shutdowns = context->shutdowns;
    region->async = async;
    group_begin_region(&operation, &region->group);
    operation_end(&operation);
}

void accc_data_end(AcccDirective *directive) {
    DataRegion *region = directive->state;
    if (!region)
        return;
    enter_directive(directive);
    if (!region->context) {
        host_data_exit(&region->group);
    } else if (context_lock_if_open(region->context)) {
        Operation operation = operation_begin_locked(region->context, region->async);
        if (region->shutdowns == region->context->shutdowns)
            group_end_region(&operation, &region->group);
        operation_end(&operation);
    }
    group_free(&region->group);
    free(region);
    directive->state = NULL;
}

void apply_to_items(GroupAction *action, const AcccItem *items, int count, int async) {
    Context *context = current_context();
    async = resolve_async(async);
    if (context->driver->shares_memory && !compare_is_on())
        return;
    Group group = {0};
    group_add_items(&group, items, count);
    if (!context->driver->shares_memory) {
        Operation operation = operation_begin(context, async);
        action(&operation, &group);
        operation_end(&operation);
    } else if (action != group_update) {
        (action == group_enter ? host_data_enter : host_data_exit)(&group);
    }
    group_free(&group);
}

static void execute(const AcccDirective *directive, GroupAction *action) {
    enter_directive(directive);
    apply_wait_clause(directive);
    apply_to_items(action, directive->items, directive->item_count, directive->async);
}

void accc_enter_data(const AcccDirective *directive) {
    execute(directive, group_enter);
}

void accc_exit_data(const AcccDirective *directive) {
    if (directive->item_count == 1 && (directive->items->flags & ACCC_IF_PRESENT))
        end_local_data(directive->items);
    else
        execute(directive, group_exit);
}

void accc_update(const AcccDirective *directive) {
    execute(directive, group_update);
}

void accc_wish(const AcccDirective *directive, const AcccItem *item, const AcccInt *extents, int generation,
               int word_count, const AcccInt *words) {
    enter_directive(directive);
    Context *context = current_context();
    if (!context->driver->take_wish)
        return;
    DeviceWish wish = {item->name, extents, generation, word_count, words};
    uintptr_t start = section_of_item(item).start;
    context_lock(context);
    const Mapping *mapping = present_overlapping(&context->present, start, start + 1);
    if (mapping)
        context->driver->take_wish(context->device, mapping_translate(mapping, start), &wish);
    context_unlock(context);
}

void *accc_use_device(const AcccDirective *directive, const AcccItem *item) {
    enter_directive(directive);
    Context *context = current_context();
    if (context->driver->shares_memory)
        return item->base;
    AcccPointer found;
    context_lock(context);
    bool is_present = find_device_address(context, item->base, item, &found);
    context_unlock(context);
    if (!is_present && !(item->flags & ACCC_IF_PRESENT)) {
        Section section = section_of_item(item);
        fail_absent(item->name, section.start, section.end);
    }
    return found.address;
}
