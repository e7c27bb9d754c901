/* Time loops whose kernels, shapes and arguments change from step to step. */
#include <stdio.h>
#include <stdlib.h>

static int a[1];
#pragma acc declare create(a)

static void first(int step) {
#pragma acc parallel num_gangs(step % 5 + 1)
    a[0] = step;
}

static void second(int step) {
#pragma acc parallel num_gangs(1)
    a[0] = -step;
}

/* The abort shows what the GPU had been given while the host computed. */
static void compute_after_launches(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    for (int step = 0; step < 10; step++) {
#pragma acc parallel num_gangs(1) async
        a[0] = step;
    }
    long sum = 0;
    for (long i = 0; i < 100; i++)
        sum += i;
    if (sum)
        abort();
}

int main(int argc, char **argv) {
    if (argc > 1 && argv[1])
        compute_after_launches();
    for (int step = 0; step < 400; step++) {
        first(step);
        second(step);
        first(step + 1);
    }
    return 0;
}
