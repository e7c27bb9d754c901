#include "runtime/core/footprint/footprint.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/data/rooms.h"
#include "runtime/core/data/section.h"
#include "runtime/core/footprint/traffic.h"

#include <stdlib.h>
#include <string.h>

/* An inferred array gets an item that makes its space, one that copies in and one that copies out. */
enum { ITEMS_PER_ARRAY = 3 };

typedef struct Replacement {
    AcccItem *items;
    AcccArgument *arguments;
    AcccBound bounds[];
} Replacement;

typedef struct Array {
    const AcccFootprintArray *described;
    const AcccArgument *argument;
    Stretch object; /* Empty if its size is not known. */
    bool is_absent, is_resolved;
    bool has_room; /* It counts as absent, though some of its members are present. */
    Traffic traffic;
} Array;

typedef struct Inference {
    Context *context;
    Operands *operands;
    Evaluation evaluation;
    Sources sources;
    Array *arrays, *arrays_end;
} Inference;

static const AcccFootprintArray *first_array(const AcccFootprint *footprint) {
    return (const AcccFootprintArray *)((const AcccTerm *)(footprint + 1) + footprint->term_count);
}

static const AcccAccess *accesses_of(const AcccFootprintArray *array) {
    return (const AcccAccess *)(array + 1);
}

static const int32_t *reason_of(const AcccFootprintArray *array) {
    return (const int32_t *)(accesses_of(array) + array->access_count);
}

static const AcccFootprintArray *next_array(const AcccFootprintArray *array) {
    return (const AcccFootprintArray *)(reason_of(array) + array->reason_words);
}

const char *footprint_reason(const void *footprint, int argument) {
    const AcccFootprint *header = footprint;
    const AcccFootprintArray *array = header ? first_array(header) : NULL;
    for (int i = 0; header && i < header->array_count; i++, array = next_array(array))
        if (array->argument == argument && array->reason_words)
            return (const char *)reason_of(array);
    return NULL;
}

static uintptr_t address_at(const Array *array, Exact offset) {
    Exact address = (Exact)(uintptr_t)array->argument->host + offset;
    return address < 0 ? 0 : address > (Exact)UINTPTR_MAX ? UINTPTR_MAX : (uintptr_t)address;
}

static Evaluation *evaluation_for(Inference *inference, bool is_thorough) {
    Evaluation *evaluation = &inference->evaluation;
    if (!evaluation->states) {
        evaluation->states = allocate_zeroed(evaluation->term_count + 1, sizeof *evaluation->states);
        inference->sources =
            sources_new(inference->context, inference->operands->arguments, inference->operands->argument_count);
    }
    evaluation->is_thorough = is_thorough;
    forget_constants(evaluation);
    return evaluation;
}

/* A pointer into present data is for that data. One from which a section further on was mapped may be for another. */
static bool uses_mapping(Inference *inference, const Array *array, const Mapping *mapping) {
    if (!interval_starting_at(&inference->context->present.by_base, (uintptr_t)array->argument->host))
        return true;
    Evaluation *evaluation = evaluation_for(inference, false);
    bool uses_other_bytes = false;
    for (int i = 0; i < array->described->access_count; i++) {
        Stretch reach = rough_reach(evaluation, &accesses_of(array->described)[i]);
        if (stretch_is_empty(reach))
            continue;
        if (address_at(array, reach.start) < mapping->host.end && mapping->host.start < address_at(array, reach.end))
            return true;
        uses_other_bytes = true;
    }
    return !uses_other_bytes;
}

static bool is_among(uintptr_t address, Section section) {
    return section.start <= address && address < section.end;
}

/* The section of one of the construct's own clauses that a pointer points into, or an empty one. */
static Section named_section(const Operands *operands, void *pointer) {
    for (const AcccItem *item = operands->items; item < operands->items + operands->item_count; item++) {
        bool maps = item->action <= ACCC_CREATE && !(item->flags & ACCC_IMPLICIT);
        Section section = maps ? section_of_item(item) : (Section){0};
        if (is_among((uintptr_t)pointer, section))
            return section;
    }
    return (Section){0};
}

