/* The loops of ../tiny.c under OpenMP. Loops this short are fastest on one thread. */
#include "../common/tiny_problem.h"

enum { POINTS_WORTH_SHARING = 20000 };

static double vibrate(int n, double *height, double *velocity, int steps) {
    double start = wall_seconds();
    for (int step = 0; step < steps; step++) {
#pragma omp parallel for simd if (parallel : n >= POINTS_WORTH_SHARING)
        for (int i = 1; i < n - 1; i++)
            velocity[i] += TINY_STIFFNESS * (height[i - 1] - 2 * height[i] + height[i + 1]);
#pragma omp parallel for simd if (parallel : n >= POINTS_WORTH_SHARING)
        for (int i = 1; i < n - 1; i++)
            height[i] += velocity[i];
    }
    return wall_seconds() - start;
}

int main(int argc, char **argv) {
    return tiny_main(argc, argv, vibrate);
}
