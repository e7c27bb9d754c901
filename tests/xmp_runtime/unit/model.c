#include "model.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int own_rank, rank_count;

static unsigned current_seed;
static uint64_t state;

void seed_with(unsigned seed) {
    state = current_seed = seed;
    draw(0, 1);
}

int draw(int lowest, int highest) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return lowest + (int)(((state >> 33) ^ (state >> 47)) % (unsigned)(highest - lowest + 1));
}

Word draw_async(void) {
    return draw(0, 2) ? 0 : ACCC_XMP_ASYNC;
}

void expect_equal(double want, double got, const char *text, const char *file, int line) {
    if (want == got)
        return;
    fprintf(stderr, "%s:%d: seed %u, rank %d of %d: %s is %g, not %g\n", file, line, current_seed, own_rank, rank_count,
            text, got, want);
    exit(1);
}

Ranks all_ranks(void) {
    return (Ranks){0, rank_count, 1};
}

Ranks random_ranks(void) {
    if (draw(0, 2))
        return all_ranks();
    int count = draw(1, rank_count);
    int lowest = draw(0, rank_count - count);
    return draw(0, 3) ? (Ranks){lowest, count, 1} : (Ranks){lowest + count - 1, count, -1};
}

int ranks_index(Ranks ranks, int rank) {
    int index = (rank - ranks.first) * ranks.step;
    return index >= 0 && index < ranks.count ? index : -1;
}

AcccXmpObject *ranks_nodes(Ranks ranks, int rank, const Word *extents) {
    AcccXmpObject *all = accc_xmp_nodes("all", 1, &(Word){ACCC_XMP_ANY_EXTENT}, ACCC_XMP_OF_ALL, NULL, NULL);
    Word section[] = {ACCC_XMP_FROM_ZERO | ACCC_XMP_LENGTH, ranks.first, ranks.count, ranks.step};
    AcccXmpObject *nodes = accc_xmp_nodes("p", rank, extents, ACCC_XMP_OF_SECTION, all, section);
    accc_xmp_release(all);
    return nodes;
}

Word axis_extent(const Axis *axis) {
    return axis->upper - axis->lower + 1;
}

static bool is_cyclic(const Axis *axis) {
    return axis->format == ACCC_XMP_CYCLIC || axis->format == ACCC_XMP_CYCLIC_OF;
}

static void draw_axis(Axis *axis, Word extent) {
    axis->lower = draw(-2, 2);
    axis->upper = axis->lower + extent - 1;
    axis->offset = draw(0, 1) ? 0 : draw(-3, 3);
    axis->template_lower = axis->lower + axis->offset - (draw(0, 2) ? 0 : draw(1, 4));
    axis->template_upper = axis->upper + axis->offset + (draw(0, 2) ? 0 : draw(1, 4));
    axis->format = ACCC_XMP_WHOLE;
    axis->parts = axis->node_stride = 1;
}

static void draw_format(Axis *axis) {
    Word length = axis->template_upper - axis->template_lower + 1;
    axis->format = draw(ACCC_XMP_BLOCK, ACCC_XMP_GBLOCK);
    if (is_cyclic(axis))
        axis->width = axis->format == ACCC_XMP_CYCLIC ? 1 : draw(1, 4);
    else
        axis->width = (length + axis->parts - 1) / axis->parts + (axis->format == ACCC_XMP_BLOCK_OF ? draw(0, 3) : 0);
    for (Word i = 0; axis->format == ACCC_XMP_GBLOCK && i < length; i++)
        axis->sizes[draw(0, draw(0, axis->parts - 1))]++;
}

static int draw_divisor(int number) {
    int divisor = draw(1, number);
    while (number % divisor != 0)
        divisor++;
    return divisor;
}

