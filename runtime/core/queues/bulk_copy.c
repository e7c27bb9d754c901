#include "runtime/core/queues/bulk_copy.h"

#include "runtime/core/support/host_memory.h"
#include "runtime/core/support/thread_pool.h"

enum {
    SMALLEST_CHUNK = 1 << 20,
    LARGEST_CHUNK = 4 << 20,
    FEWEST_CHUNKS = 16, /* The device is idle while the first is filled, or the last is drained. */
    /* A device is slow to reach what a core has in its own cache. So the buffers are filled past the caches, and those
     * that are drained are so many that each has dropped out before its next turn. */
    BUFFERS_PER_BLOCK = 4,
    BLOCKS_TO_SEND = 1,
    BLOCKS_TO_RECEIVE = 2,
    SMALLEST_BULK_COPY = 4 * SMALLEST_CHUNK,
    FEWEST_THREADS = 4
};

/* The copy is cut into chunks, which take turns in the buffers. */
typedef struct Ring {
    Operation *operation;
    char *host, *device;
    Block *blocks[BLOCKS_TO_RECEIVE];
    size_t size, chunk_size, chunk_count, buffer_count;
    void *fences[BLOCKS_TO_RECEIVE * BUFFERS_PER_BLOCK];
} Ring;

bool bulk_copy_pays(const Context *context, const void *host, size_t size) {
    const DeviceDriver *driver = context->driver;
    return size >= SMALLEST_BULK_COPY && driver->allocate_pinned && context->info.is_gpu &&
           thread_pool_size() >= FEWEST_THREADS && !(driver->can_address && driver->can_address(context->device, host));
}

static size_t length_of(const Ring *ring, size_t chunk) {
    return chunk + 1 < ring->chunk_count ? ring->chunk_size : ring->size - chunk * ring->chunk_size;
}

static char *buffer_of(const Ring *ring, size_t chunk) {
    size_t buffer = chunk % ring->buffer_count;
    return ring->blocks[buffer / BUFFERS_PER_BLOCK]->address + buffer % BUFFERS_PER_BLOCK * ring->chunk_size;
}

static void start_chunk(Ring *ring, Direction direction, size_t chunk) {
    const Context *context = ring->operation->context;
    submit_copy(ring->operation, direction, buffer_of(ring, chunk), ring->device + chunk * ring->chunk_size,
                length_of(ring, chunk));
    ring->fences[chunk % ring->buffer_count] =
        context->driver->queues->record_fence(context->device, operation_submit(ring->operation), false);
}

/* The wait is shorter than a sleep would be. */
static void await_chunk(const Ring *ring, size_t chunk) {
    const Context *context = ring->operation->context;
    void *fence = ring->fences[chunk % ring->buffer_count];
    while (!context->driver->queues->fence_is_passed(context->device, fence))
        continue;
    context->driver->queues->release_fence(context->device, fence);
}

static void send_chunks(Ring *ring) {
    for (size_t chunk = 0; chunk < ring->chunk_count + ring->buffer_count; chunk++) {
        if (chunk >= ring->buffer_count)
            await_chunk(ring, chunk - ring->buffer_count);
        if (chunk >= ring->chunk_count)
            continue;
        host_memory_copy(buffer_of(ring, chunk), ring->host + chunk * ring->chunk_size, length_of(ring, chunk), true);
        start_chunk(ring, TO_DEVICE, chunk);
    }
}

static void receive_chunks(Ring *ring) {
    for (size_t chunk = 0; chunk < ring->buffer_count; chunk++)
        start_chunk(ring, TO_HOST, chunk);
    host_memory_populate(ring->host, ring->size);
    for (size_t chunk = 0; chunk < ring->chunk_count; chunk++) {
        await_chunk(ring, chunk);
        host_memory_copy(ring->host + chunk * ring->chunk_size, buffer_of(ring, chunk), length_of(ring, chunk), false);
        if (chunk + ring->buffer_count < ring->chunk_count)
            start_chunk(ring, TO_HOST, chunk + ring->buffer_count);
    }
}

void bulk_copy(Operation *operation, Direction direction, char *host, char *device, size_t size) {
    Ring ring = {.operation = operation, .host = host, .device = device, .size = size, .chunk_size = LARGEST_CHUNK};
    while (ring.chunk_size > SMALLEST_CHUNK && size / ring.chunk_size < FEWEST_CHUNKS)
        ring.chunk_size /= 2;
    ring.chunk_count = (size + ring.chunk_size - 1) / ring.chunk_size;
    size_t block_count = direction == TO_DEVICE ? BLOCKS_TO_SEND : BLOCKS_TO_RECEIVE;
    size_t most_buffers = block_count * BUFFERS_PER_BLOCK;
    ring.buffer_count = ring.chunk_count < most_buffers ? ring.chunk_count : most_buffers;
    for (size_t i = 0; i < block_count; i++)
        ring.blocks[i] = take_staging(operation->context, BUFFERS_PER_BLOCK * ring.chunk_size);
    queue_finish(operation->context, operation->queue);
    if (direction == TO_DEVICE)
        send_chunks(&ring);
    else
        receive_chunks(&ring);
    queue_finish(operation->context, operation->queue);
    for (size_t i = 0; i < block_count; i++)
        pool_release(ring.blocks[i]);
}
