/* Reductions that span the levels of a nest, and ones whose result the level above goes on to use. */
#include "parts/operators.h"

enum { X = 3, Y = 5, Z = 37 };

static void through_all_levels(void) {
    DECLARE_ALL(long, );
#pragma acc parallel loop gang num_workers(3) vector_length(32) REDUCE_ALL
    for (int i = 0; i < X; i++)
#pragma acc loop worker REDUCE_ALL
        for (int j = 0; j < Y; j++) {
            UPDATE_ALL(long, , (i * Y + j) * Z);
#pragma acc loop vector REDUCE_ALL
            for (int k = 1; k < Z; k++)
                UPDATE_ALL(long, , (i * Y + j) * Z + k);
        }
    CHECK_ALL(long, X * Y * Z);
}

/* The standard wants the clause on the inner loops too, but much real code leaves it out. */
static void clause_on_the_outer_loop_only(void) {
    double sum = 1;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < X; i++)
#pragma acc loop
        for (int j = 0; j < Y; j++)
#pragma acc loop
            for (int k = 0; k < Z; k++)
                sum += k;
    CHECK_EQUAL(1 + X * Y * Z * (Z - 1) / 2, sum);
}

static void sum_of_maxima_of_sums(void) {
    int total = 0;
#pragma acc parallel loop gang num_workers(4) reduction(+ : total)
    for (int i = 0; i < X; i++) {
        int most = -1000;
#pragma acc loop worker reduction(max : most)
        for (int j = 0; j < Y; j++) {
            int sum = i;
#pragma acc loop vector reduction(+ : sum)
            for (int k = 0; k < Z; k++)
                sum += SAMPLE(j * k);
            most = sum > most ? sum : most;
        }
        total += most;
    }
    int most = -1000;
    EACH(j, Y) {
        int sum = 0;
        EACH(k, Z)
            sum += SAMPLE(j * k);
        most = sum > most ? sum : most;
    }
    CHECK_EQUAL(X * most + X * (X - 1) / 2, total);
}

static void result_feeds_the_next_loop(void) {
    double centred[Y][Z];
#pragma acc parallel loop copyout(centred)
    for (int j = 0; j < Y; j++) {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int k = 0; k < Z; k++)
            sum += j + k;
        double mean = sum / Z;
#pragma acc loop reduction(+ : sum)
        for (int k = 0; k < Z; k++)
            sum += mean;
#pragma acc loop
        for (int k = 0; k < Z; k++)
            centred[j][k] = j + k - sum / (2 * Z);
    }
    EACH(j, Y)
        EACH(k, Z)
            CHECK_CLOSE(k - Z / 2, centred[j][k], 1e-13);
}

int main(void) {
    through_all_levels();
    clause_on_the_outer_loop_only();
    sum_of_maxima_of_sums();
    result_feeds_the_next_loop();
}
