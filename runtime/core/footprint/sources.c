#include "runtime/core/footprint/sources.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/queues/transfer.h"

#include <stdlib.h>
#include <string.h>

Sources sources_new(Context *context, const AcccArgument *arguments, int count) {
    return (Sources){context, arguments, count, allocate_zeroed(count, sizeof(Source))};
}

void sources_free(Sources *sources) {
    for (int i = 0; i < sources->count; i++)
        free(sources->of_argument[i].device_bytes);
    free(sources->of_argument);
}

static Exact decode(const void *bytes, int type) {
    union {
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        float f32;
        double f64;
    } number = {0};
    int size = type & ACCC_TYPE_SIZE;
    memcpy(&number, bytes, size);
    if (type & ACCC_TYPE_REAL)
        return size == sizeof(float) ? number.f32 : number.f64;
    Exact value = size == 1 ? number.i8 : size == 2 ? number.i16 : size == 4 ? number.i32 : number.i64;
    return value < 0 && (type & ACCC_TYPE_UNSIGNED) ? value + 1 + values_of_type(type).most : value;
}

static const char *device_bytes(Context *context, Source *source, const Mapping *mapping) {
    if (source->mapping != mapping) {
        size_t size = mapping->host.end - mapping->host.start;
        source->mapping = mapping;
        source->device_bytes = reallocate(source->device_bytes, size, 1);
        queues_finish_all(context);
        download_now(context, source->device_bytes, (void *)mapping->device.start, size);
    }
    return source->device_bytes;
}

/* Returns NULL if they cannot be had. */
static const void *current_bytes(Context *context, Source *source, uintptr_t start, uintptr_t end, bool may_wait) {
    const Mapping *mapping = present_overlapping(&context->present, start, end);
    if (mapping && (!may_wait || !mapping_contains(mapping, start, end)))
        return NULL;
    if (mapping)
        return device_bytes(context, source, mapping) + (start - mapping->host.start);
    if (!source->end && is_device_address(context, (void *)start))
        return NULL;
    settle_readbacks(context, start, end);
    return (void *)start;
}

bool read_source(Sources *sources, int argument, int64_t offset, int type, bool may_wait, Exact *value) {
    const AcccArgument *given = &sources->arguments[argument];
    Source *source = &sources->of_argument[argument];
    const void *bytes = given->host;
    if (!bytes || source->is_distrusted)
        return false;
    if (given->passing != ACCC_BY_VALUE) {
        uintptr_t start = (uintptr_t)bytes + (uintptr_t)offset, end = start + (type & ACCC_TYPE_SIZE);
        bytes = current_bytes(sources->context, source, start, end, may_wait);
        if (!bytes)
            return false;
        source->start = source->end && source->start < start ? source->start : start;
        source->end = source->end > end ? source->end : end;
    }
    *value = decode(bytes, type);
    return true;
}

bool distrust_sources(Sources *sources, int writer, uintptr_t start, uintptr_t end) {
    bool has_found = false;
    for (int i = 0; i < sources->count; i++) {
        Source *source = &sources->of_argument[i];
        if (i != writer && !source->is_distrusted && source->start < end && start < source->end)
            has_found = source->is_distrusted = true;
    }
    return has_found;
}
