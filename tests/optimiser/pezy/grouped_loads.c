// targets: pezy
/* Loads that must not move ahead of what comes before them, or out of their loop. */
#include "check.h"

enum { N = 200 };

static void after_stores(int *to, const int *from, int *seen) {
#pragma acc parallel loop present(to[:N], from[:N]) copyout(seen[:N])
    for (int i = 0; i < N; i++) {
        int before = from[i];
        to[i] = before + 1;
        seen[i] = from[i] - before;
    }
}

static void after_steps(const int *a, int *out) {
#pragma acc parallel loop present(a[:N]) copyout(out[:N / 2])
    for (int i = 0; i < N / 2; i++) {
        int k = a[0] * 0 + 2 * i;
#pragma acc loop seq
        for (int round = 0; round < 1 + a[0] * 0; round++) {
            int first = a[k];
            k++;
            out[i] = a[k] - first;
        }
    }
}

/* `absent` is null, and is followed only by code that never runs. */
static long never_reached(const int *a, const int *absent, int none) {
    long sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(a[:N]) deviceptr(absent)
    for (int i = 0; i < N; i++) {
        long row = 0;
#pragma acc loop reduction(+ : row)
        for (int k = 0; k < none; k++)
            row += absent[0];
#pragma acc loop reduction(+ : row)
        for (int k = 0; k < 20; k++) {
            row += absent ? absent[k] : a[i];
            if (!absent)
                continue;
            row += absent[1];
        }
        sum += row;
    }
    return sum;
}

static void changed_in_loop(int *sums, const int *same) {
#pragma acc parallel loop present(sums[:N], same[:N])
    for (int i = 0; i < N; i++)
#pragma acc loop seq
        for (int k = 0; k < 3; k++)
            sums[i] = 2 * same[i];
}

int main(void) {
    int a[N], out[N];
    for (int i = 0; i < N; i++)
        a[i] = i * i;
#pragma acc data copy(a)
    {
        after_steps(a, out);
        for (int i = 0; i < N / 2; i++)
            CHECK_EQUAL(4 * i + 1, out[i]);
        CHECK_EQUAL(20L * (N - 1) * N * (2 * N - 1) / 6, never_reached(a, NULL, 0));
        after_stores(a, a, out);
        changed_in_loop(a, a);
    }
    for (int i = 0; i < N; i++) {
        CHECK_EQUAL(1, out[i]);
        CHECK_EQUAL(8 * (i * i + 1), a[i]);
    }
    return 0;
}
