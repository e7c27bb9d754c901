/* Communication from the device copies of OpenACC. */
#include "runtime/include/accc_cooperation.h"
#include "runtime/xmp/object.h"

typedef struct Crossing {
    const Storage *storage;
    char *packed;
    bool is_to_device;
    AcccLattice lattice;
} Crossing;

static void cross(Crossing *crossing, Word offset) {
    const Storage *storage = crossing->storage;
    const char *name = storage->array ? storage->array->name : "the variable";
    AcccLattice *lattice = &crossing->lattice;
    lattice->start = storage->address + offset * storage->element_size;
    if (crossing->is_to_device)
        accc_unpack_present(name, lattice, crossing->packed);
    else
        accc_pack_present(name, lattice, crossing->packed);
    Word bytes = (Word)storage->element_size;
    for (int a = 0; a < lattice->rank; a++)
        bytes *= lattice->counts[a];
    crossing->packed += bytes;
}

/* The axes before the lattice's rank go in one transfer, and the others are counted here. */
static void cross_axes(Crossing *crossing, const Selection *selection, int axis, Word offset) {
    if (axis < crossing->lattice.rank) {
        cross(crossing, offset);
        return;
    }
    const Runs *runs = &selection->axes[axis];
    for (const Run *run = runs->items; run < runs->items + runs->count; run++)
        for (Word i = 0; i < run->count; i++)
            cross_axes(crossing, selection, axis - 1, offset + run->first + i * run->step);
}

static void cross_batch(Crossing crossing, const Batch *batch) {
    Place place = directive_place();
    accc_set_place(place.file, place.line);
    for (const Piece *piece = batch->pieces; piece < batch->pieces + batch->count; piece++) {
        const Selection *selection = &piece->selection;
        AcccLattice lattice = {.element_size = crossing.storage->element_size};
        Word offset = selection->base;
        for (const Runs *axis = selection->axes;
             lattice.rank < selection->rank && axis->count == 1 && axis->items->step >= 0; axis++) {
            offset += axis->items->first;
            lattice.counts[lattice.rank] = axis->total;
            lattice.strides[lattice.rank++] = axis->items->step * (Word)lattice.element_size;
        }
        crossing.lattice = lattice;
        cross_axes(&crossing, selection, selection->rank - 1, offset);
    }
}

static void gather(const Storage *storage, Batch *batch, void *packed) {
    cross_batch((Crossing){.storage = storage, .packed = packed}, batch);
}

static void scatter(const Storage *storage, Batch *batch, const void *packed) {
    cross_batch((Crossing){.storage = storage, .packed = (char *)packed, .is_to_device = true}, batch);
}

const Memory device_memory = {.gather = gather, .scatter = scatter};
