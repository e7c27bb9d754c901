#include "runtime/core/compute/images.h"

#include "runtime/core/queues/transfer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Constant {
    Interval bytes;
    Block *block;
} Constant;

const AcccBlob *image_find_blob(const AcccImage *image, const char *format) {
    for (int i = 0; i < image->blob_count; i++)
        if (strcmp(image->blobs[i].format, format) == 0)
            return &image->blobs[i];
    return NULL;
}

static const AcccImage *find_image(const AcccUnit *unit, const Target *target, const char *schedule) {
    const AcccImage *found = NULL;
    for (int i = 0; i < unit->module->image_count; i++) {
        const AcccImage *image = &unit->module->images[i];
        if (strcmp(image->target, target->name) == 0 && (!found || strcmp(image->schedule, schedule) == 0))
            found = image;
    }
    return found;
}

const AcccImage *image_for(const Context *context, const AcccUnit *unit) {
    const AcccImage *found = find_image(unit, context->target, context->info.is_gpu ? "gpu" : "cpu");
    /* The checked device's memory is in the process, so it can run the kernels of a file that has no checks. */
    if (!found && context->target == &targets[TARGET_CHECKED])
        found = find_image(unit, &targets[TARGET_HOST], "");
    if (!found)
        fail("%s was not compiled with -target=%s, which the program is running on", unit->file, context->target->name);
    return found;
}

static LoadedImage *find_loaded(const Context *context, const AcccUnit *unit) {
    Interval *found = interval_starting_at(&context->images, (uintptr_t)unit);
    return found ? CONTAINER_OF(found, LoadedImage, unit) : NULL;
}

LoadedImage *load_image(Context *context, const AcccUnit *unit) {
    LoadedImage *loaded = find_loaded(context, unit);
    if (loaded)
        return loaded;
    const AcccImage *image = image_for(context, unit);
    void *program = context->driver->load(context->device, image);
    loaded = allocate_zeroed(1, sizeof *loaded);
    const AcccBlob *results = image_find_blob(image, "results");
    const AcccBlob *untransferred = image_find_blob(image, "untransferred");
    *loaded = (LoadedImage){.image = image,
                            .program = program,
                            .results = results ? results->bytes : NULL,
                            .untransferred = untransferred ? untransferred->bytes : NULL};
    interval_insert(&context->images, &loaded->unit, (uintptr_t)unit, (uintptr_t)(unit + 1));
    return loaded;
}

void unload_image(Context *context, const AcccUnit *unit) {
    LoadedImage *loaded = find_loaded(context, unit);
    if (!loaded)
        return;
    while (loaded->constants.root) {
        Constant *constant = CONTAINER_OF(loaded->constants.root, Constant, bytes);
        interval_remove(&loaded->constants, &constant->bytes);
        pool_release(constant->block);
        free(constant);
    }
    context->driver->unload(context->device, loaded->program);
    interval_remove(&context->images, &loaded->unit);
    free(loaded);
}

void unload_all_images(Context *context) {
    while (context->images.root)
        unload_image(context, (const AcccUnit *)context->images.root->start);
}

const Block *image_constant(Context *context, LoadedImage *loaded, const AcccRegionGlobal *constant) {
    uintptr_t start = (uintptr_t)constant->bytes, end = start + constant->size;
    /* The linker may merge constants that begin alike. The ends are complemented so that the longest is found. */
    Interval *found = interval_starting_at(&loaded->constants, start);
    if (found && ~found->end >= end)
        return CONTAINER_OF(found, Constant, bytes)->block;
    Block *block = context_allocate(context, constant->size, "constants");
    Constant *copy = allocate_zeroed(1, sizeof *copy);
    copy->block = block;
    interval_insert(&loaded->constants, &copy->bytes, start, ~end);
    Operation operation = operation_begin_locked(context, ACCC_ASYNC_SYNC);
    upload(&operation, block->address, constant->bytes, constant->size);
    operation_end_locked(&operation);
    return block;
}
