#include "runtime/xmp/split/residence.h"

#include "runtime/include/accc_cooperation.h"
#include "runtime/xmp/mapping/array.h"
#include "runtime/xmp/split/boxes.h"
#include "runtime/xmp/split/split.h"

#include <stdlib.h>
#include <string.h>

typedef struct Residence {
    Interval parts[MOST_DEVICES]; /* As the template's were when the array was last used. */
    void *copies[MOST_DEVICES];
    size_t size;
} Residence;

typedef struct Halo {
    Word below, above;
    bool is_periodic;
} Halo;

typedef enum Extent { WITH_HALO, EXACTLY, WITHOUT_EDGES } Extent;

/* Work on the current device. `argument` is a section or widths. */
typedef void DeviceStep(Object *array, int device, const void *argument);

static Split *split_of(const Object *array) {
    return array->parent->split;
}

static int split_dimension(const Object *array) {
    if (!array->parent || !split_of(array))
        return NO_AXIS;
    for (int i = 0; i < array->rank; i++)
        if (array->template_axes[i] == split_of(array)->dimension)
            return i;
    return NO_AXIS;
}

bool array_is_split(const Object *array) {
    return split_dimension(array) != NO_AXIS;
}

static Box held_box(const Object *array) {
    Box box;
    memcpy(box.sides, array_layout(array, object_own_node(array)).held, sizeof box.sides);
    return box;
}

/* What a side with this part of the template owns. It reaches beyond the array where the template does. */
static Box owned_box(const Object *array, Interval part) {
    Box box = {0};
    for (int i = 0; i < array->rank; i++)
        box.sides[i] = dimension_block(&array->dimensions[i], object_part(array, object_own_node(array), i));
    int cut = split_dimension(array);
    box.sides[cut] = (Interval){part.lower - array->offsets[cut], part.upper - array->offsets[cut]};
    return box;
}

static Box within_storage(const Object *array, Box box) {
    Box held = held_box(array);
    for (int i = 0; i < array->rank; i++)
        box.sides[i] = interval_meet(box.sides[i], held.sides[i]);
    return box;
}

static Halo halo_of(const Object *array, int index, const Word *widths) {
    const Dimension *dimension = &array->dimensions[index];
    Halo halo = {dimension->shadow_below, dimension->shadow_above, false};
    if (dimension->has_full_shadow)
        halo.below = halo.above = interval_length(dimension->bounds) + interval_length(dimension->dealt);
    if (!widths)
        return halo;
    const Word *given = &widths[3 * index];
    return (Halo){given[0] == ACCC_XMP_FULL_SHADOW ? halo.below : given[0],
                  given[1] == ACCC_XMP_FULL_SHADOW ? halo.above : given[1], given[2] != 0};
}

/* Whole rows of the storage: those of a part, with its halo or without what its neighbours have in theirs. */
static Box rows_of(const Object *array, Interval part, Extent extent) {
    int cut = split_dimension(array);
    Halo halo = halo_of(array, cut, NULL);
    Interval rows = owned_box(array, part).sides[cut];
    if (extent == WITH_HALO && interval_length(part) > 0)
        rows = (Interval){rows.lower - halo.below, rows.upper + halo.above};
    else if (extent == WITHOUT_EDGES)
        rows = (Interval){rows.lower + halo.above, rows.upper - halo.below};
    Box box = held_box(array);
    box.sides[cut] = interval_meet(box.sides[cut], rows);
    return box;
}

void residence_map(const Object *array, int device) {
    Residence *residence = array->residence;
    if (residence->size == 0)
        return;
    Place place = directive_place();
    accc_set_place(place.file, place.line);
    if (!residence->copies[device])
        residence->copies[device] = accc_allocate_cleared(array->name, residence->size);
    acc_map_data(array->address, residence->copies[device], residence->size);
}

void residence_unmap(const Object *array) {
    if (array->residence->size > 0)
        acc_unmap_data(array->address);
}

static void on_devices_in_use(Object *array, DeviceStep *step, const void *argument) {
    const Split *split = split_of(array);
    for (int device = 0; device < split->device_count; device++) {
        if (interval_length(array->residence->parts[device]) == 0 && interval_length(split->parts[device]) == 0)
            continue;
        Device before = device_select(split->sides[device]);
        residence_map(array, device);
        step(array, device, argument);
        residence_unmap(array);
        device_select(before);
    }
}

static void give_up_rows(Object *array, int device, const void *unused) {
    (void)unused;
    Box kept = rows_of(array, split_of(array)->parts[device], WITHOUT_EDGES);
    copy_box_around(array, TO_HOST, rows_of(array, array->residence->parts[device], EXACTLY), &kept);
}

