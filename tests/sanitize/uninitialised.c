// options: -fsanitize=acc
// messages-at-run-time
#include <openacc.h>
#include <string.h>

enum { N = 40 };

static float a[N], b[N];
static volatile float sink;

static void created(void) {
#pragma acc parallel loop create(a) copyout(b) // expect-note: write copyin(a) for create
    for (int i = 0; i < N; i++)
        b[i] = a[i]; // expect-error: uninitialised read: the device reads 'a[0]' (as 'a[i]'), which nothing has written
}

/* Without the option, accc would copy it in too. */
static void copied_out(void) {
#pragma acc parallel loop copyout(a[0:N]) // expect-note: write copy(a[0:N]) for copyout
    for (int i = 0; i < N; i++)
        a[i] += 1; // expect-error: uninitialised read: the device reads 'a[0]'
}

static void half_updated(void) {
#pragma acc data create(a) copyout(b) // expect-note: create(a) mapped it here
    {
#pragma acc update device(a[0:N / 2])
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            b[i] = a[i]; // expect-error: the device reads 'a[20]'
    }
}

static void border_copied_back(void) {
#pragma acc parallel loop copyout(b) // expect-note: it was copied to the host here
    for (int i = 1; i < N; i++)
        b[i] = 1;
    memcpy(a, b, sizeof a);
    sink = b[1];
    sink = b[0]; // expect-error: the host reads 'b[0]', which came from device memory that nothing had written
}

static void private_for_firstprivate(void) {
    float table[2] = {1, 2};
#pragma acc parallel loop private(table) copyout(b) // expect-note: write firstprivate(table)
    for (int i = 0; i < N; i++) {
        table[0] = (float)i;
        b[i] = table[i % 2]; // expect-error: the device reads element 1 of 'table'
    }
}

static void allocated(void) {
    float *memory = acc_malloc(sizeof a); // expect-note: it was allocated here
    acc_memcpy_to_device(memory, a, 3 * sizeof *a);
#pragma acc parallel loop deviceptr(memory) copyout(b)
    for (int i = 0; i < N; i++)
        b[i] = memory[i]; // expect-error: the device reads element 3 of 'memory'
    acc_free(memory);
}

static void padding_and_bits(void) {
    struct {
        char tag;
        double value;
        unsigned low : 3, high : 5;
    } cells[N], copies[N];
#pragma acc data create(cells) copyout(copies) create(zero : a)
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        cells[i].tag = 1;
        cells[i].low = 2;
        cells[i].value = a[i];
        copies[i] = cells[i];
    }
    cells[0] = copies[1];
    sink = cells[0].tag;
}

int main(void) {
    created();
    copied_out();
    half_updated();
    border_copied_back();
    private_for_firstprivate();
    allocated();
    padding_and_bits();
}
