#include "runtime/xmp/communication/storage.h"

#include "runtime/include/accc_cooperation.h"
#include "runtime/xmp/mapping/object.h"

#include <stdlib.h>

void batch_add(Batch *batch, Piece piece) {
    if (piece.selection.count == 0) {
        selection_free(&piece.selection);
        return;
    }
    batch->pieces = with_room(batch->pieces, batch->count, sizeof piece);
    batch->pieces[batch->count++] = piece;
    batch->elements += piece.selection.count;
}

void batch_free(Batch *batch) {
    for (int i = 0; i < batch->count; i++)
        selection_free(&batch->pieces[i].selection);
    free(batch->pieces);
    *batch = (Batch){0};
}

Storage storage_of_variable(void *address, size_t element_size, bool is_on_device) {
    bool is_elsewhere = is_on_device && accc_device_has_own_memory();
    return (Storage){.address = address, .element_size = element_size, .memory = is_elsewhere ? &device_memory : NULL};
}

Storage storage_of_array(Object *array, bool is_on_device) {
    Storage storage = storage_of_variable(array->address, array->type.size, is_on_device);
    storage.array = array;
    return storage;
}

void storage_gather(const Storage *storage, const Batch *batch, void *packed) {
    if (storage->memory && batch->count) {
        storage->memory->gather(storage, batch, packed);
        return;
    }
    char *next = packed;
    for (int i = 0; i < batch->count; i++) {
        selection_gather(&batch->pieces[i].selection, storage->address, storage->element_size, next);
        next += batch->pieces[i].selection.count * storage->element_size;
    }
}

void storage_scatter(const Storage *storage, const Batch *batch, const void *packed) {
    if (storage->memory && batch->count) {
        storage->memory->scatter(storage, batch, packed);
        return;
    }
    const char *next = packed;
    for (int i = 0; i < batch->count; i++) {
        selection_scatter(&batch->pieces[i].selection, storage->address, storage->element_size, next);
        next += batch->pieces[i].selection.count * storage->element_size;
    }
}

void storage_assign(const Storage *storage, const Batch *batch, ElementType type, const void *packed) {
    if (is_same_representation(storage->array->type, type)) {
        storage_scatter(storage, batch, packed);
        return;
    }
    void *converted = resized(NULL, batch->elements, storage->element_size);
    elements_convert(storage->array->type, converted, type, packed, batch->elements);
    storage_scatter(storage, batch, converted);
    free(converted);
}

static Batch first_elements(Word count) {
    Piece piece = {.selection = selection_at(0)};
    selection_add_axis(&piece.selection, &(Runs){.items = &(Run){0, count, 1}, .count = 1, .total = count});
    Batch batch = {0};
    batch_add(&batch, piece);
    return batch;
}

void storage_read(const Storage *storage, Word count, void *packed) {
    Batch batch = first_elements(count);
    storage_gather(storage, &batch, packed);
    batch_free(&batch);
}

void storage_write(const Storage *storage, Word count, const void *packed) {
    Batch batch = first_elements(count);
    storage_scatter(storage, &batch, packed);
    batch_free(&batch);
}
