/* A loop around the nests of a kernels region finishes each step on the whole grid before the next. */
#include "../parts/compare.h"

#include <math.h>

enum { N = 200 };

typedef struct {
    double now[N], next[N];
    int steps;
} Rod;

static void counted_steps(Rod *rod, int on_device) {
    double *now = rod->now, *next = rod->next;
#pragma acc kernels copy(now[0 : N]) create(next[0 : N]) if (on_device)
    for (int step = 0; step < 5; step++) {
#pragma acc loop independent
        for (int i = 1; i < N - 1; i++)
            next[i] = (now[i - 1] + now[i + 1]) / 2 + step;
        now[0] += 1;
#pragma acc loop independent
        for (int i = 1; i < N - 1; i++)
            now[i] = next[i];
    }
}

static void until_converged(Rod *rod, int on_device) {
    double change = 1e9;
#pragma acc kernels copy(rod[0 : 1]) if (on_device)
    while (change > 4) {
        change = 0;
#pragma acc loop independent reduction(max : change)
        for (int i = 1; i < N - 1; i++) {
            rod->next[i] = (rod->now[i - 1] + 2 * rod->now[i] + rod->now[i + 1]) / 4;
            change = fmax(change, fabs(rod->next[i] - rod->now[i]));
        }
        if (++rod->steps == 20)
            break;
#pragma acc loop independent
        for (int i = 1; i < N - 1; i++)
            rod->now[i] = rod->next[i];
    }
}

static void swapping_pointers(Rod *rod, int on_device) {
#pragma acc kernels copy(rod[0 : 1]) if (on_device)
    {
        double *from = rod->now, *to = rod->next;
        for (int step = 0; step < 4; step++) {
#pragma acc loop independent
            for (int i = 0; i < N; i++)
                to[i] = from[(i + 67) % N] + i;
            double *written = to;
            to = from;
            from = written;
        }
    }
}

static void shrinking_range(Rod *rod, int on_device) {
#pragma acc kernels loop seq copy(rod[0 : 1]) if (on_device)
    for (int width = 64; width > 0; width /= 2)
#pragma acc loop independent
        for (int i = 0; i < width; i++)
            rod->now[i] += rod->now[i + width];
}

static void compare(void advance(Rod *, int)) {
    Rod got = {.steps = 0};
    EACH(i, N)
        got.now[i] = SAMPLE(i);
    Rod want = got;
    advance(&got, 1);
    advance(&want, 0);
    CHECK_EQUAL(want.steps, got.steps);
    EACH(i, N)
        CHECK_CLOSE(want.now[i], got.now[i], 1e-13);
}

int main(void) {
    compare(counted_steps);
    compare(until_converged);
    compare(swapping_pointers);
    compare(shrinking_range);
}
