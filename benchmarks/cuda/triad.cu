/* The triad in native CUDA. One double per thread on a full grid reaches the memory's ceiling; a stride loop does not.
 */
#include "../common/triad_problem.h"
#include "support.cuh"

constexpr int THREADS = 256;

__global__ void sweep(unsigned n, double *__restrict__ a, const double *__restrict__ b, const double *__restrict__ c,
                      double scale) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n)
        a[i] = b[i] + scale * c[i];
}

static double triad(int n, double *host_a, const double *host_b, const double *host_c, int sweeps) {
    DeviceArray<double> a(n), b(n, host_b), c(n, host_c);
    launch(sweep, blocks_for(n, THREADS), THREADS, n, a, b, c, 0);
    double start = seconds_when_idle();
    for (int done = 0; done < sweeps; done++)
        launch(sweep, blocks_for(n, THREADS), THREADS, n, a, b, c, done + 1);
    double seconds = seconds_when_idle() - start;
    a.copy_to(host_a);
    return seconds;
}

int main(int argc, char **argv) {
    print_device();
    return triad_main(argc, argv, triad);
}
