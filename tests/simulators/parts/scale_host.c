/* A native PZCL program, under OpenCL's names: scales a vector with the kernel in the binary that its argument names.
 */
#include <PZSDKHelper.h>
#include <pzcl/pzcl_ocl_wrapper.h>
#include <stdio.h>

#include "scale.h"

enum { LENGTH = 20000 };

static unsigned char binary[1 << 20];
static double vector[LENGTH];

static cl_program load_program(cl_context context, cl_device_id device, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = fread(binary, 1, sizeof binary, file);
    fclose(file);
    const unsigned char *bytes = binary;
    return clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, NULL);
}

int main(int argc, char **argv) {
    cl_platform_id platform;
    cl_device_id device;
    if (argc != 2 || clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL))
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = load_program(context, device, argv[1]);
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof vector, NULL, NULL);

    for (int i = 0; i < LENGTH; i++)
        vector[i] = i;
    size_t length = LENGTH, threads = 8192;
    struct Line line = {.slope = 2, .offset = 0.5F};
    if (clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof vector, vector, 0, NULL, NULL) ||
        clSetKernelArg(kernel, 0, sizeof length, &length) || clSetKernelArg(kernel, 1, sizeof line, &line) ||
        clSetKernelArg(kernel, 2, sizeof(cl_mem), &buffer) ||
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &threads, NULL, 0, NULL, NULL) || clFinish(queue) ||
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof vector, vector, 0, NULL, NULL))
        return 1;

    double sum = 0;
    for (int i = 0; i < LENGTH; i++)
        sum += vector[i];
    printf("%.1f\n", sum);
    return clReleaseMemObject(buffer) || clReleaseKernel(kernel) || clReleaseProgram(program) ||
           clReleaseCommandQueue(queue) || clReleaseContext(context);
}
