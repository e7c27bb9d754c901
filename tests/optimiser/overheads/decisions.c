// targets: cuda
// options: -fopenmp
#include <stdio.h>

static void sweep(int n, double *a) {
#pragma acc parallel loop present(a[:n])
    for (int i = 0; i < n; i++)
        a[i]++;
}

// expect-info@+1: in 'time_loop', waits for the device are put off until the host can tell, and a GPU may replay
void time_loop(int n, double *a) {
    for (int step = 0; step < 1000; step++) {
        sweep(n, a);
        if (step % 100 == 0)
            printf("%d\n", step); // expect-info: the host waits for the device here, because of a call of 'printf'
    }
}

static void release(double **a) {
    printf("%p\n", (void *)*a);
}

// expect-info@+1: waits for the device are not put off, because of the cleanup attribute
void with_cleanup(int n, double *a) {
    double *kept __attribute__((cleanup(release))) = a;
    sweep(n, kept);
    sweep(n, kept);
}

// expect-info@+1: waits for the device are not put off, because of an OpenMP directive
void with_threads(int n, double *a) {
    for (int step = 0; step < 1000; step++) {
        sweep(n, a);
#pragma omp barrier
    }
}

double total(int n, const double *a) {
    double sum = 0;
#pragma acc kernels loop independent reduction(+ : sum) present(a[:n]) // expect-info: 'sum' needs no transfer
    for (int i = 0; i < n; i++)
        sum += a[i];
    return sum;
}
