/* The result is combined with the right copy of the variable, wherever that lives. */
#include "../parts/compare.h"

enum { N = 120 };

static long global_total = 7;

static void kept_on_the_device(void) {
    double sum = 100, halves[N];
#pragma acc data copy(sum) copyout(halves)
    {
#pragma acc serial
        sum = 8;
        for (int pass = 0; pass < 3; pass++) {
#pragma acc parallel loop reduction(+ : sum)
            for (int i = 0; i < N; i++)
                sum += 1;
        }
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            halves[i] = sum / 2;
    }
    CHECK_EQUAL(8 + 3 * N, sum);
    EACH(i, N)
        CHECK_EQUAL(sum / 2, halves[i]);
}

static void two_loops_of_one_region(void) {
    int sum = 1, most = 0;
#pragma acc parallel copy(sum, most)
    {
#pragma acc loop reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += 2;
#pragma acc loop reduction(+ : sum) reduction(max : most)
        for (int i = 0; i < 5 * N; i++) {
            sum++;
            most = i > most ? i : most;
        }
    }
    CHECK_EQUAL(1 + 7 * N, sum);
    CHECK_EQUAL(5 * N - 1, most);
}

static void on_the_construct_alone(void) {
    int sum = 1;
#pragma acc parallel reduction(+ : sum)
    {
#pragma acc loop
        for (int i = 0; i < N; i++)
            sum += i;
    }
    CHECK_EQUAL(1 + N * (N - 1) / 2, sum);
}

/* The standard asks for a data clause here. Users leave it out, and expect the sum. */
static void on_the_loop_alone(void) {
    int sum = 1;
#pragma acc parallel
    {
#pragma acc loop reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += i;
    }
    CHECK_EQUAL(1 + N * (N - 1) / 2, sum);
}

static void private_to_the_gang(void) {
    int sum = 5, seen[2];
#pragma acc parallel num_gangs(1) firstprivate(sum) copyout(seen)
    {
#pragma acc loop worker reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum++;
        seen[0] = sum;
#pragma acc loop seq reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum++;
        seen[1] = sum;
    }
    CHECK_EQUAL(5 + N, seen[0]);
    CHECK_EQUAL(5 + 2 * N, seen[1]);
}

static int global_and_parameter(register int count) {
#pragma acc parallel loop reduction(+ : global_total, count)
    for (int i = 0; i < N; i++) {
        global_total += 2;
        count--;
    }
    return count;
}

int main(void) {
    kept_on_the_device();
    two_loops_of_one_region();
    on_the_construct_alone();
    on_the_loop_alone();
    private_to_the_gang();
    CHECK_EQUAL(3 - N, global_and_parameter(3));
    CHECK_EQUAL(7 + 2 * N, global_total);
}
