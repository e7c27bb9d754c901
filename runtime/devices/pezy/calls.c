/* The calls of PZCL that both memory and launches need. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/pezy/pezy.h"

PzclFunctions pzcl;

void pezy_check(const PezyDevice *device, pzcl_int status, const char *action) {
    if (status == PZCL_SUCCESS)
        return;
    if (device->report)
        fail("%s", device->report);
    fail("PZCL cannot %s (status %d)", action, status);
}

pzcl_program pezy_create_program(const PezyDevice *device, const void *bytes, size_t size) {
    const unsigned char *binary = bytes;
    pzcl_int status = PZCL_SUCCESS;
    pzcl_program program = pzcl.CreateProgramWithBinary(device->context, 1, &device->id, &size, &binary, NULL, &status);
    pezy_check(device, status, "load the kernels");
    return program;
}

pzcl_kernel pezy_create_kernel(const PezyDevice *device, pzcl_program program, const char *name) {
    pzcl_int status = PZCL_SUCCESS;
    pzcl_kernel kernel = pzcl.CreateKernel(program, name, &status);
    pezy_check(device, status, "find a kernel");
    return kernel;
}

void pezy_set_argument(const PezyDevice *device, pzcl_kernel kernel, int index, size_t size, const void *value) {
    pezy_check(device, pzcl.SetKernelArg(kernel, (pzcl_uint)index, size, value), "set an argument");
}

void pezy_run_kernel(const PezyDevice *device, pzcl_kernel kernel, AcccInt pe_count) {
    size_t threads = (size_t)pe_count * PE_THREADS;
    pezy_check(device, pzcl.EnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &threads, NULL, 0, NULL, NULL),
               "start a kernel");
    pezy_check(device, pzcl.Finish(device->queue), "run a kernel");
}
