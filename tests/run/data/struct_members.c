/* Members in clauses: a pointer member is attached if its struct is present, and usable if it is not. */
#include "../parts/compare.h"

enum { N = 33, FIELDS = 3 };

typedef struct {
    int count;
    double *values;
    double fixed[4];
} Field;

typedef struct {
    Field *fields;
    Field inner;
} Mesh;

static double storage[FIELDS + 1][N];

static void check_and_clear(int row, double factor) {
    EACH(i, N) {
        CHECK_EQUAL(factor * i, storage[row][i]);
        storage[row][i] = 0;
    }
}

static void struct_and_member_in_either_order(void) {
    Field field = {N, storage[0], {0, 2}};
#pragma acc parallel loop copy(field) copy(field.values[0:field.count])
    for (int i = 0; i < field.count; i++)
        field.values[i] = field.fixed[1] * i;
    CHECK(field.values == storage[0]);
    check_and_clear(0, 2);
#pragma acc parallel loop copy(field.values[0:N], field)
    for (int i = 0; i < N; i++)
        field.values[i] = 3 * i;
    CHECK(field.values == storage[0]);
    check_and_clear(0, 3);
}

static void member_alone(Field *pointer) {
    Field field = *pointer;
#pragma acc parallel loop copy(field.values[0:N])
    for (int i = 0; i < N; i++)
        field.values[i] = 4 * i;
    check_and_clear(0, 4);
#pragma acc parallel loop copy(pointer->values[0:N]) copyin(pointer->fixed[1:2])
    for (int i = 0; i < N; i++)
        pointer->values[i] = pointer->fixed[2] * i;
    check_and_clear(0, 5);
}

static void deep_copy(Mesh *mesh) {
#pragma acc enter data copyin(mesh[0:1], mesh->fields[0:FIELDS], mesh->inner.values[0:N])
    EACH(f, FIELDS) {
#pragma acc enter data create(mesh->fields[f].values[0:N])
    }
    mesh->inner.count = 7;
#pragma acc update device(mesh->inner.count)
#pragma acc parallel loop default(present)
    for (int i = 0; i < N; i++) {
        mesh->inner.values[i] = mesh->inner.count * i;
        for (const Field *field = mesh->fields; field < mesh->fields + FIELDS; field++)
            field->values[i] = field->count * i;
    }
    EACH(f, FIELDS) {
#pragma acc exit data copyout(mesh->fields[f].values[0:N])
        check_and_clear(f, f + 1);
    }
#pragma acc exit data copyout(mesh->inner.values[0:N], mesh->fields[0:FIELDS], mesh[0:1])
    check_and_clear(FIELDS, 7);
    CHECK(mesh->fields[1].values == storage[1] && mesh->inner.values == storage[FIELDS]);
}

int main(void) {
    struct_and_member_in_either_order();
    member_alone(&(Field){N, storage[0], {[2] = 5}});
    Field fields[FIELDS];
    EACH(f, FIELDS)
        fields[f] = (Field){.count = f + 1, .values = storage[f]};
    deep_copy(&(Mesh){fields, {.values = storage[FIELDS]}});
}
