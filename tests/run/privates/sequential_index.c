/* The variable of a loop that runs in order under a loop directive is private to it, wherever it is declared. */
#include "../parts/compare.h"

enum { N = 40, UNTOUCHED = -7 };

static void in_parallel(void) {
    int i = UNTOUCHED, j = UNTOUCHED, a[N], rows[N], after[2];
#pragma acc parallel num_gangs(1) copyout(a, after)
    {
#pragma acc loop seq
        for (i = 0; i < N; i++)
            a[i] = i;
        after[0] = i;
#pragma acc loop vector
        for (int row = 0; row < N; row++) {
            rows[row] = 0;
#pragma acc loop seq
            for (j = 1; j <= row; j *= 2)
                rows[row]++;
        }
        after[1] = j;
    }
    CHECK_EQUAL(N - 1, a[N - 1]);
    CHECK_EQUAL(6, rows[N - 1]);
    CHECK_EQUAL(UNTOUCHED, after[0]);
    CHECK_EQUAL(UNTOUCHED, after[1]);
}

static void when_shared(void) {
    int i = 3, j = UNTOUCHED, k = UNTOUCHED, sum = 0;
#pragma acc kernels copy(i, j, k, sum)
    {
#pragma acc loop seq collapse(2)
        for (i = i + 1; i < 6; i++)
            for (j = 0; j < 3; j++)
                sum += 10 * i + j;
#pragma acc loop
        for (k = 1; k < N; k *= 3)
            sum += k;
        sum += i + j + k;
    }
    CHECK_EQUAL(276 + 40 + 3 + 2 * UNTOUCHED, sum);
    CHECK_EQUAL(3, i);
    CHECK_EQUAL(UNTOUCHED, j);
    CHECK_EQUAL(UNTOUCHED, k);
}

static void searches(void) {
    int i = UNTOUCHED, squares[N], found[2];
    EACH(at, N)
        squares[at] = at * at;
#pragma acc kernels copyout(found)
    {
#pragma acc loop seq
        for (i = 0; i < N; i++)
            if (squares[i] > 50)
                break;
        found[0] = i;
#pragma acc loop seq
        for (i = 0; i < N && squares[i] < 100; i++)
            continue;
        found[1] = i;
    }
    CHECK_EQUAL(8, found[0]);
    CHECK_EQUAL(10, found[1]);
}

int main(void) {
    in_parallel();
    when_shared();
    searches();
}
