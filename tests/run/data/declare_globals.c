/* Globals in each clause of declare, used by regions and by routines. */
#include "../parts/compare.h"

#include <openacc.h>

enum { N = 40 };

static struct {
    int offset;
    double scale;
} settings = {3, 0.5};
int calls;
double created[N];
static double resident[N];
int linked[N];
float *heap;
int *raw;
#pragma acc declare copyin(settings) create(calls, created, heap)
#pragma acc declare device_resident(resident) link(linked) deviceptr(raw)

#pragma acc routine seq
static void store(int i) {
    resident[i] = settings.scale * i + settings.offset;
#pragma acc atomic
    calls++;
}

static void created_and_resident(void) {
    calls = 100;
#pragma acc update device(calls)
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        store(i);
    settings.scale = 4;
#pragma acc update device(settings.scale)
#pragma acc parallel loop default(none)
    for (int i = 0; i < N; i++)
        created[i] = resident[N - 1 - i] * settings.scale + calls;
#pragma acc update self(created, calls)
    CHECK_EQUAL(100 + N, calls);
    EACH(i, N)
        CHECK_EQUAL((0.5 * (N - 1 - i) + 3) * 4 + calls, created[i]);
}

#pragma acc routine seq
static void add_to_linked(int i) {
    linked[i] += i;
}

static void linked_twice(void) {
    for (int pass = 1; pass <= 2; pass++) {
#pragma acc parallel loop copy(linked)
        for (int i = 0; i < N; i++)
            add_to_linked(i);
        EACH(i, N)
            CHECK_EQUAL(pass * i, linked[i]);
    }
}

#pragma acc routine seq
static void fill_heap(int i) {
    heap[i] = (float)i / 2;
}

static void global_pointers(void) {
    heap = malloc(N * sizeof *heap);
    raw = acc_malloc(N * sizeof *raw);
    CHECK(heap && raw);
#pragma acc enter data create(heap[0:N])
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        fill_heap(i);
        raw[i] = -i;
    }
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        heap[i] += (float)raw[i];
#pragma acc exit data copyout(heap[0:N])
    EACH(i, N)
        CHECK_EQUAL(-0.5 * i, heap[i]);
    acc_free(raw);
    free(heap);
}

int main(void) {
    created_and_resident();
    linked_twice();
    global_pointers();
}
