#include "backends/mncore/store/image.h"

#include <stdlib.h>
#include <string.h>

/* That of device addresses. As many bytes are left free after each image, so that no two touch. */
enum { ALIGNMENT = 128 };

MnImage *mn_image_new(int64_t size) {
    void *memory = size > 0 ? calloc((size_t)size + 2 * ALIGNMENT, 1) : NULL;
    if (!memory)
        return NULL;
    MnImage *image = mn_allocate(1, sizeof *image);
    uintptr_t start = ((uintptr_t)memory + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    *image = (MnImage){{.start = start, .size = size}, memory, .is_blank = true};
    return image;
}

/* The index of the first that ends after this address. */
static int first_beyond(const MnStore *store, uintptr_t address) {
    int first = 0, end = store->image_count;
    while (first < end) {
        int middle = (first + end) / 2;
        const MnAllocation *allocation = &store->images[middle]->allocation;
        if (allocation->start + allocation->size <= address)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

void mn_image_add(MnStore *store, MnImage *image) {
    if (store->image_count == store->image_capacity) {
        store->image_capacity = 2 * store->image_capacity + 16;
        MnImage **images = mn_allocate(store->image_capacity, sizeof *images);
        for (int i = 0; i < store->image_count; i++)
            images[i] = store->images[i];
        free(store->images);
        store->images = images;
    }
    int at = first_beyond(store, image->allocation.start);
    memmove(store->images + at + 1, store->images + at, (store->image_count++ - at) * sizeof *store->images);
    store->images[at] = image;
    store->allocated_bytes += image->allocation.size;
    image->allocation.version = ++store->last_version;
}

void mn_image_free(MnStore *store, MnImage *image) {
    int at = first_beyond(store, image->allocation.start);
    memmove(store->images + at, store->images + at + 1, (--store->image_count - at) * sizeof *store->images);
    store->allocated_bytes -= image->allocation.size;
    store->last_found = NULL;
    free(image->memory);
    free(image);
}

static bool holds(const MnImage *image, uintptr_t address, int64_t size) {
    return size <= image->allocation.size &&
           address - image->allocation.start <= (uintptr_t)(image->allocation.size - size);
}

MnImage *mn_image_holding(MnStore *store, uintptr_t address, int64_t size) {
    if (store->last_found && holds(store->last_found, address, size))
        return store->last_found;
    int at = first_beyond(store, address);
    if (at == store->image_count || !holds(store->images[at], address, size))
        return NULL;
    return store->last_found = store->images[at];
}

const MnAllocation *mn_store_find(MnStore *store, uintptr_t address) {
    const MnImage *image = mn_image_holding(store, address, 1);
    return image ? &image->allocation : NULL;
}

void mn_images_note_write(MnStore *store, const MnReach *reach) {
    for (int i = first_beyond(store, reach->lowest); i < store->image_count; i++) {
        MnAllocation *allocation = &store->images[i]->allocation;
        if (allocation->start >= reach->end)
            break;
        MnReach whole = mn_reach_of_bytes(allocation->start, allocation->size);
        if (mn_reaches_meet(reach, &whole))
            allocation->version = ++store->last_version;
    }
}
