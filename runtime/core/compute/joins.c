#include "runtime/core/compute/joins.h"

#include "runtime/core/compare/compare.h"
#include "runtime/core/compute/images.h"
#include "runtime/core/data/addresses.h"
#include "runtime/core/data/section.h"
#include "runtime/core/queues/operation.h"
#include "runtime/core/selection.h"

#include <stdlib.h>
#include <string.h>

/* On a device with queues, an async clause or a wait in the host code would have to keep its meaning. The host has no
 * kernels for a join to compare it with. */
int accc_may_join(AcccUnit *unit, int region, const char *file, int line) {
    enter_directive(&(AcccDirective){.file = file, .line = line});
    const Context *context = current_context();
    if (context->driver->shares_memory || context->driver->queues || compare_is_on())
        return false;
    const AcccBlob *joins = image_find_blob(image_for(context, unit), "joins");
    return joins && ((const char *)joins->bytes)[region];
}

static bool is_for_host_code(const AcccItem *item) {
    return item->action == ACCC_LINK || (item->flags & ACCC_MUST_BE_ABSENT);
}

/* NULL if the item would map something, or fail. Only a region's footprint can tell whether a pointer without a clause
 * is meant for a section that starts further on. */
static const Mapping *mapping_of(const PresentTable *table, const Section *section) {
    int flags = section->item->flags;
    if (section_is_address(section))
        return (flags & ACCC_IMPLICIT) && interval_starting_at(&table->by_base, section->base)
                   ? NULL
                   : present_for_pointer(table, section->base);
    if ((flags & ACCC_IMPLICIT) && !(flags & ACCC_WHOLE))
        return present_overlapping(table, section->start, section->end);
    return present_containing(table, section->start, section->end);
}

typedef struct Search {
    const Context *context;
    bool has_absent;
} Search;

static void search_section(void *state, const Section *section) {
    Search *search = state;
    bool is_address = section_is_address(section);
    if (!section->base || (section_is_empty(section) && !is_address))
        return;
    if (!mapping_of(&search->context->present, section))
        search->has_absent |= !is_address || !is_device_address(search->context, (void *)section->base);
    else if (section_is_table(section))
        section_for_each_row(section, search_section, search);
}

static bool overlaps_another(const Operands *operands, const AcccItem *item) {
    Section own = section_of_item(item);
    for (int i = 0; i < operands->item_count; i++) {
        Section other = section_of_item(&operands->items[i]);
        if (other.item != item && other.start < own.end && own.start < other.end)
            return true;
    }
    return false;
}

static bool is_absent(const Context *context, const AcccItem *item) {
    Section section = section_of_item(item);
    return !present_overlapping(&context->present, section.start, section.end);
}

static bool item_is_met(const Context *context, const Operands *operands, const AcccItem *item) {
    if (is_for_host_code(item))
        return (!(item->flags & ACCC_MUST_BE_ABSENT) || is_absent(context, item)) &&
               (item->action == ACCC_LINK || !overlaps_another(operands, item));
    if (item->action == ACCC_DESCRIPTOR)
        return true;
    Search search = {context, false};
    Section section = section_of_item(item);
    search_section(&search, &section);
    return !search.has_absent;
}

/* The regions share one device address for each pointer, so their sections of it must lie in one mapping. */
static bool has_one_address(const Context *context, const Operands *operands, const AcccArgument *argument) {
    const AcccItem *own = argument->item;
    if (argument->passing == ACCC_BY_VALUE || argument->passing == ACCC_BY_DEVICE_POINTER ||
        (own && is_for_host_code(own)))
        return true;
    AcccPointer found;
    if (argument->passing == ACCC_BY_VALUE_UNLESS_PRESENT)
        return present_overlapping(&context->present, (uintptr_t)argument->host, (uintptr_t)argument->host + 1);
    if (!find_device_address(context, argument->host, item_of_argument(argument), &found))
        return false;
    for (const AcccItem *item = operands->items; item < operands->items + operands->item_count; item++) {
        if (!item->base || item->base != argument->host || is_for_host_code(item))
            continue;
        Section section = section_of_item(item);
        const Mapping *mapping = mapping_of(&context->present, &section);
        if (mapping && mapping_translate(mapping, section.base) != found.address)
            return false;
    }
    return true;
}

/* A global that routines use is copied once for all the regions, so nothing else may depend on it meanwhile. */
static bool may_be_copied_once(const Context *context, const Operands *operands, const AcccItem *global) {
    return global->action != ACCC_COPY || !is_absent(context, global) || !overlaps_another(operands, global);
}

bool join_is_safe(const Context *context, const Operands *operands) {
    for (int i = 0; i < operands->item_count; i++)
        if (!item_is_met(context, operands, &operands->items[i]))
            return false;
    for (int i = 0; i < operands->argument_count; i++)
        if (!has_one_address(context, operands, &operands->arguments[i]))
            return false;
    for (int i = 0; i < operands->global_item_count; i++)
        if (!may_be_copied_once(context, operands, &operands->global_items[i]))
            return false;
    return true;
}

typedef struct CopiedNumber {
    uint64_t before, now;
} CopiedNumber;

static bool is_changed_number(const AcccItem *item) {
    return item && item->action == ACCC_COPY && (item->flags & ACCC_MUST_BE_ABSENT);
}

JoinCopies join_copies_begin(const Operands *operands) {
    JoinCopies copies = {operands, *operands, allocate_zeroed(operands->item_count + 1, sizeof *copies.numbers)};
    AcccItem *items = reallocate(NULL, operands->item_count + 1, sizeof *items);
    AcccArgument *arguments = reallocate(NULL, operands->argument_count + 1, sizeof *arguments);
    memcpy(items, operands->items, operands->item_count * sizeof *items);
    memcpy(arguments, operands->arguments, operands->argument_count * sizeof *arguments);
    for (int i = 0; i < operands->item_count; i++) {
        if (!is_changed_number(&items[i]))
            continue;
        CopiedNumber *number = &copies.numbers[i];
        memcpy(&number->before, items[i].base, items[i].element_size);
        number->now = number->before;
        for (AcccArgument *argument = arguments; argument < arguments + operands->argument_count; argument++)
            if (argument->host == items[i].base && is_changed_number(argument->item))
                *argument = (AcccArgument){argument->name, argument->passing, &number->now, &items[i]};
        items[i].base = &number->now;
    }
    copies.operands.items = items;
    copies.operands.arguments = arguments;
    return copies;
}

void join_copies_end(JoinCopies *copies) {
    for (int i = 0; i < copies->given->item_count; i++) {
        const CopiedNumber *number = &copies->numbers[i];
        if (number->now != number->before)
            memcpy(copies->given->items[i].base, &number->now, copies->given->items[i].element_size);
    }
    free((void *)copies->operands.items);
    free((void *)copies->operands.arguments);
    free(copies->numbers);
}
