/* attach points a device copy of a pointer at device data, and detach restores it. */
// refused-by-mncore: cannot follow pointers
#include "../parts/compare.h"

enum { N = 20 };

typedef struct Link {
    struct Link *next;
    int value;
} Link;

static void swapped_buffers(void) {
    int first[N] = {0}, second[N] = {0};
    struct {
        int *from, *to;
    } buffers = {first, second};
#pragma acc data copy(first, second) copyin(buffers)
    EACH(step, 3) {
#pragma acc parallel loop attach(buffers.from, buffers.to)
        for (int i = 0; i < N; i++)
            buffers.to[i] = buffers.from[N - 1 - i] + 1;
        int *written = buffers.to;
        buffers.to = buffers.from;
        buffers.from = written;
    }
    EACH(i, N)
        CHECK(first[i] == 2 && second[i] == 3);
}

static void linked_list(void) {
    Link links[N];
    EACH(i, N)
        links[i] = (Link){i ? &links[i - 1] : NULL, i};
#pragma acc enter data copyin(links)
    for (int i = 1; i < N; i++) {
#pragma acc enter data attach(links[i].next)
    }
    int sums[N];
#pragma acc parallel loop copyout(sums)
    for (int i = 0; i < N; i++) {
        sums[i] = 0;
        for (const Link *link = &links[i]; link; link = link->next)
            sums[i] += link->value;
    }
    for (int i = 1; i < N; i++) {
#pragma acc exit data detach(links[i].next)
    }
#pragma acc exit data copyout(links)
    EACH(i, N) {
        CHECK_EQUAL(i * (i + 1) / 2, sums[i]);
        CHECK(links[i].next == (i ? &links[i - 1] : NULL));
    }
}

static void attached_twice(void) {
    Link tail = {NULL, 1}, head = {&tail, 0};
#pragma acc enter data copyin(head, tail)
#pragma acc enter data attach(head.next)
#pragma acc enter data attach(head.next)
#pragma acc exit data detach(head.next)
#pragma acc serial
    head.next->value += 5;
#pragma acc enter data attach(head.next)
#pragma acc exit data detach(head.next) finalize
#pragma acc exit data copyout(head, tail)
    CHECK(head.next == &tail);
    CHECK_EQUAL(6, tail.value);
}

int main(void) {
    swapped_buffers();
    linked_list();
    attached_twice();
}