static void take_rows(Object *array, int device, const void *unused) {
    (void)unused;
    Interval part = split_of(array)->parts[device];
    Box had = rows_of(array, array->residence->parts[device], EXACTLY);
    copy_box_around(array, TO_DEVICE, rows_of(array, part, WITH_HALO), &had);
}

/* Storage that starts as zeros is the same on the devices. Fortran's may have a source or default values. */
static void follow_allocation(Object *array) {
    array_require_storage(array);
    size_t size = array_layout(array, object_own_node(array)).count * array->type.size;
    if (array->residence && array->residence->size == size)
        return;
    residence_end(array);
    array->residence = new_zeroed(1, sizeof(Residence));
    array->residence->size = size;
    for (int device = 0; device < MOST_DEVICES; device++)
        array->residence->parts[device] = array->starts_as_zeros ? split_of(array)->parts[device] : (Interval){1, 0};
}

void residence_update(Object *array) {
    const Split *split = split_of(array);
    follow_allocation(array);
    size_t size = split->device_count * sizeof(Interval);
    if (memcmp(array->residence->parts, split->parts, size) == 0)
        return;
    on_devices_in_use(array, give_up_rows, NULL);
    on_devices_in_use(array, take_rows, NULL);
    memcpy(array->residence->parts, split->parts, size);
}

void residence_end(Object *array) {
    for (int device = 0; array->residence && device < MOST_DEVICES; device++) {
        if (!array->residence->copies[device])
            continue;
        Device before = device_select(split_of(array)->sides[device]);
        acc_free(array->residence->copies[device]);
        device_select(before);
    }
    free(array->residence);
    array->residence = NULL;
}

void residence_prepare(Object *array) {
    if (!array_is_split(array))
        return;
    split_start(split_of(array));
    split_update(split_of(array));
    residence_update(array);
}

/* These transfers are part of what a split costs. */
static void transfer(Object *array, DeviceStep *step, const void *argument) {
    if (!array_is_split(array))
        return;
    residence_prepare(array);
    Balance *balance = split_of(array)->balance;
    double start = MPI_Wtime();
    on_devices_in_use(array, step, argument);
    if (balance)
        balance_add_times(balance, &(LoopTimes){.seconds = MPI_Wtime() - start});
}

static void fetch_section(Object *array, int device, const void *section) {
    Box owned = owned_box(array, array->residence->parts[device]);
    copy_section_in_box(section, TO_HOST, &owned);
}

static void store_section(Object *array, int device, const void *section) {
    Box owned = owned_box(array, array->residence->parts[device]);
    copy_section_in_box(section, TO_DEVICE, &owned);
}

/* An edge of the whole template is in no halo, unless that wraps around. */
static void fetch_edges(Object *array, int device, const void *widths) {
    Box owned = owned_box(array, array->residence->parts[device]), inner = owned;
    for (int i = 0; i < array->rank; i++) {
        const Dimension *dimension = &array->dimensions[i];
        Halo halo = halo_of(array, i, widths);
        Interval *side = &inner.sides[i];
        if (halo.is_periodic || side->lower > dimension->dealt.lower)
            side->lower = larger(side->lower, dimension->bounds.lower) + halo.above;
        if (halo.is_periodic || side->upper < dimension->dealt.upper)
            side->upper = smaller(side->upper, dimension->bounds.upper) - halo.below;
        owned.sides[i] = interval_meet(owned.sides[i], dimension->bounds);
    }
    copy_box_around(array, TO_HOST, owned, &inner);
}

static void store_halo(Object *array, int device, const void *widths) {
    Box owned = owned_box(array, array->residence->parts[device]), outer = owned;
    for (int i = 0; i < array->rank; i++) {
        Halo halo = halo_of(array, i, widths);
        Interval bounds = array->dimensions[i].bounds;
        outer.sides[i] = (Interval){owned.sides[i].lower - halo.below, owned.sides[i].upper + halo.above};
        if (!halo.is_periodic)
            outer.sides[i] = interval_meet(outer.sides[i], bounds);
        owned.sides[i] = interval_meet(owned.sides[i], bounds);
    }
    copy_box_around(array, TO_DEVICE, within_storage(array, outer), &owned);
}

void residence_fetch_section(const Section *section) {
    transfer(section->object, fetch_section, section);
}

void residence_store_section(const Section *section) {
    transfer(section->object, store_section, section);
}

void residence_fetch_edges(Object *array, const Word *widths) {
    transfer(array, fetch_edges, widths);
}

void residence_store_halos(Object *array, const Word *widths) {
    transfer(array, store_halo, widths);
}
