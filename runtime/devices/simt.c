/* The SIMT simulator, which stands in for a GPU and runs the emitted CUDA. */
#include "simulators/simt/simt.h"
#include "runtime/core/device.h"
#include "runtime/core/support/failure.h"
#include "simulators/common/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Launchers size their grids by this. Few enough that small problems go round a grid-stride loop more than once. */
enum { MULTIPROCESSORS = 4 };

typedef struct SimtDevice {
    SimMemory *memory;
    uint64_t seed;
} SimtDevice;

typedef struct SimtProgram {
    SimProgram code;
    const AcccSimKernel *kernels[]; /* In the image's order. */
} SimtProgram;

static SimSettings settings;

static int count_devices(const char **reason) {
    static SimError error;
    if (sim_settings_read(&settings, &error))
        return settings.device_count;
    *reason = error.text;
    return 0;
}

static void describe(int number, DeviceInfo *info) {
    (void)number;
    *info = (DeviceInfo){.name = "SIMT simulator",
                         .vendor = "accc",
                         .driver = ACCC_VERSION,
                         .memory = sim_memory_capacity(),
                         .compute_units = MULTIPROCESSORS,
                         .threads_per_unit = GPU_THREADS_PER_UNIT};
}

static void *open_device(int number) {
    (void)number;
    SimError error;
    SimtDevice *device = allocate_zeroed(1, sizeof *device);
    device->seed = settings.seed;
    device->memory = sim_memory_create(&error);
    if (!device->memory)
        fail("%s", error.text);
    return device;
}

static SimMemory *memory_of(void *device) {
    return ((SimtDevice *)device)->memory;
}

static void close_device(void *device) {
    sim_memory_destroy(memory_of(device));
    free(device);
}

static void *allocate(void *device, size_t size) {
    return sim_memory_allocate(memory_of(device), size);
}

static void release(void *device, void *address, size_t size) {
    (void)size;
    sim_memory_release(memory_of(device), address);
}

static void *checked(void *device, const void *address, size_t size) {
    if (!sim_memory_holds(memory_of(device), address, size))
        fail("the %zu bytes at %p are not within one allocation of device memory", size, address);
    return (void *)address;
}

static void copy_to_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    memcpy(checked(device, to, size), from, size);
}

static void copy_to_host(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    memcpy(to, checked(device, from, size), size);
}

static void copy_on_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    memmove(checked(device, to, size), checked(device, from, size), size);
}

static void clear(void *device, void *queue, void *address, size_t size) {
    (void)queue;
    memset(checked(device, address, size), 0, size);
}

static void *load(void *device, const AcccImage *image) {
    (void)device;
    const AcccBlob *blob = image_find_blob(image, "simt");
    if (!blob)
        fail("this file has no code for the SIMT simulator");
    SimtProgram *program = allocate_zeroed(1, sizeof *program + (size_t)image->kernel_count * sizeof *program->kernels);
    SimError error;
    if (!simt_load(&program->code, blob->bytes, (size_t)blob->size, &error))
        fail("%s", error.text);
    for (int i = 0; i < image->kernel_count; i++) {
        program->kernels[i] = sim_program_find_kernel(&program->code, image->kernels[i].name);
        if (!program->kernels[i])
            fail("the code for the SIMT simulator has no kernel '%s'", image->kernels[i].name);
    }
    return program;
}

static void unload(void *device, void *program) {
    (void)device;
    sim_program_unload(&((SimtProgram *)program)->code);
    free(program);
}

static void launch(void *device, void *queue, const DeviceLaunch *request) {
    (void)queue;
    const SimtProgram *program = request->program;
    /* An AcccPointer starts with its address, so the parameters already have the form of arguments. */
    SimCall call = {.memory = memory_of(device),
                    .program = &program->code,
                    .kernel = program->kernels[request->kernel_index],
                    .arguments = request->parameters,
                    .seed = &((SimtDevice *)device)->seed};
    SimtShape shape = {
        .blocks = request->gangs, .block_width = request->vector_length, .block_height = request->workers};
    SimError error;
    if (!simt_launch(&call, shape, &error))
        fail("kernel '%s' failed: %s", request->kernel->name, error.text);
}

const DeviceDriver driver_simt = {
    .is_simulator = true,
    .survives_fork = true,
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .copy_to_device = copy_to_device,
    .copy_to_host = copy_to_host,
    .copy_on_device = copy_on_device,
    .clear = clear,
    .load = load,
    .unload = unload,
    .launch = launch,
};
