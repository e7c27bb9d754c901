#include "runtime/devices/opencl/loader.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/support/library.h"

OpenclApi cl;

#define AS_ENTRY(name) {"cl" #name, offsetof(OpenclApi, name)},
static const LibraryFunction required[] = {OPENCL_1_2_FUNCTIONS(AS_ENTRY)};
static const LibraryFunction for_svm[] = {OPENCL_SVM_FUNCTIONS(AS_ENTRY)};

const char *opencl_start(void) {
    void *library = library_open_any((const char *const[]){"libOpenCL.so.1", "libOpenCL.so", NULL});
    if (!library)
        return "the loader libOpenCL.so.1 is not installed";
    if (library_bind(library, required, sizeof required / sizeof *required, &cl))
        return "the loader is older than OpenCL 1.2";
    cl.has_svm_functions = !library_bind(library, for_svm, sizeof for_svm / sizeof *for_svm, &cl);
    return NULL;
}

static const char *status_text(cl_int status) {
    switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
        return "the device is not available";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return "the device is out of memory";
    case CL_OUT_OF_RESOURCES:
        return "the device faulted or is out of resources";
    case CL_OUT_OF_HOST_MEMORY:
        return "out of host memory";
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        return "the device faulted";
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return "the device cannot run a gang of this many workers and vector lanes";
    default:
        return "the driver reports an error";
    }
}

void opencl_check(cl_int status, const char *what) {
    if (status != CL_SUCCESS)
        fail_on_device("cannot %s: %s (OpenCL error %d)", what, status_text(status), status);
}
