/* The device code of a unit on one device. It is loaded when the first of its regions runs there. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_IMAGES_H
#define ACCC_RUNTIME_CORE_COMPUTE_IMAGES_H

#include "runtime/core/queues/operation.h"

typedef struct LoadedImage {
    Interval unit;
    const AcccImage *image;
    void *program;
    const AcccResults *results;    /* Or NULL. */
    const uint64_t *untransferred; /* For each region; or NULL. */
    IntervalMap constants;         /* By their host address. */
} LoadedImage;

/* The unit's image for the device. Fails if it was not compiled for it. */
const AcccImage *image_for(const Context *context, const AcccUnit *unit);

/* For these the context is locked. */
LoadedImage *load_image(Context *context, const AcccUnit *unit);
void unload_image(Context *context, const AcccUnit *unit);
void unload_all_images(Context *context);

/* The device copy of constant bytes, which is made at the first call. */
const Block *image_constant(Context *context, LoadedImage *loaded, const AcccRegionGlobal *constant);

#endif
