/* Loops of synchronous regions that the host does not wait for one by one. */
#include "check.h"

#ifndef STEPS
#define STEPS 40
#endif
enum { N = 96, MODULUS = 1009 };

static void mix(int n, const int *from, int *to, int step) {
#pragma acc parallel loop present(from[:N], to[:N])
    for (int i = 0; i < n; i++)
        to[i] = (3 * from[(i + 1) % N] + from[i] + step) % MODULUS;
}

static void swaps_with_changing_arguments(void) {
    int a[N] = {1}, b[N] = {0}, want[2][N] = {{1}, {0}};
#pragma acc data copy(a, b)
    {
        int *from = a, *to = b;
        for (int step = 0; step < STEPS; step++) {
            mix(N - step % 70, from, to, step);
            int *next = to;
            to = from;
            from = next;
        }
    }
    for (int step = 0; step < STEPS; step++)
        for (int i = 0; i < N - step % 70; i++)
            want[!(step % 2)][i] = (3 * want[step % 2][(i + 1) % N] + want[step % 2][i] + step) % MODULUS;
    for (int i = 0; i < N; i++)
        CHECK(a[i] == want[0][i] && b[i] == want[1][i]);
}

/* Each step takes device memory, scratch memory and staging memory that an earlier step may still be using. */
static void memory_that_ends_with_a_step(void) {
    int input[N], work[N];
    long total = 0, want = 0;
#pragma acc data copy(total)
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < N; i++)
            want += 2 * (input[i] = i ^ step);
#pragma acc data create(work)
        {
#pragma acc parallel loop copyin(input)
            for (int i = 0; i < N; i++)
                work[i] = 2 * input[i];
#pragma acc parallel loop reduction(+ : total)
            for (int i = 0; i < N; i++)
                total += work[i];
        }
    }
    CHECK_EQUAL(want, total);
}

static void among_queues(void) {
    int a[N] = {0}, b[N] = {0}, want = 0;
#pragma acc data copy(a, b)
    for (int step = 0; step < STEPS; step++) {
#pragma acc parallel loop async(step / 10 % 2 ? 1 : -2)
        for (int i = 0; i < N; i++)
            a[i] = (2 * a[i] + step) % MODULUS;
#pragma acc parallel loop async(2)
        for (int i = 0; i < N; i++)
            b[i] = (2 * b[i] + step) % MODULUS;
        want = (2 * want + step) % MODULUS;
        if (step % 20 == 19) {
#pragma acc wait
        }
    }
    CHECK(a[N - 1] == want && b[0] == want);
}

static void inside_one_region(void) {
    int a[N] = {0}, b[N], want = 0;
#pragma acc kernels copy(a) create(b)
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < N; i++)
            b[i] = 2 * a[N - 1 - i] + step;
        for (int i = 0; i < N; i++)
            a[i] = b[(i + 1) % N] % MODULUS;
    }
    for (int step = 0; step < STEPS; step++)
        want = (2 * want + step) % MODULUS;
    CHECK_EQUAL(want, a[5]);
}

int main(void) {
    swaps_with_changing_arguments();
    memory_that_ends_with_a_step();
    among_queues();
    inside_one_region();
    return 0;
}
