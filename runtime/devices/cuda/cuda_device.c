/* NVIDIA GPUs, through the driver API. */
#include "runtime/devices/cuda/cuda_device.h"

#include "runtime/core/support/failure.h"
#include "runtime/devices/cuda/program.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const char describing[] = "ask the driver about the GPU";

static int cuda_count(const char **reason) {
    int count = 0;
    *reason = cuda_start();
    if (!*reason && (cuda.device_count(&count) != CUDA_OK || count == 0))
        *reason = "the driver sees no GPU";
    return *reason ? 0 : count;
}

static CudaOrdinal ordinal_of(int number) {
    CudaOrdinal ordinal;
    cuda_check(cuda.device_get(&ordinal, number), describing);
    return ordinal;
}

static int attribute(CudaOrdinal ordinal, unsigned which) {
    int value;
    cuda_check(cuda.device_attribute(&value, which, ordinal), describing);
    return value;
}

static void cuda_describe(int number, DeviceInfo *info) {
    CudaOrdinal ordinal = ordinal_of(number);
    int version;
    cuda_check(cuda.device_name(info->name, sizeof info->name - 1, ordinal), describing);
    cuda_check(cuda.device_memory(&info->memory, ordinal), describing);
    cuda_check(cuda.driver_version(&version), describing);
    snprintf(info->vendor, sizeof info->vendor, "NVIDIA");
    snprintf(info->driver, sizeof info->driver, "CUDA %d.%d", version / 1000, version % 1000 / 10);
    info->compute_units = attribute(ordinal, CUDA_MULTIPROCESSOR_COUNT);
    info->threads_per_unit = GPU_THREADS_PER_UNIT;
    info->is_gpu = true;
}

static void *cuda_open(int number) {
    CudaDevice *device = allocate_zeroed(1, sizeof *device);
    device->ordinal = ordinal_of(number);
    device->architecture =
        10 * attribute(device->ordinal, CUDA_CAPABILITY_MAJOR) + attribute(device->ordinal, CUDA_CAPABILITY_MINOR);
    cuda_check(cuda.retain_context(&device->context, device->ordinal), "start the GPU");
    return device;
}

static void cuda_close(void *opened) {
    CudaDevice *device = opened;
    cuda_destroy_spare_fences(device);
    cuda_check(cuda.set_context(NULL), "shut the GPU down");
    cuda_check(cuda.release_context(device->ordinal), "shut the GPU down");
    free(device);
}

static void cuda_make_current(void *device) {
    cuda_check(cuda.set_context(((CudaDevice *)device)->context), "use the GPU");
}

bool cuda_is_granted(CudaResult result) {
    if (result != CUDA_OUT_OF_MEMORY)
        cuda_check(result, "allocate memory");
    return result == CUDA_OK;
}

static void *cuda_allocate(void *device, size_t size) {
    (void)device;
    CudaAddress address;
    return cuda_is_granted(cuda.allocate(&address, size)) ? (void *)(uintptr_t)address : NULL;
}

static void cuda_release(void *device, void *address, size_t size) {
    (void)device, (void)size;
    cuda_check(cuda.release((uintptr_t)address), "free memory");
}

static size_t cuda_free_memory(void *device) {
    (void)device;
    size_t available, total;
    cuda_check(cuda.memory_info(&available, &total), describing);
    return available;
}

/* True of what cudaMalloc, cudaMallocManaged and cudaMallocHost return. The query fails for ordinary host memory. */
static bool cuda_can_address(void *device, const void *address) {
    (void)device;
    CudaAddress on_device = 0;
    return cuda.pointer_attribute(&on_device, CUDA_POINTER_ON_DEVICE, (uintptr_t)address) == CUDA_OK &&
           on_device == (uintptr_t)address;
}

static void cuda_copy_to_device(void *device, void *stream, void *to, const void *from, size_t size) {
    (void)device;
    cuda_check(cuda.copy_to_device((uintptr_t)to, from, size, stream), "copy to the GPU");
}

