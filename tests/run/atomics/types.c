/* Contended atomic operations lose no update in any type, and spare the neighbouring bytes. */
// refused-by-mncore: no atomic operations
#include "../parts/compare.h"

#include <complex.h>
#include <math.h>

enum { N = 100 };

#define CHECK_TYPE(Type)                        \
    do {                                        \
        Type cells[5] = {1, 1, 1, 110, 9};      \
        ACC(parallel loop num_gangs(4))         \
        for (int i = 0; i < N; i++) {           \
            ACC(atomic)                         \
            cells[i % 2] += 2;                  \
            ACC(atomic)                         \
            cells[2] *= i % 20 ? 1 : 2;         \
            ACC(atomic)                         \
            cells[3] = cells[3] - 1;            \
        }                                       \
        EACH(k, 5)                              \
            CHECK_EQUAL(expected[k], cells[k]); \
    } while (0)

static void numbers(void) {
    static const int expected[] = {1 + N, 1 + N, 32, 110 - N, 9};
    CHECK_TYPE(char);
    CHECK_TYPE(unsigned short);
    CHECK_TYPE(unsigned);
    CHECK_TYPE(long long);
    CHECK_TYPE(float);
    CHECK_TYPE(double);
    CHECK_TYPE(float complex);
}

static void other_scalars(void) {
    _Bool flags[2] = {0, 0};
    unsigned char wrapped = 200;
    unsigned long bits = 0;
    double poisoned = NAN;
    int slots[N] = {0}, *cursor[1];
#pragma acc data copy(flags, wrapped, bits, poisoned, slots) create(cursor)
    {
#pragma acc serial
        cursor[0] = slots;
#pragma acc parallel loop num_gangs(4)
        for (int i = 0; i < N; i++) {
            int *slot;
#pragma acc atomic capture
            slot = cursor[0]++;
            *slot += 1;
#pragma acc atomic
            flags[1] |= 2;
#pragma acc atomic
            wrapped++;
#pragma acc atomic
            bits ^= 1UL << i % 64;
            /* A loop that compares values instead of bits would never end. */
#pragma acc atomic
            poisoned *= 2;
        }
    }
    CHECK(!flags[0] && *(unsigned char *)&flags[1] == 1);
    CHECK_EQUAL((200 + N) % 256, wrapped);
    CHECK_EQUAL(~0UL << (N - 64), bits);
    CHECK(isnan(poisoned));
    EACH(i, N)
        CHECK_EQUAL(1, slots[i]);
}

int main(void) {
    numbers();
    other_scalars();
}
