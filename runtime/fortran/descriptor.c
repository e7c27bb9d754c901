#include "runtime/fortran/descriptor.h"

#include "runtime/core/support/failure.h"

AcccInt descriptor_integer(const Descriptor *number, int index) {
    const void *at = (char *)number->address + (number->rank ? index * number->dimensions[0].byte_stride : 0);
    switch ((number->type & TYPE_MASK) == TYPE_INTEGER ? number->element_size : 0) {
    case sizeof(int8_t):
        return *(const int8_t *)at;
    case sizeof(int16_t):
        return *(const int16_t *)at;
    case sizeof(int32_t):
        return *(const int32_t *)at;
    case sizeof(int64_t):
        return *(const int64_t *)at;
    default:
        fail("a size, queue or device number is not an integer of kind 1, 2, 4 or 8");
    }
}

void describe_item(const Descriptor *data, AcccItem *item, AcccBound *bounds) {
    item->base = data->address;
    item->bounds = bounds;
    if (data->type == TYPE_DERIVED)
        item->flags |= ACCC_DERIVED_TYPE;
    bool has_size =
        data->address && (data->rank == 0 || data->dimensions[data->rank - 1].extent != ASSUMED_SIZE_EXTENT);
    item->rank = has_size ? data->rank : 0;
    item->element_size = has_size ? (AcccInt)data->element_size : 0;
    for (int i = 0; i < item->rank; i++)
        bounds[item->rank - 1 - i] =
            (AcccBound){.length = data->dimensions[i].extent, .stride = data->dimensions[i].byte_stride};
}
