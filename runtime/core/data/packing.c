/* Scattered elements of present data cross in one transfer, by way of a dense block on the device. */
#include "runtime/core/queues/transfer.h"
#include "runtime/core/selection.h"
#include "runtime/include/accc_cooperation.h"

typedef struct Packing {
    Operation *operation;
    Direction direction;
    const AcccLattice *elements;
} Packing;

/* Adjacent elements become one, and so do dimensions that continue each other. */
static AcccLattice simplified(const AcccLattice *elements) {
    AcccLattice result = {.start = elements->start, .element_size = elements->element_size};
    for (int i = 0; i < elements->rank; i++) {
        long long count = elements->counts[i], stride = elements->strides[i];
        int last = result.rank - 1;
        if (count == 1)
            continue;
        if (result.rank == 0 && (size_t)stride == result.element_size) {
            result.element_size *= count;
        } else if (result.rank > 0 && stride == result.counts[last] * result.strides[last]) {
            result.counts[last] *= count;
        } else {
            result.counts[result.rank] = count;
            result.strides[result.rank++] = stride;
        }
    }
    return result;
}

static size_t packed_size(const AcccLattice *elements, int rank) {
    size_t size = elements->element_size;
    for (int i = 0; i < rank; i++)
        size *= elements->counts[i];
    return size;
}

static size_t spread_size(const AcccLattice *elements) {
    size_t size = elements->element_size;
    for (int i = 0; i < elements->rank; i++)
        size += (elements->counts[i] - 1) * elements->strides[i];
    return size;
}

/* Whether the first `rank` dimensions went to the driver as one copy. */
static bool copy_as_brick(const Packing *packing, int rank, char *spread, char *packed) {
    const AcccLattice *elements = packing->elements;
    const Context *context = packing->operation->context;
    size_t width = elements->element_size, rows = elements->counts[0], row_pitch = elements->strides[0];
    if (!context->driver->copy_brick || rank > 2 || row_pitch < width)
        return false;
    size_t plane_pitch = rank == 2 ? (size_t)elements->strides[1] : rows * row_pitch;
    if (plane_pitch % row_pitch != 0 || plane_pitch < rows * row_pitch)
        return false;
    DeviceRows apart = {spread, row_pitch, plane_pitch}, dense = {packed, width, rows * width};
    bool packs = packing->direction == TO_HOST;
    DeviceBrick brick = {packs ? dense : apart, packs ? apart : dense, width, rows,
                         rank == 2 ? elements->counts[1] : 1};
    return context->driver->copy_brick(context->device, operation_submit(packing->operation), &brick);
}

static void copy_dimensions(const Packing *packing, int rank, char *spread, char *packed) {
    const AcccLattice *elements = packing->elements;
    const Context *context = packing->operation->context;
    bool packs = packing->direction == TO_HOST;
    if (rank == 0) {
        context->driver->copy_on_device(context->device, operation_submit(packing->operation), packs ? packed : spread,
                                        packs ? spread : packed, elements->element_size);
    } else if (!copy_as_brick(packing, rank, spread, packed)) {
        size_t packed_stride = packed_size(elements, rank - 1);
        for (long long i = 0; i < elements->counts[rank - 1]; i++)
            copy_dimensions(packing, rank - 1, spread + i * elements->strides[rank - 1], packed + i * packed_stride);
    }
}

static void transfer_packed(const Packing *packing, const char *name, void *host, char *spread) {
    Operation *operation = packing->operation;
    int rank = packing->elements->rank;
    size_t size = packed_size(packing->elements, rank);
    if (rank == 0) {
        transfer_bytes(operation, packing->direction, name, host, spread, size);
        return;
    }
    Block *packed = context_allocate(operation->context, size, name);
    if (packing->direction == TO_HOST)
        copy_dimensions(packing, rank, spread, packed->address);
    transfer_bytes(operation, packing->direction, name, host, packed->address, size);
    if (packing->direction == TO_DEVICE)
        copy_dimensions(packing, rank, spread, packed->address);
    operation_release(operation, packed);
}

static void transfer_lattice(Direction direction, const char *name, const AcccLattice *given, void *host) {
    if (packed_size(given, given->rank) == 0)
        return;
    AcccLattice elements = simplified(given);
    uintptr_t start = (uintptr_t)elements.start, end = start + spread_size(&elements);
    Operation operation = operation_begin(current_context(), ACCC_ASYNC_SYNC);
    const Mapping *mapping = present_whole(&operation.context->present, name, start, end);
    if (!mapping)
        fail_absent(name, start, end);
    transfer_packed(&(Packing){&operation, direction, &elements}, name, host, mapping_translate(mapping, start));
    operation_end(&operation);
}

void accc_pack_present(const char *name, const AcccLattice *elements, void *packed) {
    transfer_lattice(TO_HOST, name, elements, packed);
}

void accc_unpack_present(const char *name, const AcccLattice *elements, const void *packed) {
    transfer_lattice(TO_DEVICE, name, elements, (void *)packed);
}
