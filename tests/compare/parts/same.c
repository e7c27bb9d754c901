/* Right programs, whose regions must all be compared and match, and whose output must stay as it is. */
#include <complex.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 600 };

typedef struct Field {
    char tag;
    double *values;
    int count;
} Field;

static float weights[N];
#pragma acc declare create(weights)

#pragma acc routine seq
static void add_weight(int i) {
    weights[i] += 0.1F * (float)i;
}

static void bump(double *values) {
#pragma acc parallel loop present(values) async(1)
    for (int i = 10; i < N; i++)
        values[i] += i / 7.0;
}

static void queues_and_reductions(void) {
    double *values = calloc(N, sizeof *values), sum = 1, largest = 0;
#pragma acc enter data copyin(values [10:N - 10]) async(1)
    bump(values);
    bump(values);
#pragma acc parallel loop present(values [10:N - 10]) reduction(+ : sum) reduction(max : largest) wait(1)
    for (int i = 10; i < N; i++) {
        sum += values[i];
        largest = values[i] > largest ? values[i] : largest;
    }
#pragma acc exit data copyout(values [10:N - 10])
    printf("%a %a %a\n", sum, largest, values[N - 1]);
    free(values);
}

static void stored_pointers(void) {
    Field field = {'f', calloc(N, sizeof(double)), N};
    int *rows[3] = {calloc(N, sizeof(int)), calloc(N, sizeof(int)), calloc(N, sizeof(int))}, **table = rows;
#pragma acc parallel loop copy(field, field.values [5:N - 5], table [0:3] [0:N])
    for (int i = 5; i < field.count; i++) {
        field.values[i] += i;
        table[i % 3][i] += i;
    }
    printf("%g %d\n", field.values[N - 1], rows[2][N - 1]);
}

static void globals_and_output(void) {
    static double complex turned[N];
    int steps[3] = {1, 2, 3};
#pragma acc update device(weights)
#pragma acc parallel loop firstprivate(steps)
    for (int i = 0; i < N; i++) {
        add_weight(i);
        turned[i] += steps[i % 3] * I;
        if (i == 7)
            printf("printed once\n");
    }
#pragma acc update self(weights)
    printf("%a %g\n", weights[N - 1], cimag(turned[N - 1]));
}

static void device_memory(void) {
    int *squares = acc_malloc(N * sizeof *squares), last = 0;
#pragma acc parallel loop deviceptr(squares)
    for (int i = 0; i < N; i++)
        squares[i] = i * i;
    acc_memcpy_from_device(&last, squares + N - 1, sizeof last);
    acc_free(squares);
    printf("%d\n", last);
}

int main(void) {
    device_memory();
    queues_and_reductions();
    stored_pointers();
    globals_and_output();
    return 0;
}
