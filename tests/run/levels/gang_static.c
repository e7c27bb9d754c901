/* gang(static:) deals chunks to the gangs in turn, and in the same way for two loops of one region. */
// refused-by-mncore: no atomic operations
#include "../parts/compare.h"

enum { N = 103, GANGS = 4 };

static void chunks_go_round(int chunk) {
    int owner[N], next_name = 0;
#pragma acc parallel num_gangs(GANGS) copy(next_name) copyout(owner)
    {
        int name;
#pragma acc atomic capture
        name = next_name++;
#pragma acc loop gang(static : chunk)
        for (int i = 0; i < N; i++)
            owner[i] = name;
    }
    EACH(i, N)
        EACH(j, N)
            CHECK_EQUAL(i / chunk % GANGS == j / chunk % GANGS, owner[i] == owner[j]);
}

#define CHECK_SECOND_LOOP_READS_FIRST(...)                           \
    do {                                                             \
        int first[N], second[N];                                     \
        ACC(parallel num_gangs(GANGS) create(first) copyout(second)) \
        {                                                            \
            ACC(loop __VA_ARGS__)                                    \
            for (int i = 0; i < N; i++)                              \
                first[i] = SAMPLE(i);                                \
            ACC(loop __VA_ARGS__)                                    \
            for (int i = 1; i <= N; i++)                             \
                second[i - 1] = 2 * first[i - 1];                    \
        }                                                            \
        EACH(i, N)                                                   \
            CHECK_EQUAL(2 * SAMPLE(i), second[i]);                   \
    } while (0)

int main(void) {
    chunks_go_round(1);
    chunks_go_round(7);
    chunks_go_round(500);
    CHECK_SECOND_LOOP_READS_FIRST(gang(static : *));
    CHECK_SECOND_LOOP_READS_FIRST(gang(static : 5) vector);
    CHECK_SECOND_LOOP_READS_FIRST(gang(dim : 1, static : 3) worker);
}
