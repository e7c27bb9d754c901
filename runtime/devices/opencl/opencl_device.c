/* The devices of every OpenCL platform, GPUs first. */
#include "runtime/devices/opencl/opencl_device.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/support/settings.h"
#include "runtime/devices/opencl/pocl_cache.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PLATFORMS = 32, MOST_DEVICES = 256 };

static cl_device_id device_ids[MOST_DEVICES];
static int device_count;

static void query(cl_device_id id, cl_device_info which, void *value, size_t size) {
    opencl_check(cl.GetDeviceInfo(id, which, size, value, NULL), "ask the driver about the device");
}

static void query_text(cl_device_id id, cl_device_info which, char text[DEVICE_TEXT_SIZE]) {
    char whole[1024];
    query(id, which, whole, sizeof whole);
    snprintf(text, DEVICE_TEXT_SIZE, "%.*s", DEVICE_TEXT_SIZE - 1, whole);
}

static bool is_gpu(cl_device_id id) {
    cl_device_type type;
    query(id, CL_DEVICE_TYPE, &type, sizeof type);
    return (type & CL_DEVICE_TYPE_GPU) != 0;
}

static size_t memory_of(cl_device_id id) {
    cl_ulong size;
    query(id, CL_DEVICE_GLOBAL_MEM_SIZE, &size, sizeof size);
    return size;
}

