// targets: cuda
// options: --emit=kernels
// clang-format off
#include <math.h>
#include <stddef.h>

void product(int n, int m, int p, const double *a, const double *b, double *c) {
#pragma acc kernels present(a, b, c)
    for (int i = 0; i < n; i++)     // expect-info: a test at run time checks that 'c' is apart from 'a', 'c' from 'b'
        for (int k = 0; k < p; k++) // expect-info: implicit reduction(+:c[i * m + j]), which may reorder floating-point
            for (int j = 0; j < m; j++) // expect-info: loop is moved outside the one at line 10
                c[i * m + j] += a[i * p + k] * b[k * m + j];
}

double jacobi(int nx, int ny, int nz, const double *restrict u, double *restrict v) {
    double change = 0; // expect-info@+1: region runs as 1 kernel
#pragma acc kernels present(u, v)
    for (int i = 1; i < nx - 1; i++)         // expect-info: implicit reduction(max:change)
        for (int j = 1; j < ny - 1; j++)     // expect-info: loop is parallel
            for (int k = 1; k < nz - 1; k++) { // expect-info: loop is parallel
                size_t at = ((size_t)i * ny + j) * nz + k;
                v[at] = (u[at - 1] + u[at + nz] + u[at - ny * nz]) / 3;
                change = fmax(change, fabs(v[at] - u[at]));
            }
    return change;
}

static void scale(float *row, int count) {
    for (int j = 0; j < count; j++)
        row[j] *= 2;
}

void subscripts(unsigned rows, unsigned columns, int n, int stride, float *a) {
#pragma acc kernels present(a)
    {
        for (unsigned i = 0; i < rows; i++) // expect-info: loop is parallel
            for (unsigned j = 0; j < columns; j++)
                a[i * columns + j] = 0;
        for (int i = 0; i < n; i++) // expect-info: a test at run time checks that the subscripts keep the iterations apart
            for (int j = 0; j < n; j++)
                a[i * stride + j] += 1;
        for (int i = 1; i < n; i++) // expect-info: the store to 'a[i]' at line 43 and the load of 'a[i - 1]' at line 43
            a[i] = a[i - 1];
        for (size_t i = 0; i < rows; i += 2) // expect-info: loop is parallel
            a[i] = a[i + 1];
        int k = 0;
        for (int i = 0; i < n; i++) // expect-info: loop is parallel
            for (int j = 0; j < stride; j++)
                a[k++] = 1;
        for (int i = 0; i < n; i++) // expect-info: loop is parallel
            scale(a + i * n, n);    // expect-info: 'scale' is inlined
        for (int i = 0; i < n; i++) // expect-info: a jump leaves or enters it
            if ((a[i] += 1) > 9)
                break;
    }
}

void sparse(int n, const int *start, const int *column, const double *values, const double *x, double *y) {
#pragma acc kernels present(start, column, values, x, y)
    for (int i = 0; i < n; i++) // expect-info: if that test fails, this loop runs in order: the store to 'y[i]'
        for (int j = start[i]; j < start[i + 1]; j++) // expect-info: implicit reduction(+:y[i])
            y[i] += values[j] * x[column[j]];
}

void nests(int n, double (*restrict a)[n], double *restrict x, double *restrict y) {
    double work[3], last = 0;
#pragma acc kernels present(a, x, y)
    {
        for (int i = 0; i < n; i++) // expect-info: loop is split into 2 loops
            for (int j = 0; j < n; j++) {
                x[j] += a[i][j];
                y[i] += a[i][j];
            }
        for (int i = 0; i < n; i++) { // expect-info: each iteration has its own 'work', and the last value is kept
            for (int k = 0; k < 3; k++)
                work[k] = x[i] * k;
            if (work[2] > 0)
                last = y[i] = work[1];
        }
    }
    y[0] = last;
}

double merged(int n, double *restrict x, double *restrict y) {
    double sum;
#pragma acc kernels present(x, y)
    {
        for (int i = 0; i < n; i++)
            y[i] = x[i] + 1;
        sum = 0;                    // expect-info: this code needs no launch
        for (int i = 0; i < n; i++) // expect-info: loop is merged with the one at line 88
            sum += y[i];
        for (int i = 0; i < n; i++) // expect-info: loop is not merged with the one at line 88: the store to 'y[i]'
            x[i] = y[i + 1];
    }
    return sum;
}

double automatic(int n, const double *a) {
    double sum = 0;
#pragma acc parallel loop auto copy(sum) present(a) // expect-info: a reduction clause would allow its terms to be reordered
    for (int i = 0; i < n; i++)
        sum += a[i];
#pragma acc parallel loop auto reduction(+ : sum) present(a) // expect-info: loop runs on gang
    for (int i = 0; i < n; i++)
        sum += a[i];
    return sum;
}

void rows(int n, float **a, float **b) {
#pragma acc kernels present(a, b)
    for (int i = 1; i < n; i++) // expect-info: and no two rows overlap
        for (int j = 0; j < n; j++)
            a[i][j] = b[i - 1][j];
}

typedef struct Board {
    int width, *cells;
} Board;

void members(Board *board) {
#pragma acc kernels present(board)
    for (int i = 0; i < board->width; i++) // expect-info: loop is parallel
        board->cells[i] = 0;
}

int tally[16];

void histograms(int n, const unsigned char *restrict kind, int *restrict rank) {
#pragma acc kernels present(kind, rank)
    {
        for (int i = 0; i < n; i++) // expect-info: implicit reduction(+:tally)
            tally[kind[i] % 16]++;
        for (int i = 0; i < n; i++) // expect-info: loop runs in order
            rank[i] = tally[kind[i] % 16]++;
    }
}
