/* Loop variables of every integer type and of pointer type, also where a careless trip count overflows. */
#include "../parts/compare.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK_LOOP(...)                                      \
    do {                                                     \
        unsigned long long got = 0, want = 0;                \
        ACC(parallel loop reduction(+ : got))                \
        for (__VA_ARGS__)                                    \
            got += (unsigned long long)i * 2654435761U + 1;  \
        for (__VA_ARGS__)                                    \
            want += (unsigned long long)i * 2654435761U + 1; \
        CHECK_EQUAL(want, got);                              \
    } while (0)

typedef enum { FIRST_DAY = 2, LAST_DAY = 40 } Day;

static void narrow(int n) {
    CHECK_LOOP(signed char i = -120; i < 120; i++);
    CHECK_LOOP(unsigned char i = 255; i > 0; i--);
    CHECK_LOOP(short i = -30000; i < 30000; i += n);
    CHECK_LOOP(Day i = FIRST_DAY; i <= LAST_DAY; i++);
}

static void near_the_limits(int n) {
    CHECK_LOOP(int i = INT_MAX - n; i < INT_MAX; i++);
    CHECK_LOOP(int i = -2000000000; i < 2000000000; i += 100000007);
    CHECK_LOOP(unsigned i = UINT_MAX; i > UINT_MAX - n; i--);
    CHECK_LOOP(unsigned i = 5; i < 4000000000U; i += 100000007);
    CHECK_LOOP(long long i = LLONG_MIN + n; i > LLONG_MIN; i--);
    CHECK_LOOP(uint64_t i = 1; i < UINT64_C(15) << 60; i += UINT64_C(1) << 58);
}

static void limit_of_another_type(size_t n, long wide) {
    CHECK_LOOP(size_t i = n; i > 0; i--);
    CHECK_LOOP(size_t i = n; i < n / 2; i++);
    CHECK_LOOP(int i = -5; i < wide; i++);
    CHECK_LOOP(int i = 0; i < -wide * 4294967296L + 5; i++);
    CHECK_LOOP(unsigned i = 0; i < -wide; i++);
}

static void pointers(void) {
    double values[99];
    EACH(i, 99)
        values[i] = i;
#pragma acc parallel loop copy(values)
    for (double *p = values; p < values + 99; p += 2)
        *p = -*p;
    double *last = &values[98];
#pragma acc parallel loop copy(values)
    for (double *p = last; p > values; p--)
        *p += (double)(last - p);
    EACH(i, 99)
        CHECK_EQUAL((i % 2 ? i : -i) + (i ? 98 - i : 0), values[i]);
}

int main(void) {
    narrow(301);
    near_the_limits(77);
    limit_of_another_type(91, 45);
    pointers();
}