/* The template has the array's dimensions in another order, and may have one more that replicates it. */
static void distribute(Array *array, Axis *extra) {
    Axis *order[MAX_RANK + 1];
    int rank = array->rank + (draw(0, 3) == 0);
    for (int t = 0; t < rank; t++) {
        int other = draw(0, t);
        order[t] = t < array->rank ? &array->axes[t] : extra;
        Axis *moved = order[other];
        order[other] = order[t];
        order[t] = moved;
    }
    Word extents[MAX_RANK + 1], bounds[2 * (MAX_RANK + 1)], formats[2 * (MAX_RANK + 1)];
    int node_rank = 0, stride = 1, last_distributed = draw(0, 2) ? rank - 1 : draw(0, rank - 1);
    for (int t = 0; t < rank; t++) {
        Axis *axis = order[t];
        axis->template_axis = t;
        if (t == last_distributed || (t < last_distributed && draw(0, 3))) {
            int left = array->ranks.count / stride;
            extents[node_rank++] = axis->parts = t == last_distributed ? left : draw_divisor(left);
            axis->node_stride = stride;
            stride *= axis->parts;
            draw_format(axis);
        }
        memcpy(bounds + 2 * t, (Word[]){axis->template_lower, axis->template_upper}, 2 * sizeof(Word));
        memcpy(formats + 2 * t, (Word[]){axis->format, axis->width}, 2 * sizeof(Word));
    }
    AcccXmpObject *nodes = ranks_nodes(array->ranks, node_rank, extents);
    array->template = accc_xmp_template("t", rank);
    accc_xmp_template_bounds(array->template, bounds);
    accc_xmp_distribute(array->template, nodes, formats);
    for (int t = 0; t < rank; t++)
        if (order[t]->format == ACCC_XMP_GBLOCK)
            accc_xmp_gblock(array->template, t, order[t]->sizes, sizeof(Word), order[t]->parts);
    accc_xmp_release(nodes);
}

static void draw_shadow(Axis *axis) {
    if (draw(0, 7) == 0) {
        axis->below = axis->above = ACCC_XMP_FULL_SHADOW;
    } else if (!is_cyclic(axis) && draw(0, 3)) {
        axis->below = draw(0, draw(1, 5));
        axis->above = draw(0, draw(1, 5));
    }
}

static Word element_type(const Array *array) {
    return array->is_real ? ACCC_XMP_REAL : ACCC_XMP_SIGNED;
}

static Word element_size(const Array *array) {
    return array->is_real ? sizeof(double) : sizeof(int);
}

static void align(Array *array, const char *name, const Word *bounds) {
    Axis extra = {0};
    draw_axis(&extra, draw(1, 6));
    distribute(array, &extra);
    Word axes[2 * MAX_RANK], shadow[2 * MAX_RANK], layout[MAX_RANK * ACCC_XMP_LAYOUT_WORDS];
    for (int d = 0; d < array->rank; d++) {
        Axis *axis = &array->axes[d];
        draw_shadow(axis);
        axes[2 * d] = axis->format == ACCC_XMP_WHOLE && draw(0, 1) ? ACCC_XMP_COLLAPSED : axis->template_axis;
        axes[2 * d + 1] = axis->offset;
        shadow[2 * d] = axis->below;
        shadow[2 * d + 1] = axis->above;
    }
    array->object = accc_xmp_align(name, array->template, array->rank, axes, element_type(array), element_size(array));
    accc_xmp_shadow(array->object, shadow);
    accc_xmp_shape(array->object, bounds, layout);
    array->storage = accc_xmp_allocate(array->object);
    array->held_count = ranks_index(array->ranks, own_rank) >= 0;
    for (int d = 0; d < array->rank; d++) {
        memcpy(array->axes[d].layout, layout + d * ACCC_XMP_LAYOUT_WORDS, sizeof array->axes[d].layout);
        array->held_count *= array->axes[d].layout[ACCC_XMP_EXTENT];
    }
}

static void replicate(Array *array, const char *name, const Word *bounds) {
    array->ranks = all_ranks();
    array->held_count = array->count;
    array->storage = calloc(array->count, element_size(array));
    array->object =
        accc_xmp_replicated(name, array->storage, array->rank, bounds, element_type(array), element_size(array));
    for (Axis *axis = array->axes; axis < array->axes + array->rank; axis++)
        memcpy(axis->layout, (Word[]){axis->lower, axis_extent(axis), 0, 1, 1}, sizeof axis->layout);
}

Array array_new(Wish wish) {
    Array array = {.ranks = wish.ranks.count ? wish.ranks : random_ranks(), .is_real = wish.is_real, .count = 1};
    array.rank = wish.rank ? wish.rank : draw(1, MAX_RANK);
    array.is_replicated = wish.may_be_replicated && draw(0, 4) == 0;
    Word bounds[2 * MAX_RANK];
    for (int d = 0; d < array.rank; d++) {
        draw_axis(&array.axes[d], wish.extents[d] ? wish.extents[d] : draw(1, 36 / array.rank));
        bounds[2 * d] = array.axes[d].lower;
        bounds[2 * d + 1] = array.axes[d].upper;
        array.count *= axis_extent(&array.axes[d]);
    }
    (array.is_replicated ? replicate : align)(&array, wish.name, bounds);
    array.serial = calloc(array.count, sizeof(double));
    for (Word i = 0; i < array.count; i++)
        array.serial[i] = draw(1, 999);
    array_publish(&array);
    return array;
}

