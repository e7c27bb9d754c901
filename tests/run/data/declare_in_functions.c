/* declare in a function lasts until its scope is left, by whatever way. */
#include "../parts/compare.h"

enum { N = 30 };

static void double_present(int n, int *values) {
#pragma acc declare present(values[0:n])
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        values[i] *= 2;
}

static int with_early_return(int n, const int *in, int *both, int *out, int stop_early) {
    int work[N], hidden[N];
#pragma acc declare copyin(in[0:n]) copy(both[0:n]) copyout(out[0:n]) create(work) device_resident(hidden)
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        work[i] = in[i] + 1;
        hidden[i] = both[i]++;
    }
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        out[i] = work[n - 1 - i] + hidden[i];
    if (stop_early)
        return 1;
    double_present(n, out);
    return 2;
}

static void in_a_loop_body(void) {
    int values[N] = {0};
    for (int pass = 0; pass < 5; pass++) {
        int *alias = values;
        values[0] += 100;
#pragma acc declare copy(alias[0:N])
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            alias[i]++;
        if (pass == 0)
            continue;
        if (pass == 2)
            break;
    }
    EACH(i, N)
        CHECK_EQUAL(i ? 3 : 303, values[i]);
}

int main(void) {
    int in[N], both[N], out[N];
    EACH(stop_early, 2) {
        EACH(i, N) {
            in[i] = i * stop_early;
            both[i] = SAMPLE(i);
        }
        int factor = with_early_return(N, in, both, out, stop_early);
        CHECK_EQUAL(2 - stop_early, factor);
        EACH(i, N) {
            CHECK_EQUAL(SAMPLE(i) + 1, both[i]);
            CHECK_EQUAL(factor * (in[N - 1 - i] + 1 + SAMPLE(i)), out[i]);
        }
    }
    in_a_loop_body();
}
