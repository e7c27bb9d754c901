/* Jacobi sweeps in native CUDA. The grid is three-dimensional and covers the boundary too, so that warps start where
 * rows do. A thread walks a few planes with its column in registers, and a block makes one atomic maximum. */
#include "../common/jacobi_problem.h"
#include "support.cuh"

#include <utility>

struct Larger {
    __device__ double operator()(double left, double right) const {
        return left > right ? left : right;
    }
};

template <int PLANES>
__global__ void sweep(int n, const double *__restrict__ u, double *__restrict__ next, double *residual) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
    int first = 1 + blockIdx.z * PLANES;
    double largest = 0;
    if (i > 0 && i < n - 1 && j < n - 1) {
        double column[PLANES + 2], around[PLANES];
        /* Planes past the end repeat the last, so that all loads are issued before any branch. */
        for (int step = 0; step < PLANES + 2; step++)
            column[step] = u[(min(first - 1 + step, n - 1) * n + j) * n + i];
        for (int step = 0; step < PLANES; step++) {
            const double *centre = &u[(min(first + step, n - 1) * n + j) * n + i];
            around[step] = centre[-1] + centre[1] + centre[-n] + centre[n];
        }
        for (int step = 0; step < PLANES; step++) {
            double value = (around[step] + column[step] + column[step + 2]) * (1.0 / 6);
            if (first + step < n - 1) {
                next[((first + step) * n + j) * n + i] = value;
                largest = Larger()(largest, fabs(value - column[step + 1]));
            }
        }
    }
    largest = block_reduce(largest, Larger());
    /* Doubles that are not negative have the order of their bits. */
    if (threadIdx.x == 0 && threadIdx.y == 0)
        atomicMax(reinterpret_cast<long long *>(residual), __double_as_longlong(largest));
}

struct Shape {
    void (*kernel)(int, const double *, double *, double *);
    int planes, width, height;
};

template <int PLANES> Shape shape_of(int width, int height) {
    return {sweep<PLANES>, PLANES, width, height};
}

static JacobiResult relax(int n, double *host_u, double *host_spare, int sweeps) {
    DeviceArray<double> u(n * n * n, host_u), spare(n * n * n, host_spare), residuals(sweeps + 1);
    PinnedArray<double> fetched(1);
    residuals.clear();
    double *from = u, *to = spare;
    auto sweep_once = [&](const Shape &shape, double *residual) {
        dim3 blocks(blocks_for(n - 1, shape.width), blocks_for(n - 2, shape.height), blocks_for(n - 2, shape.planes));
        launch(shape.kernel, blocks, dim3(shape.width, shape.height), n, from, to, residual);
        CUDA_CHECK(cudaMemcpyAsync(fetched, residual, sizeof(double), cudaMemcpyDeviceToHost, cudaStreamPerThread));
        wait_for_stream();
        return fetched[0];
    };
    Shape shape = fastest({shape_of<4>(32, 8), shape_of<4>(64, 4), shape_of<4>(128, 2), shape_of<4>(128, 1),
                           shape_of<4>(256, 1), shape_of<4>(64, 2), shape_of<6>(64, 4), shape_of<6>(128, 1),
                           shape_of<8>(64, 4), shape_of<8>(64, 2), shape_of<8>(128, 1)},
                          [&](const Shape &candidate) { sweep_once(candidate, residuals + sweeps); });

    JacobiResult result = {0, fetched[0], 0};
    double start = seconds_when_idle();
    for (; result.sweeps < sweeps && result.residual > JACOBI_TOLERANCE; result.sweeps++) {
        result.residual = sweep_once(shape, residuals + result.sweeps);
        std::swap(from, to);
    }
    result.seconds = wall_seconds() - start;
    u.copy_to(host_u);
    return result;
}

int main(int argc, char **argv) {
    print_device();
    return jacobi_main(argc, argv, relax);
}
