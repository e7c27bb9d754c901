/* Memory does not grow with the steps of a loop in which every gmove is a different one. */
// ranks: 2
#include "check.h"
#include <malloc.h>

enum { N = 160000, STEPS = 48 };

#pragma xmp nodes p[*]
#pragma xmp template blocks[N], turns[N]
#pragma xmp distribute blocks[block] onto p
#pragma xmp distribute turns[cyclic(3)] onto p
static char a[N], b[N];
#pragma xmp align a[i] with blocks[i]
#pragma xmp align b[i] with turns[i]

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(void) {
    size_t before = heap_bytes();
    for (int step = 0; step < STEPS; step++) {
#pragma xmp gmove
        b[step:N - step] = a[0:N - step];
    }
    CHECK(heap_bytes() < before + (22 << 20));
    return 0;
}