void array_free(Array *array) {
    accc_xmp_release(array->object);
    accc_xmp_release(array->template);
    if (array->is_replicated)
        free(array->storage);
    free(array->serial);
}

static double published_value(const Array *array, Word cell) {
    Index index = cell_index(array, cell);
    return array_owns(array, own_rank, index) ? array->serial[serial_position(array, index)] : UNSET;
}

void array_publish(Array *array) {
    for (Word cell = 0; cell < array->held_count; cell++)
        cell_set(array, cell, published_value(array, cell));
}

void array_check(const Array *array) {
    Word unseen = 0;
    for (Word position = 0; position < array->count; position++)
        unseen += array_owns(array, own_rank, serial_index(array, position));
    for (Word cell = 0; cell < array->held_count; cell++) {
        EXPECT(published_value(array, cell), cell_value(array, cell));
        unseen -= array_owns(array, own_rank, cell_index(array, cell));
    }
    EXPECT(0, unseen);
}

int axis_owner(const Axis *axis, Word index) {
    Word position = index + axis->offset - axis->template_lower;
    if (axis->format == ACCC_XMP_WHOLE)
        return 0;
    if (axis->format != ACCC_XMP_GBLOCK)
        return (int)(position / axis->width % axis->parts);
    int part = 0;
    while (position >= axis->sizes[part])
        position -= axis->sizes[part++];
    return part;
}

int axis_part(const Array *array, const Axis *axis, int rank) {
    int node = ranks_index(array->ranks, rank);
    return node < 0 ? -1 : node / axis->node_stride % axis->parts;
}

bool array_owns(const Array *array, int rank, Index index) {
    for (int d = 0; d < array->rank; d++) {
        const Axis *axis = &array->axes[d];
        if (index.at[d] < axis->lower || index.at[d] > axis->upper ||
            axis_owner(axis, index.at[d]) != axis_part(array, axis, rank))
            return false;
    }
    return true;
}

static int first_node_of_copy(const Array *array, int rank) {
    int node = ranks_index(array->ranks, rank);
    for (const Axis *axis = array->axes; axis < array->axes + array->rank; axis++)
        node -= axis_part(array, axis, rank) * axis->node_stride;
    return node;
}

bool array_is_same_copy(const Array *array, int rank, int other) {
    return first_node_of_copy(array, rank) == first_node_of_copy(array, other);
}

Word serial_position(const Array *array, Index index) {
    Word position = 0;
    for (int d = array->rank - 1; d >= 0; d--)
        position = position * axis_extent(&array->axes[d]) + index.at[d] - array->axes[d].lower;
    return position;
}

Index serial_index(const Array *array, Word position) {
    Index index = {0};
    for (int d = 0; d < array->rank; d++) {
        index.at[d] = array->axes[d].lower + position % axis_extent(&array->axes[d]);
        position /= axis_extent(&array->axes[d]);
    }
    return index;
}

/* Turns round the formula of accc_xmp_abi.h. */
Index cell_index(const Array *array, Word cell) {
    Index index = {0};
    for (int d = 0; d < array->rank; d++) {
        const Word *layout = array->axes[d].layout;
        Word local = layout[ACCC_XMP_LOWER] + cell % layout[ACCC_XMP_EXTENT];
        Word width = layout[ACCC_XMP_WIDTH], period = layout[ACCC_XMP_PERIOD];
        Word start = period > width ? axis_part(array, &array->axes[d], own_rank) * width : 0;
        index.at[d] = local / width * period + start + local % width - layout[ACCC_XMP_SHIFT];
        cell /= layout[ACCC_XMP_EXTENT];
    }
    return index;
}

double cell_value(const Array *array, Word cell) {
    return array->is_real ? ((double *)array->storage)[cell] : ((int *)array->storage)[cell];
}

void cell_set(Array *array, Word cell, double value) {
    if (array->is_real)
        ((double *)array->storage)[cell] = value;
    else
        ((int *)array->storage)[cell] = (int)value;
}
