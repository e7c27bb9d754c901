/* Each nest of a kernels region sees all that the earlier ones wrote, and the code between them runs once. */
#include "../parts/compare.h"

enum { N = 300 };

static void nests_in_order(void) {
    int a[N], b[N], c[N];
#pragma acc kernels create(a, b) copyout(c)
    {
#pragma acc loop independent
        for (int i = 0; i < N; i++)
            a[i] = SAMPLE(i);
        for (int i = 0; i < N; i++)
            b[i] = 2 * a[N - 1 - i];
#pragma acc loop independent
        for (int i = 0; i < N; i++)
            c[i] = b[(i + 150) % N] + a[0];
    }
    EACH(i, N)
        CHECK_EQUAL(2 * SAMPLE(N - 1 - (i + 150) % N) + SAMPLE(0), c[i]);
}

static void scalar_code_between(void) {
    double values[N], sum = -1, scale = 0;
    int runs = 0;
#pragma acc kernels copyout(values)
    {
        runs++;
        sum = 0;
        int count = N / 2;
        double table[2] = {1, 3};
#pragma acc loop independent reduction(+ : sum)
        for (int i = 0; i < N; i++) {
            values[i] = table[i % 2];
            sum += values[i];
        }
        scale = sum / N;
        count += 10;
        values[0] = 5;
#pragma acc loop independent
        for (int i = 0; i < count; i++)
            values[i] *= scale;
        runs++;
    }
    CHECK_EQUAL(2, runs);
    CHECK_EQUAL(2 * N, sum);
    CHECK_EQUAL(2, scale);
    EACH(i, N)
        CHECK_EQUAL((i == 0 ? 5 : i % 2 ? 3 : 1) * (i < N / 2 + 10 ? 2 : 1), values[i]);
}

static void nest_under_a_condition(int threshold) {
    int values[N] = {0}, most = 0;
#pragma acc kernels
    {
#pragma acc loop independent reduction(max : most)
        for (int i = 0; i < N; i++)
            most = SAMPLE(i) > most ? SAMPLE(i) : most;
        if (most > threshold) {
#pragma acc loop independent
            for (int i = 0; i < N; i++)
                values[i] = most;
        } else {
            values[1] = -1;
        }
    }
    EACH(i, N)
        CHECK_EQUAL(threshold < 50 ? 50 : -(i == 1), values[i]);
}

static void no_loop_at_all(void) {
    int value = 4;
#pragma acc kernels
    value *= value;
    CHECK_EQUAL(16, value);
}

int main(void) {
    nests_in_order();
    scalar_code_between();
    nest_under_a_condition(10);
    nest_under_a_condition(60);
    no_loop_at_all();
}
