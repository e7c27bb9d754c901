/* Regions with no data clause. A `moves` comment has the bytes that each array takes in and out. Each pointer has an
 * unreadable page on one side of its elements, and in the second run on the other. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef EXTENT
#define EXTENT 1
#endif

static int is_fenced_below;

static double *fenced(int count) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), size = (count * sizeof(double) + page - 1) / page * page;
    char *pages = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + page, size, PROT_READ | PROT_WRITE) != 0)
        abort();
    double *elements = is_fenced_below ? (double *)(pages + page) : (double *)(pages + page + size) - count;
    for (int i = 0; i < count; i++)
        elements[i] = i % 7 + 1;
    return elements;
}

static void show(const double *elements, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += elements[i] * (i + 1);
    printf("%.1f\n", sum);
}

static void flat_subscripts(int nx, int ny, int nz) {
    double *a = fenced(nx * ny * nz), *b = fenced(nx * ny * nz);
#pragma acc parallel loop collapse(3) // moves: a 480 0, b 0 480
    for (int i = 0; i < nx; i++)
        for (int j = ny - 1; j >= 0; j--)
            for (size_t k = 0; k < (size_t)nz; k++)
                b[(i * ny + j) * nz + k] = a[(k * ny + j) * nx + i];
    show(b, nx * ny * nz);
#pragma acc kernels // moves: a 408 0, b 248 248
    for (int i = 1; i < nx * ny - 4; i++) {
        const double *row = a + i * nz;
        int first = i * nz;
        for (int j = 1; j < nz - 3; j++)
            b[first + j] = row[j - nz] + *(row + j) + a[first + nz * 3 + 1];
    }
    show(b, nx * ny * nz);
}

static void triangles_and_steps(int n, int step) {
    double *a = fenced(n * n - 1), *b = fenced(n - 1), *c = fenced(7);
#pragma acc kernels // moves: a 712 0, b 72 72
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            b[j] += a[i * n + j];
    show(b, n - 1);
#pragma acc parallel loop // moves: c 56 56
    for (int i = 0; i < n - 2; i += step)
        c[i] = i;
    show(c, 7);
#pragma acc serial // moves: a 72 0, b 0 72
    {
        int next = 0, i = n - 1;
        while (i > 0) {
            b[next] = a[i];
            next++;
            i--;
        }
    }
    show(b, n - 1);
}

static void empty_loops(int n, int none) {
    double *a = fenced(n), *nowhere = fenced(0);
#pragma acc parallel loop // moves: a 0 80
    for (int i = 0; i < n; i++) {
        a[i] = 3;
        for (int j = 0; j < none; j++)
            a[i + 5] += nowhere[i];
        if (none)
            nowhere[i] = 1;
    }
    show(a, n);
}

static void tests_of_counters(int n) {
    double *a = fenced(n), *b = fenced(n);
#pragma acc parallel loop // moves: a 80 0, b 0 80
    for (int i = 0; i < n; i++)
        if (i == 0 || i == n - 1)
            b[i] = a[(i + 1) % n];
        else
            b[i] = a[i - 1] + a[i + 1];
    show(b, n);
#pragma acc parallel loop // moves: a 80 0, b 80 80
    for (int i = 0; i < n + 50; i++) {
        if (i >= n)
            continue;
        b[i] = (i > 0 ? a[i - 1] : 0) + a[i + 1 < n ? i + 1 : i];
    }
    show(b, n);
}

static void tests_of_data(int n) {
    double *a = fenced(n), *few = fenced(7), *b = fenced(n);
#pragma acc parallel loop // moves: a 80 0, few 24 24
    for (int i = 0; i < n; i++)
        if (fabs(a[i] * 0.3) > 1.3)
            few[i] = -1;
    show(few, 7);
#pragma acc parallel loop // moves: a 80 0, b 0 80
    for (int i = 0; i < n; i++)
        if (sqrt(a[i]) > 2)
            b[i] = 1;
        else
            b[i] = 2;
    show(b, n);
    a[n - 1] = NAN;
#pragma acc parallel loop // moves: a 80 0, b 80 80
    for (int i = 0; i < n; i++) {
        b[i] += 1;
        if (a[i] >= 3)
            b[i] = 5;
    }
    show(b, n);
}

static void indirect_subscripts(int n) {
    int starts[] = {0, 2, 2, 5}, columns[] = {3, 1, 6, 2, 2};
    double *values = fenced(5), *x = fenced(7), *y = fenced(n);
#pragma acc data copyin(columns) // moves: columns 20 0
    {
        columns[2] = 1000;
#pragma acc parallel loop // moves: starts 16 0, values 40 0, x 48 0, y 0 24
        for (int i = 0; i < n; i++) {
            y[i] = 0;
            for (int k = starts[i]; k < starts[i + 1]; k++)
#ifdef _OPENACC
                y[i] += values[k] * x[columns[k]];
#else
                y[i] += values[k] * x[k == 2 ? 6 : columns[k]];
#endif
        }
    }
    show(y, n);
}

static double large[1000][50], scratch[100];

static void parts_of_objects(int n, int m, double parameter[n][m], double undersized[EXTENT]) {
    struct {
        int count;
        double first[40], second[40];
    } record = {n, {1, 2, 3}, {0}};
#pragma acc kernels // moves: large 0 1200, parameter 96 0, scratch 0 24, undersized 0 24
    {
        for (int i = 0; i < n; i++)
            scratch[i] = undersized[i] = parameter[i][0] + parameter[i][m - 1];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < 50; j++)
                large[i + 10][j] = scratch[i];
    }
    show(large[9], 250);
    show(undersized, n);
#pragma acc kernels // moves: record 32 24
    for (int i = 0; i < n; i++)
        record.second[i] = record.first[i] + record.count;
    show(record.second, 40);
#pragma acc kernels // moves: scratch 800 800
    for (int i = 0; i < 500; i++) {
        if (scratch[i] == 0)
            break;
        scratch[i] = -1;
    }
    show(scratch, 100);
}

static void aliases(int n) {
    double *a = fenced(n + 1), *next = a + 1, *inside = scratch + 20;
#pragma acc serial // moves: a 80 0, next 0 80
    for (int i = 0; i < n; i++)
        next[i] = a[i] + 2;
    show(a, n + 1);
#pragma acc serial // moves: scratch 800 800
    for (int i = 0; i < n; i++)
        *inside++ = scratch[i] + 4;
    show(scratch, 100);
    /* The bound is not what the host has. */
    double *limit = &scratch[0];
    scratch[0] = 2;
#pragma acc serial // moves: large 400000 400000, scratch 0 8, limit 8 0
    {
        scratch[0] = 30;
        for (int i = 0; i < (int)*limit; i++)
            large[0][i] = 9;
    }
    show(large[0], 50);
}

static void present_data(int n) {
    double *a = fenced(3 * n);
#pragma acc enter data copyin(a[n : n], scratch[10 : n]) // moves: a[n : n] 80 0, scratch[10 : n] 80 0
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        a[i + n] = scratch[i + 10] = i;
#pragma acc parallel loop // moves: a 0 80
    for (int i = 0; i < n; i++)
        a[i + 2 * n] = scratch[i + 10];
#pragma acc exit data copyout(a[n : n]) delete (scratch[10 : n]) // moves: a[n : n] 0 80
    show(a, 3 * n);
}

int main(int argc, char **argv) {
    (void)argv;
    is_fenced_below = argc > 1;
    flat_subscripts(3, 4, 5);
    triangles_and_steps(10, 3);
    empty_loops(10, 0);
    tests_of_counters(10);
    tests_of_data(10);
    indirect_subscripts(3);
    parts_of_objects(3, 4, (double(*)[4])fenced(12), fenced(3));
    aliases(10);
    present_data(10);
    return 0;
}
