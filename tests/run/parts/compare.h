/* Compares what a region computed with what the host computes. */
#ifndef ACCC_TESTS_RUN_COMPARE_H
#define ACCC_TESTS_RUN_COMPARE_H

#include "check.h"

/* A directive from tokens, so that a macro can make one from its arguments. */
#define ACC(...) PRAGMA(acc __VA_ARGS__)
#define PRAGMA(...) _Pragma(#__VA_ARGS__)

#define EACH(i, count) for (int i = 0; i < (count); i++)

/* Irregular whole numbers from -50 to 50, whose sums are exact in any order and any floating type. */
#define SAMPLE(i) (((i) * 37 + 11) % 101 - 50)

/* More than two warps, and no multiple of one. */
enum { ARGUMENTS = 70 };

/* Calls function(i) in a parallel loop and on the host. It becomes a routine without a directive. */
#define CHECK_FUNCTION_CLOSE(function, tolerance)                      \
    do {                                                               \
        __typeof__(function(0)) function##_result[ARGUMENTS];          \
        ACC(parallel loop copyout(function##_result))                  \
        for (int i = 0; i < ARGUMENTS; i++)                            \
            function##_result[i] = function(i);                        \
        EACH(i, ARGUMENTS)                                             \
            CHECK_CLOSE(function(i), function##_result[i], tolerance); \
    } while (0)

#define CHECK_FUNCTION(function) CHECK_FUNCTION_CLOSE(function, 0)

/* Folds a value into a hash, so that one result depends on many expressions. */
#define MIX(hash, value) ((hash) = (hash) * 1000003ULL + (unsigned long long)(long long)(value))

#endif
