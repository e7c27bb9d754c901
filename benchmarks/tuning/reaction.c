/* Diffusion with a stiff reaction, on a grid that is periodic in one direction. It has 114 placements, and is small
 * enough for all of them to be simulated. */
#include <stdio.h>

enum { N = 256, STEPS = 8 };

static double u[N + 2][N + 2], diffused[N + 2][N + 2];

/* An implicit step of u' = u - u^3, by Newton's method. */
#define NEWTON(x, start) ((x) - (0.1 * (x) * (x) * (x) + 0.9 * (x) - (start)) / (0.3 * (x) * (x) + 0.9))

int main(void) {
    for (int i = 1; i <= N; i++)
        for (int j = 1; j <= N; j++)
            u[i][j] = (i * 7 + j * 13) % 17 / 17.0 - 0.4;

    for (int step = 0; step < STEPS; step++) {
        for (int i = 1; i <= N; i++) {
            u[i][0] = u[i][N];
            u[i][N + 1] = u[i][1];
        }
        for (int i = 1; i <= N; i++)
            for (int j = 1; j <= N; j++)
                diffused[i][j] = 0.6 * u[i][j] + 0.1 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
        for (int i = 1; i <= N; i++)
            for (int j = 1; j <= N; j++) {
                double start = diffused[i][j], x = start;
                x = NEWTON(x, start);
                x = NEWTON(x, start);
                x = NEWTON(x, start);
                x = NEWTON(x, start);
                u[i][j] = x;
            }
    }

    double diagonal = 0;
    for (int i = 1; i <= N; i++)
        diagonal += u[i][i];
    printf("diagonal %.8e\n", diagonal);
}
