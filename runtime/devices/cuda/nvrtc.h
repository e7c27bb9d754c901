/* Compiles CUDA source at the first launch, for a program that holds no compiled code that the GPU can load. */
#ifndef ACCC_RUNTIME_DEVICES_CUDA_NVRTC_H
#define ACCC_RUNTIME_DEVICES_CUDA_NVRTC_H

#include "runtime/core/device.h"

/* Returns a cubin, to be freed. Fails if NVRTC is missing or rejects the source. */
void *nvrtc_compile(const AcccBlob *source, int architecture);

#endif
