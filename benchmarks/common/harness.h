/* What every benchmark needs: a clock, memory, arguments and the result line. Valid as C and as C++. */
#ifndef ACCC_BENCHMARKS_HARNESS_H
#define ACCC_BENCHMARKS_HARNESS_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Returns zeroed memory, or stops the program. */
static inline void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fprintf(stderr, "no memory for %zu elements of %zu bytes\n", count, size);
        exit(EXIT_FAILURE);
    }
    return memory;
}

#define NEW_ARRAY(Type, count) ((Type *)allocate((size_t)(count), sizeof(Type)))

/* The positive number in argv[position], or `absent` if the command line ends before it. */
static inline int count_argument(int argc, char **argv, int position, const char *meaning, int absent) {
    if (position >= argc)
        return absent;
    char *end;
    long count = strtol(argv[position], &end, 10);
    if (*end || count < 1 || count > INT_MAX) {
        fprintf(stderr, "%s: the number of %s must be from 1 to %d, not '%s'\n", argv[0], meaning, INT_MAX,
                argv[position]);
        exit(EXIT_FAILURE);
    }
    return (int)count;
}

/* Prints the line that compare.py reads, and returns the exit status. */
static inline int report(double figure, const char *unit, bool verified) {
    printf("result: %.6g %s, %s\n", figure, unit, verified ? "verified" : "WRONG");
    return verified ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
