/* An open GPU, and its streams. */
#ifndef ACCC_RUNTIME_DEVICES_CUDA_CUDA_DEVICE_H
#define ACCC_RUNTIME_DEVICES_CUDA_CUDA_DEVICE_H

#include "runtime/core/device.h"
#include "runtime/devices/cuda/driver_api.h"

typedef struct CudaDevice {
    CudaOrdinal ordinal;
    CudaContext *context; /* The primary one, which the CUDA runtime and its libraries use too. */
    int architecture;
    struct CudaFence *spare_fences[2]; /* Untimed and timed. */
} CudaDevice;

extern const DeviceQueues cuda_streams;
void cuda_destroy_spare_fences(CudaDevice *device);

#endif
