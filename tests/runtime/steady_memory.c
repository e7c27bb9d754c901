/* Launches with temporary data, reductions and queues leave the heap as large as it was. */
// targets: host cuda opencl
#include "check.h"

#include <malloc.h>

enum { N = 32, LAUNCHES = 5000 };

static size_t heap_after_launches(int count) {
    int a[N] = {0}, sum = 0;
    for (int launch = 0; launch < count; launch++) {
#pragma acc parallel loop vector_length(N) copy(a) reduction(+:sum) async(launch % 3 - 2)
        for (int i = 0; i < N; i++)
            sum += ++a[i] > 0;
#pragma acc wait
    }
    CHECK_EQUAL(N * count, sum);
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(void) {
    size_t before = heap_after_launches(100);
    /* The smallest block that a launch could leak takes 32 bytes. */
    CHECK(heap_after_launches(LAUNCHES) < before + 16 * LAUNCHES);
    return 0;
}
