// targets: pezy
/* Merged regions against the same code without directives. The simulator also reports each flush that is missing. */
#include "check.h"

#include <complex.h>
#include <string.h>

enum { SIZE = 1300 };

typedef struct Data {
    long a[SIZE], b[SIZE], c[SIZE], results[2];
} Data;

#pragma acc routine seq
static long halve(long x) {
    return x / 2;
}

#define TEXT(...) #__VA_ARGS__
#define ACC(...) _Pragma(TEXT(acc __VA_ARGS__))
#define NAME(name) name##_on_device
#include "parts/merged_regions.inc"
#undef ACC
#undef NAME
#define ACC(...)
#define NAME(name) name##_on_host
#include "parts/merged_regions.inc"

static Data got, want;

static void fill(void) {
    for (int i = 0; i < SIZE; i++) {
        want.a[i] = i * 37 % 101;
        want.b[i] = i * 11 % 13;
        want.c[i] = i;
    }
    got = want;
}

#define COMPARE(name, ...)                           \
    do {                                             \
        fill();                                      \
        name##_on_device(&got, __VA_ARGS__);         \
        name##_on_host(&want, __VA_ARGS__);          \
        CHECK(memcmp(&got, &want, sizeof got) == 0); \
    } while (0)

int main(void) {
    COMPARE(relax, SIZE);
    COMPARE(relax, 2);
    COMPARE(steer, SIZE);
    COMPARE(chain, 1100, 0);
    COMPARE(chain, 1100, 200);
    COMPARE(tally, 300);
    COMPARE(count_gangs, SIZE, 1100);
    COMPARE(count_gangs, SIZE, 3);
    COMPARE(one_gang, 100);
    return 0;
}
