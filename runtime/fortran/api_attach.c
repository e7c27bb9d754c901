/* acc_attach and acc_detach for Fortran. Their interface hands over the pointer's target and not the pointer, so they
 * look for it in the data of derived type that is present, and act on every component that points there. */
#include "runtime/core/data/data.h"
#include "runtime/core/selection.h"
#include "runtime/fortran/descriptor.h"

#include <stdlib.h>

typedef struct Items {
    AcccItem *items;
    int count;
} Items;

static size_t component_size(const Descriptor *target) {
    const NativeDescriptor *array = NULL;
    return target->rank ? sizeof *array + target->rank * sizeof *array->dimensions : sizeof(void *);
}

static bool points_to(uintptr_t component, const Descriptor *target) {
    const NativeDescriptor *array = (const NativeDescriptor *)component;
    return read_pointer(component) == (uintptr_t)target->address && (!target->rank || array->rank == target->rank);
}

static void add_components(Items *found, const Mapping *mapping, const Descriptor *target, AcccItem action) {
    size_t size = component_size(target), step = sizeof(void *);
    for (uintptr_t at = (mapping->host.start + step - 1) / step * step; at + size <= mapping->host.end; at += step) {
        if (!points_to(at, target))
            continue;
        found->items = reallocate(found->items, found->count + 2, sizeof *found->items);
        action.pointer = (void *)at;
        found->items[found->count++] = action;
        if (target->rank)
            found->items[found->count++] =
                (AcccItem){action.name, ACCC_DESCRIPTOR, .base = (void *)at, .element_size = (AcccInt)size};
    }
}

static void apply_to_pointer(const char *routine, GroupAction *action, int clause, int flags, const Descriptor *target,
                             const Descriptor *async) {
    enter_routine(routine);
    Context *context = current_context();
    Items found = {0};
    context_lock(context);
    const Mapping *mapping = present_overlapping(&context->present, 0, UINTPTR_MAX);
    for (; mapping && target->address; mapping = present_overlapping(&context->present, mapping->host.end, UINTPTR_MAX))
        if (mapping->is_of_derived_type)
            add_components(&found, mapping, target,
                           (AcccItem){.name = "the pointer", .action = clause, .flags = flags});
    context_unlock(context);
    apply_to_items(action, found.items, found.count, async ? (int)descriptor_integer(async, 0) : acc_async_sync);
    free(found.items);
}

#define POINTER_ROUTINES(name, action, clause, flags)                                  \
    void accc_f_##name(const Descriptor *target) {                                     \
        apply_to_pointer("acc_" #name, action, clause, flags, target, NULL);           \
    }                                                                                  \
    void accc_f_##name##_async(const Descriptor *target, const Descriptor *async) {    \
        apply_to_pointer("acc_" #name "_async", action, clause, flags, target, async); \
    }

POINTER_ROUTINES(attach, group_enter, ACCC_ATTACH, 0)
POINTER_ROUTINES(detach, group_exit, ACCC_DETACH, 0)
POINTER_ROUTINES(detach_finalize, group_exit, ACCC_DETACH, ACCC_FINALIZE)
