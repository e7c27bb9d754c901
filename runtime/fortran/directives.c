/* Builds directives from the calls of accc_abi_1.f90, and hands them to the entry points that C uses. */
#include "runtime/core/data/section.h"
#include "runtime/core/queues/operation.h"
#include "runtime/core/units.h"
#include "runtime/fortran/descriptor.h"
#include "runtime/fortran/names.h"
#include "runtime/include/accc_check_abi.h"
#include "runtime/include/accc_fortran_abi.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 16000, FIRST_CAPACITY = 8, LARGEST_ABSENT_VALUE = 1024 };

typedef struct Chunk {
    struct Chunk *next;
    size_t left;
    alignas(max_align_t) char bytes[];
} Chunk;

typedef struct Builder {
    struct Builder *outer;
    Chunk *chunks; /* Hold the arrays and values that the members point to. */
    AcccDirective directive;
    AcccSizes sizes;
    AcccItem *items;
    int *waits;
    AcccArgument *arguments;
    int *item_numbers; /* Of each argument. */
    int argument_count;
    AcccItem *descriptors; /* They join the items last, so as not to shift their numbers. */
    int descriptor_count;
    int32_t *footprint;
    int footprint_count;
    bool may_join, has_device_number;
    int device_number;

    /* For the next item or argument. */
    const Descriptor *operand;
    char *component;
    int component_size;
} Builder;

static _Thread_local Builder *builder;

/* The last one that was done with, and its first chunk. The allocator is slow with blocks of that size. */
static _Atomic(Builder *) spare_builder;

static void *take(size_t size) {
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    if (builder->chunks->left < size) {
        size_t capacity = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        Chunk *chunk = allocate_aligned(alignof(max_align_t), sizeof *chunk + capacity);
        *chunk = (Chunk){builder->chunks, capacity};
        builder->chunks = chunk;
    }
    builder->chunks->left -= size;
    return memset(builder->chunks->bytes + builder->chunks->left, 0, size);
}

/* Returns the array with room for one more. Its capacity is the next power of two, and at least FIRST_CAPACITY. */
static void *extend(void *array, int count, size_t size) {
    if (count == 0)
        return take(FIRST_CAPACITY * size);
    return count < FIRST_CAPACITY || (count & (count - 1)) ? array
                                                           : memcpy(take(2 * count * size), array, count * size);
}

static const char *text_of(const Descriptor *text) {
    return lasting_name(text->address, text->element_size);
}

static void drop_directive(void) {
    Builder *done = builder;
    builder = done->outer;
    while (done->chunks->next) {
        Chunk *chunk = done->chunks;
        done->chunks = chunk->next;
        free(chunk);
    }
    Builder *older = atomic_exchange(&spare_builder, done);
    if (older)
        free(older->chunks);
    free(older);
}

static Builder *new_builder(Builder *outer) {
    Builder *fresh = atomic_exchange(&spare_builder, NULL);
    Chunk *chunk = fresh ? fresh->chunks : allocate_aligned(alignof(max_align_t), sizeof *chunk + CHUNK_SIZE);
    fresh = fresh ? fresh : reallocate(NULL, 1, sizeof *fresh);
    *chunk = (Chunk){NULL, CHUNK_SIZE};
    *fresh = (Builder){.outer = outer, .chunks = chunk};
    return fresh;
}

void accc_f_begin(const Descriptor *file, int line) {
    builder = new_builder(builder);
    builder->directive = (AcccDirective){
        .file = text_of(file), .line = line, .async = ACCC_ASYNC_SYNC, .wait_device = ACCC_CURRENT_DEVICE};
    enter_directive(&builder->directive);
}

static void add_wait(int queue) {
    AcccDirective *directive = &builder->directive;
    if (directive->wait_count == ACCC_WAIT_ALL)
        return;
    directive->waits = builder->waits = extend(builder->waits, directive->wait_count, sizeof(int));
    builder->waits[directive->wait_count++] = queue;
}

void accc_f_number(int role, const Descriptor *number) {
    enter_directive(&builder->directive);
    AcccInt value = descriptor_integer(number, 0);
    switch (role) {
    case ACCC_F_ASYNC:
        builder->directive.async = (int)value;
        break;
    case ACCC_F_WAIT:
        add_wait((int)value);
        break;
    case ACCC_F_WAIT_ALL:
        builder->directive.wait_count = ACCC_WAIT_ALL;
        break;
    case ACCC_F_WAIT_DEVICE:
        builder->directive.wait_device = (int)value;
        break;
    case ACCC_F_WORKERS:
        builder->sizes.workers = value;
        break;
    case ACCC_F_VECTOR_LENGTH:
        builder->sizes.vector_length = value;
        break;
    case ACCC_F_DEVICE_NUM:
        builder->has_device_number = true;
        builder->device_number = (int)value;
        break;
    case ACCC_F_DEFAULT_ASYNC:
        set_default_async((int)value);
        break;
    default:
        builder->sizes.gangs[role - ACCC_F_GANGS] = value;
    }
}

