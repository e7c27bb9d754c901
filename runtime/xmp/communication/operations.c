#include "runtime/xmp/communication/operations.h"

#include "runtime/include/xmp.h"
#include "runtime/xmp/communication/remote.h"

#include <malloc.h>
#include <stdlib.h>

typedef struct Pending {
    Operation operation;
    Word id;
    struct Pending *next;
} Pending;

static Pending *pending; /* Oldest first. */

/* Freeing a large buffer returns its pages to the system, and the next reflect would pay to fault them in again. */
enum { SPARE_COUNT = 4, SMALLEST_SPARE = 1 << 16, LARGEST_SPARE = 1 << 25 };
static void *spares[SPARE_COUNT];

static void *take_buffer(size_t bytes) {
    int best = -1;
    for (int i = 0; bytes >= SMALLEST_SPARE && i < SPARE_COUNT; i++) {
        size_t size = malloc_usable_size(spares[i]);
        if (size >= bytes && (best < 0 || size < malloc_usable_size(spares[best])))
            best = i;
    }
    if (best < 0)
        return resized(NULL, bytes, 1);
    void *buffer = spares[best];
    spares[best] = NULL;
    return buffer;
}

static void return_buffer(void *buffer) {
    size_t size = malloc_usable_size(buffer);
    for (int i = 0; size >= SMALLEST_SPARE && size <= LARGEST_SPARE && i < SPARE_COUNT; i++) {
        if (malloc_usable_size(spares[i]) >= size)
            continue;
        void *smaller_one = spares[i];
        spares[i] = buffer;
        buffer = smaller_one;
        size = malloc_usable_size(buffer);
    }
    free(buffer);
}

MPI_Request *operation_request(Operation *operation) {
    operation->requests = with_room(operation->requests, operation->request_count, sizeof(MPI_Request));
    return &operation->requests[operation->request_count++];
}

void *operation_buffer(Operation *operation, size_t bytes) {
    operation->buffers = with_room(operation->buffers, operation->buffer_count, sizeof(void *));
    return operation->buffers[operation->buffer_count++] = take_buffer(bytes);
}

void operation_send(Operation *operation, const void *data, Word bytes, int peer, int tag) {
    for (Word done = 0; done < bytes; done += LONGEST_MESSAGE)
        MPI_Isend((const char *)data + done, (int)smaller(bytes - done, LONGEST_MESSAGE), MPI_BYTE, peer, tag,
                  world.communicator, operation_request(operation));
}

void operation_receive(Operation *operation, void *data, Word bytes, int peer, int tag) {
    for (Word done = 0; done < bytes; done += LONGEST_MESSAGE)
        MPI_Irecv((char *)data + done, (int)smaller(bytes - done, LONGEST_MESSAGE), MPI_BYTE, peer, tag,
                  world.communicator, operation_request(operation));
}

void operation_finish(Operation *operation) {
    if (operation->asks_outsiders)
        remote_await_answers(operation);
    for (int i = 0; i < operation->request_count; i++)
        remote_wait(&operation->requests[i]);
    if (operation->finish)
        operation->finish(operation->context);
    for (int i = 0; i < operation->buffer_count; i++)
        return_buffer(operation->buffers[i]);
    free(operation->buffers);
    free(operation->requests);
    *operation = (Operation){0};
}

void operation_submit(Operation *operation, Word flags, Word id) {
    if (!(flags & ACCC_XMP_ASYNC)) {
        operation_finish(operation);
        return;
    }
    Pending **end = &pending;
    while (*end)
        end = &(*end)->next;
    *end = new_zeroed(1, sizeof **end);
    **end = (Pending){.operation = *operation, .id = id};
}

static void finish_pending(Word id) {
    for (Pending **link = &pending; *link;) {
        Pending *waited = *link;
        if (waited->id != id) {
            link = &waited->next;
            continue;
        }
        *link = waited->next;
        operation_finish(&waited->operation);
        free(waited);
    }
}

void accc_xmp_wait(Word id) {
    double begin = accc_trace_begin();
    finish_pending(id);
    trace_since(begin, "wait_async", 0);
}

void operations_finish_all(void) {
    while (pending)
        finish_pending(pending->id);
}

int xmp_test_async(int id) {
    enter_function("xmp_test_async");
    remote_poll();
    int is_complete = 1;
    for (Pending *other = pending; other && is_complete; other = other->next)
        if (other->id == id)
            MPI_Testall(other->operation.request_count, other->operation.requests, &is_complete, MPI_STATUSES_IGNORE);
    if (is_complete)
        finish_pending(id);
    return is_complete;
}
