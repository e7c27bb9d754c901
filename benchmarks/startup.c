/* The start-up time of an OpenACC program with one small region.
 *     startup [LAUNCH_TIME] */
#include "common/startup_problem.h"

static void fill_squares(int n, double *squares) {
#pragma acc parallel loop copyout(squares[:n])
    for (int i = 0; i < n; i++)
        squares[i] = i * i;
}

int main(int argc, char **argv) {
    return startup_main(argc, argv, fill_squares);
}
