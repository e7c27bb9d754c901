#include "model.h"
#include "traffic.h"
#include "trials.h"

enum { BELOW, ABOVE, IS_PERIODIC };

typedef struct Halo {
    Array array;
    Word widths[MAX_RANK][3];
    Word flags;
} Halo;

static bool is_full(const Axis *axis) {
    return axis->below == ACCC_XMP_FULL_SHADOW;
}

static Halo draw_halo(void) {
    Halo halo = {.array = array_new((Wish){.name = "a", .is_real = draw(0, 1)})};
    for (int d = 0; d < halo.array.rank; d++) {
        const Axis *axis = &halo.array.axes[d];
        bool is_narrower = !is_full(axis) && draw(0, 2) == 0;
        halo.widths[d][BELOW] = is_narrower ? draw(0, (int)axis->below) : axis->below;
        halo.widths[d][ABOVE] = is_narrower ? draw(0, (int)axis->above) : axis->above;
        halo.widths[d][IS_PERIODIC] = !is_full(axis) && draw(0, 1);
    }
    halo.flags = draw(0, 2) ? 0 : ACCC_XMP_ORTHOGONAL;
    halo.flags |= draw_async();
    return halo;
}

/* Whether an index that a part does not own is in the halo that is asked for. */
static bool is_reached(const Axis *axis, const Word *widths, int part, Word index) {
    if (!widths[IS_PERIODIC] && (index < axis->lower || index > axis->upper))
        return false;
    if (is_full(axis))
        return true;
    if (index < axis->lower - widths[BELOW] || index > axis->upper + widths[ABOVE])
        return false;
    for (Word near = index - widths[ABOVE]; near <= index + widths[BELOW]; near++) {
        bool is_in_template =
            near + axis->offset >= axis->template_lower && near + axis->offset <= axis->template_upper;
        if (is_in_template && axis_owner(axis, near) == part)
            return true;
    }
    return false;
}

/* If the index is in the rank's halo, turns it into that of the element that it is a copy of. */
static bool find_source(const Halo *halo, int rank, Index *index) {
    int outside_count = 0;
    for (int d = 0; d < halo->array.rank; d++) {
        const Axis *axis = &halo->array.axes[d];
        int part = axis_part(&halo->array, axis, rank);
        Word at = index->at[d], extent = axis_extent(axis);
        if (at >= axis->lower && at <= axis->upper && axis_owner(axis, at) == part)
            continue;
        if (!is_reached(axis, halo->widths[d], part, at))
            return false;
        outside_count++;
        index->at[d] = axis->lower + ((at - axis->lower) % extent + extent) % extent;
    }
    return outside_count == 1 || (outside_count > 1 && !(halo->flags & ACCC_XMP_ORTHOGONAL));
}

/* Steps through the array and all that a halo could reach around it. Start with `position` 0. */
static bool next_index(const Halo *halo, Word *position, Index *index) {
    Word rest = (*position)++;
    for (int d = 0; d < halo->array.rank; d++) {
        const Axis *axis = &halo->array.axes[d];
        Word below = is_full(axis) ? 0 : axis->below, above = is_full(axis) ? 0 : axis->above;
        Word extent = below + axis_extent(axis) + above;
        index->at[d] = axis->lower - below + rest % extent;
        rest /= extent;
    }
    return rest == 0;
}

void try_reflect(void) {
    accc_xmp_at(__FILE__, __LINE__);
    Halo halo = draw_halo();
    Array *array = &halo.array;
    Word unseen = 0, foreign = 0;
    Index index = {0};
    for (Word position = 0; ranks_index(array->ranks, own_rank) >= 0 && next_index(&halo, &position, &index);) {
        if (find_source(&halo, own_rank, &index)) {
            unseen++;
            foreign += !array_owns(array, own_rank, index);
        }
    }

    traffic_take();
    accc_xmp_reflect(array->object, halo.widths[0], halo.flags, 5);
    accc_xmp_wait(5);
    EXPECT(true, traffic_take().received_bytes <= foreign * (Word)(array->is_real ? sizeof(double) : sizeof(int)));

    for (Word cell = 0; cell < array->held_count; cell++) {
        index = cell_index(array, cell);
        bool is_owned = array_owns(array, own_rank, index), is_copy = find_source(&halo, own_rank, &index);
        EXPECT(is_owned || is_copy ? array->serial[serial_position(array, index)] : UNSET, cell_value(array, cell));
        unseen -= is_copy;
    }
    EXPECT(0, unseen);
    array_free(array);
}

void try_reduce_shadow(void) {
    accc_xmp_at(__FILE__, __LINE__);
    Halo halo = draw_halo();
    Array *array = &halo.array;
    accc_xmp_reduce_shadow(array->object, halo.widths[0], halo.flags, 5);
    accc_xmp_wait(5);
    for (int rank = 0; array->held_count > 0 && rank < rank_count; rank++) {
        if (ranks_index(array->ranks, rank) < 0 || !array_is_same_copy(array, rank, own_rank))
            continue;
        Index index = {0};
        for (Word position = 0; next_index(&halo, &position, &index);)
            if (find_source(&halo, rank, &index))
                array->serial[serial_position(array, index)] += UNSET;
    }
    array_check(array);
    array_free(array);
}
