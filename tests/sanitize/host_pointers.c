// options: -fsanitize=acc
// messages-at-run-time
#include <openacc.h>

enum { N = 16 };

typedef struct Vector {
    int length;
    double *values;
} Vector;

static double first[N], second[N];

static void shallow_copy(void) {
    Vector v = {N, first};
    // expect-note@+2: copy(v) mapped it here, with the host's value of the pointer
    // expect-note@+1: as with copyin(v.values[0:n])
#pragma acc data copy(v)
#pragma acc parallel loop
    for (int i = 3; i < N; i++)
        v.values[i] = i; // expect-error: host pointer: the device writes 'v.values[3]' (as 'v.values[i]') through a pointer
}

/* Without the option, the region would attach it. */
static void wrong_order(void) {
    Vector v = {N, first};
#pragma acc enter data copyin(v.values[0:N])
#pragma acc enter data copyin(v) // expect-note: add attach(v.values)
#pragma acc parallel loop copyout(second)
    for (int i = 0; i < N; i++)
        second[i] = v.values[i]; // expect-error: host pointer: the device reads 'v.values[0]'
#pragma acc parallel loop copyout(second) attach(v.values)
    for (int i = 0; i < N; i++)
        second[i] = v.values[i];
#pragma acc exit data delete (v, v.values[0:N])
}

static void table_without_rows(void) {
    double *rows[2] = {first, second};
#pragma acc parallel loop copyin(rows) // expect-note: copyin(rows) mapped it here
    for (int i = 0; i < 2; i++) {
        double *row = rows[i];
        row[4] = 0; // expect-error: host pointer: the device writes 'rows[i][4]' (as 'row[4]')
    }
}

static void not_a_device_pointer(double *values) {
#pragma acc parallel loop deviceptr(values) // expect-note: this region was given the host's value of 'values'
    for (int i = 1; i < N; i++)
        values[i] = 0; // expect-error: host pointer: the device writes 'values[1]'
}

static void only_the_member_is_named(void) {
    Vector v = {N, first};
#pragma acc data copy(v.values[0:N])
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        v.values[i] = v.length;
}

static void device_addresses_on_the_host(void) {
    double *memory = acc_malloc(sizeof first); // expect-note: it was allocated here
    memory[2] = 1; // expect-error: device pointer: the host writes byte 16 of memory from acc_malloc
    acc_free(memory);
#pragma acc data copyin(first) // expect-note: copyin(first) mapped it here
#pragma acc host_data use_device(first)
    second[0] = first[3]; // expect-error: device pointer: the host reads the device's copy of 'first[3]'
}

int main(void) {
    device_addresses_on_the_host();
    shallow_copy();
    wrong_order();
    table_without_rows();
    not_a_device_pointer(second);
    only_the_member_is_named();
}
