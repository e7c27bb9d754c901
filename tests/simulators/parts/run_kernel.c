/* run_kernel FILE.pz NAME [STACK]: starts a kernel (long *words, long count) on one city, with that many bytes of stack
 * for each thread, and prints a hash of the words. They start as 0, 1, 2 and so on. */
#include <pzcl/pzcl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1024 };

static unsigned char binary[1 << 22];
static long words[COUNT];

static pzcl_kernel load_kernel(pzcl_context context, pzcl_device_id device, const char *path, const char *name) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = fread(binary, 1, sizeof binary, file);
    fclose(file);
    const unsigned char *bytes = binary;
    return pzclCreateKernel(pzclCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, NULL), name, NULL);
}

int main(int argc, char **argv) {
    pzcl_device_id device;
    if (argc < 3 || pzclGetDeviceIDs(NULL, PZCL_DEVICE_TYPE_DEFAULT, 1, &device, NULL))
        return 2;
    pzcl_context context = pzclCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    pzcl_command_queue queue = pzclCreateCommandQueue(context, device, 0, NULL);
    pzcl_kernel kernel = load_kernel(context, device, argv[1], argv[2]);
    pfnPezyExtSetPerThreadStackSize set_stack_size = pzclGetExtensionFunctionAddress("pezy_set_per_thread_stack_size");
    for (int i = 0; i < COUNT; i++)
        words[i] = i;
    pzcl_mem buffer = pzclCreateBuffer(context, PZCL_MEM_COPY_HOST_PTR, sizeof words, words, NULL);
    long count = COUNT;
    size_t threads = 128;
    if ((argc > 3 && set_stack_size(kernel, strtoul(argv[3], NULL, 10))) ||
        pzclSetKernelArg(kernel, 0, sizeof(pzcl_mem), &buffer) || pzclSetKernelArg(kernel, 1, sizeof count, &count) ||
        pzclEnqueueNDRangeKernel(queue, kernel, 1, NULL, &threads, NULL, 0, NULL, NULL) ||
        pzclEnqueueReadBuffer(queue, buffer, PZCL_TRUE, 0, sizeof words, words, 0, NULL, NULL))
        return 1;
    unsigned long hash = 0;
    for (int i = 0; i < COUNT; i++)
        hash += (unsigned long)(words[i] - i) * (2UL * i + 1);
    printf("%lu\n", hash);
    return 0;
}
