/* Communication from the device copies of OpenACC.
 *
 * Each axis of a selection is cut into patterns, and each product of patterns is a lattice, which crosses in one
 * transfer. A face of a halo is one lattice, and so is the regular part of a block-cyclic section. */
#include "runtime/include/accc_cooperation.h"
#include "runtime/xmp/mapping/object.h"

#include <stdlib.h>

/* Runs of one length and step, evenly spaced. */
typedef struct Pattern {
    Run run;
    Word repeats, period;
    Word position; /* Of its first element, among those of the axis. */
} Pattern;

typedef struct Crossing {
    const Storage *storage;
    bool is_to_device;
    const Selection *selection;
    char *packed; /* The selection's elements. */
    Pattern patterns[MAX_RANK];
} Crossing;

/* Some elements, on the device and in `packed`. */
typedef struct Correspondence {
    AcccLattice lattice;
    Selection packed;
} Correspondence;

static Pattern pattern_from(const Run *first, const Run *end, bool may_repeat) {
    Pattern pattern = {.run = *first, .repeats = 1, .period = first + 1 < end ? first[1].first - first->first : 0};
    for (const Run *next = first + 1; may_repeat && next < end; next++, pattern.repeats++)
        if (next->count != first->count || next->step != first->step || next->first - next[-1].first != pattern.period)
            break;
    return pattern;
}

/* A lattice only rises, so one that falls is turned round on both sides. */
static void add_dimension(Correspondence *pair, Word count, Word step, Word packed_step) {
    AcccLattice *lattice = &pair->lattice;
    if (count == 1)
        return;
    Run packed = {0, count, packed_step};
    if (step < 0) {
        lattice->start = (char *)lattice->start + (count - 1) * step * (Word)lattice->element_size;
        packed = (Run){(count - 1) * packed_step, count, -packed_step};
    }
    lattice->counts[lattice->rank] = count;
    lattice->strides[lattice->rank++] = llabs(step) * (Word)lattice->element_size;
    selection_add_axis(&pair->packed, &(Runs){&packed, 1, count});
}

static Correspondence current_lattice(const Crossing *crossing) {
    const Selection *selection = crossing->selection;
    Word size = (Word)crossing->storage->element_size, packed_step = 1;
    Correspondence pair = {{.start = crossing->storage->address + selection->base * size, .element_size = size},
                           selection_at(0)};
    for (int axis = 0; axis < selection->rank; packed_step *= selection->axes[axis++].total) {
        const Pattern *pattern = &crossing->patterns[axis];
        pair.lattice.start = (char *)pair.lattice.start + pattern->run.first * size;
        pair.packed.base += pattern->position * packed_step;
        add_dimension(&pair, pattern->run.count, pattern->run.step, packed_step);
        add_dimension(&pair, pattern->repeats, pattern->period, pattern->run.count * packed_step);
    }
    return pair;
}

static void cross_lattice(const Crossing *crossing) {
    const char *name = crossing->storage->array ? crossing->storage->array->name : "the variable";
    size_t size = crossing->storage->element_size;
    Correspondence pair = current_lattice(crossing);
    Word first;
    bool is_in_place = selection_is_contiguous(&pair.packed, &first);
    char *dense = is_in_place ? crossing->packed + first * size : resized(NULL, pair.packed.count, size);
    if (crossing->is_to_device && !is_in_place)
        selection_gather(&pair.packed, crossing->packed, size, dense);
    if (crossing->is_to_device)
        accc_unpack_present(name, &pair.lattice, dense);
    else
        accc_pack_present(name, &pair.lattice, dense);
    if (!crossing->is_to_device && !is_in_place)
        selection_scatter(&pair.packed, crossing->packed, size, dense);
    if (!is_in_place)
        free(dense);
    selection_free(&pair.packed);
}

static void cross_patterns(Crossing *crossing, int axis) {
    if (axis < 0) {
        cross_lattice(crossing);
        return;
    }
    const Runs *runs = &crossing->selection->axes[axis];
    const Run *end = runs->items + runs->count;
    Word position = 0;
    for (const Run *run = runs->items; run < end;) {
        Pattern pattern = pattern_from(run, end, 2 * crossing->selection->rank <= MAX_RANK);
        pattern.position = position;
        crossing->patterns[axis] = pattern;
        cross_patterns(crossing, axis - 1);
        run += pattern.repeats;
        position += pattern.repeats * pattern.run.count;
    }
}

static void cross_batch(Crossing crossing, const Batch *batch) {
    Place place = directive_place();
    accc_set_place(place.file, place.line);
    for (const Piece *piece = batch->pieces; piece < batch->pieces + batch->count; piece++) {
        crossing.selection = &piece->selection;
        cross_patterns(&crossing, piece->selection.rank - 1);
        crossing.packed += piece->selection.count * crossing.storage->element_size;
    }
}

static void gather(const Storage *storage, const Batch *batch, void *packed) {
    cross_batch((Crossing){.storage = storage, .packed = packed}, batch);
}

static void scatter(const Storage *storage, const Batch *batch, const void *packed) {
    cross_batch((Crossing){.storage = storage, .packed = (char *)packed, .is_to_device = true}, batch);
}

const Memory device_memory = {.gather = gather, .scatter = scatter};
