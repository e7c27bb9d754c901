/* On the host target: what a region does beyond its data must happen once, though the region runs twice. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { N = 100 };

static void scale(int *values) {
#pragma acc parallel loop present(values)
    for (int i = 0; i < N; i++)
        values[i] += 2;
}

static void say_goodbye(void) {
    puts("goodbye");
}

int main(void) {
    atexit(say_goodbye);
    int *shared = mmap(NULL, N * sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int *unnamed = calloc(N, sizeof *unnamed);
#pragma acc parallel loop copy(shared [0:N])
    for (int i = 0; i < N; i++)
        shared[i]++;
    scale(unnamed);
#pragma acc serial
    system("echo once");
    printf("%d %d\n", shared[N - 1], unnamed[N - 1]);
    return 0;
}
