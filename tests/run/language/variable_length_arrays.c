/* Variable-length arrays as parameters, locals and pointees keep the sizes that they were declared with. */
#include "../parts/compare.h"

static double trace(int n, int stride, double matrix[n][stride]) {
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += matrix[i][i];
    return sum;
}

static void parameters(int nx, int ny, int nz, double grid[nx][ny][nz], double traces[static nx]) {
#pragma acc data copyout(grid[0:nx][0:ny][0:nz], traces[0:nx])
    {
#pragma acc parallel loop collapse(2)
        for (int i = 0; i < nx; i++)
            for (int j = 0; j < ny; j++)
                for (int k = 0; k < nz; k++)
                    grid[i][j][k] = 100 * i + 10 * j + k;
#pragma acc parallel loop
        for (int i = 0; i < nx; i++)
            traces[i] = trace(ny, nz, grid[i]);
    }
    EACH(i, nx) {
        CHECK_EQUAL(100 * i + 10 * (ny - 1) + nz - 1, grid[i][ny - 1][nz - 1]);
        CHECK_EQUAL(100 * i * ny + 11 * ny * (ny - 1) / 2, traces[i]);
    }
}

static void size_changed_after_the_declaration(int n) {
    typedef long Row[n + 1];
    Row table[n];
    int rows = n;
    n = 2;
#pragma acc parallel loop
    for (int i = 0; i < rows; i++)
        for (int j = 0; j <= rows; j++)
            table[i][j] = (long)(sizeof table / sizeof(Row) + sizeof table[i]) * n + i - j;
    EACH(i, rows)
        EACH(j, rows + 1)
            CHECK_EQUAL((rows + (long)sizeof(Row)) * 2 + i - j, table[i][j]);
}

static void views_of_flat_memory(int rows, int columns) {
    float *flat = calloc((size_t)rows * columns, sizeof *flat);
    CHECK(flat);
    float(*outer_view)[columns] = (float(*)[columns])flat;
#pragma acc parallel loop copy(outer_view[1:rows - 1][0:columns])
    for (int i = 1; i < rows; i++)
        outer_view[i][1] = (float)(&outer_view[i] - outer_view);
#pragma acc parallel loop copy(flat[0:rows * columns])
    for (int i = 0; i < rows; i++) {
        float(*row)[columns] = (float(*)[columns])flat + i;
#pragma acc loop
        for (int j = 0; j < columns; j++)
            (*row)[j] += 100;
    }
    EACH(n, rows * columns)
        CHECK_EQUAL(100 + (n % columns == 1 ? n / columns : 0), flat[n]);
    free(flat);
}

static void declared_inside_the_region(int length) {
    int out[40];
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < 40; i++) {
        int work[length];
        for (int k = 0; k < length; k++)
            work[k] = i * k;
        out[i] = work[length - 1] + (int)sizeof work;
    }
    EACH(i, 40)
        CHECK_EQUAL(i * (length - 1) + length * (int)sizeof(int), out[i]);
}

int main(void) {
    double grid[4][3][7], traces[4];
    parameters(4, 3, 7, grid, traces);
    size_changed_after_the_declaration(6);
    views_of_flat_memory(5, 9);
    declared_inside_the_region(11);
}
