#include "runtime/core/data/present.h"

#include "runtime/core/support/failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANGE_TEXT_SIZE = 96 };

typedef struct EmptySection {
    Interval base;
    size_t count;
} EmptySection;

static Mapping *new_mapping(const char *name) {
    Place place = current_place();
    size_t name_size = strlen(name) + 1, file_size = strlen(place.file) + 1;
    Mapping *mapping = allocate_zeroed(1, sizeof *mapping + name_size + file_size);
    memcpy(mapping->origin, name, name_size);
    memcpy(mapping->origin + name_size, place.file, file_size);
    mapping->origin_line = place.line;
    return mapping;
}

Mapping *present_add(PresentTable *table, const char *name, uintptr_t base, uintptr_t start, uintptr_t end,
                     void *device) {
    Mapping *mapping = new_mapping(name);
    mapping->base = base;
    interval_insert(&table->by_host, &mapping->host, start, end);
    interval_insert(&table->by_device, &mapping->device, (uintptr_t)device, (uintptr_t)device + (end - start));
    if (base != start)
        interval_insert(&table->by_base, &mapping->from_base, base, start);
    return mapping;
}

void present_remove(PresentTable *table, Mapping *mapping) {
    for (Attachment *inside; (inside = present_attachment_in(table, mapping->host.start, mapping->host.end));)
        present_remove_attachment(table, inside);
    if (mapping->base != mapping->host.start)
        interval_remove(&table->by_base, &mapping->from_base);
    interval_remove(&table->by_device, &mapping->device);
    interval_remove(&table->by_host, &mapping->host);
    free(mapping);
}

void present_clear(PresentTable *table) {
    while (table->by_host.root)
        present_remove(table, CONTAINER_OF(table->by_host.root, Mapping, host));
    while (table->empty_sections.root)
        present_remove_empty_section(table, table->empty_sections.root->start);
}

Mapping *present_overlapping(const PresentTable *table, uintptr_t start, uintptr_t end) {
    Interval *found = interval_overlapping(&table->by_host, start, end);
    return found ? CONTAINER_OF(found, Mapping, host) : NULL;
}

Mapping *present_containing(const PresentTable *table, uintptr_t start, uintptr_t end) {
    Mapping *mapping = present_overlapping(table, start, end);
    return mapping && mapping_contains(mapping, start, end) ? mapping : NULL;
}

Mapping *present_at_device_address(const PresentTable *table, const void *device) {
    Interval *found = interval_containing(&table->by_device, (uintptr_t)device);
    return found ? CONTAINER_OF(found, Mapping, device) : NULL;
}

Mapping *present_for_pointer(const PresentTable *table, uintptr_t pointer) {
    Mapping *around = present_overlapping(table, pointer, pointer + 1);
    if (around && around->base == pointer)
        return around;
    Interval *based = interval_starting_at(&table->by_base, pointer);
    return based ? CONTAINER_OF(based, Mapping, from_base) : around;
}

char *mapping_translate(const Mapping *mapping, uintptr_t host) {
    return (char *)(mapping->device.start + (host - mapping->host.start));
}

bool mapping_contains(const Mapping *mapping, uintptr_t start, uintptr_t end) {
    return mapping->host.start <= start && end <= mapping->host.end;
}

bool mapping_has_room(const Mapping *mapping) {
    return mapping->room_end != 0;
}

Attachment *present_attachment_in(const PresentTable *table, uintptr_t start, uintptr_t end) {
    Interval *found = interval_overlapping(&table->attachments, start, end);
    return found ? CONTAINER_OF(found, Attachment, pointer) : NULL;
}

Attachment *present_add_attachment(PresentTable *table, uintptr_t pointer) {
    Attachment *attachment = allocate_zeroed(1, sizeof *attachment);
    interval_insert(&table->attachments, &attachment->pointer, pointer, pointer + sizeof(void *));
    return attachment;
}

void present_remove_attachment(PresentTable *table, Attachment *attachment) {
    interval_remove(&table->attachments, &attachment->pointer);
    free(attachment);
}

static EmptySection *find_empty_section(const PresentTable *table, uintptr_t base) {
    Interval *found = interval_starting_at(&table->empty_sections, base);
    return found ? CONTAINER_OF(found, EmptySection, base) : NULL;
}

void present_add_empty_section(PresentTable *table, uintptr_t base) {
    EmptySection *section = find_empty_section(table, base);
    if (!section) {
        section = allocate_zeroed(1, sizeof *section);
        interval_insert(&table->empty_sections, &section->base, base, base);
    }
    section->count++;
}

void present_remove_empty_section(PresentTable *table, uintptr_t base) {
    EmptySection *section = find_empty_section(table, base);
    if (section && --section->count == 0) {
        interval_remove(&table->empty_sections, &section->base);
        free(section);
    }
}

bool present_has_empty_section(const PresentTable *table, uintptr_t base) {
    return find_empty_section(table, base) != NULL;
}

static const char *range_text(uintptr_t start, uintptr_t end, char text[RANGE_TEXT_SIZE]) {
    if (start == end)
        snprintf(text, RANGE_TEXT_SIZE, "the address 0x%" PRIxPTR, start);
    else
        snprintf(text, RANGE_TEXT_SIZE, "[0x%" PRIxPTR ", 0x%" PRIxPTR "), %" PRIuPTR " bytes", start, end,
                 end - start);
    return text;
}

void fail_mapping(const char *name, const char *problem, uintptr_t start, uintptr_t end, const Mapping *other) {
    char wanted[RANGE_TEXT_SIZE], present[RANGE_TEXT_SIZE], place[PLACE_TEXT_SIZE];
    range_text(start, end, wanted);
    if (!other)
        fail("'%s' %s\n  wanted: %s", name, problem, wanted);
    Place origin = {other->origin + strlen(other->origin) + 1, other->origin_line};
    fail("'%s' %s\n  wanted:  %s\n  present: %s\n%s: note: that was mapped here, as '%s'", name, problem, wanted,
         range_text(other->host.start, other->host.end, present), place_text(origin, place), other->origin);
}

Mapping *present_whole(const PresentTable *table, const char *name, uintptr_t start, uintptr_t end) {
    Mapping *mapping = present_overlapping(table, start, end);
    if (mapping && !mapping_contains(mapping, start, end))
        fail_mapping(name, "is only partly present on the device", start, end, mapping);
    return mapping;
}

void fail_absent(const char *name, uintptr_t start, uintptr_t end) {
    fail_mapping(name, "is not present on the device", start, end, NULL);
}