void accc_f_operand_at(const Descriptor *address, const Descriptor *element_bytes, const Descriptor *extents,
                       const Descriptor *strides) {
    int rank = extents ? (int)extents->dimensions[0].extent : 0;
    Descriptor *operand = take(sizeof *operand + rank * sizeof *operand->dimensions);
    operand->address = (void *)(intptr_t)descriptor_integer(address, 0);
    operand->element_size = descriptor_integer(element_bytes, 0);
    operand->rank = (int8_t)rank;
    operand->type = TYPE_DERIVED;
    AcccInt packed_stride = (AcccInt)operand->element_size;
    for (int i = 0; i < rank; i++) {
        operand->dimensions[i].extent = descriptor_integer(extents, i);
        operand->dimensions[i].byte_stride = strides ? descriptor_integer(strides, i) : packed_stride;
        packed_stride *= operand->dimensions[i].extent;
    }
    builder->operand = operand;
}

static const Descriptor *take_operand(const Descriptor *given) {
    static const Descriptor absent;
    const Descriptor *operand = given ? given : builder->operand;
    builder->operand = NULL;
    return operand ? operand : &absent;
}

void accc_f_holder(int offset, int bytes, const Descriptor *x) {
    char *holder = take_operand(x)->address;
    builder->component = holder ? holder + offset : NULL;
    builder->component_size = bytes;
}

static AcccItem make_item(const Descriptor *name, int action, int flags, const Descriptor *x) {
    const Descriptor *data = take_operand(x);
    AcccItem item = {.name = text_of(name), .action = action, .flags = flags};
    AcccBound *bounds = take((data->rank + 1) * sizeof *bounds);
    describe_item(data, &item, bounds + 1);
    return item;
}

/* The component holds the address of the whole array, and that is the base to attach. One more bound, before the
 * others, leads from there to the section. */
static void rebase_on_component(AcccItem *item) {
    char *whole = (char *)read_pointer((uintptr_t)builder->component);
    item->pointer = builder->component;
    if (!item->base || item->base == whole)
        return;
    AcccBound *bounds = (AcccBound *)item->bounds - 1;
    *bounds = (AcccBound){.lower = (char *)item->base - whole, .length = 1, .stride = 1};
    item->base = whole;
    item->bounds = bounds;
    item->rank++;
}

static void add_item(AcccItem item) {
    AcccDirective *directive = &builder->directive;
    directive->items = builder->items = extend(builder->items, directive->item_count, sizeof item);
    builder->items[directive->item_count++] = item;
}

static void add_descriptor(const AcccItem *item) {
    builder->descriptors = extend(builder->descriptors, builder->descriptor_count, sizeof *item);
    builder->descriptors[builder->descriptor_count++] = (AcccItem){.name = item->name,
                                                                   .action = ACCC_DESCRIPTOR,
                                                                   .flags = item->flags & ACCC_IMPLICIT,
                                                                   .base = builder->component,
                                                                   .element_size = builder->component_size};
}

void accc_f_item(const Descriptor *name, int action, int flags, const Descriptor *x) {
    AcccItem item = make_item(name, action, flags, x);
    if (builder->component) {
        rebase_on_component(&item);
        if (builder->component_size > (int)sizeof(void *))
            add_descriptor(&item);
    }
    builder->component = NULL;
    add_item(item);
}

/* In C it is the host code that reads the value, where the hooks of -fsanitize=acc see it. */
static void *copy_of_value(const Descriptor *data) {
    if (units_are_checked())
        accc_check_host(ACCC_HOST_PASSES, data->address, data->element_size, NULL);
    return memcpy(take(data->element_size), data->address, data->element_size);
}

static void add_argument(AcccArgument argument, int item) {
    int count = builder->argument_count++;
    builder->arguments = extend(builder->arguments, count, sizeof *builder->arguments);
    builder->item_numbers = extend(builder->item_numbers, count, sizeof *builder->item_numbers);
    builder->arguments[count] = argument;
    builder->item_numbers[count] = item;
}

void accc_f_argument(const Descriptor *name, int passing, int item, const Descriptor *x) {
    const Descriptor *data = take_operand(x);
    void *host = data->address;
    if (!host && (passing == ACCC_BY_VALUE || passing == ACCC_BY_VALUE_UNLESS_PRESENT))
        host = take(LARGEST_ABSENT_VALUE);
    else if (passing == ACCC_BY_VALUE)
        host = copy_of_value(data);
    add_argument((AcccArgument){text_of(name), passing, host, NULL}, item);
}

