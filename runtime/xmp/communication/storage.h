/* Where the elements of a variable are, and how communication reaches them there. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_STORAGE_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_STORAGE_H

#include "runtime/xmp/communication/selection.h"
#include "runtime/xmp/support/elements.h"

typedef struct Piece {
    Selection selection;
    int peer;
    bool is_remote; /* The peer is outside the executing set. */
} Piece;

/* All that one step of a communication reads, or all that it writes. Packed, its pieces lie back to back. */
typedef struct Batch {
    Piece *pieces;
    int count;
    Word elements;
} Batch;

/* Takes the selection over, and drops an empty one. */
void batch_add(Batch *batch, Piece piece);
void batch_free(Batch *batch);

typedef struct Storage Storage;

/* Memory that MPI cannot read. `packed` is host memory, and both calls are complete when they return. */
typedef struct Memory {
    void (*gather)(const Storage *storage, const Batch *batch, void *packed);
    void (*scatter)(const Storage *storage, const Batch *batch, const void *packed);
} Memory;

/* The device copies of OpenACC. */
extern const Memory device_memory;

struct Storage {
    char *address; /* On the host, also where it stands for a device copy. */
    size_t element_size;
    const Memory *memory; /* NULL for the host's. */
    Object *array;        /* NULL for the variable of a reduction or a broadcast. */
};

Storage storage_of_array(Object *array, bool is_on_device);
Storage storage_of_variable(void *address, size_t element_size, bool is_on_device);

void storage_gather(const Storage *storage, const Batch *batch, void *packed);
void storage_scatter(const Storage *storage, const Batch *batch, const void *packed);
/* Scatters elements of any type to an array. */
void storage_assign(const Storage *storage, const Batch *batch, ElementType type, const void *packed);

/* Gather and scatter its first `count` elements. */
void storage_read(const Storage *storage, Word count, void *packed);
void storage_write(const Storage *storage, Word count, const void *packed);

#endif
