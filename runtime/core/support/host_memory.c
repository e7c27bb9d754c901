#include "runtime/core/support/host_memory.h"

#include "runtime/core/support/thread_pool.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SLICE = 64 << 10 };

typedef struct Move {
    char *to;
    const char *from;
    size_t size;
    bool bypasses_caches;
} Move;

static void copy_past_caches(char *to, const char *from, size_t size) {
    size_t done = 0;
#ifdef __SSE2__
    size_t whole = (uintptr_t)to % sizeof(__m128i) == 0 ? size - size % sizeof(__m128i) : 0;
    for (; done < whole; done += sizeof(__m128i))
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
    _mm_sfence();
#endif
    memcpy(to + done, from + done, size - done);
}

static void move_slices(void *const *parameters, AcccInt first, AcccInt end) {
    const Move *move = parameters[0];
    size_t start = first * SLICE, stop = (size_t)end * SLICE;
    size_t size = (stop < move->size ? stop : move->size) - start;
    if (move->bypasses_caches)
        copy_past_caches(move->to + start, move->from + start, size);
    else
        memcpy(move->to + start, move->from + start, size);
}

void host_memory_copy(char *to, const char *from, size_t size, bool bypasses_caches) {
    Move move = {to, from, size, bypasses_caches};
    thread_pool_run(move_slices, (void *[]){&move}, (AcccInt)((size + SLICE - 1) / SLICE));
}

static void touch_huge_pages(void *const *parameters, AcccInt first, AcccInt end) {
    char *start = (char *)parameters[0] + first * HUGE_PAGE;
    size_t size = (end - first) * HUGE_PAGE, page = sysconf(_SC_PAGESIZE);
    for (size_t offset = 0; offset < size; offset += page)
        ((volatile char *)start)[offset] = 0;
}

void host_memory_populate(char *start, size_t size) {
    size_t skipped = -(uintptr_t)start % HUGE_PAGE, count = size > skipped ? (size - skipped) / HUGE_PAGE : 0;
    unsigned char is_resident;
    if (count == 0 || mincore(start + skipped + count / 2 * HUGE_PAGE, 1, &is_resident) != 0 || (is_resident & 1))
        return;
    madvise(start + skipped, count * HUGE_PAGE, MADV_HUGEPAGE);
    thread_pool_run(touch_huge_pages, (void *[]){start + skipped}, (AcccInt)count);
}
