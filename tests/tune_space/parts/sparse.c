// clang-format off
#include <stdio.h>
#include <stdlib.h>

typedef struct Matrix {
    int order, count;
    int *starts, *columns;
    long *values;
} Matrix;

static long modulus = 7;

#pragma acc declare create(modulus)
#pragma acc routine seq
static long reduced(long x) {
    return x % modulus;
}

static Matrix *banded(int n) {
    Matrix *m = malloc(sizeof *m);
    m->order = n;
    m->count = 2 * n;
    m->starts = malloc((n + 1) * sizeof(int));
    m->columns = malloc(2 * n * sizeof(int));
    m->values = malloc(m->count * sizeof(long));
    for (int i = 0; i <= n; i++)
        m->starts[i] = 2 * i;
    for (int k = 0; k < 2 * n; k++) {
        m->columns[k] = k * 3 % n;
        m->values[k] = k % 5;
    }
    return m;
}

static void multiply(const Matrix *m, int n, const long *x, long *y) {
    #pragma acc update device(modulus)
    #pragma acc kernels copyin(m[0:1], m->starts[0:m->order+1], m->values[0:m->count], \
        m->columns[0:m->count], x[0:n]) copy(y[0:m->order])
    for (int i = 0; i < m->order; i++) { // choose: kernels
        long sum = i;
        for (int k = m->starts[i]; k < m->starts[i + 1]; k++)
            sum += m->values[k] * x[m->columns[k] % n];
        y[i] = reduced(sum);
    }
}

static void swap(long **a, long **b) {
    long *was = *a;
    *a = *b;
    *b = was;
}

int main(int argc, char **argv) {
    (void)argv;
    int n = 20 + argc;
    const Matrix *m = banded(n);
    long *x = calloc(n, sizeof *x), *y = calloc(n, sizeof *y);
    #pragma acc data copyin(m->starts[0:m->order+1], m->values[0:m->count], \
        m->columns[0:m->count]) copy(x[0:n], y[0:n])
    for (int step = 0; step < 3; step++) { // choose: data
        modulus += 10;
        multiply(m, n, x, y);
        swap(&x, &y);
        #pragma acc update self(x[step + 5:1])
        printf("%ld\n", x[step + 5]);
    }
    #pragma acc enter data copyin(m->starts[0:m->order+1], m->values[0:m->count], \
        m->columns[0:m->count], x[0:n], y[0:n])
    for (int step = 0; step < 9; step++) { // choose: data
        multiply(m, n, step % 2 ? x : y, step % 2 ? y : x);
        #pragma acc update self(x[3:1], y[4:1])
        if (x[3] + y[4] > 20)
            goto done;
    }
done:
    modulus = 0;
    #pragma acc exit data delete(m->starts[0:m->order+1], m->values[0:m->count], \
        m->columns[0:m->count]) copyout(x[0:n], y[0:n])
    printf("%ld %ld\n", x[n - 1], y[n - 1]);
    return 0;
}
