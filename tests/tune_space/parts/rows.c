// clang-format off
#include <stdio.h>
#include <stdlib.h>

static void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (!memory)
        exit(1);
    return memory;
}

static void rows(int n, int m) {
    long **table = allocate(n * sizeof *table), *flat = allocate(sizeof(long) * n * m);
    for (int i = 0; i < n; i++)
        table[i] = allocate(m * sizeof(long));
    #pragma acc data copyin(table[0:n][0:m]) copy(flat[0:m*n])
    for (int step = 0; step < 3; step++) { // choose: data
        #pragma acc kernels copyin(table[0:n][0:m]) copy(flat[0:m*n])
        for (int i = 0; i < n; i++) { // choose: kernels
            long *row = flat + i * m;
            for (int j = 0; j < m; j++)
                row[j] += table[i][j] + i - j;
        }
        #pragma acc update self(flat[0:m*n])
        for (int i = 0; i < n; i++)
            table[i][step] = flat[i * m + 1];
        #pragma acc update device(table[0:n][0:m])
    }
    printf("%ld %ld\n", flat[n * m - m], table[n - 1][2]);
}

int main(void) {
    rows(5, 6);
    return 0;
}
