/* The time from the start of a program to its first result from the device. This is all of the benchmark but the
 * region. */
#ifndef ACCC_BENCHMARKS_STARTUP_PROBLEM_H
#define ACCC_BENCHMARKS_STARTUP_PROBLEM_H

#include "harness.h"

enum { STARTUP_ELEMENTS = 1000 };

/* Sets squares[i] to i * i on the device, and brings them to the host. */
typedef void FillSquares(int n, double *squares);

/* The argument is CLOCK_MONOTONIC in seconds as the caller read it, so that loading the program counts too. */
static inline int startup_main(int argc, char **argv, FillSquares *fill_squares) {
    double start = wall_seconds();
    if (argc > 1) {
        char *end;
        double launched = strtod(argv[1], &end);
        if (*end || !(launched > 0 && launched <= start)) {
            fprintf(stderr, "%s: '%s' is no earlier reading of the monotonic clock\n", argv[0], argv[1]);
            return EXIT_FAILURE;
        }
        start = launched;
    }
    double squares[STARTUP_ELEMENTS] = {0};
    fill_squares(STARTUP_ELEMENTS, squares);
    double seconds = wall_seconds() - start;

    int wrong = 0;
    for (int i = 0; i < STARTUP_ELEMENTS; i++)
        wrong += squares[i] != i * i;
    printf("Start-up: %d wrong elements\n", wrong);
    return report(1e3 * seconds, "ms", wrong == 0);
}

#endif
