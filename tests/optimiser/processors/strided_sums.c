// Products and column sums give the serial result in blocks, whatever is left over at the edges.
// targets: host opencl
// env: ACC_NUM_CORES=3
#include "check.h"

enum { ROOM = 24000 };

static double a[ROOM], b[ROOM], c[ROOM];

static void fill(void) {
    for (int i = 0; i < ROOM; i++) {
        a[i] = i % 11 - 5;
        b[i] = i % 13 - 6;
        c[i] = i % 3;
    }
}

static double serial_sum(int i, int j, int columns, int terms) {
    double sum = 0;
    for (int k = 0; k < terms; k++)
        sum += a[i * terms + k] * b[k * columns + j];
    return sum;
}

static void sum_in_variable(int rows, int columns, int terms) {
    double total = 0, serial_total = 0;
    fill();
#pragma acc parallel loop collapse(2) reduction(+ : total)
    for (int i = rows - 1; i >= 0; i--) {
        for (int j = 1; j <= columns; j++) {
            int row = i * terms, place = i * columns + j - 1;
            double old = c[place], sum = 0;
#pragma acc loop reduction(+ : sum)
            for (int k = 0; k < terms; k++)
                sum += a[row + k] * b[k * columns + j - 1];
            c[place] = 2 * old + sum;
            total += sum;
        }
    }
    for (int at = 0; at < rows * columns; at++) {
        double sum = serial_sum(at / columns, at % columns, columns, terms);
        CHECK_EQUAL(2 * (at % 3) + sum, c[at]);
        serial_total += sum;
    }
    CHECK_EQUAL(rows * columns % 3, c[rows * columns]);
    CHECK_EQUAL(serial_total, total);
}

static void add_product(int rows, int columns, int terms, const double *x, const double *y, double *z) {
#pragma acc parallel loop collapse(2) present(x[:1], y[:1], z[:1])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
#pragma acc loop seq
            for (int k = 0; k < terms; k++)
                z[i * columns + j] += x[i * terms + k] * y[k * columns + j];
}

static void sum_in_memory(int rows, int columns, int terms) {
    fill();
#pragma acc data copyin(a, b) copy(c)
    add_product(rows, columns, terms, a, b, c);
    for (int at = 0; at < rows * columns; at++)
        CHECK_EQUAL(at % 3 + serial_sum(at / columns, at % columns, columns, terms), c[at]);
}

// With one row, an iteration may store to an operand of its own later terms.
static void sum_into_operand(void) {
    enum { COLUMNS = 20, TERMS = 9, TARGET = 4 * COLUMNS };
    double serial[COLUMNS];
    fill();
    for (int j = 0; j < COLUMNS; j++) {
        serial[j] = b[TARGET + j];
        for (int k = 0; k < TERMS; k++)
            serial[j] += a[k] * (k * COLUMNS == TARGET ? serial[j] : b[k * COLUMNS + j]);
    }
#pragma acc data copyin(a) copy(b)
    add_product(1, COLUMNS, TERMS, a, b, b + TARGET);
    for (int j = 0; j < COLUMNS; j++)
        CHECK_EQUAL(serial[j], b[TARGET + j]);
}

// The result depends on the order of the terms, which here go backwards.
static void last_peaks(int planes, int columns, int terms) {
    fill();
#pragma acc parallel loop collapse(2)
    for (int plane = 0; plane < planes; plane++) {
        for (long j = 0; j < columns; j++) {
            double peak = -100;
            int where = -1;
#pragma acc loop seq
            for (int k = terms - 1; k >= 0; k--) {
                if (a[(plane * terms + k) * columns + j] <= peak)
                    continue;
                peak = a[(plane * terms + k) * columns + j];
                where = k;
            }
            c[plane * columns + j] = where;
        }
    }
    for (int at = 0; at < planes * columns; at++) {
        const double *column = &a[at / columns * terms * columns + at % columns];
        int where = terms - 1;
        for (int k = terms - 1; k >= 0; k--)
            where = column[k * columns] > column[where * columns] ? k : where;
        CHECK_EQUAL(where, c[at]);
    }
}

int main(void) {
    static const int sizes[][3] = {{70, 300, 19}, {1, 1, 8}, {5, 33, 0}, {0, 9, 9}, {33, 1, 64}, {2, 1100, 7}};
    for (int i = 0; i < 6; i++) {
        sum_in_variable(sizes[i][0], sizes[i][1], sizes[i][2]);
        sum_in_memory(sizes[i][0], sizes[i][1], sizes[i][2]);
    }
    sum_into_operand();
    last_peaks(2, 1031, 11);
    last_peaks(7, 5, 30);
}
