/* PZCL's host interface, for the PEZY-SC simulator: a subset of OpenCL under other names, with OpenCL's meanings and
 * values. Link with -lpzcl. <pzcl/pzcl_ocl_wrapper.h> adds OpenCL's own names. */
#ifndef PZCL_PZCL_H
#define PZCL_PZCL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int8_t pzcl_char;
typedef uint8_t pzcl_uchar;
typedef int16_t pzcl_short;
typedef uint16_t pzcl_ushort;
typedef int32_t pzcl_int;
typedef uint32_t pzcl_uint;
typedef int64_t pzcl_long;
typedef uint64_t pzcl_ulong;
typedef float pzcl_float;
typedef double pzcl_double;
typedef pzcl_uint pzcl_bool;
typedef pzcl_uint pzcl_platform_info;
typedef pzcl_uint pzcl_device_info;
typedef pzcl_uint pzcl_context_info;
typedef pzcl_uint pzcl_command_queue_info;
typedef pzcl_uint pzcl_mem_info;
typedef pzcl_uint pzcl_program_info;
typedef pzcl_uint pzcl_program_build_info;
typedef pzcl_uint pzcl_event_info;
typedef pzcl_uint pzcl_profiling_info;
typedef pzcl_ulong pzcl_device_type;
typedef pzcl_ulong pzcl_mem_flags;
typedef pzcl_ulong pzcl_command_queue_properties;
typedef intptr_t pzcl_context_properties;

typedef struct PzclPlatform *pzcl_platform_id;
typedef struct PzclDevice *pzcl_device_id;
typedef struct PzclContext *pzcl_context;
typedef struct PzclQueue *pzcl_command_queue;
typedef struct PzclBuffer *pzcl_mem;
typedef struct PzclProgram *pzcl_program;
typedef struct PzclKernel *pzcl_kernel;
typedef struct PzclEvent *pzcl_event;

#define PZCL_FALSE 0
#define PZCL_TRUE 1

#define PZCL_SUCCESS 0
#define PZCL_DEVICE_NOT_FOUND (-1)
#define PZCL_DEVICE_NOT_AVAILABLE (-2)
#define PZCL_COMPILER_NOT_AVAILABLE (-3)
#define PZCL_MEM_OBJECT_ALLOCATION_FAILURE (-4)
#define PZCL_OUT_OF_RESOURCES (-5)
#define PZCL_OUT_OF_HOST_MEMORY (-6)
#define PZCL_PROFILING_INFO_NOT_AVAILABLE (-7)
#define PZCL_MEM_COPY_OVERLAP (-8)
#define PZCL_IMAGE_FORMAT_MISMATCH (-9)
#define PZCL_IMAGE_FORMAT_NOT_SUPPORTED (-10)
#define PZCL_BUILD_PROGRAM_FAILURE (-11)
#define PZCL_MAP_FAILURE (-12)
#define PZCL_MISALIGNED_SUB_BUFFER_OFFSET (-13)
#define PZCL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST (-14)
#define PZCL_INVALID_VALUE (-30)
#define PZCL_INVALID_DEVICE_TYPE (-31)
#define PZCL_INVALID_PLATFORM (-32)
#define PZCL_INVALID_DEVICE (-33)
#define PZCL_INVALID_CONTEXT (-34)
#define PZCL_INVALID_QUEUE_PROPERTIES (-35)
#define PZCL_INVALID_COMMAND_QUEUE (-36)
#define PZCL_INVALID_HOST_PTR (-37)
#define PZCL_INVALID_MEM_OBJECT (-38)
#define PZCL_INVALID_IMAGE_FORMAT_DESCRIPTOR (-39)
#define PZCL_INVALID_IMAGE_SIZE (-40)
#define PZCL_INVALID_SAMPLER (-41)
#define PZCL_INVALID_BINARY (-42)
#define PZCL_INVALID_BUILD_OPTIONS (-43)
#define PZCL_INVALID_PROGRAM (-44)
#define PZCL_INVALID_PROGRAM_EXECUTABLE (-45)
#define PZCL_INVALID_KERNEL_NAME (-46)
#define PZCL_INVALID_KERNEL_DEFINITION (-47)
#define PZCL_INVALID_KERNEL (-48)
#define PZCL_INVALID_ARG_INDEX (-49)
#define PZCL_INVALID_ARG_VALUE (-50)
#define PZCL_INVALID_ARG_SIZE (-51)
#define PZCL_INVALID_KERNEL_ARGS (-52)
#define PZCL_INVALID_WORK_DIMENSION (-53)
#define PZCL_INVALID_WORK_GROUP_SIZE (-54)
#define PZCL_INVALID_WORK_ITEM_SIZE (-55)
#define PZCL_INVALID_GLOBAL_OFFSET (-56)
#define PZCL_INVALID_EVENT_WAIT_LIST (-57)
#define PZCL_INVALID_EVENT (-58)
#define PZCL_INVALID_OPERATION (-59)
#define PZCL_INVALID_GL_OBJECT (-60)
#define PZCL_INVALID_BUFFER_SIZE (-61)
#define PZCL_INVALID_MIP_LEVEL (-62)
#define PZCL_INVALID_GLOBAL_WORK_SIZE (-63)
#define PZCL_INVALID_PROPERTY (-64)

