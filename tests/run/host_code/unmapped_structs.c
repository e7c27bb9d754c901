/* Clauses that name members, and leave the structs around them to the compiler. */
#include "check.h"

enum { N = 20 };

typedef struct {
    int count;
    double *values;
} Vector;

typedef struct {
    Vector *vector, *unused;
    int visits;
} Solver;

typedef struct {
    int count;
    double x[N], y[N];
} Points;

#pragma acc routine seq
static void set(const Vector *vector, int i) {
    vector->values[i] = -i;
}

static void through_two_pointers(Solver *solver) {
    Vector *vector = solver->vector;
    double *values = vector->values;
#pragma acc data copy(solver->vector->values[0:N])
    {
#pragma acc parallel loop
        for (int i = 0; i < solver->vector->count; i++) {
            solver->vector->values[i] = solver->unused ? solver->unused->values[0] : i;
            if (i == 0)
                solver->visits++;
        }
    }
    CHECK(solver->vector == vector && vector->values == values && values[N - 1] == N - 1 && solver->visits == 1);
#pragma acc data copy(vector->values[0:N])
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        set(vector, i);
    CHECK_EQUAL(1 - N, values[N - 1]);
}

static void arrays_inside(void) {
    Points points = {N, {[3] = 5}, {0}};
#pragma acc data copyin(points.x) copyout(points.y[0:N])
#pragma acc kernels
    for (int i = 0; i < points.count; i++)
        points.y[i] = 2 * points.x[i];
    CHECK_EQUAL(10, points.y[3]);
#pragma acc data copy(points.y[2:4])
#pragma acc serial
    points.y[3]++;
    CHECK_EQUAL(11, points.y[3]);
}

static void flexible_member(void) {
    struct {
        long count;
        double terms[];
    } *series = malloc(sizeof *series + N * sizeof(double));
    series->count = N;
#pragma acc parallel loop copyout(series->terms[0:N])
    for (int i = 0; i < series->count; i++)
        series->terms[i] = i;
#pragma acc enter data copyin(series[0:1], series->terms[0:N])
#pragma acc serial present(series)
    series->terms[0] = series->terms[series->count - 1];
#pragma acc exit data copyout(series->terms[0:N]) delete(series[0:1])
    CHECK_EQUAL(N - 1, series->terms[0]);
    free(series);
}

/* The array is never assigned by name, but must come back all the same. */
static void written_through_alias(void) {
    int array[N] = {4}, *alias = array;
#pragma acc serial
    alias[1] = array[0];
    CHECK_EQUAL(4, array[1]);
    int scalar = 1;
    alias = &scalar;
#pragma acc serial copy(scalar)
    {
        *alias = 2;
        array[0] = scalar;
    }
    CHECK_EQUAL(2, array[0]);
}

int main(void) {
    double values[N];
    through_two_pointers(&(Solver){&(Vector){N, values}, NULL, 0});
    arrays_inside();
    flexible_member();
    written_through_alias();
}
