/* What the native CUDA baselines share: checked calls, device arrays and a clock that waits for the device. */
#ifndef ACCC_BENCHMARKS_CUDA_SUPPORT_CUH
#define ACCC_BENCHMARKS_CUDA_SUPPORT_CUH

#include "../common/harness.h"

#include <cuda_runtime.h>

#define CUDA_CHECK(call) cuda_check(call, #call, __FILE__, __LINE__)

inline void cuda_check(cudaError_t status, const char *call, const char *file, int line) {
    if (status == cudaSuccess)
        return;
    fprintf(stderr, "%s:%d: %s: %s\n", file, line, call, cudaGetErrorString(status));
    exit(EXIT_FAILURE);
}

template <typename T> class DeviceArray {
  public:
    explicit DeviceArray(size_t count) : bytes(count * sizeof(T)) {
        CUDA_CHECK(cudaMalloc(&elements, bytes));
    }
    DeviceArray(size_t count, const T *initial) : DeviceArray(count) {
        CUDA_CHECK(cudaMemcpy(elements, initial, bytes, cudaMemcpyHostToDevice));
    }
    DeviceArray(const DeviceArray &) = delete;
    DeviceArray &operator=(const DeviceArray &) = delete;
    ~DeviceArray() {
        CUDA_CHECK(cudaFree(elements));
    }
    operator T *() const {
        return elements;
    }
    void copy_to(T *host) const {
        CUDA_CHECK(cudaMemcpy(host, elements, bytes, cudaMemcpyDeviceToHost));
    }

  private:
    size_t bytes;
    T *elements = nullptr;
};

/* Launches on the calling thread's stream, which unlike the legacy default stream can be captured into a graph. */
template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), dim3 blocks, int threads, const Arguments &...arguments) {
    kernel<<<blocks, threads, 0, cudaStreamPerThread>>>(static_cast<Parameters>(arguments)...);
    CUDA_CHECK(cudaGetLastError());
}

inline int blocks_for(int elements, int per_block) {
    return (elements - 1) / per_block + 1;
}

inline double seconds_when_idle() {
    CUDA_CHECK(cudaDeviceSynchronize());
    return wall_seconds();
}

inline cudaDeviceProp device_properties() {
    cudaDeviceProp properties;
    CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
    return properties;
}

/* Prints the line from which compare.py learns the device. */
inline void print_device() {
    printf("device: %s\n", device_properties().name);
}

#endif