#define PZCL_PLATFORM_PROFILE 0x0900
#define PZCL_PLATFORM_VERSION 0x0901
#define PZCL_PLATFORM_NAME 0x0902
#define PZCL_PLATFORM_VENDOR 0x0903
#define PZCL_PLATFORM_EXTENSIONS 0x0904

#define PZCL_DEVICE_TYPE_DEFAULT (1 << 0)
#define PZCL_DEVICE_TYPE_CPU (1 << 1)
#define PZCL_DEVICE_TYPE_GPU (1 << 2)
#define PZCL_DEVICE_TYPE_ACCELERATOR (1 << 3)
#define PZCL_DEVICE_TYPE_ALL 0xFFFFFFFF

#define PZCL_DEVICE_TYPE 0x1000
#define PZCL_DEVICE_MAX_COMPUTE_UNITS 0x1002
#define PZCL_DEVICE_MAX_WORK_ITEM_DIMENSIONS 0x1003
#define PZCL_DEVICE_MAX_WORK_GROUP_SIZE 0x1004
#define PZCL_DEVICE_MAX_WORK_ITEM_SIZES 0x1005
#define PZCL_DEVICE_MAX_CLOCK_FREQUENCY 0x100C
#define PZCL_DEVICE_MAX_MEM_ALLOC_SIZE 0x1010
#define PZCL_DEVICE_GLOBAL_MEM_SIZE 0x101F
#define PZCL_DEVICE_LOCAL_MEM_SIZE 0x1023
#define PZCL_DEVICE_NAME 0x102B
#define PZCL_DEVICE_VENDOR 0x102C
#define PZCL_DRIVER_VERSION 0x102D
#define PZCL_DEVICE_VERSION 0x102F
#define PZCL_DEVICE_EXTENSIONS 0x1030
#define PZCL_DEVICE_PLATFORM 0x1031

#define PZCL_CONTEXT_DEVICES 0x1081
#define PZCL_CONTEXT_NUM_DEVICES 0x1083
#define PZCL_CONTEXT_PLATFORM 0x1084

#define PZCL_QUEUE_CONTEXT 0x1090
#define PZCL_QUEUE_DEVICE 0x1091
#define PZCL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE (1 << 0)
#define PZCL_QUEUE_PROFILING_ENABLE (1 << 1)

#define PZCL_MEM_SIZE 0x1102
#define PZCL_MEM_CONTEXT 0x1106
#define PZCL_MEM_READ_WRITE (1 << 0)
#define PZCL_MEM_WRITE_ONLY (1 << 1)
#define PZCL_MEM_READ_ONLY (1 << 2)
#define PZCL_MEM_COPY_HOST_PTR (1 << 5)

