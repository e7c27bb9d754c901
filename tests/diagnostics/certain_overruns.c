/* Overruns that are certain, and sections like them that have none. */
#include <stdlib.h>

void overruns(int n, int m, double *a, double *b, double (*grid)[64]) {
    double table[10];
#pragma acc parallel loop copyout(a[0:n]) // expect-note: widen the section, or narrow the loop
    for (int i = 0; i <= n; i++)
        a[i] = 0; // expect-warning: this writes 1 past the end of the section 'a[0:n]'
#pragma acc data copyin(a[1:n]) copyout(b[0:n]) // expect-note: widen
    for (int pass = 0; pass < 3; pass++) {
#pragma acc parallel loop present(a, b)
        for (int i = 0; i < n; i++)
            b[i] = a[i + 1] - a[i - 1]; // expect-warning: this reads 2 before the start of the section 'a[1:n]'
    }
#pragma acc kernels copy(a[0:n * m]) // expect-note: widen
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i * m + j + 3] = 0; // expect-warning: 3 past the end
#pragma acc parallel loop copy(grid[0:n][0:64]) // expect-note: widen
    for (int i = 1; i <= n; i++)
        grid[i][0] = 0; // expect-warning: 1 past the end of the section 'grid[0:n][0:64]' in one dimension
#pragma acc parallel loop
    for (int i = 0; i < 12; i += 5)
        table[i] = 0; // expect-warning: this writes 1 past the end of 'table'
}

void allocations(int n) {
    double *heap = malloc(n * sizeof *heap), *few = (double *)calloc(n, sizeof(float) + 4), stack[n];
#pragma acc enter data copyin(heap[0:n + 1]) // expect-warning: 'heap[0:n + 1]' ends 8 bytes past the memory that line 28 gives 'heap'
#pragma acc enter data create(stack[2:n]) // expect-warning: ends 16 bytes past
#pragma acc enter data create(few[0:n], stack[1:n - 1])
}

void no_overruns(int n, int m, double *a, double *b) {
    double table[10];
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i < n; i++)
        a[i] = i + 1 < n ? a[0] * a[i + 1] : 0;
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i <= n; i += 2)
        a[i] = 0;
#pragma acc parallel loop copy(a[0:n], b[0:1])
    for (int i = 0; i < m; i++)
        a[i] = b[5];
#pragma acc parallel loop present(a[0:n])
    for (int i = 0; i <= n; i++)
        a[i] = 0;
#pragma acc data copy(a[0:n + 1])
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i <= n; i++)
        a[i] = 0;
#pragma acc data copy(a[0:m])
    {
        m--;
#pragma acc parallel loop
        for (int i = 0; i <= m; i++)
            a[i] = 0;
    }
#pragma acc serial
    for (int i = 0; i < 20; i++) {
        if (i == 10)
            break;
        table[i] = 0;
    }
#pragma acc parallel loop
    for (int i = 0; i < 12; i += 3)
        table[i] = 0;
}
