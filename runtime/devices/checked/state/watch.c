#include "runtime/devices/checked/state/watch.h"

#include "runtime/core/data/addresses.h"
#include "runtime/include/accc_check_abi.h"

#include <sys/mman.h>
#include <unistd.h>

AcccWatched accc_watched;

static _Thread_local uintptr_t lowest_on_stack = UINTPTR_MAX;

static void count_pages(uintptr_t start, uintptr_t end, int change) {
    for (uintptr_t page = start >> ACCC_PAGE_BITS; start < end && page <= (end - 1) >> ACCC_PAGE_BITS; page++)
        accc_watched.pages[page % ACCC_PAGE_SLOTS] += change;
}

void watch_begin(uintptr_t start, uintptr_t end) {
    count_pages(start, end, 1);
    if (start < lowest_on_stack && is_on_stack(start)) {
        lowest_on_stack = start;
        accc_watched.has_stack_data = true;
    }
}

void watch_end(uintptr_t start, uintptr_t end) {
    count_pages(start, end, -1);
}

uintptr_t watch_leave_frame(uintptr_t frame) {
    uintptr_t start = lowest_on_stack;
    /* A coroutine or a signal handler may have a stack elsewhere. */
    if (frame <= start || !is_on_stack(frame))
        return 0;
    lowest_on_stack = frame;
    return start;
}

bool host_has_memory(uintptr_t start, uintptr_t end) {
    start -= start % (uintptr_t)sysconf(_SC_PAGESIZE);
    return msync((void *)start, end - start, MS_ASYNC) == 0;
}
