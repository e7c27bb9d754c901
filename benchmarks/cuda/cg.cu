/* NPB CG in native CUDA. A warp multiplies a row, each dot product is part of the kernel that makes its input, all
 * scalars stay on the device, and one graph replays a whole solve. */
#include "../common/cg_problem.h"
#include "support.cuh"

#include <algorithm>
#include <vector>

constexpr int THREADS = 256;
constexpr int WARP = 32;
constexpr int WARPS = THREADS / WARP;
constexpr int LOADS_IN_FLIGHT = 8; /* Per lane: one round covers most rows of classes B and C. */

/* Every sum of a solve has its own place, so that one memset clears them all. */
struct Sums {
    double rho[CG_STEPS_PER_SOLVE + 1];
    double p_dot_q[CG_STEPS_PER_SOLVE];
    double squared_residual, x_dot_z, z_dot_z;
};

struct Vectors {
    int n;
    double *x, *z, *p, *q, *r;
};

__device__ int thread_index() {
    return blockIdx.x * THREADS + threadIdx.x;
}

__device__ double warp_sum(double term) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        term += __shfl_xor_sync(0xffffffff, term, distance);
    return term;
}

/* Adds the terms of all of a block's threads with one atomic operation. */
__device__ void add_block_sum(double *sum, double term) {
    __shared__ double of_warp[WARPS];
    term = warp_sum(term);
    if (threadIdx.x % WARP == 0)
        of_warp[threadIdx.x / WARP] = term;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < WARPS; warp++)
            term += of_warp[warp];
        atomicAdd(sum, term);
    }
    __syncthreads();
}

/* The matrix is read once, with a streaming hint, which leaves the caches to the vector. */
__device__ double row_times_vector(const SparseMatrix &matrix, int row, const double *vector) {
    int end = __ldg(&matrix.row_start[row + 1]);
    double sum = 0;
    for (int first = __ldg(&matrix.row_start[row]) + threadIdx.x % WARP; first < end; first += LOADS_IN_FLIGHT * WARP) {
        int columns[LOADS_IN_FLIGHT];
        double values[LOADS_IN_FLIGHT];
#pragma unroll
        for (int load = 0; load < LOADS_IN_FLIGHT; load++) {
            int k = first + load * WARP;
            columns[load] = k < end ? __ldcs(&matrix.column[k]) : 0;
            values[load] = k < end ? __ldcs(&matrix.value[k]) : 0;
        }
#pragma unroll
        for (int load = 0; load < LOADS_IN_FLIGHT; load++)
            sum += values[load] * __ldg(&vector[columns[load]]);
    }
    return warp_sum(sum);
}

__global__ void start_solve(Vectors v, Sums *sums) {
    int i = thread_index();
    double x = 0;
    if (i < v.n) {
        v.p[i] = v.r[i] = x = v.x[i];
        v.z[i] = 0;
    }
    add_block_sum(&sums->rho[0], x * x);
}

__global__ void __launch_bounds__(THREADS) multiply_direction(SparseMatrix matrix, Vectors v, Sums *sums, int step) {
    double p_dot_q = 0;
    for (int row = thread_index() / WARP; row < v.n; row += gridDim.x * WARPS) {
        double q = row_times_vector(matrix, row, v.p);
        if (threadIdx.x % WARP == 0) {
            v.q[row] = q;
            p_dot_q += __ldg(&v.p[row]) * q;
        }
    }
    add_block_sum(&sums->p_dot_q[step], p_dot_q);
}

__global__ void descend(Vectors v, Sums *sums, int step) {
    int i = thread_index();
    double r = 0;
    if (i < v.n) {
        double alpha = sums->rho[step] / sums->p_dot_q[step];
        r = v.r[i] - alpha * v.q[i];
        v.z[i] += alpha * v.p[i];
        v.r[i] = r;
    }
    add_block_sum(&sums->rho[step + 1], r * r);
}

__global__ void turn_direction(Vectors v, const Sums *sums, int step) {
    int i = thread_index();
    if (i < v.n)
        v.p[i] = v.r[i] + sums->rho[step + 1] / sums->rho[step] * v.p[i];
}

__global__ void __launch_bounds__(THREADS) measure_solution(SparseMatrix matrix, Vectors v, Sums *sums) {
    double squared_residual = 0, x_dot_z = 0, z_dot_z = 0;
    for (int row = thread_index() / WARP; row < v.n; row += gridDim.x * WARPS) {
        double product = row_times_vector(matrix, row, v.z);
        if (threadIdx.x % WARP == 0) {
            double x = v.x[row], z = v.z[row];
            squared_residual += (x - product) * (x - product);
            x_dot_z += x * z;
            z_dot_z += z * z;
        }
    }
    add_block_sum(&sums->squared_residual, squared_residual);
    add_block_sum(&sums->x_dot_z, x_dot_z);
    add_block_sum(&sums->z_dot_z, z_dot_z);
}

__global__ void normalize(Vectors v, const Sums *sums) {
    int i = thread_index();
    if (i < v.n)
        v.x[i] = v.z[i] / sqrt(sums->z_dot_z);
}

/* As many blocks as the device holds at once, or as the rows need if that is fewer. */
template <typename Kernel> static int row_blocks(Kernel kernel, int rows) {
    int per_multiprocessor;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, kernel, THREADS, 0));
    return std::min(per_multiprocessor * device_properties().multiProcessorCount, blocks_for(rows, WARPS));
}

static cudaGraphExec_t record_iteration(const SparseMatrix &matrix, const Vectors &v, Sums *sums) {
    int blocks = blocks_for(v.n, THREADS);
    int multiply_blocks = row_blocks(multiply_direction, v.n), measure_blocks = row_blocks(measure_solution, v.n);
    CUDA_CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeRelaxed));
    CUDA_CHECK(cudaMemsetAsync(sums, 0, sizeof *sums, cudaStreamPerThread));
    launch(start_solve, blocks, THREADS, v, sums);
    for (int step = 0; step < CG_STEPS_PER_SOLVE; step++) {
        launch(multiply_direction, multiply_blocks, THREADS, matrix, v, sums, step);
        launch(descend, blocks, THREADS, v, sums, step);
        launch(turn_direction, blocks, THREADS, v, sums, step);
    }
    launch(measure_solution, measure_blocks, THREADS, matrix, v, sums);
    launch(normalize, blocks, THREADS, v, sums);
    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    cudaGraphExec_t iteration;
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&iteration, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaGraphUpload(iteration, cudaStreamPerThread));
    return iteration;
}

static CgResult inverse_iteration(const SparseMatrix *matrix, int iterations) {
    int n = matrix->order, entries = matrix->row_start[n];
    DeviceArray<int> row_start(n + 1, matrix->row_start), column(entries, matrix->column);
    DeviceArray<double> value(entries, matrix->value);
    DeviceArray<double> x(n, std::vector<double>(n, 1).data()), z(n), p(n), q(n), r(n);
    DeviceArray<Sums> sums(1);
    cudaGraphExec_t iteration = record_iteration({n, row_start, column, value}, {n, x, z, p, q, r}, sums);

    double start = seconds_when_idle();
    for (int done = 0; done < iterations; done++)
        CUDA_CHECK(cudaGraphLaunch(iteration, cudaStreamPerThread));
    CUDA_CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    Sums last;
    sums.copy_to(&last);
    double seconds = wall_seconds() - start;

    CUDA_CHECK(cudaGraphExecDestroy(iteration));
    return {last.x_dot_z, sqrt(last.squared_residual), seconds};
}

int main(int argc, char **argv) {
    print_device();
    return cg_main(argc, argv, inverse_iteration);
}
