/* The part of the CUDA driver API that we use. It is declared here so that accc builds without the CUDA toolkit. */
#ifndef ACCC_RUNTIME_DEVICES_CUDA_DRIVER_API_H
#define ACCC_RUNTIME_DEVICES_CUDA_DRIVER_API_H

#include <stddef.h>

typedef unsigned CudaResult;
typedef int CudaOrdinal;
typedef unsigned long long CudaAddress;
typedef struct CUctx_st CudaContext;
typedef struct CUstream_st CudaStream;
typedef struct CUevent_st CudaEvent;
typedef struct CUmod_st CudaModule;
typedef struct CUfunc_st CudaFunction;
typedef struct CUgraph_st CudaGraph;
typedef struct CUgraphNode_st CudaGraphNode;
typedef struct CUgraphExec_st CudaExecutableGraph;

typedef struct CudaKernelNode {
    CudaFunction *function;
    unsigned grid[3], block[3], shared_bytes;
    void **parameters, **extra;
} CudaKernelNode;

typedef struct CudaCopySide {
    size_t x, y, z, level;
    unsigned memory_type;
    void *host;
    CudaAddress device;
    void *array, *reserved;
    size_t pitch, height;
} CudaCopySide;

typedef struct CudaCopy3d {
    CudaCopySide from, to;
    size_t width, height, depth;
} CudaCopy3d;

enum { CUDA_OK = 0, CUDA_OUT_OF_MEMORY = 2, CUDA_NOT_READY = 600 };
enum { CUDA_MULTIPROCESSOR_COUNT = 16, CUDA_CAPABILITY_MAJOR = 75, CUDA_CAPABILITY_MINOR = 76 };
enum { CUDA_STREAM_BLOCKING = 0, CUDA_EVENT_TIMED = 0, CUDA_EVENT_UNTIMED = 2 };
enum { CUDA_HOST_MEMORY_PORTABLE = 1, CUDA_HOST_MEMORY_MAPPED = 2 };
enum { CUDA_POINTER_ON_DEVICE = 3 };
enum { CUDA_DEVICE_MEMORY = 2 };

/* The name in `cuda`, the library's symbol, and the parameters. All return a CudaResult. */
#define CUDA_FUNCTIONS(X)                                                                                              \
    X(init, cuInit, unsigned)                                                                                          \
    X(error_string, cuGetErrorString, CudaResult, const char **)                                                       \
    X(driver_version, cuDriverGetVersion, int *)                                                                       \
    X(device_count, cuDeviceGetCount, int *)                                                                           \
    X(device_get, cuDeviceGet, CudaOrdinal *, int)                                                                     \
    X(device_name, cuDeviceGetName, char *, int, CudaOrdinal)                                                          \
    X(device_memory, cuDeviceTotalMem_v2, size_t *, CudaOrdinal)                                                       \
    X(device_attribute, cuDeviceGetAttribute, int *, unsigned, CudaOrdinal)                                            \
    X(retain_context, cuDevicePrimaryCtxRetain, CudaContext **, CudaOrdinal)                                           \
    X(release_context, cuDevicePrimaryCtxRelease_v2, CudaOrdinal)                                                      \
    X(set_context, cuCtxSetCurrent, CudaContext *)                                                                     \
    X(memory_info, cuMemGetInfo_v2, size_t *, size_t *)                                                                \
    X(allocate, cuMemAlloc_v2, CudaAddress *, size_t)                                                                  \
    X(release, cuMemFree_v2, CudaAddress)                                                                              \
    X(allocate_host, cuMemHostAlloc, void **, size_t, unsigned)                                                        \
    X(release_host, cuMemFreeHost, void *)                                                                             \
    X(register_host, cuMemHostRegister_v2, void *, size_t, unsigned)                                                   \
    X(unregister_host, cuMemHostUnregister, void *)                                                                    \
    X(pointer_attribute, cuPointerGetAttribute, void *, unsigned, CudaAddress)                                         \
    X(copy_to_device, cuMemcpyHtoDAsync_v2, CudaAddress, const void *, size_t, CudaStream *)                           \
    X(copy_to_host, cuMemcpyDtoHAsync_v2, void *, CudaAddress, size_t, CudaStream *)                                   \
    X(copy_on_device, cuMemcpyDtoDAsync_v2, CudaAddress, CudaAddress, size_t, CudaStream *)                            \
    X(copy_3d, cuMemcpy3DAsync_v2, const CudaCopy3d *, CudaStream *)                                                   \
    X(fill, cuMemsetD8Async, CudaAddress, unsigned char, size_t, CudaStream *)                                         \
    X(stream_create, cuStreamCreate, CudaStream **, unsigned)                                                          \
    X(stream_destroy, cuStreamDestroy_v2, CudaStream *)                                                                \
    X(stream_finish, cuStreamSynchronize, CudaStream *)                                                                \
    X(stream_query, cuStreamQuery, CudaStream *)                                                                       \
    X(stream_wait_event, cuStreamWaitEvent, CudaStream *, CudaEvent *, unsigned)                                       \
    X(event_create, cuEventCreate, CudaEvent **, unsigned)                                                             \
    X(event_destroy, cuEventDestroy_v2, CudaEvent *)                                                                   \
    X(event_record, cuEventRecord, CudaEvent *, CudaStream *)                                                          \
    X(event_query, cuEventQuery, CudaEvent *)                                                                          \
    X(event_milliseconds, cuEventElapsedTime, float *, CudaEvent *, CudaEvent *)                                       \
    X(module_load, cuModuleLoadData, CudaModule **, const void *)                                                      \
    X(module_unload, cuModuleUnload, CudaModule *)                                                                     \
    X(module_function, cuModuleGetFunction, CudaFunction **, CudaModule *, const char *)                               \
    X(occupancy, cuOccupancyMaxActiveBlocksPerMultiprocessor, int *, CudaFunction *, int, size_t)                      \
    X(graph_create, cuGraphCreate, CudaGraph **, unsigned)                                                             \
    X(graph_destroy, cuGraphDestroy, CudaGraph *)                                                                      \
    X(graph_add_kernel, cuGraphAddKernelNode, CudaGraphNode **, CudaGraph *, CudaGraphNode *const *, size_t,           \
      const CudaKernelNode *)                                                                                          \
    X(graph_instantiate, cuGraphInstantiate_v2, CudaExecutableGraph **, CudaGraph *, CudaGraphNode **, char *, size_t) \
    X(graph_launch, cuGraphLaunch, CudaExecutableGraph *, CudaStream *)                                                \
    X(executable_graph_set_kernel, cuGraphExecKernelNodeSetParams, CudaExecutableGraph *, CudaGraphNode *,             \
      const CudaKernelNode *)                                                                                          \
    X(executable_graph_destroy, cuGraphExecDestroy, CudaExecutableGraph *)                                             \
    X(launch, cuLaunchKernel, CudaFunction *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,    \
      CudaStream *, void **, void **)

#define CUDA_AS_MEMBER(name, symbol, ...) CudaResult (*name)(__VA_ARGS__);
typedef struct CudaApi {
    CUDA_FUNCTIONS(CUDA_AS_MEMBER)
} CudaApi;

extern CudaApi cuda;

/* Loads and starts the driver. Returns NULL, or why it cannot. */
const char *cuda_start(void);

/* Fails with "cannot WHAT: ..." unless the result is CUDA_OK. */
void cuda_check(CudaResult result, const char *what);

#endif
