/* Loops under seq, auto and serial keep their order, and need not be counted. */
#include "../parts/compare.h"

enum { N = 90 };

static void recurrences(void) {
    int sums[4][N];
    EACH(row, 4)
        EACH(i, N)
            sums[row][i] = i;
#pragma acc parallel loop seq num_gangs(1)
    for (int i = 1; i < N; i++)
        sums[0][i] += sums[0][i - 1];
#pragma acc parallel loop auto num_gangs(1)
    for (int i = 1; i < N; i++)
        sums[1][i] += sums[1][i - 1];
#pragma acc serial loop gang worker vector
    for (int i = 1; i < N; i++)
        sums[2][i] += sums[2][i - 1];
    /* With no num_gangs and no gang loop, users count on one gang. */
#pragma acc parallel loop seq
    for (int i = 1; i < N; i++)
        sums[3][i] += sums[3][i - 1];
    EACH(row, 4)
        EACH(i, N)
            CHECK_EQUAL(i * (i + 1) / 2, sums[row][i]);
}

static int doublings(int n) {
    int count = 0;
    for (int power = 1; power < n && count < 5; power *= 2)
        count++;
    return count;
}

static void uncounted(void) {
    int counts[N], quarters[N];
#pragma acc parallel loop copyout(counts, quarters)
    for (int i = 0; i < N; i++) {
        counts[i] = quarters[i] = 0;
#pragma acc loop seq
        for (int power = 1; power < i; power *= 2)
            if (++counts[i] == 5)
                break;
#pragma acc loop seq
        for (double x = 0; x < i; x += 0.25)
            quarters[i]++;
    }
    EACH(i, N) {
        CHECK_EQUAL(doublings(i), counts[i]);
        CHECK_EQUAL(4 * i, quarters[i]);
    }
}

static void serial_construct(void) {
    int scale = 3, found = -1, total = 5, scratch[N];
#pragma acc serial firstprivate(scale) private(scratch) copy(found) reduction(+ : total)
    {
        scale++;
#pragma acc loop
        for (int i = 0; i < N; i++)
            scratch[i] = scale * i;
        for (found = 0; scratch[found] < 100; found++)
            total += scratch[found];
    }
    CHECK_EQUAL(25, found);
    CHECK_EQUAL(5 + 4 * 24 * 25 / 2, total);
    CHECK_EQUAL(3, scale);
}

int main(void) {
    recurrences();
    uncounted();
    serial_construct();
}