#define PZCL_PROGRAM_NUM_DEVICES 0x1162
#define PZCL_PROGRAM_DEVICES 0x1163
#define PZCL_PROGRAM_BUILD_STATUS 0x1181
#define PZCL_PROGRAM_BUILD_LOG 0x1183
#define PZCL_BUILD_SUCCESS 0

#define PZCL_EVENT_COMMAND_EXECUTION_STATUS 0x11D3
#define PZCL_COMPLETE 0x0

#define PZCL_PROFILING_COMMAND_QUEUED 0x1280
#define PZCL_PROFILING_COMMAND_SUBMIT 0x1281
#define PZCL_PROFILING_COMMAND_START 0x1282
#define PZCL_PROFILING_COMMAND_END 0x1283

pzcl_int pzclGetPlatformIDs(pzcl_uint capacity, pzcl_platform_id *platforms, pzcl_uint *count);
pzcl_int pzclGetPlatformInfo(pzcl_platform_id platform, pzcl_platform_info name, size_t capacity, void *value,
                             size_t *size);
pzcl_int pzclGetDeviceIDs(pzcl_platform_id platform, pzcl_device_type type, pzcl_uint capacity, pzcl_device_id *devices,
                          pzcl_uint *count);
pzcl_int pzclGetDeviceInfo(pzcl_device_id device, pzcl_device_info name, size_t capacity, void *value, size_t *size);
pzcl_int pzclRetainDevice(pzcl_device_id device);
pzcl_int pzclReleaseDevice(pzcl_device_id device);

/* A context has one device. What a status cannot say, such as how a kernel failed, goes to `notify`, or without one to
 * standard error. */
pzcl_context
pzclCreateContext(const pzcl_context_properties *properties, pzcl_uint device_count, const pzcl_device_id *devices,
                  void (*notify)(const char *text, const void *details, size_t details_size, void *user_data),
                  void *user_data, pzcl_int *status);
pzcl_int pzclGetContextInfo(pzcl_context context, pzcl_context_info name, size_t capacity, void *value, size_t *size);
pzcl_int pzclRetainContext(pzcl_context context);
pzcl_int pzclReleaseContext(pzcl_context context);

/* Every command has finished when the call that queues it returns, and that call gives its status. */
pzcl_command_queue pzclCreateCommandQueue(pzcl_context context, pzcl_device_id device,
                                          pzcl_command_queue_properties properties, pzcl_int *status);
pzcl_int pzclGetCommandQueueInfo(pzcl_command_queue queue, pzcl_command_queue_info name, size_t capacity, void *value,
                                 size_t *size);
pzcl_int pzclRetainCommandQueue(pzcl_command_queue queue);
pzcl_int pzclReleaseCommandQueue(pzcl_command_queue queue);
pzcl_int pzclFlush(pzcl_command_queue queue);
pzcl_int pzclFinish(pzcl_command_queue queue);

pzcl_int pzclWaitForEvents(pzcl_uint count, const pzcl_event *events);
/* The times are nanoseconds: the model's, or under ACCC_SIM=fast the host's. */
pzcl_int pzclGetEventProfilingInfo(pzcl_event event, pzcl_profiling_info name, size_t capacity, void *value,
                                   size_t *size);
pzcl_int pzclGetEventInfo(pzcl_event event, pzcl_event_info name, size_t capacity, void *value, size_t *size);
pzcl_int pzclRetainEvent(pzcl_event event);
pzcl_int pzclReleaseEvent(pzcl_event event);

pzcl_mem pzclCreateBuffer(pzcl_context context, pzcl_mem_flags flags, size_t size, void *host, pzcl_int *status);
pzcl_int pzclGetMemObjectInfo(pzcl_mem buffer, pzcl_mem_info name, size_t capacity, void *value, size_t *size);
pzcl_int pzclRetainMemObject(pzcl_mem buffer);
pzcl_int pzclReleaseMemObject(pzcl_mem buffer);
pzcl_int pzclEnqueueWriteBuffer(pzcl_command_queue queue, pzcl_mem buffer, pzcl_bool blocks, size_t offset, size_t size,
                                const void *host, pzcl_uint wait_count, const pzcl_event *waits, pzcl_event *event);
