/* Runs that are joined, but whose launch would be wrong at times. Each is tried both ways. */
#include "check.h"

#include <openacc.h>

enum { N = 8 };

static void add_one(int first, int count, int *a) {
#pragma acc parallel loop copy(a [first:count]) // launches: 8
    for (int i = first; i < first + count; i++)
        a[i]++;
}

static void data_that_is_absent(int is_present) {
    int a[N] = {0}, seen = 0;
#pragma acc data copy(a) if (is_present)
    for (int round = 0; round < 2; round++) { // launches: 1
        add_one(0, N, a);
        seen += a[0];
    }
    CHECK_EQUAL(is_present ? 0 : 3, seen);
    CHECK_EQUAL(2, a[N - 1]);
}

static void halves_in_two_places(int are_apart) {
    int storage[2 * N] = {0}, *a = storage;
    acc_copyin(a, (are_apart ? N : 2 * N) * sizeof *a);
    acc_copyin(a + N, N * sizeof *a);
    add_one(0, N, a); // launches: 1
    add_one(N, N, a);
    acc_copyout(a + N, N * sizeof *a);
    acc_copyout(a, (are_apart ? N : 2 * N) * sizeof *a);
    CHECK(a[0] == 1 && a[N] == 1);
}

static void result_that_is_the_limit(int *result, const int *limit) {
    int a[N] = {0};
#pragma acc data copy(a)
    for (int round = 0; round < *limit; round++) { // launches: 1
        add_one(0, N, a);
        *result -= 1;
    }
    CHECK_EQUAL(result == limit ? 2 : 4, a[0]);
}

static void output_on_request(int is_verbose) {
    int a[N] = {0};
#pragma acc data copy(a)
    for (int round = 0; round < 2; round++) { // launches: 1
        add_one(0, N, a);
        if (is_verbose)
            printf("round %d\n", round);
    }
    CHECK_EQUAL(2, a[0]);
}

static void loop_that_never_runs(const int *count, int rounds) {
    int a[N] = {0};
#pragma acc data copy(a)
    for (int round = 0; round < rounds; round++) // launches: 1
        add_one(0, *count / rounds, a);
    CHECK_EQUAL(rounds, a[0]);
}

static void condition_that_is_false(int is_on) {
    int a[1] = {0};
#pragma acc data copyin(a)
    for (int round = 0; round < 2; round++) { // launches: 1
#pragma acc serial if (is_on)
        a[0]++;
    }
    CHECK_EQUAL(is_on ? 0 : 2, a[0]);
}

static int total;

static void sum_that_is_present(int is_present) {
    total = 1;
    if (is_present)
        acc_copyin(&total, sizeof total);
    for (int round = 0; round < 2; round++) {  // launches: 1
#pragma acc parallel loop reduction(+ : total) // launches: 2
        for (int i = 0; i < N; i++)
            total++;
    }
    CHECK_EQUAL(is_present ? 1 : 1 + 2 * N, total);
    if (is_present)
        acc_copyout(&total, sizeof total);
    CHECK_EQUAL(1 + 2 * N, total);
}

static int step;

#pragma acc routine seq
static int current_step(void) {
    return step;
}

static void global_that_a_routine_reads(int *counter) {
    int sum[1] = {0};
    step = 1;
#pragma acc data copy(sum)
    for (int round = 0; round < 2; round++) { // launches: 1
#pragma acc serial                            // launches: 2
        sum[0] += current_step();
        ++*counter;
    }
    CHECK_EQUAL(counter == &step ? 3 : 2, sum[0]);
}

int main(void) {
    for (int way = 0; way < 2; way++) {
        int limit = 4, other = 0;
        data_that_is_absent(way);
        halves_in_two_places(way);
        result_that_is_the_limit(way ? &limit : &other, &limit);
        output_on_request(way);
        loop_that_never_runs(way ? &(int){N} : NULL, 2 * way);
        condition_that_is_false(way);
        sum_that_is_present(way);
        global_that_a_routine_reads(way ? &step : &other);
    }
    return 0;
}
