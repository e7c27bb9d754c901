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
    struct Sequence *sequences;
} CudaDevice;

extern const DeviceQueues cuda_streams;
void cuda_destroy_spare_fences(CudaDevice *device);

/* False if memory is exhausted. Fails for any other error. */
bool cuda_is_granted(CudaResult result);
CudaKernelNode cuda_describe_launch(const DeviceLaunch *launch);

/* pinned_memory.c */
void *cuda_allocate_pinned(void *device, size_t size);
void cuda_release_pinned(void *device, void *address, size_t size);

/* graphs.c */
bool cuda_replay(void *opened, void *stream, const DeviceLaunch *launches, int count);
void cuda_forget_sequences(CudaDevice *device);

#endif
