/* Attach and detach actions: pointers inside device copies. */
#ifndef ACCC_RUNTIME_CORE_DATA_ATTACH_H
#define ACCC_RUNTIME_CORE_DATA_ATTACH_H

#include "runtime/core/queues/operation.h"

enum { POINTER_BATCH_SIZE = 256 };

/* New values for adjacent pointers, so that a table of rows takes few copies. Flush it before any other work. */
typedef struct PointerBatch {
    Operation *operation;
    char *device;
    size_t count;
    void *values[POINTER_BATCH_SIZE];
} PointerBatch;

void pointer_batch_begin(PointerBatch *batch, Operation *operation);
void pointer_batch_flush(PointerBatch *batch);

/* Gives the device copy of the pointer at `pointer` this value. Returns false if it has no device copy. */
bool attach_pointer(PointerBatch *batch, const char *name, uintptr_t pointer, void *device_value);
/* For a pointer that a region follows though the program has not attached it. The value stays after the region:
 * restoring the host's would destroy one that the program stored with acc_memcpy_to_device. */
void attach_implicitly(PointerBatch *batch, const char *name, uintptr_t pointer);
void detach_pointer(PointerBatch *batch, uintptr_t pointer, bool is_immediate);

/* Fails if kernels on the device cannot follow a stored pointer. */
void require_stored_pointers(const Context *context, const char *name);

#endif
