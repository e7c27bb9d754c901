/* Checks for the host code of a test program. One that fails says where and why, and exits with status 1. */
#ifndef ACCC_TESTS_CHECK_H
#define ACCC_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check_true(!!(condition), #condition, __FILE__, __LINE__)
/* For numbers of any type. Compare pointers with CHECK. */
#define CHECK_EQUAL(want, got) check_close((want), (got), 0, #got, __FILE__, __LINE__)
/* The tolerance is relative where `want` is larger than 1, and absolute below that. */
#define CHECK_CLOSE(want, got, tolerance) check_close((want), (got), (tolerance), #got, __FILE__, __LINE__)

/* Holds every 64-bit integer exactly, and loses no imaginary part. */
__extension__ typedef long double _Complex CheckNumber;

static __inline__ void check_true(int holds, const char *text, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, text);
    exit(1);
}

static __inline__ long double check_magnitude(CheckNumber number) {
    return __builtin_fabsl(__real__ number) + __builtin_fabsl(__imag__ number);
}

static __inline__ void check_print(const char *before, CheckNumber number) {
    fprintf(stderr, "%s%.21Lg", before, __real__ number);
    if (__imag__ number != 0)
        fprintf(stderr, "%+.21Lgi", __imag__ number);
}

static __inline__ void check_close(CheckNumber want, CheckNumber got, long double tolerance, const char *text,
                                   const char *file, int line) {
    long double scale = check_magnitude(want) > 1 ? check_magnitude(want) : 1;
    if (want == got || check_magnitude(want - got) / scale <= tolerance)
        return;
    fprintf(stderr, "%s:%d: check failed: %s", file, line, text);
    check_print(" is ", got);
    check_print(", not ", want);
    fputc('\n', stderr);
    exit(1);
}

#endif
