/* Code outside a gang loop runs once in every gang, and not once in every lane. */
#include "../parts/compare.h"

enum { N = 100 };

static void counted_by_atomics(int gangs) {
    int before = 0, inside = 0, after = 0;
#pragma acc parallel num_gangs(gangs) num_workers(2) vector_length(32) copy(before, inside, after)
    {
#pragma acc atomic
        before++;
#pragma acc loop gang worker vector
        for (int i = 0; i < N; i++) {
#pragma acc atomic
            inside++;
        }
#pragma acc atomic
        after++;
    }
    CHECK_EQUAL(gangs, before);
    CHECK_EQUAL(N, inside);
    CHECK_EQUAL(gangs, after);
}

static void counted_by_a_reduction(int gangs) {
    int count = 10;
#pragma acc parallel num_gangs(gangs) vector_length(64) reduction(+ : count)
    {
        count += 1000;
#pragma acc loop gang vector reduction(+ : count)
        for (int i = 0; i < N; i++)
            count++;
    }
    CHECK_EQUAL(10 + 1000 * gangs + N, count);
}

static void each_gang_has_its_own_state(int gangs) {
    int offset = 5, values[N];
#pragma acc parallel num_gangs(gangs) copyout(values)
    {
        int table[4];
        for (int k = 0; k < 4; k++)
            table[k] = offset++;
#pragma acc loop gang vector
        for (int i = 0; i < N; i++)
            values[i] = table[i % 4] * offset;
    }
    EACH(i, N)
        CHECK_EQUAL((5 + i % 4) * 9, values[i]);
    CHECK_EQUAL(5, offset);
}

int main(void) {
    static const int gang_counts[] = {1, 5, 131};
    EACH(k, 3) {
        counted_by_atomics(gang_counts[k]);
        counted_by_a_reduction(gang_counts[k]);
        each_gang_has_its_own_state(gang_counts[k]);
    }
}
