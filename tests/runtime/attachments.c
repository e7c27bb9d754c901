/* Attached pointers keep their own value on each side, whatever is copied. */
// targets: cuda opencl pezy mncore
#include "check.h"

#include <openacc.h>

typedef struct Vector {
    int size;
    int *elements;
    int tag;
} Vector;

static void *on_device(void *pointer) {
    void *value;
    acc_memcpy_from_device(&value, acc_deviceptr(pointer), sizeof value);
    return value;
}

static void attachments_are_counted(void) {
    int data[4];
    Vector v = {4, data, 0};
    acc_copyin(&v, sizeof v);
    acc_attach((void **)&v.elements);
    CHECK(on_device(&v.elements) == data);
    void *device = acc_create(data, sizeof data);
    for (int i = 0; i < 3; i++)
        acc_attach((void **)&v.elements);
    acc_detach((void **)&v.elements);
    CHECK(on_device(&v.elements) == device);
    acc_detach_finalize((void **)&v.elements);
    CHECK(on_device(&v.elements) == data);
    acc_delete(data, sizeof data);
    acc_delete(&v, sizeof v);
}

static void updates_leave_attached_pointers_alone(int count) {
    int data[4];
    Vector *v = calloc(count, sizeof *v), *last = v + count - 1;
    v->elements = last->elements = data;
#pragma acc enter data copyin(v[0:count]) create(data) attach(v->elements, last->elements)
    last->tag = 7;
#pragma acc update device(v[0:count])
    CHECK(on_device(&last->elements) == acc_deviceptr(data));
    last->tag = 0;
#pragma acc update self(v[0:count]) async(1)
#pragma acc wait
    CHECK(last->tag == 7 && last->elements == data);
#pragma acc exit data copyout(v[0:count]) delete(data)
    CHECK(v->elements == data && last->elements == data);
    free(v);
}

static void a_pointer_stored_by_the_program_survives_a_region(void) {
    int data[4] = {0};
    Vector v = {4, data, 0}, *device = acc_copyin(&v, sizeof v);
    int *elements = acc_copyin(data, sizeof data);
    acc_memcpy_to_device(&device->elements, &elements, sizeof elements);
#pragma acc parallel loop present(v)
    for (int i = 0; i < v.size; i++)
        v.elements[i] = i;
    CHECK(on_device(&v.elements) == elements);
    acc_copyout(data, sizeof data);
    acc_delete(&v, sizeof v);
    CHECK_EQUAL(3, data[3]);
}

static void rows_are_mapped_and_attached(void) {
    enum { ROWS = 700, COLUMNS = 3 };
    int **a = calloc(ROWS, sizeof *a);
    for (int i = 1; i < ROWS; i++)
        a[i] = calloc(COLUMNS, sizeof(int));
#pragma acc enter data copyin(a[0:ROWS][0:COLUMNS])
#pragma acc parallel loop present(a[0:ROWS][0:COLUMNS])
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; a[i] && j < COLUMNS; j++)
            a[i][j] = i + j;
#pragma acc update self(a[5:1][1:2])
    CHECK(a[5][0] == 0 && a[5][2] == 7 && a[6][2] == 0);
#pragma acc exit data copyout(a[0:ROWS][0:COLUMNS])
    CHECK(!a[0] && !acc_is_present(a, 1));
    for (int i = 1; i < ROWS; i++) {
        CHECK(a[i][2] == i + 2 && !acc_is_present(a[i], 1));
        free(a[i]);
    }
    free(a);
}

int main(void) {
    attachments_are_counted();
    updates_leave_attached_pointers_alone(2);
    updates_leave_attached_pointers_alone(300000);
    a_pointer_stored_by_the_program_survives_a_region();
    rows_are_mapped_and_attached();
    return 0;
}