static Array describe_array(Inference *inference, const AcccFootprintArray *described) {
    const PresentTable *table = &inference->context->present;
    Array array = {described, &inference->operands->arguments[described->argument], .object = NO_BYTES};
    void *host = array.argument->host;
    if (!host || !(described->flags & ACCC_ARRAY_INFERRED))
        return array;
    Section section = array.argument->item ? section_of_item(array.argument->item) : (Section){0};
    if (section.item && !section_is_address(&section)) {
        array.object = (Stretch){0, section.end - section.start};
        array.has_room = (section.item->flags & ACCC_WHOLE) && room_holds(table, section.start, section.end);
        array.is_absent = section.start == (uintptr_t)host && !section_is_empty(&section) &&
                          section_is_contiguous(&section) &&
                          (array.has_room || !present_overlapping(table, section.start, section.end));
    } else {
        const Mapping *mapping = present_for_pointer(table, (uintptr_t)host);
        array.is_absent =
            mapping ? !uses_mapping(inference, &array, mapping) : !named_section(inference->operands, host).item;
    }
    array.is_absent = array.is_absent && !is_device_address(inference->context, host);
    return array;
}

/* Only a pointer is worth a thorough search: the rest of an object can always be copied. */
static void resolve(Inference *inference, Array *array) {
    Evaluation *evaluation = evaluation_for(inference, false);
    const char *name = array->argument->name;
    array->is_resolved =
        find_traffic(evaluation, array->described, name, array->object, &array->traffic) ||
        find_traffic(evaluation_for(inference, true), array->described, name, array->object, &array->traffic);
}

static Section written_section(const Inference *inference, const Array *array) {
    if (array->is_resolved) {
        Stretch out = stretch_is_empty(array->traffic.out) ? (Stretch){0, 0} : array->traffic.out;
        return (Section){.start = address_at(array, out.start), .end = address_at(array, out.end)};
    }
    Section section = array->argument->item ? section_of_item(array->argument->item) : (Section){0};
    section = section_is_empty(&section) ? named_section(inference->operands, array->argument->host) : section;
    if (!section_is_empty(&section))
        return section;
    uintptr_t host = (uintptr_t)array->argument->host;
    const Mapping *mapping = present_for_pointer(&inference->context->present, host);
    if (!mapping && is_device_address(inference->context, (void *)host))
        return section;
    return (Section){.start = mapping ? mapping->host.start : host, .end = mapping ? mapping->host.end : UINTPTR_MAX};
}

/* Whether a value that the result rests on may be changed by the region through an alias. */
static bool has_read_what_changes(Inference *inference) {
    bool has_read = false;
    for (const Array *array = inference->arrays; array < inference->arrays_end; array++) {
        if (!(array->described->flags & ACCC_ARRAY_WRITTEN) || !array->argument->host)
            continue;
        Section written = written_section(inference, array);
        has_read |= distrust_sources(&inference->sources, array->described->argument, written.start, written.end);
    }
    return has_read;
}

static bool attaches_to(const AcccItem *items, int count, Section section) {
    for (const AcccItem *item = items; item < items + count; item++)
        if (item->pointer && item->action == ACCC_ATTACH && is_among(read_pointer((uintptr_t)item->pointer), section))
            return true;
    return false;
}

static bool accounts_for_itself(const Inference *inference, const AcccArgument *argument) {
    for (const Array *array = inference->arrays; array < inference->arrays_end; array++)
        if (array->argument == argument)
            return array->is_resolved;
    return false;
}

/* A pointer with no section of its own finds its data in the mapping that it points into, and may use any of it. */
static bool is_shared(const Inference *inference, const Array *array, Stretch mapped) {
    const Operands *operands = inference->operands;
    Section section = {.start = address_at(array, mapped.start), .end = address_at(array, mapped.end)};
    for (const AcccArgument *other = operands->arguments; other < operands->arguments + operands->argument_count;
         other++)
        if (other->passing != ACCC_BY_VALUE && is_among((uintptr_t)other->host, section) &&
            !accounts_for_itself(inference, other))
            return true;
    return attaches_to(operands->items, operands->item_count, section) ||
           attaches_to(operands->global_items, operands->global_item_count, section);
}

