/* Dot products in native CUDA: a few blocks per multiprocessor stride over the arrays, two doubles to a load. The last
 * block to finish adds up the partial sums, and writes the result to the host's memory. */
#include "../common/dot_problem.h"
#include "support.cuh"

constexpr int THREADS = 256;

__device__ unsigned finished_blocks;

__global__ void __launch_bounds__(THREADS) dot(unsigned n, const double *__restrict__ x, const double *__restrict__ y,
                                               volatile double *partial, double *result) {
    double sum = 0;
#pragma unroll 2
    for (unsigned pair = blockIdx.x * THREADS + threadIdx.x; pair < n / 2; pair += gridDim.x * THREADS) {
        double2 left = reinterpret_cast<const double2 *>(x)[pair], right = reinterpret_cast<const double2 *>(y)[pair];
        sum += left.x * right.x + left.y * right.y;
    }
    sum = block_reduce(sum, Add());

    bool is_last = false;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        is_last = atomicInc(&finished_blocks, gridDim.x - 1) == gridDim.x - 1;
    }
    if (!__syncthreads_or(is_last))
        return;
    sum = 0;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += THREADS)
        sum += partial[block];
    sum = block_reduce(sum, Add());
    if (threadIdx.x == 0)
        *result = n % 2 ? sum + x[n - 1] * y[n - 1] : sum;
}

static double dot_products(int n, const double *host_x, const double *host_y, int count, double *products) {
    constexpr int MOST_BLOCKS_EACH = 32;
    int multiprocessors = device_properties().multiProcessorCount;
    DeviceArray<double> x(n, host_x), y(n, host_y), partial(MOST_BLOCKS_EACH * multiprocessors);
    PinnedArray<double> result(1);
    auto product = [&](int length, int blocks_each) {
        launch(dot, blocks_each * multiprocessors, THREADS, length, x, y, partial, result);
        wait_for_stream();
        return result[0];
    };
    int blocks_each = fastest({4, 8, 16, MOST_BLOCKS_EACH}, [&](int candidate) { product(n, candidate); });
    double start = seconds_when_idle();
    for (int k = 0; k < count; k++)
        products[k] = product(n - k, blocks_each);
    return wall_seconds() - start;
}

int main(int argc, char **argv) {
    print_device();
    return dot_main(argc, argv, dot_products);
}
