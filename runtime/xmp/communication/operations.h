/* Communication that has been started, and waiting for it. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_OPERATIONS_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_OPERATIONS_H

#include "runtime/xmp/world/world.h"

/* MPI counts in ints, so anything longer goes in parts. */
enum { LONGEST_MESSAGE = 1 << 30 };

typedef struct Operation {
    MPI_Request *requests;
    int request_count;
    void **buffers;
    int buffer_count;
    bool asks_outsiders;           /* It is a gmove that needs answers from outside the executing set. */
    void (*finish)(void *context); /* Called, if set, when the requests are complete. */
    void *context;
} Operation;

/* Room for one more request, valid until the next call. */
MPI_Request *operation_request(Operation *operation);
/* Memory that lasts until the operation has finished. It is not cleared. */
void *operation_buffer(Operation *operation, size_t bytes);

void operation_send(Operation *operation, const void *data, Word bytes, int peer, int tag);
void operation_receive(Operation *operation, void *data, Word bytes, int peer, int tag);

void operation_finish(Operation *operation);
/* Finishes it now, or with ACCC_XMP_ASYNC in `flags` when `id` is waited for. */
void operation_submit(Operation *operation, Word flags, Word id);
void operations_finish_all(void);

#endif
