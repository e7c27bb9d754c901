// clang-format off
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 24

typedef struct Grid {
    int size;
    long *cells, *spare;
} Grid;

static long blend(long left, long right);

static long *new_vector(int length) {
    return calloc(length, sizeof(long));
}

#pragma acc routine(blend) seq
static long sweep(int rows, const long *old, long *new) {
    long change = 0;
    #pragma acc kernels loop tile(32, 4) reduction(+:change) copyin(old[0:WIDTH*rows]) \
        copy(new[0:WIDTH*rows-WIDTH])
    for (int i = 1; i < rows - 1; i++) // choose: kernels; tile(32, 4)
        for (int j = 0; j < WIDTH; j++) {
            int at = i * WIDTH + j;
            new[at] = blend(old[at - WIDTH], old[at + WIDTH]);
            change += new[at] - old[at];
        }
    return change;
}

static long blend(long left, long right) {
    return (3 * left + right + 1) % 1000;
}

static void swapped_grids(int rows) {
    long *a = malloc(sizeof *a * rows * WIDTH), *b = new_vector(rows * WIDTH), sum = 0;
    for (int i = 0; i < rows * WIDTH; i++)
        a[i] = i % 7;
    #pragma acc data copy(a[0:WIDTH*rows], b[0:WIDTH*rows])
    for (int step = 0; step < 7; step++) { // choose: data
        long change = sweep(rows, a, b), *was = a;
        a = b;
        b = was;
        #pragma acc kernels copy(a[0:6])
        a[5] = step;
        #pragma acc update self(a[rows + 3:1]) if(step % 3 == 0)
        if (step % 3 == 0)
            printf("%ld %ld\n", change, a[rows + 3]);
        if (step == 4) {
            #pragma acc update self(b[0:WIDTH*rows])
            memset(b + WIDTH, 1, 1);
            #pragma acc update device(b[0:WIDTH*rows])
        }
    }
    for (int i = 0; i < rows * WIDTH; i++)
        sum += a[i] * i + b[i];
    printf("%ld\n", sum);
}

/* The ends are guarded and the gather is indirect, so only the allocations tell the extents. */
static void smooth(int n, const int *order, const long *x, long *y) {
    #pragma acc kernels copyin(order[0:n], x[0:n]) copy(y[0:n])
    for (int i = 0; i < n; i++) // choose: kernels
        y[i] = x[order[i]] + (i + 1 < n ? x[i + 1] : 0);
}

static void neighbours(int n) {
    long *x = new_vector(n), *y = new_vector(n), work[16], sum = 0;
    int *order = malloc(n * sizeof(int));
    #pragma acc kernels copy(x[0:n], order[0:n])
    for (int i = 0; i < n; i++) { // choose: kernels
        x[i] = i * i;
        order[i] = i * 7 % n;
    }
    #pragma acc enter data create(work) copyin(order[0:n], x[0:n], y[0:n])
    smooth(n, order, x, y);
    #pragma acc kernels copyin(y[0:16])
    for (int i = 0; i < 16; i++) // choose: kernels; joined
        work[i] = y[i] * 2;
    #pragma acc kernels loop reduction(+:sum) copyin(y[0:n])
    for (int i = 0; i < n; i++) // choose: kernels; joined
        sum += y[i] * work[i % 16];
    #pragma acc exit data delete(work, order[0:n], x[0:n]) copyout(y[0:n])
    printf("%ld %ld\n", sum, x[n - 1]);
}

static void age(Grid *grid) {
    #pragma acc kernels copyin(grid[0:1], grid->cells[0:grid->size]) \
        copy(grid->spare[0:grid->size])
    for (int i = 0; i < grid->size; i++) // choose: kernels
        grid->spare[i] = grid->cells[i] + i;
    for (int i = 0; i < grid->size; i += 5)
        grid->spare[i] -= grid->spare[i / 2];
    #pragma acc kernels copyin(grid[0:1], grid->spare[0:grid->size]) \
        copy(grid->cells[0:grid->size])
    for (int i = 0; i < grid->size; i++) // choose: kernels
        grid->cells[i] = grid->spare[i] % 17;
}

static void members(int n) {
    Grid grid = {n, new_vector(n), new_vector(n)};
    #pragma acc data copy(grid.cells[0:grid.size])
    for (int step = 0; step < 3; step++) // choose: data
        age(&grid);
    age(&grid);
    printf("%ld %ld\n", grid.cells[n - 1], grid.spare[10]);
}

static void early_break(void) {
    long a[20] = {0};
    #pragma acc data copyin(a)
    for (int step = 0; step < 4; step++) { // choose: data
        do {
            #pragma acc kernels
            for (int i = 0; i < 20; i++) // choose: kernels
                a[i] += i + step;
            if (step % 2)
                break;
            #pragma acc update self(a)
            for (int i = 1; i < 20; i++)
                a[i] += a[i - 1] % 3;
            #pragma acc update device(a)
        } while (0);
        #pragma acc update self(a[19:1])
        printf("%ld\n", a[19]);
    }
}

int main(int argc, char **argv) {
    (void)argv;
    swapped_grids(9 + argc);
    neighbours(39 + argc);
    members(30);
    early_break();
    return 0;
}