static void copy_operands(Operands *operands, int array_count) {
    int added = array_count * ITEMS_PER_ARRAY;
    Replacement *new = allocate_zeroed(1, sizeof *new + added * sizeof *new->bounds);
    new->items = allocate_zeroed(operands->item_count + added, sizeof *new->items);
    new->arguments = allocate_zeroed(operands->argument_count, sizeof *new->arguments);
    for (int i = 0; i < operands->item_count; i++)
        new->items[i] = operands->items[i];
    memcpy(new->arguments, operands->arguments, operands->argument_count * sizeof *new->arguments);
    operands->replacement = new;
}

static const AcccItem *add_item(Operands *operands, int *added, const Array *array, int action, Stretch bytes) {
    const AcccItem *old = array->argument->item;
    AcccBound *bound = &operands->replacement->bounds[*added];
    AcccItem *item = &operands->replacement->items[operands->item_count + (*added)++];
    *bound = (AcccBound){(AcccInt)bytes.start, (AcccInt)(bytes.end - bytes.start), 1, 0};
    int flags = ACCC_IMPLICIT | (old ? old->flags & ACCC_DERIVED_TYPE : 0) | (array->has_room ? ACCC_WHOLE : 0);
    *item = (AcccItem){array->argument->name, action, flags, array->argument->host, NULL, 1, 1, bound};
    return item;
}

/* An object keeps all its space, so that a kernel may load from it ahead of time. */
static void replace_items(const Inference *inference, const Array *array, int *added) {
    Operands *operands = inference->operands;
    const AcccItem *old = array->argument->item;
    Stretch mapped = stretch_around(array->object, array->traffic.touched);
    mapped = stretch_is_empty(mapped) ? (Stretch){0, 0} : mapped;
    Stretch in = array->traffic.in, out = array->traffic.out;
    bool may_change = old ? !(old->flags & ACCC_NEVER_WRITTEN) : array->described->flags & ACCC_ARRAY_WRITTEN;
    if ((array->described->flags & ACCC_ARRAY_COPIED_WHOLE) || is_shared(inference, array, mapped)) {
        in = mapped;
        out = may_change || !stretch_is_empty(out) ? mapped : NO_BYTES;
    }
    if (!array->has_room && present_overlapping(&inference->context->present, address_at(array, mapped.start),
                                                address_at(array, mapped.end)))
        in = out = NO_BYTES;
    if (old)
        operands->replacement->items[old - operands->items].action = ACCC_LINK;
    operands->replacement->arguments[array->described->argument].item =
        add_item(operands, added, array, ACCC_CREATE, mapped);
    if (!stretch_is_empty(in))
        add_item(operands, added, array, ACCC_COPYIN, in);
    if (!stretch_is_empty(out))
        add_item(operands, added, array, ACCC_COPYOUT, out);
}

static void infer(Inference *inference) {
    do {
        for (Array *array = inference->arrays; array < inference->arrays_end; array++)
            if (array->is_absent)
                resolve(inference, array);
    } while (has_read_what_changes(inference));
    Operands *operands = inference->operands;
    int added = 0;
    copy_operands(operands, (int)(inference->arrays_end - inference->arrays));
    for (const Array *array = inference->arrays; array < inference->arrays_end; array++)
        if (array->is_resolved)
            replace_items(inference, array, &added);
    operands->items = operands->replacement->items;
    operands->item_count += added;
    operands->arguments = operands->replacement->arguments;
}

void apply_footprint(Context *context, const void *footprint, Operands *operands) {
    const AcccFootprint *header = footprint;
    if (!header)
        return;
    Inference inference = {context, operands, .arrays = reallocate(NULL, header->array_count, sizeof(Array))};
    inference.evaluation =
        (Evaluation){(const AcccTerm *)(header + 1), header->term_count, .sources = &inference.sources};
    inference.arrays_end = inference.arrays + header->array_count;
    const AcccFootprintArray *described = first_array(header);
    bool is_any_absent = false;
    for (Array *array = inference.arrays; array < inference.arrays_end; array++, described = next_array(described)) {
        *array = describe_array(&inference, described);
        is_any_absent |= array->is_absent;
    }
    if (is_any_absent)
        infer(&inference);
    sources_free(&inference.sources);
    free(inference.evaluation.states);
    free(inference.arrays);
}

void operands_free(Operands *operands) {
    if (!operands->replacement)
        return;
    free(operands->replacement->items);
    free(operands->replacement->arguments);
    free(operands->replacement);
}
