/* What the hosts of the native PZCL programs share. Their kernels are in the file PROGRAM.pz beside PROGRAM. */
#ifndef ACCC_BENCHMARKS_PEZY_HOST_H
#define ACCC_BENCHMARKS_PEZY_HOST_H

#include "../common/harness.h"
#include "local_memory.h"

#include <pzcl/pzcl_ocl_wrapper.h>

enum { CITY_THREADS = 128, CHIP_THREADS = 8192, L3_LINE = 1024 };

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static struct {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
} device;

static inline void require(bool holds, const char *action) {
    if (!holds) {
        fprintf(stderr, "cannot %s\n", action);
        exit(EXIT_FAILURE);
    }
}

static inline unsigned char *read_kernels(const char *program, size_t *size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.pz", program);
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0 && ftell(file) > 0, "open the kernels");
    *size = (size_t)ftell(file);
    unsigned char *binary = NEW_ARRAY(unsigned char, *size);
    require(fseek(file, 0, SEEK_SET) == 0 && fread(binary, 1, *size, file) == *size, "read the kernels");
    fclose(file);
    return binary;
}

static inline void open_device(const char *program) {
    cl_device_id id;
    size_t size;
    unsigned char *binary = read_kernels(program, &size);
    require(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_DEFAULT, 1, &id, NULL) == CL_SUCCESS, "find a device");
    device.context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    device.queue = clCreateCommandQueue(device.context, id, 0, NULL);
    device.program =
        clCreateProgramWithBinary(device.context, 1, &id, &size, (const unsigned char **)&binary, NULL, NULL);
    require(device.queue && device.program, "load the kernels");
    free(binary);
}

/* `contents` may be NULL. It takes whole lines, so that the next buffer starts on one. */
static inline cl_mem new_buffer(const void *contents, size_t size) {
    cl_mem buffer =
        clCreateBuffer(device.context, CL_MEM_READ_WRITE, (size + L3_LINE - 1) / L3_LINE * L3_LINE, NULL, NULL);
    require(buffer, "allocate a buffer");
    if (contents)
        require(clEnqueueWriteBuffer(device.queue, buffer, CL_TRUE, 0, size, contents, 0, NULL, NULL) == CL_SUCCESS,
                "write a buffer");
    return buffer;
}

static inline void read_buffer(cl_mem buffer, void *contents, size_t size) {
    require(clEnqueueReadBuffer(device.queue, buffer, CL_TRUE, 0, size, contents, 0, NULL, NULL) == CL_SUCCESS,
            "read a buffer");
}

static inline void set_argument(cl_kernel kernel, int index, const void *value, size_t size) {
    require(clSetKernelArg(kernel, (cl_uint)index, size, value) == CL_SUCCESS, "set an argument");
}

/* Runs a kernel whose parameters are some numbers and then some buffers, on as many cities as the threads need. */
static inline void run(const char *name, size_t threads, const int *numbers, int number_count, const cl_mem *buffers,
                       int buffer_count) {
    pfnPezyExtSetPerThreadStackSize set_stack_size =
        (pfnPezyExtSetPerThreadStackSize)clGetExtensionFunctionAddress("pezy_set_per_thread_stack_size");
    cl_kernel kernel = clCreateKernel(device.program, name, NULL);
    require(kernel && set_stack_size && set_stack_size(kernel, STACK_BYTES) == CL_SUCCESS, "create a kernel");
    for (int i = 0; i < number_count; i++)
        set_argument(kernel, i, &numbers[i], sizeof(int));
    for (int i = 0; i < buffer_count; i++)
        set_argument(kernel, number_count + i, &buffers[i], sizeof(cl_mem));
    threads = threads < CHIP_THREADS ? (threads + CITY_THREADS - 1) / CITY_THREADS * CITY_THREADS : CHIP_THREADS;
    require(clEnqueueNDRangeKernel(device.queue, kernel, 1, NULL, &threads, NULL, 0, NULL, NULL) == CL_SUCCESS,
            "run a kernel");
    clReleaseKernel(kernel);
}

#endif
