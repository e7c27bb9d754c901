/* Where the data behind a region's pointers begins and ends, for launchers that test whether arrays overlap. */
#include "runtime/core/compute/run.h"
#include "runtime/core/data/addresses.h"
#include "runtime/core/data/section.h"

typedef struct Bounds {
    AcccInt first, last;
} Bounds;

static const Bounds anywhere = {INT64_MIN, INT64_MAX}, nowhere = {INT64_MAX, INT64_MIN};

static Bounds hull(Bounds a, Bounds b) {
    return (Bounds){a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

static Bounds of_block(const Run *run, void *inside) {
    const Block *block = inside ? pool_find(&run->context->memory, inside) : NULL;
    return block ? (Bounds){(AcccInt)block->address, (AcccInt)(block->address + block->size - 1)} : anywhere;
}

/* The host maps nothing, so only a clause can tell. One element often stands for a whole array that is present. */
static Bounds of_clause(const AcccArgument *argument) {
    const AcccItem *item = argument->item;
    if (!item || item->base != argument->host || item->action == ACCC_FIRSTPRIVATE)
        return anywhere;
    Section section = section_of_item(item);
    bool is_telling =
        !section_is_address(&section) && section.end - section.start > (uintptr_t)(item->rank ? item->element_size : 0);
    return is_telling ? (Bounds){(AcccInt)section.start, (AcccInt)section.end - 1} : anywhere;
}

/* The members of a struct share a block, and only a clause tells that an argument is for just one of them. */
static const Mapping *lone_member(const Run *run, const AcccArgument *argument) {
    const AcccItem *item = item_of_argument(argument);
    Section section = item ? section_of_item(item) : (Section){0};
    const Mapping *mapping =
        section_is_empty(&section) ? NULL : present_containing(&run->context->present, section.start, section.end);
    return mapping && mapping_has_room(mapping) ? mapping : NULL;
}

static Bounds of_argument(const Run *run, int argument) {
    if (!run->operation)
        return of_clause(&run->arguments[argument]);
    const Mapping *member = lone_member(run, &run->arguments[argument]);
    return member ? (Bounds){(AcccInt)member->device.start, (AcccInt)member->device.end - 1}
                  : of_block(run, run->shared.values[argument].device.anchor);
}

/* A pointer to a section that does not start at 0 lies outside its data. */
static Bounds of_sections_at(const Run *run, const Interval *node, AcccInt pointer) {
    if (!node)
        return nowhere;
    const Mapping *mapping = CONTAINER_OF(node, Mapping, from_base);
    bool is_meant = (AcccInt)mapping_translate(mapping, mapping->base) == pointer;
    return hull(is_meant ? of_block(run, mapping_translate(mapping, mapping->host.start)) : nowhere,
                hull(of_sections_at(run, node->children[0], pointer), of_sections_at(run, node->children[1], pointer)));
}

static Bounds of_stored_pointer(const Run *run, AcccInt pointer) {
    if (!run->operation)
        return anywhere;
    Bounds sections = of_sections_at(run, run->context->present.by_base.root, pointer);
    Bounds around = of_block(run, (void *)pointer);
    bool is_outside_blocks = around.first == anywhere.first;
    return is_outside_blocks && sections.first != nowhere.first ? sections : hull(sections, around);
}

AcccInt accc_data_bound(AcccRun *run, int argument, AcccInt pointer, int is_last) {
    const Run *self = (Run *)run;
    Bounds bounds = argument >= 0 ? of_argument(self, argument) : nowhere;
    if (argument == ACCC_STORED_POINTER)
        bounds = of_stored_pointer(self, pointer);
    for (int i = 0; argument == ACCC_COPY_OF_ARGUMENT && i < self->argument_count; i++)
        if (pointer && (AcccInt)run->values[i].device.address == pointer)
            bounds = hull(bounds, of_argument(self, i));
    if (bounds.first > bounds.last)
        bounds = anywhere;
    return is_last ? bounds.last : bounds.first;
}
