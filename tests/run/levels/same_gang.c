/* Gang loops of one length give an iteration to the same gang, whatever levels lie inside them. */
#include "../parts/compare.h"

enum { N = 45, LANES = 20 };

int main(void) {
    int marks[N] = {0}, rows[N][LANES];
    short sums[10] = {0};
#pragma acc parallel num_gangs(7) copy(marks) copyout(rows)
    {
#pragma acc loop gang(static:*)
        for (int i = 0; i < N; i++)
            marks[i] = i + 1;
#pragma acc loop gang(static:*)
        for (int i = 0; i < N; i++) {
#pragma acc loop vector
            for (int k = 0; k < LANES; k++)
                rows[i][k] = marks[i];
        }
#pragma acc loop gang(static:*) reduction(+:sums)
        for (int i = 0; i < N; i++) {
            sums[i % 10] = (short)(sums[i % 10] + marks[i]);
            marks[i] = 0;
        }
    }
    EACH(i, N * LANES)
        CHECK_EQUAL(i / LANES + 1, rows[i / LANES][i % LANES]);
    EACH(i, N)
        sums[i % 10] = (short)(sums[i % 10] - (i + 1));
    EACH(i, 10)
        CHECK_EQUAL(0, sums[i]);
    return 0;
}