/* Before OpenCL 2.0 the question itself is an error. */
static bool uses_svm(cl_device_id id) {
    cl_device_svm_capabilities svm;
    return cl.has_svm_functions && !setting_is_on("ACCC_OPENCL_BUFFERS") &&
           cl.GetDeviceInfo(id, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL) == CL_SUCCESS &&
           (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
}

static void add_devices(cl_platform_id platform, bool wants_gpus) {
    cl_device_id ids[MOST_DEVICES];
    cl_uint count;
    if (cl.GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < MOST_DEVICES && device_count < MOST_DEVICES; i++)
        if (is_gpu(ids[i]) == wants_gpus)
            device_ids[device_count++] = ids[i];
}

static int opencl_count(const char **reason) {
    *reason = opencl_start();
    if (*reason)
        return 0;
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count;
    if (cl.GetPlatformIDs(MOST_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    for (int wants_gpus = 1; wants_gpus >= 0; wants_gpus--)
        for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++)
            add_devices(platforms[i], wants_gpus);
    const char *problem = device_count ? NULL : pocl_cache_problem();
    *reason = problem ? problem : "no OpenCL driver with a device is installed";
    return device_count;
}

/* Loading a CPU driver only to learn that it has no GPU takes tens of milliseconds and brings a compiler into the
 * process. Every GPU has a device file, unless the user points the loader to a driver that reaches it some other way.
 */
static bool opencl_may_have_gpu(void) {
    if (getenv("OCL_ICD_FILENAMES") || getenv("OCL_ICD_VENDORS"))
        return true;
    glob_t files;
    int status =
        glob("/dev/{nvidia*,nvhost*,dri/*,kfd,dxg,mali*,kgsl*,galcore,pvr*}", GLOB_BRACE | GLOB_NOSORT, NULL, &files);
    globfree(&files);
    return status != GLOB_NOMATCH;
}

static void opencl_describe(int number, DeviceInfo *info) {
    cl_device_id id = device_ids[number];
    cl_uint compute_units;
    query(id, CL_DEVICE_MAX_COMPUTE_UNITS, &compute_units, sizeof compute_units);
    query_text(id, CL_DEVICE_NAME, info->name);
    query_text(id, CL_DEVICE_VENDOR, info->vendor);
    query_text(id, CL_DRIVER_VERSION, info->driver);
    info->compute_units = compute_units;
    info->memory = memory_of(id);
    info->is_gpu = is_gpu(id);
    info->threads_per_unit = info->is_gpu ? GPU_THREADS_PER_UNIT : 1;
    if (!uses_svm(id))
        info->attach_obstacle = "without shared virtual memory, an OpenCL kernel cannot follow a stored pointer";
}

static void *opencl_open(int number) {
    OpenclDevice *device = allocate_zeroed(1, sizeof *device);
    device->id = device_ids[number];
    device->memory = uses_svm(device->id) ? &opencl_svm_memory : &opencl_buffer_memory;
    device->memory_left = memory_of(device->id);
    cl_platform_id platform;
    query(device->id, CL_DEVICE_PLATFORM, &platform, sizeof platform);
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_int status;
    device->context = cl.CreateContext(properties, 1, &device->id, NULL, NULL, &status);
    opencl_check(status, "start the device");
    if (!is_gpu(device->id))
        pocl_cache_watch();
    else if (device->memory == &opencl_svm_memory)
        device->placeholder = device->memory->allocate(device, DEVICE_ALIGNMENT);
    return device;
}

static void opencl_close(void *opened) {
    OpenclDevice *device = opened;
    if (device->placeholder)
        device->memory->release(device, device->placeholder, DEVICE_ALIGNMENT);
    if (device->mapping_queue)
        opencl_queues.destroy(device, device->mapping_queue);
    opencl_check(cl.ReleaseContext(device->context), "shut the device down");
    free(device->allocations);
    free(device);
}

static void *opencl_allocate(void *opened, size_t size) {
    OpenclDevice *device = opened;
    void *address = size <= device->memory_left ? device->memory->allocate(device, size) : NULL;
    if (address)
        device->memory_left -= size;
    return address;
}

static void opencl_release(void *opened, void *address, size_t size) {
    OpenclDevice *device = opened;
    device->memory->release(device, address, size);
    device->memory_left += size;
    device->releases++;
}

static const OpenclMemory *memory_model(void *device) {
    return ((OpenclDevice *)device)->memory;
}

static void opencl_copy_to_device(void *device, void *queue, void *to, const void *from, size_t size) {
    opencl_check(memory_model(device)->write(device, queue, to, from, size), "copy to the device");
}

static void opencl_copy_to_host(void *device, void *queue, void *to, const void *from, size_t size) {
    opencl_check(memory_model(device)->read(device, queue, to, from, size), "copy from the device");
}

static void opencl_copy_on_device(void *device, void *queue, void *to, const void *from, size_t size) {
    opencl_check(memory_model(device)->copy(device, queue, to, from, size), "copy on the device");
}

static OpenclPosition open_rows(void *device, const DeviceBrick *brick, DeviceRows rows) {
    size_t size = (brick->planes - 1) * rows.plane_pitch + (brick->rows - 1) * rows.row_pitch + brick->width;
    return memory_model(device)->open_buffer(device, rows.start, size);
}

/* The driver refuses two sets of rows that have different pitches in one buffer. */
static bool opencl_copy_brick(void *device, void *queue, const DeviceBrick *brick) {
    OpenclPosition to = open_rows(device, brick, brick->to), from = open_rows(device, brick, brick->from);
    bool is_queued =
        to.handle && from.handle &&
        cl.EnqueueCopyBufferRect(queue, from.handle, to.handle, (size_t[3]){from.offset}, (size_t[3]){to.offset},
                                 (size_t[]){brick->width, brick->rows, brick->planes}, brick->from.row_pitch,
                                 brick->from.plane_pitch, brick->to.row_pitch, brick->to.plane_pitch, 0, NULL,
                                 NULL) == CL_SUCCESS;
    if (to.handle)
        cl.ReleaseMemObject(to.handle);
    if (from.handle)
        cl.ReleaseMemObject(from.handle);
    return is_queued;
}

static void opencl_clear(void *device, void *queue, void *address, size_t size) {
    opencl_check(memory_model(device)->clear(device, queue, address, size), "clear memory on the device");
}

const DeviceDriver driver_opencl = {
    .count = opencl_count,
    .describe = opencl_describe,
    .open = opencl_open,
    .close = opencl_close,
    .allocate = opencl_allocate,
    .release = opencl_release,
    .copy_to_device = opencl_copy_to_device,
    .copy_to_host = opencl_copy_to_host,
    .copy_on_device = opencl_copy_on_device,
    .clear = opencl_clear,
    .load = opencl_load,
    .unload = opencl_unload,
    .launch = opencl_launch,
    .queues = &opencl_queues,
    .copy_brick = opencl_copy_brick,
    .may_have_gpu = opencl_may_have_gpu,
    .check_exit = pocl_cache_explain_exit,
    .allocate_pinned = opencl_allocate_pinned,
    .release_pinned = opencl_release_pinned,
};