static void cuda_copy_to_host(void *device, void *stream, void *to, const void *from, size_t size) {
    (void)device;
    cuda_check(cuda.copy_to_host(to, (uintptr_t)from, size, stream), "copy from the GPU");
}

static void cuda_copy_on_device(void *device, void *stream, void *to, const void *from, size_t size) {
    (void)device;
    cuda_check(cuda.copy_on_device((uintptr_t)to, (uintptr_t)from, size, stream), "copy on the GPU");
}

static CudaCopySide side_of(DeviceRows rows) {
    return (CudaCopySide){.memory_type = CUDA_DEVICE_MEMORY,
                          .device = (uintptr_t)rows.start,
                          .pitch = rows.row_pitch,
                          .height = rows.plane_pitch / rows.row_pitch};
}

/* The driver may refuse a pitch. */
static bool cuda_copy_brick(void *device, void *stream, const DeviceBrick *brick) {
    (void)device;
    CudaCopy3d copy = {side_of(brick->from), side_of(brick->to), brick->width, brick->rows, brick->planes};
    return cuda.copy_3d(&copy, stream) == CUDA_OK;
}

static void cuda_clear(void *device, void *stream, void *address, size_t size) {
    (void)device;
    cuda_check(cuda.fill((uintptr_t)address, 0, size, stream), "clear memory on the GPU");
}

static void *cuda_load(void *device, const AcccImage *image) {
    return cuda_program_load(image, ((CudaDevice *)device)->architecture);
}

static void cuda_unload(void *device, void *program) {
    cuda_forget_sequences(device);
    cuda_program_unload(program);
}

static int cuda_gangs_per_unit(void *device, const DeviceLaunch *launch) {
    (void)device;
    return cuda_program_occupancy(launch->program, launch->kernel_index, launch->kernel->name,
                                  launch->workers * launch->vector_length);
}

/* The driver reads a pointer parameter from the start of its AcccPointer, which is the address. */
CudaKernelNode cuda_describe_launch(const DeviceLaunch *launch) {
    if (launch->gangs > INT_MAX)
        fail("cannot launch %lld gangs: the GPU takes at most %d", launch->gangs, INT_MAX);
    return (CudaKernelNode){.function =
                                cuda_program_function(launch->program, launch->kernel_index, launch->kernel->name),
                            .grid = {(unsigned)launch->gangs, 1, 1},
                            .block = {launch->vector_length, launch->workers, 1},
                            .parameters = (void **)launch->parameters};
}

static void cuda_launch(void *device, void *stream, const DeviceLaunch *launch) {
    (void)device;
    CudaKernelNode kernel = cuda_describe_launch(launch);
    cuda_check(cuda.launch(kernel.function, kernel.grid[0], kernel.grid[1], kernel.grid[2], kernel.block[0],
                           kernel.block[1], kernel.block[2], kernel.shared_bytes, stream, kernel.parameters, NULL),
               "launch the kernel");
}

const DeviceDriver driver_cuda = {
    .count = cuda_count,
    .describe = cuda_describe,
    .open = cuda_open,
    .close = cuda_close,
    .allocate = cuda_allocate,
    .release = cuda_release,
    .copy_to_device = cuda_copy_to_device,
    .copy_to_host = cuda_copy_to_host,
    .copy_on_device = cuda_copy_on_device,
    .clear = cuda_clear,
    .load = cuda_load,
    .unload = cuda_unload,
    .launch = cuda_launch,
    .queues = &cuda_streams,
    .make_current = cuda_make_current,
    .free_memory = cuda_free_memory,
    .kernels_reach_pinned = true,
    .copy_brick = cuda_copy_brick,
    .replay = cuda_replay,
    .gangs_per_unit = cuda_gangs_per_unit,
    .can_address = cuda_can_address,
    .allocate_pinned = cuda_allocate_pinned,
    .release_pinned = cuda_release_pinned,
};
