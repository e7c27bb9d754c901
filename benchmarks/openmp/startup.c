/* The loops of ../startup.c under OpenMP. */
#include "../common/startup_problem.h"

static void fill_squares(int n, double *squares) {
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        squares[i] = i * i;
}

int main(int argc, char **argv) {
    return startup_main(argc, argv, fill_squares);
}
