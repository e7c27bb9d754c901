/* A pointer with no clause gets the section that its subscripts reach, and not an element more. */
#include "../parts/compare.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* An array that ends where memory does, so that copying too much faults. */
static double *at_end_of_memory(int count) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED && mprotect(memory + page, page, PROT_NONE) == 0);
    double *array = (double *)(memory + page) - count;
    EACH(i, count)
        array[i] = i;
    return array;
}

static void add_reversed(int n, const double *x, double *y) {
#pragma acc kernels
    for (int i = n - 1; i >= 0; i--)
        y[i] += x[n - 1 - i];
}

static void smooth(int rows, int columns, const double *from, double *to) {
#pragma acc parallel loop collapse(2)
    for (int i = 1; i < rows - 1; i++)
        for (int j = 0; j < columns; j++) {
            int at = i * columns + j;
            if (from[at] > 0)
                to[at] = from[at - columns] + from[(i + 1) * columns + j];
        }
}

int main(void) {
    enum { ROWS = 6, COLUMNS = 7, N = ROWS * COLUMNS };
    double *x = at_end_of_memory(N), *y = at_end_of_memory(N), *z = at_end_of_memory(N - COLUMNS);
    add_reversed(N, x, y);
    EACH(i, N)
        CHECK_EQUAL(N - 1, y[i]);
    smooth(ROWS, COLUMNS, x, z);
    EACH(i, N - COLUMNS)
        CHECK_EQUAL(i < COLUMNS ? i : 2 * i, z[i]);
    smooth(0, COLUMNS, NULL, NULL);
    return 0;
}
