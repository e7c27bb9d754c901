/* The matrix product in native CUDA, from fused multiply-adds alone. Slabs of both factors pass through shared memory,
 * the next one waiting in registers, and a thread holds a tile of the result. */
#include "../common/matmul_problem.h"
#include "support.cuh"

constexpr int SIDE = 16; /* A block is a square of threads. */
constexpr int THREADS = SIDE * SIDE;

/* A thread's rows and columns come in neighbouring pairs, which one load from shared memory brings. */
__device__ int place_in_block(int element, int thread) {
    return element / 2 * 2 * SIDE + 2 * thread + element % 2;
}

__device__ double element_or_zero(int n, const double *matrix, int row, int column) {
    return row < n && column < n ? matrix[row * n + column] : 0;
}

template <int ROWS, int COLUMNS, int DEPTH>
__global__ void __launch_bounds__(THREADS)
    product(int n, const double *__restrict__ a, const double *__restrict__ b, double *__restrict__ c) {
    constexpr int HEIGHT = ROWS * SIDE, WIDTH = COLUMNS * SIDE;
    constexpr int A_LOADS = HEIGHT * DEPTH / THREADS, B_LOADS = WIDTH * DEPTH / THREADS;
    /* The slab of a is transposed, and padded against bank conflicts. */
    __shared__ __align__(16) double a_slab[DEPTH][HEIGHT + 2], b_slab[DEPTH][WIDTH];
    int top = blockIdx.y * HEIGHT, left = blockIdx.x * WIDTH;
    int thread = threadIdx.x, x = thread % SIDE, y = thread / SIDE;
    double sums[ROWS][COLUMNS] = {}, a_next[A_LOADS], b_next[B_LOADS];

    auto fetch = [&](int start) {
        for (int load = 0, at = thread; load < A_LOADS; load++, at += THREADS)
            a_next[load] = element_or_zero(n, a, top + at / DEPTH, start + at % DEPTH);
        for (int load = 0, at = thread; load < B_LOADS; load++, at += THREADS)
            b_next[load] = element_or_zero(n, b, start + at / WIDTH, left + at % WIDTH);
    };
    fetch(0);
    for (int start = 0; start < n; start += DEPTH) {
        for (int load = 0, at = thread; load < A_LOADS; load++, at += THREADS)
            a_slab[at % DEPTH][at / DEPTH] = a_next[load];
        for (int load = 0, at = thread; load < B_LOADS; load++, at += THREADS)
            b_slab[at / WIDTH][at % WIDTH] = b_next[load];
        __syncthreads();
        fetch(start + DEPTH);
#pragma unroll
        for (int k = 0; k < DEPTH; k++)
            for (int row = 0; row < ROWS; row++)
                for (int column = 0; column < COLUMNS; column++)
                    sums[row][column] += a_slab[k][place_in_block(row, y)] * b_slab[k][place_in_block(column, x)];
        __syncthreads();
    }
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
#pragma unroll
        for (int column = 0; column < COLUMNS; column++) {
            int i = top + place_in_block(row, y), j = left + place_in_block(column, x);
            if (i < n && j < n)
                c[i * n + j] = sums[row][column];
        }
    }
}

using Product = void (*)(int n, const double *a, const double *b, double *c);

template <int ROWS, int COLUMNS, int DEPTH> void start_product(int n, const double *a, const double *b, double *c) {
    dim3 blocks(blocks_for(n, COLUMNS * SIDE), blocks_for(n, ROWS * SIDE));
    launch(product<ROWS, COLUMNS, DEPTH>, blocks, THREADS, n, a, b, c);
}

static double multiply(int n, const double *host_a, const double *host_b, double *host_c, int count) {
    DeviceArray<double> a(n * n, host_a), b(n * n, host_b), c(n * n);
    Product best = fastest<Product>(
        {start_product<4, 4, 16>, start_product<8, 4, 8>, start_product<8, 8, 8>, start_product<8, 8, 16>},
        [&](Product candidate) { candidate(n, b, a, c); });
    double start = seconds_when_idle();
    for (int done = 0; done < count; done++)
        best(n, a, b, c);
    double seconds = seconds_when_idle() - start;
    c.copy_to(host_c);
    return seconds;
}

int main(int argc, char **argv) {
    print_device();
    return matmul_main(argc, argv, multiply);
}
