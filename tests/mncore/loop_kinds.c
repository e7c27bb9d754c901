/* One of each kind of loop that docs/mncore.md lists, but for those that tests/run/reductions has. */
// targets: mncore
#include "check.h"

#include <math.h>

enum { N = 300, SIDE = 20, TABLE = 16 };

static double x[N], y[N];

static void element_wise_with_branches(int n) {
#pragma acc parallel loop copyin(x [0:n]) copy(y [0:n])
    for (int i = 0; i < n; i++) {
        if (x[i] > 3)
            y[i] = x[i] / 4;
        else if (i % 2)
            y[i] = -x[i];
    }
    for (int i = 0; i < n; i++)
        CHECK_EQUAL(x[i] > 3 ? x[i] / 4 : i % 2 ? -x[i] : 0, y[i]);
}

static void stencil_with_no_clauses(void) {
    static float in[SIDE][SIDE], out[SIDE][SIDE];
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            in[i][j] = (float)(i * i + 3 * j);
#pragma acc kernels
    for (int i = 2; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++)
            out[i][j] = in[i - 2][j] - in[i + 1][j + 1] + in[i][j - 1];
    for (int i = 2; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++)
            CHECK_EQUAL(in[i - 2][j] - in[i + 1][j + 1] + in[i][j - 1], out[i][j]);
}

#pragma acc routine seq
static double potential(int i, int n, const double *places) {
    double sum = 0;
    for (int j = 0; j < n; j++)
        if (j != i)
            sum += 1 / sqrt(1 + (places[j] - places[i]) * (places[j] - places[i]));
    return sum;
}

static void all_pairs(int n) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        y[i] = potential(i, n, x);
    for (int i = 0; i < n; i++)
        CHECK_CLOSE(potential(i, n, x), y[i], 1e-13);
}

static void matrix_product(int n) {
    static double product[N];
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += x[i * n + k] * x[k * n + j + 1];
            product[i * n + j] = sum;
        }
    for (int i = 0; i < n * n; i++) {
        for (int k = 0; k < n; k++)
            product[i] -= x[i / n * n + k] * x[k * n + i % n + 1];
        CHECK_EQUAL(0, product[i]);
    }
}

/* The second product has other columns, which the host must inspect again. */
static void sparse_rows(int n) {
    static int start[N + 1], column[7 * N];
    for (int row = 0; row < n; row++)
        start[row + 1] = start[row] + row % 7;
#pragma acc data copyin(start, x) create(column)
    for (int step = 11; step <= 12; step++) {
        for (int k = 0; k < start[n]; k++)
            column[k] = k * step % n;
#pragma acc update device(column)
#pragma acc parallel loop
        for (int row = 0; row < n; row++) {
            double sum = 0;
            for (int k = start[row]; k < start[row + 1]; k++)
                sum += k * x[column[k]];
            y[row] = sum;
        }
        for (int row = 0; row < n; row++) {
            for (int k = start[row]; k < start[row + 1]; k++)
                y[row] -= k * x[column[k]];
            CHECK_EQUAL(0, y[row]);
        }
    }
}

static void lookup_table(void) {
    static short squares[TABLE];
    for (int i = 0; i < TABLE; i++)
        squares[i] = (short)(-i * i);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        y[i] = squares[(int)x[i]];
    for (int i = 0; i < N; i++)
        CHECK_EQUAL(-x[i] * x[i], y[i]);
}

static void rounds_that_depend_on_data(void) {
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        double value = x[i], rounds = 0;
        while (value > 1) {
            value /= 2;
            rounds++;
        }
        for (int k = 0; k < (int)x[i]; k++)
            rounds += 10;
        y[i] = rounds;
    }
    for (int i = 0; i < N; i++)
        CHECK_EQUAL((x[i] > 1 ? ceil(log2(x[i])) : 0) + 10 * x[i], y[i]);
}

int main(void) {
    for (int i = 0; i < N; i++)
        x[i] = i * 7 % 13;
    element_wise_with_branches(N - 1);
    stencil_with_no_clauses();
    all_pairs(50);
    matrix_product(17);
    sparse_rows(N);
    lookup_table();
    rounds_that_depend_on_data();
}
