/* PEZY-SC through PZCL's public interface alone, so that the SDK's library can take the place of the simulator's. */
#ifndef ACCC_RUNTIME_DEVICES_PEZY_PEZY_H
#define ACCC_RUNTIME_DEVICES_PEZY_PEZY_H

#include "runtime/core/device.h"
#include "runtime/core/support/interval_map.h"
#include "simulators/include/pzcl/accc_extensions.h"

#define PZCL_FUNCTIONS(X)          \
    X(GetPlatformIDs)              \
    X(GetDeviceIDs)                \
    X(GetDeviceInfo)               \
    X(CreateContext)               \
    X(ReleaseContext)              \
    X(CreateCommandQueue)          \
    X(ReleaseCommandQueue)         \
    X(GetExtensionFunctionAddress) \
    X(Finish)                      \
    X(CreateBuffer)                \
    X(ReleaseMemObject)            \
    X(EnqueueWriteBuffer)          \
    X(EnqueueReadBuffer)           \
    X(EnqueueCopyBuffer)           \
    X(EnqueueFillBuffer)           \
    X(CreateProgramWithBinary)     \
    X(ReleaseProgram) X(CreateKernel) X(ReleaseKernel) X(SetKernelArg) X(EnqueueNDRangeKernel)

#define PZCL_AS_MEMBER(name) __typeof__(pzcl##name) *name;

typedef struct PzclFunctions {
    PZCL_FUNCTIONS(PZCL_AS_MEMBER)
} PzclFunctions;

/* Filled in when the devices are counted. */
extern PzclFunctions pzcl;

enum { MAX_DEVICES = 64, PE_THREADS = 8, CITY_PES = 16 };

/* Finds buffers by their addresses. */
typedef struct PezyMemory {
    IntervalMap buffers;
    pzcl_program program;
    pzcl_kernel address_kernel;
    pzcl_mem address_result;
} PezyMemory;

typedef struct PezyDevice {
    int number;
    pzcl_device_id id;
    pzcl_context context;
    pzcl_command_queue queue;
    AcccInt pe_count;
    char *report; /* What the library last said of an error, or NULL. */
    PezyMemory memory;
} PezyDevice;

/* All of these stop the program if PZCL reports an error. */
void pezy_check(const PezyDevice *device, pzcl_int status, const char *action);
pzcl_program pezy_create_program(const PezyDevice *device, const void *bytes, size_t size);
pzcl_kernel pezy_create_kernel(const PezyDevice *device, pzcl_program program, const char *name);
void pezy_set_argument(const PezyDevice *device, pzcl_kernel kernel, int index, size_t size, const void *value);
void pezy_run_kernel(const PezyDevice *device, pzcl_kernel kernel, AcccInt pe_count);

/* Returns whether the profile will get modelled costs. */
bool pezy_watch_costs(void);
/* The core reports the commands of its own contexts. `context` is NULL when the device is closed. */
void pezy_note_own_context(int number, pzcl_context context);

void pezy_memory_open(PezyDevice *device);
void pezy_memory_close(PezyDevice *device);

/* The operations of DeviceDriver. */
void *pezy_allocate(void *device, size_t size);
void pezy_release(void *device, void *address, size_t size);
void pezy_mark_block(void *device, void *address, size_t size, bool is_in_use);
void pezy_copy_to_device(void *device, void *queue, void *to, const void *from, size_t size);
void pezy_copy_to_host(void *device, void *queue, void *to, const void *from, size_t size);
void pezy_copy_on_device(void *device, void *queue, void *to, const void *from, size_t size);
void pezy_clear(void *device, void *queue, void *address, size_t size);

#endif
