#include "runtime/core/data/addresses.h"

#include "runtime/core/data/section.h"

AcccPointer pointer_into_mapping(const Mapping *mapping, const void *host) {
    return (AcccPointer){mapping_translate(mapping, (uintptr_t)host), (void *)mapping->device.start};
}

AcccPointer pointer_to_block(const Block *block) {
    return (AcccPointer){block->address, block->address};
}

AcccPointer device_pointer(const Context *context, void *address) {
    const Block *block = pool_find(&context->memory, address);
    if (!block && address)
        block = pool_find(&context->memory, (char *)address - 1);
    return (AcccPointer){address, block ? block->address : NULL};
}

bool is_on_stack(uintptr_t address) {
    static _Thread_local void *lowest;
    static _Thread_local size_t size;
    pthread_attr_t attributes;
    if (!lowest && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
    }
    /* With no limit on the stack, its range reaches down to the heap, which may have grown into it since. */
    return address > (uintptr_t)__builtin_frame_address(0) && address - (uintptr_t)lowest < size;
}

bool is_device_address(const Context *context, void *address) {
    const DeviceDriver *driver = context->driver;
    return pool_find(&context->memory, address) ||
           (driver->can_address && !is_on_stack((uintptr_t)address) && driver->can_address(context->device, address));
}

bool find_device_address(const Context *context, void *host, const AcccItem *item, AcccPointer *found) {
    const PresentTable *table = &context->present;
    uintptr_t address = (uintptr_t)host;
    *found = (AcccPointer){host, NULL};
    if (!host)
        return true;
    const Mapping *mapping = NULL;
    bool may_be_absent = false;
    if (item) {
        Section section = section_of_item(item);
        mapping = present_overlapping(table, section.start, section.end);
        if (!mapping && item->action == ACCC_NO_CREATE && !section_is_empty(&section))
            return true;
        may_be_absent = item->action == ACCC_NO_CREATE || (section_is_empty(&section) && !section_is_address(&section));
    }
    if (!mapping)
        mapping = present_for_pointer(table, address);
    if (!mapping && is_device_address(context, host)) {
        *found = device_pointer(context, host);
        return true;
    }
    if (!mapping)
        mapping = present_overlapping(table, address - 1, address);
    if (mapping)
        *found = pointer_into_mapping(mapping, host);
    return mapping || may_be_absent || present_has_empty_section(table, address);
}

const AcccItem *item_of_argument(const AcccArgument *argument) {
    const AcccItem *item = argument->item;
    return item && argument->passing == ACCC_BY_POINTER && item->base != argument->host ? NULL : item;
}
