/* Names that C++, CUDA, OpenCL C or PZCL reserve are free in C, and inner declarations hide outer ones. */
#include "../parts/compare.h"

enum { N = 35 };

typedef struct {
    int private, template, kernel;
    float constant;
} float4;

typedef short uchar;

static int min(int this, int operator) {
    return this - operator;
}

static double dot(float4 namespace) {
    return namespace.private + namespace.template * namespace.kernel + namespace.constant;
}

static int barrier(int flush) {
    return flush + 1;
}

static void reserved_words(int local, const double *global, long half) {
    double class[N];
    int threadIdx = 2, get_global_id = 3, delete = 0;
#pragma acc parallel loop copyin(global[0:1]) copyout(class) reduction(+ : delete)
    for (int new = 0; new < N; new++) {
        float4 virtual = {local, threadIdx, get_global_id, 0.5F};
        uchar bool = 1, true = 0, and = (uchar)sizeof(uchar);
        if (new % 2)
            goto catch;
        delete += barrier(bool + true);
    catch:
        class[new] = dot(virtual) + min(new, and) + *global + (double)half;
    }
    EACH(i, N)
        CHECK_EQUAL(local + 6.5 + i - 2 + *global + (double)half, class[i]);
    CHECK_EQUAL(2 * ((N + 1) / 2), delete);
}

static void words_of_directives(int gang, int vector) {
    int copy[N], data = 0, async = 4, loop;
#pragma acc parallel loop gang vector num_gangs(gang) vector_length(vector) copyout(copy) reduction(+ : data)
    for (loop = 0; loop < N; loop++) {
        copy[loop] = gang + vector + async;
        data++;
    }
    EACH(i, N)
        CHECK_EQUAL(gang + vector + async, copy[i]);
    CHECK_EQUAL(N, data);
}

static void hidden_names(int x) {
    int out[N], größe = 3, a$b = 4;
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++) {
        int sum = x + größe * a$b;
        int x = i;
        {
            typedef int out;
            out i = x * 100;
            for (int x = 0; x < 2; x++)
                sum += x + i;
        }
        out[i] = sum + x;
    }
    EACH(i, N)
        CHECK_EQUAL(x + 13 + 201 * i, out[i]);
}

int main(void) {
    reserved_words(5, &(double){0.25}, 8);
    words_of_directives(2, 32);
    hidden_names(1000);
}
