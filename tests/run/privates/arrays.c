/* Arrays and sections in private and firstprivate, with sizes known only at run time. */
#include "../parts/compare.h"

enum { N = 50, WIDTH = 12 };

static void array_for_each_lane(void) {
    int digits[WIDTH] = {0}, out[N];
#pragma acc parallel loop gang vector private(digits) copyout(out)
    for (int i = 0; i < N; i++) {
        for (int k = 0; k < WIDTH; k++)
            digits[k] = i * k;
        out[i] = digits[i % WIDTH];
    }
    EACH(i, N)
        CHECK_EQUAL(i * (i % WIDTH), out[i]);
    EACH(k, WIDTH)
        CHECK_EQUAL(0, digits[k]);
}

static void section_for_each_lane(double *work, int first, int length) {
    double out[N];
#pragma acc parallel loop private(work[first : length]) copyout(out)
    for (int i = 0; i < N; i++) {
        for (int k = first; k < first + length; k++)
            work[k] = i + k;
        out[i] = work[first] * work[first + length - 1];
    }
    EACH(i, N)
        CHECK_EQUAL((i + first) * (i + first + length - 1), out[i]);
}

static void section_for_each_worker(double *work, int length) {
    double out[N];
#pragma acc parallel loop gang worker num_workers(3) private(work[ : length]) copyout(out)
    for (int i = 0; i < N; i++) {
#pragma acc loop vector
        for (int k = 0; k < length; k++)
            work[k] = i * k;
        out[i] = work[1] + work[length - 1];
    }
    EACH(i, N)
        CHECK_EQUAL(i * length, out[i]);
}

static void variable_length_array_for_each_gang(int rows, int columns) {
    int work[rows][columns], out[N];
#pragma acc parallel num_gangs(4) private(work) copyout(out)
#pragma acc loop gang
    for (int i = 0; i < N; i++) {
#pragma acc loop vector collapse(2)
        for (int row = 0; row < rows; row++)
            for (int k = 0; k < columns; k++)
                work[row][k] = i + row * k;
        out[i] = work[rows - 1][columns - 1];
    }
    EACH(i, N)
        CHECK_EQUAL(i + (rows - 1) * (columns - 1), out[i]);
}

static void first_values(double *table, int first, int length) {
    int fixed[3] = {10, 20, 30};
    double out[N];
    EACH(k, first + length)
        table[k] = k;
#pragma acc parallel num_gangs(5) firstprivate(fixed, table[first : length]) copyout(out)
    {
        fixed[1]++;
#pragma acc loop seq
        for (int k = first; k < first + length; k++)
            table[k] *= 2;
#pragma acc loop gang vector
        for (int i = 0; i < N; i++)
            out[i] = fixed[i % 3] + table[first + i % length];
    }
    EACH(i, N)
        CHECK_EQUAL(fixed[i % 3] + (i % 3 == 1) + 2 * (first + i % length), out[i]);
    CHECK_EQUAL(20, fixed[1]);
    CHECK_EQUAL(first, table[first]);
}

int main(void) {
    static double work[700];
    array_for_each_lane();
    section_for_each_lane(work, 3, 5);
    section_for_each_lane(work, 100, 600);
    section_for_each_worker(work, 45);
    EACH(k, 700)
        CHECK_EQUAL(0, work[k]);
    variable_length_array_for_each_gang(3, 17);
    first_values(work, 4, 9);
}
