/* Two sweeps, so that the second needs halos that the first has made stale. All values are exact. */
#include "check.h"

#include <string.h>

enum { N = 128, SWEEPS = 2 };

static double u[N][N][N], f[N][N][N], w[N][N][N], want[N][N][N];

#define INSIDE(i) for (int i = 1; i < N - 1; i++)

static void relax(int on_device) {
#pragma acc data copy(u [0:N] [0:N] [0:N]) copyin(f [0:N] [0:N] [0:N]) create(w [0:N] [0:N] [0:N]) if (on_device) \
    shadow(u [1:1] [1:1] [1:1]) device_type(MN_Core) l2([4][4]) l1([4][2]) mab(u, f, w) device_type(MN_Core2)     \
        l2([4][2]) l1([4][2]) mab(u, f, w)
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
#pragma acc parallel loop reflect(u) if (on_device)
        INSIDE(i)
        INSIDE(j)
        INSIDE(k)
        w[i][j][k] = 0.125 * (u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] + u[i][j][k - 1] +
                              u[i][j][k + 1]) +
                     0.25 * f[i][j][k];
#pragma acc parallel loop if (on_device)
        INSIDE(i)
        INSIDE(j)
        INSIDE(k)
        u[i][j][k] = w[i][j][k];
    }
}

static void fill(void) {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++) {
                u[i][j][k] = (i * 7 + j * j + k * i) % 101;
                f[i][j][k] = (i + 3 * j + 5 * k) % 17;
            }
}

static int count_differences(void) {
    int count = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                count += u[i][j][k] != want[i][j][k];
    return count;
}

int main(void) {
    fill();
    relax(0);
    memcpy(want, u, sizeof u);
    fill();
    CHECK(count_differences() > 0);
    relax(1);
    CHECK_EQUAL(0, count_differences());
}
