/* Builds a file's kernels for an OpenCL device, and launches them. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/opencl/opencl_device.h"
#include "runtime/devices/opencl/pocl_cache.h"

#include <stdlib.h>
#include <string.h>

typedef struct OpenclProgram {
    cl_program handle;
    int kernel_count;
    OpenclKernel kernels[];
} OpenclProgram;

static const char passing[] = "pass an argument to the kernel";

static _Noreturn void fail_with_log(const OpenclDevice *device, cl_program program, cl_int status) {
    size_t size = 0;
    cl.GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate_zeroed(size + 1, 1);
    cl.GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    const char *problem = pocl_cache_problem();
    fail("the device cannot build the kernels of this file (OpenCL error %d):\n%s%s", status, log,
         problem ? problem : "");
}

void *opencl_load(void *opened, const AcccImage *image) {
    const OpenclDevice *device = opened;
    const AcccBlob *source = image_find_blob(image, "opencl-source");
    if (!source)
        fail("this file holds no OpenCL source");
    const char *text = source->bytes;
    cl_int status;
    cl_program handle = cl.CreateProgramWithSource(device->context, 1, &text, NULL, &status);
    opencl_check(status, "load the kernels of this file");
    status = cl.BuildProgram(handle, 1, &device->id, source->options, NULL, NULL);
    if (status != CL_SUCCESS)
        fail_with_log(device, handle, status);
    OpenclProgram *program = allocate_zeroed(1, sizeof *program + image->kernel_count * sizeof(OpenclKernel));
    program->handle = handle;
    program->kernel_count = image->kernel_count;
    const AcccBlob *follows = image_find_blob(image, "follows-pointers");
    for (int i = 0; i < image->kernel_count; i++)
        program->kernels[i].follows_pointers = !follows || ((const char *)follows->bytes)[i];
    return program;
}

void opencl_unload(void *device, void *loaded) {
    (void)device;
    OpenclProgram *program = loaded;
    for (int i = 0; i < program->kernel_count; i++) {
        if (program->kernels[i].handle)
            opencl_check(cl.ReleaseKernel(program->kernels[i].handle), "unload a kernel");
        free(program->kernels[i].parameters);
    }
    opencl_check(cl.ReleaseProgram(program->handle), "unload kernels");
    free(program);
}

static OpenclKernel *kernel_for(const DeviceLaunch *launch) {
    OpenclProgram *program = launch->program;
    OpenclKernel *kernel = &program->kernels[launch->kernel_index];
    cl_int status = CL_SUCCESS;
    if (!kernel->handle)
        kernel->handle = cl.CreateKernel(program->handle, launch->kernel->name, &status);
    opencl_check(status, "find the kernel");
    return kernel;
}

static void pass_pointer(OpenclDevice *device, cl_kernel kernel, cl_uint index, const AcccPointer *pointer) {
    const void *origin = NULL, *anchor = pointer->anchor ? pointer->anchor : device->placeholder;
    if (anchor)
        origin = device->memory->pass_allocation(device, kernel, index, anchor);
    else
        opencl_check(cl.SetKernelArg(kernel, index, sizeof(cl_mem), &(cl_mem){NULL}), passing);
    cl_ulong offset = (uintptr_t)pointer->address - (uintptr_t)origin;
    opencl_check(cl.SetKernelArg(kernel, index + 1, sizeof offset, &offset), passing);
}

static void pass_parameters(OpenclDevice *device, OpenclKernel *kernel, const DeviceLaunch *launch) {
    bool has_arguments = kernel->parameters && kernel->known_releases == device->releases;
    if (!kernel->parameters) {
        size_t total = 0;
        for (int i = 0; i < launch->kernel->parameter_count; i++)
            total += parameter_size(launch->kernel, i);
        kernel->parameters = allocate_zeroed(total, 1);
    }
    kernel->known_releases = device->releases;
    char *kept = kernel->parameters;
    cl_uint index = 0;
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        size_t size = parameter_size(launch->kernel, i);
        bool is_pointer = launch->kernel->parameter_sizes[i] == ACCC_POINTER_PARAMETER;
        bool is_new = !has_arguments || memcmp(kept, launch->parameters[i], size) != 0;
        if (is_new && is_pointer)
            pass_pointer(device, kernel->handle, index, launch->parameters[i]);
        else if (is_new)
            opencl_check(cl.SetKernelArg(kernel->handle, index, size, launch->parameters[i]), passing);
        memcpy(kept, launch->parameters[i], size);
        kept += size;
        index += is_pointer ? 2 : 1;
    }
}

void opencl_launch(void *opened, void *queue, const DeviceLaunch *launch) {
    OpenclDevice *device = opened;
    OpenclKernel *kernel = kernel_for(launch);
    pass_parameters(device, kernel, launch);
    if (device->memory->share_allocations && kernel->follows_pointers)
        device->memory->share_allocations(device, kernel);
    size_t group_size = (size_t)launch->workers * launch->vector_length, items = group_size * launch->gangs;
    opencl_check(cl.EnqueueNDRangeKernel(queue, kernel->handle, 1, NULL, &items, &group_size, 0, NULL, NULL),
                 "launch the kernel");
    opencl_check(cl.Flush(queue), "launch the kernel");
}
