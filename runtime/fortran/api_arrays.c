/* The routines of openacc_lib.h that take data. */
#include "runtime/core/data/data.h"
#include "runtime/fortran/descriptor.h"

static size_t size_from(const Descriptor *bytes) {
    AcccInt size = descriptor_integer(bytes, 0);
    if (size < 0)
        fail("the size is %lld bytes, and must not be negative", size);
    return size;
}

static int int_from(const Descriptor *number) {
    return (int)descriptor_integer(number, 0);
}

/* A section that is not contiguous is taken as it is in a clause. */
static void apply_to_data(const char *routine, GroupAction *action, int clause, int flags, const Descriptor *data,
                          const Descriptor *bytes, const Descriptor *async) {
    enter_routine(routine);
    AcccBound bounds[FORTRAN_MAX_RANK];
    AcccItem item = {.name = "the data", .action = clause, .flags = flags};
    describe_item(data, &item, bounds);
    if (bytes) {
        bounds[0] = (AcccBound){.length = (AcccInt)size_from(bytes), .stride = 1};
        item.rank = 1;
        item.element_size = 1;
    } else if (data->address && item.rank != data->rank) {
        fail("an assumed-size array needs its size in bytes");
    }
    apply_to_items(action, &item, 1, async ? int_from(async) : acc_async_sync);
}

#define DATA_ROUTINES(name, action, clause, flags)                                                               \
    void accc_f_##name(const Descriptor *data, const Descriptor *bytes) {                                        \
        apply_to_data("acc_" #name, action, clause, flags, data, bytes, NULL);                                   \
    }                                                                                                            \
    void accc_f_##name##_bytes_async(const Descriptor *data, const Descriptor *bytes, const Descriptor *async) { \
        apply_to_data("acc_" #name "_async", action, clause, flags, data, bytes, async);                         \
    }                                                                                                            \
    void accc_f_##name##_async(const Descriptor *data, const Descriptor *async) {                                \
        accc_f_##name##_bytes_async(data, NULL, async);                                                          \
    }

DATA_ROUTINES(copyin, group_enter, ACCC_COPYIN, 0)
DATA_ROUTINES(create, group_enter, ACCC_CREATE, 0)
DATA_ROUTINES(copyout, group_exit, ACCC_COPYOUT, 0)
DATA_ROUTINES(copyout_finalize, group_exit, ACCC_COPYOUT, ACCC_FINALIZE)
DATA_ROUTINES(delete, group_exit, ACCC_DELETE, 0)
DATA_ROUTINES(delete_finalize, group_exit, ACCC_DELETE, ACCC_FINALIZE)
DATA_ROUTINES(update_device, group_update, ACCC_UPDATE_DEVICE, 0)
DATA_ROUTINES(update_self, group_update, ACCC_UPDATE_SELF, 0)

int acc_is_present_(const NativeDescriptor *data, const NativeDescriptor *bytes) {
    enter_routine("acc_is_present");
    if (bytes) {
        Descriptor size = {bytes->address, bytes->element_size, .type = bytes->type};
        return acc_is_present(data->address, size_from(&size));
    }
    AcccBound bounds[FORTRAN_MAX_RANK];
    AcccItem item = {"the data", .base = data->address, .element_size = (AcccInt)data->element_size, data->rank,
                     bounds};
    for (int i = 0; data->address && i < data->rank; i++)
        bounds[i] = (AcccBound){.length = data->dimensions[i].upper_bound - data->dimensions[i].lower_bound + 1,
                                .stride = data->dimensions[i].stride * item.element_size};
    if (!data->address)
        item.rank = 0;
    Section section = section_of_item(&item);
    return acc_is_present((void *)section.start, section.end - section.start);
}

void *accc_f_malloc(const Descriptor *bytes) {
    enter_routine("acc_malloc");
    return acc_malloc(size_from(bytes));
}

void accc_f_map_data(const Descriptor *data, void *device, const Descriptor *bytes) {
    enter_routine("acc_map_data");
    acc_map_data(data->address, device, size_from(bytes));
}

void accc_f_unmap_data(const Descriptor *data) {
    acc_unmap_data(data->address);
}

void *accc_f_deviceptr(const Descriptor *data) {
    return acc_deviceptr(data->address);
}

static void *address_of(const Descriptor *data) {
    return data->address;
}

static void *as_given(void *address) {
    return address;
}

#define COPY_ROUTINES(name, To, to_address, From, from_address)                                      \
    void accc_f_##name(To to, From from, const Descriptor *bytes) {                                  \
        enter_routine("acc_" #name);                                                                 \
        acc_##name(to_address(to), from_address(from), size_from(bytes));                            \
    }                                                                                                \
    void accc_f_##name##_async(To to, From from, const Descriptor *bytes, const Descriptor *async) { \
        enter_routine("acc_" #name "_async");                                                        \
        acc_##name##_async(to_address(to), from_address(from), size_from(bytes), int_from(async));   \
    }

COPY_ROUTINES(memcpy_to_device, void *, as_given, const Descriptor *, address_of)
COPY_ROUTINES(memcpy_from_device, const Descriptor *, address_of, void *, as_given)
COPY_ROUTINES(memcpy_device, void *, as_given, void *, as_given)

void accc_f_memcpy_d2d(const Descriptor *to, const Descriptor *from, const Descriptor *bytes,
                       const Descriptor *to_number, const Descriptor *from_number) {
    enter_routine("acc_memcpy_d2d");
    acc_memcpy_d2d(to->address, from->address, size_from(bytes), int_from(to_number), int_from(from_number));
}

void accc_f_memcpy_d2d_async(const Descriptor *to, const Descriptor *from, const Descriptor *bytes,
                             const Descriptor *to_number, const Descriptor *from_number, const Descriptor *async) {
    enter_routine("acc_memcpy_d2d_async");
    acc_memcpy_d2d_async(to->address, from->address, size_from(bytes), int_from(to_number), int_from(from_number),
                         int_from(async));
}
