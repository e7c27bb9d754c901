/* The matrix product from cuBLAS, as a ceiling: it uses the tensor cores. */
#include "../common/matmul_problem.h"
#include "support.cuh"

#include <cublas_v2.h>

static void cublas_check(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS)
        return;
    fprintf(stderr, "cuBLAS: %s\n", cublasGetStatusString(status));
    exit(EXIT_FAILURE);
}

/* cuBLAS stores matrices by columns, so it sees them transposed and takes the factors in the other order. */
static void product(cublasHandle_t cublas, int n, const double *a, const double *b, double *c) {
    const double one = 1, zero = 0;
    cublas_check(cublasDgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n));
}

static double multiply(int n, const double *host_a, const double *host_b, double *host_c, int count) {
    DeviceArray<double> a(n * n, host_a), b(n * n, host_b), c(n * n);
    cublasHandle_t cublas;
    cublas_check(cublasCreate(&cublas));
    product(cublas, n, b, a, c);
    double start = seconds_when_idle();
    for (int done = 0; done < count; done++)
        product(cublas, n, a, b, c);
    double seconds = seconds_when_idle() - start;
    c.copy_to(host_c);
    cublas_check(cublasDestroy(cublas));
    return seconds;
}

int main(int argc, char **argv) {
    print_device();
    return matmul_main(argc, argv, multiply);
}
