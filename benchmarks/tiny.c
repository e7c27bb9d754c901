/* A time loop of tiny dependent regions, from plain OpenACC directives with no `async`.
 *     tiny [STEPS [POINTS]] */
#include "common/tiny_problem.h"

static double vibrate(int n, double *height, double *velocity, int steps) {
    double seconds;
#pragma acc data copy(height[:n], velocity[:n])
    {
        double start = wall_seconds();
        for (int step = 0; step < steps; step++) {
#pragma acc parallel loop
            for (int i = 1; i < n - 1; i++)
                velocity[i] += TINY_STIFFNESS * (height[i - 1] - 2 * height[i] + height[i + 1]);
#pragma acc parallel loop
            for (int i = 1; i < n - 1; i++)
                height[i] += velocity[i];
        }
        seconds = wall_seconds() - start;
    }
    return seconds;
}

int main(int argc, char **argv) {
    return tiny_main(argc, argv, vibrate);
}
