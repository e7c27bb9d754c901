/* Regions that tell the device from the host, and so differ in a known element. different.sh knows the lines. */
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

#define ON_DEVICE (!acc_on_device(acc_device_host))

typedef struct Cell {
    short flags[4];
    float *masses;
} Cell;

int main(int argc, char **argv) {
    int n = 20 + (argc > 1 ? atoi(argv[1]) : 0);
    double grid[6][n], *line = calloc(n, sizeof *line), sum = 0;
    Cell cells[2] = {{{0}, calloc(n, sizeof(float))}, {{0}, calloc(n, sizeof(float))}};
    for (int pass = 0; pass < 3; pass++) {
#pragma acc parallel loop collapse(2) copyout(grid) async
        for (int i = 0; i < 6; i++)
            for (int j = 0; j < n; j++)
                grid[i][j] = 1 + (pass > 0 && i >= 4 && j == 13 && ON_DEVICE);
    }
#pragma acc wait
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < 6; i++)
        sum += grid[i][13];
#pragma acc parallel loop copy(line [5:n - 5])
    for (int i = 5; i < n; i++)
        line[i] = 1 + (i == 9 && ON_DEVICE ? 1e-6 : 0);
#pragma acc parallel loop copy(cells, cells[1].masses [2:n - 2])
    for (int i = 2; i < n; i++)
        cells[1].masses[i] = i == 17 && ON_DEVICE ? -1 : 2;
#pragma acc serial copy(cells)
    cells[1].flags[2] = ON_DEVICE ? -3 : 4;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += ON_DEVICE;
    printf("%g %g %g\n", sum, grid[5][13], cells[1].masses[17]);
    return 0;
}
