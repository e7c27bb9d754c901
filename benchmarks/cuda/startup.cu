/* The start-up time of a CUDA program with one small kernel. */
#include "../common/startup_problem.h"
#include "support.cuh"

__global__ void square(int n, double *squares) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        squares[i] = i * i;
}

static void fill_squares(int n, double *host_squares) {
    DeviceArray<double> squares(n);
    launch(square, blocks_for(n, 256), 256, n, squares);
    squares.copy_to(host_squares);
}

int main(int argc, char **argv) {
    int status = startup_main(argc, argv, fill_squares);
    print_device();
    return status;
}