pzcl_int pzclEnqueueReadBuffer(pzcl_command_queue queue, pzcl_mem buffer, pzcl_bool blocks, size_t offset, size_t size,
                               void *host, pzcl_uint wait_count, const pzcl_event *waits, pzcl_event *event);
pzcl_int pzclEnqueueCopyBuffer(pzcl_command_queue queue, pzcl_mem from, pzcl_mem to, size_t from_offset,
                               size_t to_offset, size_t size, pzcl_uint wait_count, const pzcl_event *waits,
                               pzcl_event *event);
pzcl_int pzclEnqueueFillBuffer(pzcl_command_queue queue, pzcl_mem buffer, const void *pattern, size_t pattern_size,
                               size_t offset, size_t size, pzcl_uint wait_count, const pzcl_event *waits,
                               pzcl_event *event);

/* The binary is the contents of a .pz file from accc-pzcl. It needs no building. */
pzcl_program pzclCreateProgramWithBinary(pzcl_context context, pzcl_uint device_count, const pzcl_device_id *devices,
                                         const size_t *sizes, const unsigned char **binaries, pzcl_int *binary_statuses,
                                         pzcl_int *status);
pzcl_int pzclBuildProgram(pzcl_program program, pzcl_uint device_count, const pzcl_device_id *devices,
                          const char *options, void (*notify)(pzcl_program program, void *user_data), void *user_data);
pzcl_int pzclGetProgramInfo(pzcl_program program, pzcl_program_info name, size_t capacity, void *value, size_t *size);
pzcl_int pzclGetProgramBuildInfo(pzcl_program program, pzcl_device_id device, pzcl_program_build_info name,
                                 size_t capacity, void *value, size_t *size);
pzcl_int pzclRetainProgram(pzcl_program program);
pzcl_int pzclReleaseProgram(pzcl_program program);

/* `name` is the kernel's, without its "pzc_". */
pzcl_kernel pzclCreateKernel(pzcl_program program, const char *name, pzcl_int *status);
/* A pointer parameter takes a pzcl_mem, or a device address that a kernel has found out. */
pzcl_int pzclSetKernelArg(pzcl_kernel kernel, pzcl_uint index, size_t size, const void *value);
pzcl_int pzclRetainKernel(pzcl_kernel kernel);
pzcl_int pzclReleaseKernel(pzcl_kernel kernel);
/* One dimension, no offset, a global size that is a multiple of 128, and a local size of 8 or none. A kernel that
 * fails gives PZCL_OUT_OF_RESOURCES. */
pzcl_int pzclEnqueueNDRangeKernel(pzcl_command_queue queue, pzcl_kernel kernel, pzcl_uint dimensions,
                                  const size_t *global_offset, const size_t *global_size, const size_t *local_size,
                                  pzcl_uint wait_count, const pzcl_event *waits, pzcl_event *event);

void *pzclGetExtensionFunctionAddress(const char *name);
void *pzclGetExtensionFunctionAddressForPlatform(pzcl_platform_id platform, const char *name);

#ifdef __cplusplus
#define PZCL_NATIVE_BOOL bool
#else
#define PZCL_NATIVE_BOOL _Bool
#endif

/* "pezy_set_per_thread_stack_size" and "pezy_set_cache_writebuffer", which changes nothing that the simulator models.
 */
typedef pzcl_int (*pfnPezyExtSetPerThreadStackSize)(pzcl_kernel kernel, size_t size);
__extension__ typedef pzcl_int (*pfnPezyExtSetCacheWriteBuffer)(pzcl_context context, size_t index,
                                                                PZCL_NATIVE_BOOL enables);

#ifdef __cplusplus
}
#endif

#endif
