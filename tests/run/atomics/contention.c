/* Atomic operations at every level and on every kind of storage. */
// refused-by-mncore: no atomic operations
#include "../parts/compare.h"

enum { N = 200, BINS = 7 };

static void compaction(void) {
    int kept[N], count = 0, seen[N] = {0};
#pragma acc parallel loop copy(count) copyout(kept)
    for (int i = 0; i < N; i++) {
        if (i % 3)
            continue;
        int place;
#pragma acc atomic capture
        place = count++;
        kept[place] = i;
    }
    CHECK_EQUAL((N + 2) / 3, count);
    EACH(k, count)
        seen[kept[k]]++;
    EACH(i, N)
        CHECK_EQUAL(i % 3 == 0, seen[i]);
}

static void exchange(void) {
    long baton = N, received[N];
    int seen[N + 1] = {0};
#pragma acc kernels loop independent copyout(received)
    for (int i = 0; i < N; i++) {
#pragma acc atomic capture
        {
            received[i] = baton;
            baton = i;
        }
    }
    seen[baton]++;
    EACH(i, N)
        seen[received[i]]++;
    EACH(i, N + 1)
        CHECK_EQUAL(1, seen[i]);
}

static void bump(double *cell) {
#pragma acc atomic
    *cell += 1;
}

static void histogram_for_each_gang(void) {
    double totals[BINS] = {0};
    int counts[4];
#pragma acc parallel loop gang num_workers(2) copyout(counts)
    for (int block = 0; block < 4; block++) {
        double bins[BINS] = {0};
        int count = 0;
#pragma acc loop worker vector
        for (int i = 0; i < BINS * 10; i++) {
            bump(&bins[i % BINS]);
#pragma acc atomic
            count++;
        }
#pragma acc loop vector
        for (int bin = 0; bin < BINS; bin++) {
#pragma acc atomic
            totals[bin] += bins[bin];
        }
        bump(&totals[block]);
        counts[block] = count;
    }
    EACH(bin, BINS)
        CHECK_EQUAL(40 + (bin < 4), totals[bin]);
    EACH(block, 4)
        CHECK_EQUAL(BINS * 10, counts[block]);
}

static double on_a_private_variable(int i) {
    double mine = i;
    int calls = 0;
    bump(&mine);
#pragma acc atomic
    mine *= ++calls + 1;
    return mine + calls;
}

static void on_a_firstprivate_scalar(void) {
    int count = 5, seen[1];
#pragma acc parallel num_gangs(1) firstprivate(count) copyout(seen)
    {
#pragma acc loop worker vector
        for (int i = 0; i < N; i++) {
#pragma acc atomic
            count++;
        }
        seen[0] = count;
    }
    CHECK_EQUAL(5 + N, seen[0]);
}

int main(void) {
    compaction();
    exchange();
    histogram_for_each_gang();
    CHECK_FUNCTION(on_a_private_variable);
    on_a_firstprivate_scalar();
}
