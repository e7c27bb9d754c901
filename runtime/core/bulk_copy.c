#include "runtime/core/bulk_copy.h"

#include "runtime/core/thread_pool.h"

#include <string.h>

enum {
    CHUNK = 4 << 20,
    SLICE = 64 << 10,
    SMALLEST_BULK_COPY = 4 * CHUNK, /* Pinning the buffers takes as long as the driver needs for this much. */
    FEWEST_THREADS = 4
};

typedef struct Move {
    char *to;
    const char *from;
    size_t size;
} Move;

bool bulk_copy_pays(const Context *context, const void *host, size_t size) {
    const DeviceDriver *driver = context->driver;
    return size >= SMALLEST_BULK_COPY && driver->allocate_pinned && thread_pool_size() >= FEWEST_THREADS &&
           !(driver->can_address && driver->can_address(context->device, host));
}

static void move_slices(void *const *parameters, AcccInt first, AcccInt end) {
    const Move *move = parameters[0];
    size_t start = first * SLICE, stop = (size_t)end * SLICE;
    memcpy(move->to + start, move->from + start, (stop < move->size ? stop : move->size) - start);
}

static void move_with_all_threads(Move move) {
    thread_pool_run(move_slices, (void *[]){&move}, (AcccInt)((move.size + SLICE - 1) / SLICE));
}

void bulk_copy(Operation *operation, Direction direction, char *host, char *device, size_t size) {
    Block *buffers[] = {take_staging(operation->context, CHUNK), take_staging(operation->context, CHUNK)};
    Move arrived = {0};
    for (size_t done = 0; done < size; done += CHUNK) {
        char *buffer = buffers[done / CHUNK % 2]->address;
        size_t length = size - done < CHUNK ? size - done : CHUNK;
        if (direction == TO_DEVICE)
            move_with_all_threads((Move){buffer, host + done, length});
        queue_finish(operation->context, operation->queue);
        submit_copy(operation, direction, buffer, device + done, length);
        if (arrived.size)
            move_with_all_threads(arrived);
        if (direction == TO_HOST)
            arrived = (Move){host + done, buffer, length};
    }
    queue_finish(operation->context, operation->queue);
    if (arrived.size)
        move_with_all_threads(arrived);
    pool_release(buffers[0]);
    pool_release(buffers[1]);
}
