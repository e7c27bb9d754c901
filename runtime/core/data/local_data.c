#include "runtime/core/data/local_data.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/data/placement.h"
#include "runtime/core/queues/operation.h"
#include "runtime/core/selection.h"

static void end_mappings(Operation *operation, uintptr_t start, uintptr_t end) {
    PresentTable *table = &operation->context->present;
    for (Mapping *mapping; start < end && (mapping = present_overlapping(table, start, end));) {
        start = mapping->host.end;
        if (mapping->block && !mapping->structured_count) {
            end_mapping(operation, mapping);
        } else if (mapping->block) {
            /* A declare directive's region, which ends next. */
            mapping->dynamic_count = 0;
        }
    }
}

void end_local_data(const AcccItem *item) {
    Section section = section_of_item(item);
    Context *context = current_context_if_any();
    if (!context || context->driver->shares_memory || !is_on_stack(section.start) || !context_lock_if_open(context))
        return;
    Operation operation = operation_begin_locked(context, ACCC_ASYNC_SYNC);
    end_mappings(&operation, section.start, section.end);
    operation_end(&operation);
}
