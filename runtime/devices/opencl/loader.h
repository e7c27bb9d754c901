/* The OpenCL functions that we use, from the ICD loader. */
#ifndef ACCC_RUNTIME_DEVICES_OPENCL_LOADER_H
#define ACCC_RUNTIME_DEVICES_OPENCL_LOADER_H

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdbool.h>

/* clang-format off */
#define OPENCL_1_2_FUNCTIONS(X) \
    X(GetPlatformIDs) X(GetDeviceIDs) X(GetDeviceInfo) X(CreateContext) X(ReleaseContext) X(CreateCommandQueue) \
    X(ReleaseCommandQueue) X(Flush) X(Finish) X(EnqueueMarkerWithWaitList) X(EnqueueBarrierWithWaitList) \
    X(GetEventInfo) X(GetEventProfilingInfo) X(ReleaseEvent) X(CreateBuffer) X(ReleaseMemObject) \
    X(EnqueueWriteBuffer) X(EnqueueReadBuffer) X(EnqueueCopyBuffer) X(EnqueueFillBuffer) X(CreateProgramWithSource) \
    X(BuildProgram) X(GetProgramBuildInfo) X(ReleaseProgram) X(CreateKernel) X(ReleaseKernel) X(SetKernelArg) \
    X(EnqueueNDRangeKernel) X(EnqueueMapBuffer) X(EnqueueUnmapMemObject) X(EnqueueCopyBufferRect) X(GetMemObjectInfo) \
    X(RetainMemObject)

#define OPENCL_SVM_FUNCTIONS(X) \
    X(SVMAlloc) X(SVMFree) X(EnqueueSVMMemcpy) X(EnqueueSVMMemFill) X(SetKernelArgSVMPointer) X(SetKernelExecInfo)
/* clang-format on */

#define OPENCL_AS_MEMBER(name) __typeof__(cl##name) *name;
typedef struct OpenclApi {
    OPENCL_1_2_FUNCTIONS(OPENCL_AS_MEMBER)
    OPENCL_SVM_FUNCTIONS(OPENCL_AS_MEMBER)
    bool has_svm_functions;
} OpenclApi;

extern OpenclApi cl;

/* Returns NULL, or why the loader cannot be used. */
const char *opencl_start(void);

/* Fails with "cannot WHAT: ..." unless the status is CL_SUCCESS. */
void opencl_check(cl_int status, const char *what);

#endif
