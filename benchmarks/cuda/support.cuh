/* What the native CUDA baselines share: checked calls, arrays, a clock that waits for the device, and tuning. */
#ifndef ACCC_BENCHMARKS_CUDA_SUPPORT_CUH
#define ACCC_BENCHMARKS_CUDA_SUPPORT_CUH

#include "../common/harness.h"

#include <cuda_runtime.h>
#include <initializer_list>
#include <math.h>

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
        copy_from(initial);
    }
    DeviceArray(const DeviceArray &) = delete;
    DeviceArray &operator=(const DeviceArray &) = delete;
    ~DeviceArray() {
        CUDA_CHECK(cudaFree(elements));
    }
    operator T *() const {
        return elements;
    }
    void clear() {
        CUDA_CHECK(cudaMemset(elements, 0, bytes));
    }
    void copy_from(const T *host) {
        CUDA_CHECK(cudaMemcpy(elements, host, bytes, cudaMemcpyHostToDevice));
    }
    void copy_to(T *host) const {
        CUDA_CHECK(cudaMemcpy(host, elements, bytes, cudaMemcpyDeviceToHost));
    }

  private:
    size_t bytes;
    T *elements = nullptr;
};

/* Host memory that the device can reach directly. */
template <typename T> class PinnedArray {
  public:
    explicit PinnedArray(size_t count) {
        CUDA_CHECK(cudaMallocHost(&elements, count * sizeof(T)));
    }
    PinnedArray(const PinnedArray &) = delete;
    PinnedArray &operator=(const PinnedArray &) = delete;
    ~PinnedArray() {
        CUDA_CHECK(cudaFreeHost(elements));
    }
    operator T *() const {
        return elements;
    }

  private:
    T *elements = nullptr;
};

/* Launches on the calling thread's stream, which unlike the legacy default stream can be captured into a graph. */
template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), dim3 blocks, dim3 threads, const Arguments &...arguments) {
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

inline void wait_for_stream() {
    CUDA_CHECK(cudaStreamSynchronize(cudaStreamPerThread));
}

/* Tunes on the device at hand: returns the candidate with which `trial` is quickest, by the best of a few tries. */
template <typename Candidate, typename Trial>
Candidate fastest(std::initializer_list<Candidate> candidates, Trial trial) {
    const Candidate *winner = nullptr;
    double least_seconds = INFINITY;
    for (const Candidate &candidate : candidates) {
        double best = INFINITY;
        for (int attempt = 0; attempt < 3; attempt++) {
            double start = seconds_when_idle();
            trial(candidate);
            best = fmin(best, seconds_when_idle() - start);
        }
        printf("tuning: candidate %d takes %.3f ms\n", (int)(&candidate - candidates.begin()), 1e3 * best);
        if (best < least_seconds) {
            least_seconds = best;
            winner = &candidate;
        }
    }
    return *winner;
}

/* Combines the values of a block of whole warps, for its first thread. Zero must be the operation's identity. */
template <typename Combine> __device__ double block_reduce(double value, Combine combine) {
    __shared__ double of_warp[32];
    unsigned thread = threadIdx.y * blockDim.x + threadIdx.x, warps = blockDim.x * blockDim.y / 32;
    for (int distance = 16; distance; distance /= 2)
        value = combine(value, __shfl_down_sync(~0u, value, distance));
    if (thread % 32 == 0)
        of_warp[thread / 32] = value;
    __syncthreads();
    if (thread >= 32)
        return value;
    value = thread < warps ? of_warp[thread] : 0;
    for (int distance = 16; distance; distance /= 2)
        value = combine(value, __shfl_down_sync(~0u, value, distance));
    return value;
}

struct Add {
    __device__ double operator()(double left, double right) const {
        return left + right;
    }
};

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
