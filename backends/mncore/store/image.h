/* The host's copy of each allocation, whose address is the device address. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_IMAGE_H
#define ACCC_BACKENDS_MNCORE_STORE_IMAGE_H

#include "backends/mncore/store/plane.h"

typedef struct MnImage {
    MnAllocation allocation;
    void *memory;
    bool is_blank; /* Still all zeros, which the PEs can make for themselves. */
} MnImage;

/* NULL if the host has no room. The store knows it once it has been added. */
MnImage *mn_image_new(int64_t size);
void mn_image_add(MnStore *store, MnImage *image);
void mn_image_free(MnStore *store, MnImage *image);

/* The one that holds all these bytes, or NULL. */
MnImage *mn_image_holding(MnStore *store, uintptr_t address, int64_t size);

/* Gives a new version to each allocation that it meets. */
void mn_images_note_write(MnStore *store, const MnReach *reach);

#endif
