/* Builds emitted CUDA for the GPU, with NVRTC, and for the SIMT simulator, with the host compiler. */
#ifndef ACCC_BACKENDS_CUDA_BUILD_H
#define ACCC_BACKENDS_CUDA_BUILD_H

#include "backends/backend.h"

bool cuda_tools_are_installed(void);
bool cuda_build(Toolchain *toolchain, const char *device_code, BlobList *blobs);

#endif
