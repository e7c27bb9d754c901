#include "runtime/core/compare/host_data.h"

#include "runtime/core/footprint/footprint.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PresentTable entered;

/* Ranges that overlap become one. */
static void add_range(PresentTable *table, uintptr_t base, uintptr_t start, uintptr_t end) {
    size_t count = 1;
    for (Mapping *old; (old = present_overlapping(table, start, end)); present_remove(table, old)) {
        base = old->host.start <= start ? old->base : base;
        start = old->host.start < start ? old->host.start : start;
        end = old->host.end > end ? old->host.end : end;
        count += old->dynamic_count;
    }
    present_add(table, "", base, start, end, (void *)start)->dynamic_count = count;
}

/* The section of a no_create clause need not exist. */
static bool names_data(const Section *section) {
    return !section_is_empty(section) && section->item->action != ACCC_NO_CREATE;
}

static void add_group(PresentTable *table, const Group *group) {
    for (const Piece *piece = group->pieces; piece != group->end; piece++)
        if (names_data(&piece->section))
            add_range(table, piece->section.base, piece->section.start, piece->section.end);
}

void host_data_enter(const Group *group) {
    pthread_mutex_lock(&lock);
    add_group(&entered, group);
    pthread_mutex_unlock(&lock);
}

void host_data_exit(const Group *group) {
    pthread_mutex_lock(&lock);
    for (const Piece *piece = group->pieces; piece != group->end; piece++) {
        const Section *section = &piece->section;
        Mapping *mapping = names_data(section) ? present_overlapping(&entered, section->start, section->end) : NULL;
        if (mapping && (--mapping->dynamic_count == 0 || (section->item->flags & ACCC_FINALIZE)))
            present_remove(&entered, mapping);
    }
    pthread_mutex_unlock(&lock);
}

void host_data_of_construct(PresentTable *named, const Run *run, const AcccDirective *directive) {
    Operands operands = {directive->items, directive->item_count, run->arguments,
                         .argument_count = run->argument_count};
    apply_footprint(run->context, directive->state, &operands);
    Group group = {0};
    group_add_items(&group, operands.items, operands.item_count);
    add_group(named, &group);
    group_free(&group);
    operands_free(&operands);
}

void host_data_add_object(PresentTable *named, void *object, size_t size) {
    if (size)
        add_range(named, (uintptr_t)object, (uintptr_t)object, (uintptr_t)object + size);
}

void host_data_find(const PresentTable *named, uintptr_t pointer, uintptr_t *start, uintptr_t *end) {
    pthread_mutex_lock(&lock);
    const Mapping *mapping = present_for_pointer(named, pointer);
    mapping = mapping ? mapping : present_for_pointer(&entered, pointer);
    if (mapping) {
        *start = mapping->host.start;
        *end = mapping->host.end;
    }
    pthread_mutex_unlock(&lock);
}
