#include "runtime/xmp/split/boxes.h"

#include "runtime/xmp/mapping/array.h"

#include <stdlib.h>

static void copy_batch(Object *array, Way way, Batch *batch) {
    Storage host = storage_of_array(array, false), device = storage_of_array(array, true);
    Word first;
    if (!selection_is_contiguous(&batch->pieces->selection, &first)) {
        void *packed = resized(NULL, batch->elements, host.element_size);
        storage_gather(way == TO_HOST ? &device : &host, batch, packed);
        storage_scatter(way == TO_HOST ? &host : &device, batch, packed);
        free(packed);
    } else if (way == TO_HOST) {
        storage_gather(&device, batch, host.address + first * host.element_size);
    } else {
        storage_scatter(&device, batch, host.address + first * host.element_size);
    }
}

void copy_section_in_box(const Section *section, Way way, const Box *box) {
    Object *array = section->object;
    Triplet indices[MAX_RANK];
    for (int i = 0; i < array->rank; i++) {
        indices[i] = triplet_within(section->subscripts[i].indices, box->sides[i]);
        if (indices[i].count == 0)
            return;
        if (indices[i].step < 0)
            indices[i] = (Triplet){triplet_last(indices[i]), indices[i].count, -indices[i].step};
    }
    Layout layout = array_layout(array, object_own_node(array));
    Selection selection = selection_at(0);
    for (int i = 0; i < array->rank; i++) {
        Run run = array_run(array, &layout, i, indices[i]);
        selection_add_axis(&selection, &(Runs){&run, 1, run.count});
    }
    Batch batch = {0};
    batch_add(&batch, (Piece){.selection = selection});
    copy_batch(array, way, &batch);
    batch_free(&batch);
}

static void copy_box(Object *array, Way way, const Box *box) {
    Section section = {.object = array};
    for (int i = 0; i < array->rank; i++)
        section.subscripts[i].indices = (Triplet){box->sides[i].lower, interval_length(box->sides[i]), 1};
    copy_section_in_box(&section, way, box);
}

/* The slowest dimension is peeled first, which makes the largest slabs contiguous. */
void copy_box_around(Object *array, Way way, Box outer, const Box *inner) {
    for (int i = 0; i < array->rank; i++) {
        if (interval_length(interval_meet(outer.sides[i], inner->sides[i])) == 0) {
            copy_box(array, way, &outer);
            return;
        }
    }
    for (int i = array->rank - 1; i >= 0; i--) {
        Interval whole = outer.sides[i], middle = interval_meet(whole, inner->sides[i]);
        outer.sides[i] = (Interval){whole.lower, middle.lower - 1};
        copy_box(array, way, &outer);
        outer.sides[i] = (Interval){middle.upper + 1, whole.upper};
        copy_box(array, way, &outer);
        outer.sides[i] = middle;
    }
}
