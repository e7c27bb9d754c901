/* Macros expand in directives, with the definitions in force at that line. */
// options: -DLANES=32
#include "../parts/compare.h"

#define N (4 * 5)
#define WHOLE(array) array[0:N]
#define SUM_OF(...) reduction(+ : __VA_ARGS__)
#define JOIN(a, b) a##b
#define CONSTRUCT parallel loop
#define NOTHING
#define PARALLEL_FOR(i, count) _Pragma("acc parallel loop") for (int i = 0; i < (count); i++)

static void in_clauses(int *values) {
    int sum = 0, count = 0;
#pragma acc CONSTRUCT NOTHING copyout(WHOLE(values)) SUM_OF(sum, JOIN(co, unt)) vector_length(LANES)
    for (int i = 0; i < N; i++) {
        sum += values[i] = i;
        count++;
    }
    CHECK(sum == N * (N - 1) / 2 && count == N && values[N - 1] == N - 1);
}

#define GANGS 3
#pragma push_macro("GANGS")
#undef GANGS
#define GANGS 5

static int gangs_while_redefined(void) {
    int gangs = 0;
#pragma acc parallel num_gangs(GANGS) SUM_OF(gangs)
    gangs++;
    return gangs;
}

#pragma pop_macro("GANGS")

static int gangs_when_restored(void) {
    int gangs = 0;
#pragma acc parallel num_gangs(GANGS) SUM_OF(gangs)
    gangs++;
    return gangs;
}

static void two_on_one_line(void) {
    int lines[N];
#define TWO_LOOPS PARALLEL_FOR(i, N) lines[i] = __LINE__; PARALLEL_FOR(i, N) lines[i] += i
    TWO_LOOPS;
    int line = __LINE__ - 1;
    EACH(i, N)
        CHECK_EQUAL(line + i, lines[i]);
}

static void conditional_text(void) {
    int version = 0;
#if _OPENACC >= 202211
#  pragma   acc serial /* a comment, */ \
    copy(version) // and another
#else
#pragma acc no such directive
#endif
    {
#ifdef _OPENACC
        version = _OPENACC;
#endif
    }
    CHECK_EQUAL(202211, version);
}

int main(void) {
    int values[N];
    in_clauses(values);
    CHECK_EQUAL(5, gangs_while_redefined());
    CHECK_EQUAL(3, gangs_when_restored());
    two_on_one_line();
    conditional_text();
}
