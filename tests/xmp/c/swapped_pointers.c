/* gmove in and out reach the storage that a pointer has now, whether or not the other nodes have used it since. */
// ranks: 1 3
#include "check.h"
#include <stdlib.h>
#include <xmp.h>

enum { N = 8, LAST = N - 1 };

#pragma xmp nodes p[*]
#pragma xmp template t[N]
#pragma xmp distribute t[block] onto p
static int *now, *next;
#pragma xmp align [i] with t[i] :: now, next
#pragma xmp shadow [1] :: now, next

static void allocate(int value) {
    now = xmp_malloc(xmp_desc_of(now), N);
#pragma xmp loop on t[i]
    for (int i = 0; i < N; i++)
        now[i] = value;
}

static void swap(void) {
    int *old = now;
    now = next;
    next = old;
}

static void advance(int expected) {
#pragma xmp barrier
#pragma xmp task on p[0]
    {
        int value;
#pragma xmp gmove in
        value = now[LAST];
        CHECK_EQUAL(expected, value++);
#pragma xmp gmove out
        next[LAST] = value;
    }
#pragma xmp barrier
}

static void shift_up(int *to, const int *from) {
#pragma xmp align [i] with t[i] :: to, from
#pragma xmp shadow [1] :: to, from
#pragma xmp reflect(from)
    to[1:LAST] = from[0:LAST];
}

/* Two pointers may be one array, which is still read before it is stored to. */
static void check_aliases(void) {
#pragma xmp loop on t[i]
    for (int i = 0; i < N; i++)
        now[i] = i;
    shift_up(next, now);
    shift_up(next, next);
#pragma xmp loop on t[i]
    for (int i = 2; i < N; i++)
        CHECK_EQUAL(i - 2, next[i]);
}

int main(void) {
    allocate(-1);
    swap();
    for (int step = 0; step < 40; step++) {
        if (step % 3 == 0) {
            free(now);
            allocate(step);
        }
        if (step % 2 == 0) {
#pragma xmp reflect(now, next)
        }
        advance(step);
        swap();
    }
    check_aliases();
    return 0;
}
