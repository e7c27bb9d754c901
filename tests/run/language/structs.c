/* Structs have the host's layout on the device, and are copied, passed and returned by value. */
// refused-by-mncore: cannot follow pointers
#include "../parts/compare.h"

#include <stdalign.h>
#include <stddef.h>

enum { N = 40 };

typedef struct {
    double x, y, z;
} Vector;

typedef struct {
    char kind;
    Vector position;
    short links[3];
    struct {
        long long serial;
        _Bool alive;
    };
    alignas(32) float charge;
} Particle;

static Vector cross(Vector a, Vector b) {
    Vector product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    a.x = 0;
    return product;
}

static Particle moved(Particle particle, const Vector *axis) {
    Vector before = particle.position;
    particle.position = particle.alive ? cross(before, *axis) : *axis;
    particle.links[particle.kind % 3] = (short)(before.x + cross(*axis, before).y);
    particle.serial += 1LL << 40;
    particle.charge = (float)(sizeof particle + offsetof(Particle, alive) + alignof(Particle));
    return particle;
}

static void array_of_structs(void) {
    Particle before[N], after[N];
    Vector axis = {1, -2, 3};
    EACH(i, N)
        before[i] = (Particle){.kind = (char)i, .position = {i, SAMPLE(i), 2}, .serial = i, .alive = i % 3};
#pragma acc parallel loop copyin(before) copyout(after)
    for (int i = 0; i < N; i++)
        after[i] = moved(before[i], &axis);
    EACH(i, N) {
        Particle want = moved(before[i], &axis);
        CHECK_EQUAL(want.kind, after[i].kind);
        CHECK_EQUAL(want.position.x, after[i].position.x);
        CHECK_EQUAL(want.position.z, after[i].position.z);
        EACH(k, 3)
            CHECK_EQUAL(want.links[k], after[i].links[k]);
        CHECK_EQUAL(want.serial, after[i].serial);
        CHECK_EQUAL(want.alive, after[i].alive);
        CHECK_EQUAL(want.charge, after[i].charge);
    }
}

static void flexible_array_member(void) {
    struct Series {
        short count;
        double terms[];
    } *series = calloc(1, sizeof *series + N * sizeof(double));
    CHECK(series);
    series->count = N;
#pragma acc parallel loop copyin(series[0:1]) copyout(series->terms[0:N])
    for (int i = 0; i < N; i++)
        series->terms[i] = series->count - i;
    EACH(i, N)
        CHECK_EQUAL(N - i, series->terms[i]);
    free(series);
}

static int types_declared_on_the_device(int i) {
    struct Cell {
        struct Cell *next;
        int values[2];
    } tail = {NULL, {i, 1}}, head = {&tail, {2, 3}}, copy;
    int sum = (copy = head).values[1];
    head.values[0] = 1000;
    for (const struct Cell *cell = &copy; cell; cell = cell->next) {
        struct Cell {
            char tag;
        } inner = {1};
        sum += cell->values[0] * (int)sizeof inner + inner.tag;
    }
    return sum;
}

int main(void) {
    array_of_structs();
    flexible_array_member();
    CHECK_FUNCTION(types_declared_on_the_device);
}
