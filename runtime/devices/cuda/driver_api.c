#include "runtime/devices/cuda/driver_api.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/support/library.h"

CudaApi cuda;

#define AS_ENTRY(name, symbol, ...) {#symbol, offsetof(CudaApi, name)},
static const LibraryFunction functions[] = {CUDA_FUNCTIONS(AS_ENTRY)};

static const char *error_text(CudaResult result) {
    const char *text = NULL;
    return cuda.error_string(result, &text) == CUDA_OK && text ? text : "an unknown error";
}

const char *cuda_start(void) {
    void *library = library_open_any((const char *const[]){"libcuda.so.1", NULL});
    if (!library)
        return "the driver libcuda.so.1 is not installed";
    if (library_bind(library, functions, sizeof functions / sizeof *functions, &cuda))
        return "the driver is older than CUDA 11";
    CudaResult result = cuda.init(0);
    return result == CUDA_OK ? NULL : error_text(result);
}

void cuda_check(CudaResult result, const char *what) {
    if (result != CUDA_OK)
        fail_on_device("cannot %s: %s (CUDA error %u)", what, error_text(result), result);
}
