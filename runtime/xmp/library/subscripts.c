/* xmp_gather, xmp_scatter, xmp_pack and xmp_unpack: moving elements that the data chooses. */
#include "runtime/include/xmp.h"
#include "runtime/xmp/communication/collectives.h"
#include "runtime/xmp/communication/gmove.h"
#include "runtime/xmp/library/line.h"

#include <stdarg.h>
#include <stdlib.h>

static void require_same_type(const Object *a, const Object *b) {
    if (!is_same_representation(a->type, b->type))
        stop("'%s' and '%s' have different types", a->name, b->name);
}

/* The elements of `array` that stand where this node's of `line` do, as words. The caller frees them. */
static Word *words_beside(const Object *line, Object *array) {
    Object *copy = line_up(array);
    bool has_same_shape = copy->rank == line->rank;
    for (int d = 0; has_same_shape && d < line->rank; d++)
        has_same_shape = interval_length(copy->dimensions[d].bounds) == interval_length(line->dimensions[d].bounds);
    if (!has_same_shape)
        stop("'%s' and '%s' have different shapes", line->name, array->name);
    Word *words = new_zeroed(line_own_count(line), sizeof *words);
    elements_convert((ElementType){ACCC_XMP_SIGNED, sizeof *words}, words, copy->type, copy->address,
                     line_own_count(line));
    accc_xmp_release(copy);
    return words;
}

/* The position in `subscripted` that the subscripts give for each of this node's elements of `line`. */
static Word *positions_from(const Object *line, const Object *subscripted, Object *const *subscripts) {
    Word count = line_own_count(line);
    Word *positions = new_zeroed(count, sizeof *positions);
    for (int d = subscripted->rank - 1; d >= 0; d--) {
        Interval bounds = subscripted->dimensions[d].bounds;
        Word *indices = words_beside(line, subscripts[d]);
        for (Word i = 0; i < count; i++) {
            if (indices[i] < bounds.lower || indices[i] > bounds.upper)
                stop("'%s' holds %lld, which is outside '%s'", subscripts[d]->name, indices[i], subscripted->name);
            positions[i] = positions[i] * interval_length(bounds) + indices[i] - bounds.lower;
        }
        free(indices);
    }
    return positions;
}

/* Both arrays of a procedure, lined up. */
typedef struct Lines {
    Object *destination, *to, *from;
} Lines;

static Lines lines_open(const char *procedure, Object *to, Object *from) {
    enter_function(procedure);
    Lines lines = {.destination = to, .to = line_up(to)};
    lines.from = line_up(from);
    require_same_type(to, from);
    return lines;
}

static void lines_close(Lines *lines) {
    gmove_whole(lines->destination, lines->to);
    accc_xmp_release(lines->to);
    accc_xmp_release(lines->from);
}

void accc_xmp_gather(Object *to, Object *from, Object *const *subscripts) {
    Lines lines = lines_open("xmp_gather", to, from);
    Word *positions = positions_from(lines.to, from, subscripts);
    line_fetch(lines.from, positions, line_own_count(lines.to), lines.to->address);
    free(positions);
    lines_close(&lines);
}

void accc_xmp_scatter(Object *to, Object *from, Object *const *subscripts) {
    Lines lines = lines_open("xmp_scatter", to, from);
    Word *positions = positions_from(lines.from, to, subscripts);
    line_store(lines.to, positions, line_own_count(lines.from), lines.from->address);
    free(positions);
    lines_close(&lines);
}

static void read_subscripts(const Object *subscripted, va_list arguments, Object **subscripts) {
    for (int d = subscripted->rank - 1; d >= 0; d--)
        subscripts[d] = va_arg(arguments, xmp_desc_t);
}

void xmp_gather(xmp_desc_t to, xmp_desc_t from, ...) {
    Object *subscripts[MAX_RANK] = {0};
    va_list arguments;
    va_start(arguments, from);
    read_subscripts(from, arguments, subscripts);
    va_end(arguments);
    accc_xmp_gather(to, from, subscripts);
}

void xmp_scatter(xmp_desc_t to, xmp_desc_t from, ...) {
    Object *subscripts[MAX_RANK] = {0};
    va_list arguments;
    va_start(arguments, from);
    read_subscripts(to, arguments, subscripts);
    va_end(arguments);
    accc_xmp_scatter(to, from, subscripts);
}

/* This node's elements that a mask selects. */
typedef struct Selected {
    Word count;
    Word *offsets;   /* In the node's part of the array's line. */
    Word *positions; /* In the vector. */
    char *values;    /* Room for them. */
} Selected;

static Selected select_by(Object *mask, const Object *line, const Object *vector) {
    Word own_count = line_own_count(line);
    Word *truths = mask ? words_beside(line, mask) : NULL;
    Selected selected = {.offsets = new_zeroed(own_count, sizeof(Word))};
    for (Word i = 0; i < own_count; i++)
        if (!truths || truths[i])
            selected.offsets[selected.count++] = i;
    free(truths);

    Group *group = line->nodes->group;
    Word *counts = group_collect(group, &selected.count, sizeof(Word));
    Word earlier = 0, total = 0;
    for (int node = 0; node < group->count; total += counts[node++])
        if (node == group_own_index(group))
            earlier = total;
    free(counts);
    if (total > element_count(vector))
        stop("%lld elements of '%s' are selected, but '%s' has only %lld", total, line->name, vector->name,
             element_count(vector));

    selected.positions = new_zeroed(selected.count, sizeof(Word));
    for (Word i = 0; i < selected.count; i++)
        selected.positions[i] = earlier + i;
    selected.values = new_zeroed(selected.count, line->type.size);
    return selected;
}

static void selected_free(Selected *selected) {
    free(selected->offsets);
    free(selected->positions);
    free(selected->values);
}

void xmp_pack(xmp_desc_t vector, xmp_desc_t array, xmp_desc_t mask) {
    Lines lines = lines_open("xmp_pack", vector, array);
    Selected selected = select_by(mask, lines.from, vector);
    elements_pick(selected.values, lines.from->address, selected.offsets, selected.count, lines.from->type.size);
    line_store(lines.to, selected.positions, selected.count, selected.values);
    selected_free(&selected);
    lines_close(&lines);
}

void xmp_unpack(xmp_desc_t array, xmp_desc_t vector, xmp_desc_t mask) {
    Lines lines = lines_open("xmp_unpack", array, vector);
    Selected selected = select_by(mask, lines.to, vector);
    line_fetch(lines.from, selected.positions, selected.count, selected.values);
    elements_place(lines.to->address, selected.offsets, selected.values, selected.count, lines.to->type.size);
    selected_free(&selected);
    lines_close(&lines);
}
