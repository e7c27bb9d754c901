// options: -fsanitize=acc
// messages-at-run-time
#include <openacc.h>

enum { N = 32 };

static int a[N], b[N];
static volatile int sink;

static void fill(int first, int count, int queue) {
#pragma acc parallel loop present(a) async(queue)
    for (int i = first; i < first + count; i++)
        a[i] = i + queue; // expect-note: queue 1 writes it here
}

static void host_reads_early(void) {
#pragma acc parallel loop copyout(b) async(4) // expect-note: the copy was queued here
    for (int i = 0; i < N; i++)
        b[i] = i;
    // expect-note@+1: add 'wait(4)' before this line
    sink = b[2]; // expect-error: missing wait: the host reads 'b[2]', which queue 4 may still be copying from the device
#pragma acc wait(4)
    sink = b[2];
}

static void host_writes_early(void) {
#pragma acc update device(a) async(1)
    sink = a[0];
    a[6] = 1; // expect-error: the host writes 'a[6]', which queue 1 may still be copying to the device
#pragma acc wait
}

static void another_queue_reads(void) {
    fill(0, N, 1);
#pragma acc wait(3)
#pragma acc parallel loop async(2) copyout(b) // expect-note: add wait(1) to this directive
    for (int i = 0; i < N; i++)
        b[i] = a[i]; // expect-error: missing wait: queue 2 reads 'a[0]' (as 'a[i]'), which queue 1 may still be writing
#pragma acc wait
}

static void another_queue_writes(void) {
#pragma acc parallel loop async(1) copyout(b)
    for (int i = 0; i < N; i++)
        b[i] = a[i]; // expect-note: queue 1 reads it here
#pragma acc update device(a[5:1]) async(2) // expect-error: queue 2 writes 'a[5]', which queue 1 may still be reading
#pragma acc wait
}

static void synchronous_update(void) {
    fill(0, N, 1);
#pragma acc update self(a) // expect-error: a synchronous directive reads 'a[0]', which queue 1 may still be writing
#pragma acc wait
}

static void well_ordered(void) {
    fill(0, N / 2, 1);
    fill(N / 2, N / 2, 2);
#pragma acc wait(1) async(2)
#pragma acc update self(a) wait(2) async(3)
    while (!acc_async_test(3))
        continue;
    sink = a[0] + a[N - 1];
    fill(0, N, 5);
#pragma acc wait(5)
}

int main(void) {
    host_reads_early();
    // expect-note@+1: add 'wait(1)' before the end of this construct
#pragma acc data copy(a) // expect-error: a synchronous directive reads 'a[0]', which queue 1 may still be writing
    {
        host_writes_early();
        another_queue_reads();
        another_queue_writes();
        synchronous_update();
        well_ordered();
        fill(0, N, 1);
    }
#pragma acc wait
}