void accc_f_integer(const int64_t *x) {
    add_argument((AcccArgument){"", ACCC_BY_VALUE, memcpy(take(sizeof *x), x, sizeof *x), NULL}, 0);
}

void accc_f_footprint(int count, const int64_t *words) {
    for (int i = 0; i < count; i++) {
        builder->footprint = extend(builder->footprint, builder->footprint_count, sizeof *builder->footprint);
        builder->footprint[builder->footprint_count++] = (int32_t)words[i];
    }
    builder->directive.state = builder->footprint;
}

AcccInt accc_f_use_device(const Descriptor *name, int flags, const Descriptor *x) {
    AcccItem item = make_item(name, ACCC_PRESENT, flags, x);
    return (intptr_t)accc_use_device(&builder->directive, &item);
}

static AcccDirective *finish_directive(void) {
    for (int i = 0; i < builder->descriptor_count; i++)
        add_item(builder->descriptors[i]);
    for (int i = 0; i < builder->argument_count; i++)
        if (builder->item_numbers[i])
            builder->arguments[i].item = &builder->items[builder->item_numbers[i] - 1];
    return &builder->directive;
}

void accc_f_execute(int what, const Descriptor *device_type) {
    const char *type = device_type ? text_of(device_type) : NULL;
    switch (what) {
    case ACCC_F_DATA_BEGIN:
        accc_data_begin(finish_directive());
        return;
    case ACCC_F_DATA_END:
        accc_data_end(&builder->directive);
        break;
    case ACCC_F_ENTER_DATA:
        accc_enter_data(finish_directive());
        break;
    case ACCC_F_EXIT_DATA:
        accc_exit_data(&builder->directive);
        break;
    case ACCC_F_UPDATE:
        accc_update(&builder->directive);
        break;
    case ACCC_F_WAIT_DIRECTIVE:
        accc_wait(&builder->directive);
        break;
    case ACCC_F_INIT:
        accc_init(&builder->directive, type, builder->has_device_number, builder->device_number);
        break;
    case ACCC_F_SHUTDOWN:
        accc_shutdown(&builder->directive, type, builder->has_device_number, builder->device_number);
        break;
    case ACCC_F_SET:
        accc_set_device(&builder->directive, type, builder->has_device_number, builder->device_number);
        break;
    }
    drop_directive();
}

void accc_f_wish(const Descriptor *name, int generation, int count, const AcccInt *words, const Descriptor *given) {
    const Descriptor *x = take_operand(given);
    if (!x->address)
        return;
    AcccInt extents[FORTRAN_MAX_RANK];
    for (int i = 0; i < x->rank; i++)
        extents[i] = x->dimensions[x->rank - 1 - i].extent;
    bool has_extents = x->rank > 0 && x->rank == words[0] && extents[0] != ASSUMED_SIZE_EXTENT;
    AcccDirective directive = {.file = current_place().file, .line = current_place().line};
    AcccItem item = {.name = text_of(name), .action = ACCC_PRESENT, .base = x->address};
    accc_wish(&directive, &item, has_extents ? extents : NULL, generation, count, words);
}

void accc_fortran_compute(AcccUnit *unit, int region, int where) {
    const AcccDirective *directive = finish_directive();
    accc_compute(unit, region, where, directive, &builder->sizes, builder->argument_count, builder->arguments);
    drop_directive();
}

int accc_fortran_may_join(AcccUnit *unit, int region) {
    return builder->may_join = accc_may_join(unit, region, builder->directive.file, builder->directive.line);
}

int accc_fortran_join(int (*function)(void *const *inputs)) {
    finish_directive();
    void **inputs = take(builder->argument_count * sizeof *inputs);
    for (int i = 0; i < builder->argument_count; i++)
        inputs[i] = builder->arguments[i].item ? (void *)builder->arguments[i].item : builder->arguments[i].host;
    int has_run = builder->may_join && function(inputs);
    drop_directive();
    return has_run;
}

int accc_fortran_compute_joined(AcccUnit *unit, int region, const AcccDirective *directive, int argument_count,
                                const AcccArgument *arguments) {
    for (int i = 0; i < directive->item_count; i++)
        add_item(directive->items[i]);
    return accc_compute_joined(unit, region, &builder->directive, argument_count, arguments);
}

void accc_fortran_declare(AcccUnit *unit) {
    accc_declare(unit, finish_directive());
    drop_directive();
}

int accc_f_device_type_is(const Descriptor *name) {
    return accc_device_type_is(text_of(name));
}
