/* Finds and opens PZCL's devices, and launches kernels on them. */
#include "runtime/core/support/failure.h"
#include "runtime/core/support/library.h"
#include "runtime/devices/pezy/pezy.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY_NAME "libpzcl.so.1"

typedef struct PezyProgram {
    pzcl_program handle;
    int kernel_count;
    pzcl_kernel kernels[]; /* In the image's order. */
} PezyProgram;

#define AS_BINDING(name) {"pzcl" #name, offsetof(PzclFunctions, name)},
static const LibraryFunction bindings[] = {PZCL_FUNCTIONS(AS_BINDING)};

static pzcl_device_id device_ids[MAX_DEVICES];

/* Returns NULL, or what is wrong. */
static const char *load_library(void) {
    void *library = library_open_beside_runtime(LIBRARY_NAME);
    if (!library)
        return copy_text(dlerror());
    if (library_bind(library, bindings, sizeof bindings / sizeof *bindings, &pzcl))
        return "libpzcl lacks some of PZCL's functions";
    return NULL;
}

static bool is_used_directly(void) {
    void *library = dlopen(LIBRARY_NAME, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    return library != NULL;
}

static int count_devices(const char **reason) {
    pzcl_platform_id platform = NULL;
    pzcl_uint count = 0;
    *reason = load_library();
    if (*reason)
        return 0;
    if (pzcl.GetPlatformIDs(1, &platform, NULL) != PZCL_SUCCESS ||
        pzcl.GetDeviceIDs(platform, PZCL_DEVICE_TYPE_DEFAULT, MAX_DEVICES, device_ids, &count) != PZCL_SUCCESS) {
        *reason = "PZCL found no device";
        return 0;
    }
    return count < MAX_DEVICES ? (int)count : MAX_DEVICES;
}

static void query(int number, pzcl_device_info name, void *value, size_t size) {
    pzcl_int status = pzcl.GetDeviceInfo(device_ids[number], name, size, value, NULL);
    if (status != PZCL_SUCCESS)
        fail("PZCL cannot describe device %d (status %d)", number, status);
}

static AcccInt count_pes(int number) {
    size_t threads[3] = {0};
    query(number, PZCL_DEVICE_MAX_WORK_ITEM_SIZES, threads, sizeof threads);
    return (AcccInt)(threads[0] / PE_THREADS);
}

static void describe(int number, DeviceInfo *info) {
    pzcl_ulong memory = 0;
    query(number, PZCL_DEVICE_NAME, info->name, sizeof info->name);
    query(number, PZCL_DEVICE_VENDOR, info->vendor, sizeof info->vendor);
    query(number, PZCL_DRIVER_VERSION, info->driver, sizeof info->driver);
    query(number, PZCL_DEVICE_GLOBAL_MEM_SIZE, &memory, sizeof memory);
    info->memory = memory;
    info->compute_units = count_pes(number);
    info->threads_per_unit = PE_THREADS;
    info->is_timed = pezy_watch_costs();
}

static void keep_report(const char *text, const void *details, size_t details_size, void *device) {
    (void)details;
    (void)details_size;
    PezyDevice *pezy = device;
    free(pezy->report);
    pezy->report = copy_text(text);
}

static void *open_device(int number) {
    PezyDevice *device = allocate_zeroed(1, sizeof *device);
    pzcl_int status = PZCL_SUCCESS;
    device->number = number;
    device->id = device_ids[number];
    device->pe_count = count_pes(number);
    device->context = pzcl.CreateContext(NULL, 1, &device->id, keep_report, device, &status);
    pezy_check(device, status, "open the device");
    pezy_note_own_context(number, device->context);
    device->queue = pzcl.CreateCommandQueue(device->context, device->id, 0, &status);
    pezy_check(device, status, "create a queue");
    pezy_memory_open(device);
    return device;
}

static void close_device(void *device) {
    PezyDevice *pezy = device;
    pezy_memory_close(pezy);
    pzcl.ReleaseCommandQueue(pezy->queue);
    pezy_note_own_context(pezy->number, NULL);
    pzcl.ReleaseContext(pezy->context);
    free(pezy->report);
    free(pezy);
}

/* The blob has a 32-bit size for each kernel: 0, or what leaves room for its variables in local memory. */
static void shrink_stacks(const PezyDevice *device, const PezyProgram *program, const AcccBlob *sizes) {
    pfnPezyExtSetPerThreadStackSize set_size =
        (pfnPezyExtSetPerThreadStackSize)pzcl.GetExtensionFunctionAddress("pezy_set_per_thread_stack_size");
    for (int i = 0; sizes && i < program->kernel_count; i++) {
        uint32_t size;
        memcpy(&size, (const char *)sizes->bytes + i * sizeof size, sizeof size);
        if (size && !set_size)
            fail("PZCL lacks the extension pezy_set_per_thread_stack_size");
        if (size)
            pezy_check(device, set_size(program->kernels[i], size), "set the size of the stacks");
    }
}

static void *load(void *device, const AcccImage *image) {
    const AcccBlob *blob = image_find_blob(image, "pz");
    if (!blob)
        fail("this file has no binary for PEZY-SC");
    PezyProgram *program = allocate_zeroed(1, sizeof *program + (size_t)image->kernel_count * sizeof *program->kernels);
    program->handle = pezy_create_program(device, blob->bytes, (size_t)blob->size);
    program->kernel_count = image->kernel_count;
    for (int i = 0; i < image->kernel_count; i++)
        program->kernels[i] = pezy_create_kernel(device, program->handle, image->kernels[i].name);
    shrink_stacks(device, program, image_find_blob(image, "stack-sizes"));
    return program;
}

static void unload(void *device, void *loaded) {
    (void)device;
    PezyProgram *program = loaded;
    for (int i = 0; i < program->kernel_count; i++)
        pzcl.ReleaseKernel(program->kernels[i]);
    pzcl.ReleaseProgram(program->handle);
    free(program);
}

static void launch(void *device, void *queue, const DeviceLaunch *request) {
    (void)queue;
    const PezyDevice *pezy = device;
    pzcl_kernel kernel = ((const PezyProgram *)request->program)->kernels[request->kernel_index];
    for (int i = 0; i < request->kernel->parameter_count; i++) {
        /* A pointer may lead anywhere in a buffer, so it goes as the address with which its AcccPointer starts. */
        int size = request->kernel->parameter_sizes[i];
        pezy_set_argument(pezy, kernel, i, size == ACCC_POINTER_PARAMETER ? sizeof(void *) : (size_t)size,
                          request->parameters[i]);
    }
    AcccInt pe_count = request->gangs < pezy->pe_count ? request->gangs : pezy->pe_count;
    pezy_run_kernel(pezy, kernel, (pe_count + CITY_PES - 1) / CITY_PES * CITY_PES);
}

const DeviceDriver driver_pezy = {
    .is_simulator = true,
    .survives_fork = true,
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .allocate = pezy_allocate,
    .release = pezy_release,
    .copy_to_device = pezy_copy_to_device,
    .copy_to_host = pezy_copy_to_host,
    .copy_on_device = pezy_copy_on_device,
    .clear = pezy_clear,
    .load = load,
    .unload = unload,
    .launch = launch,
    .mark_block = pezy_mark_block,
    .is_used_directly = is_used_directly,
};
