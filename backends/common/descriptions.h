/* The blobs that tell the runtime what an image's kernels do (accc_kernel_abi.h). */
#ifndef ACCC_BACKENDS_COMMON_DESCRIPTIONS_H
#define ACCC_BACKENDS_COMMON_DESCRIPTIONS_H

#include "backends/backend.h"

/* The image's own blobs, and these after them. */
BlobList blobs_with_descriptions(Arena *arena, const Image *image);

#endif
