/* The geometry of a stage. */
#include "translator/optimize/staging/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A stride of up to this many elements is a way along the same axis, as in a[2 * i + k]. */
enum { LARGEST_STEP = 4 };

static bool is_longer(Expanded a, Expanded b) {
    Monomial first = expanded_leading_term(a), second = expanded_leading_term(b);
    if (first.atoms.count != second.atoms.count)
        return first.atoms.count > second.atoms.count;
    return first.factor > second.factor;
}

static bool is_small_multiple(IrBuilder b, Expanded stride, Expanded of) {
    Expanded quotient = expanded_divide(b, &stride, of, true);
    return !stride.count && expanded_is_number(quotient) && expanded_constant(quotient) <= LARGEST_STEP;
}

/* Among strides that only the run knows, the one that the subscript has last is taken to be the shortest. */
static void add_axis(IrBuilder b, Box *box, Expanded stride) {
    Axis axis = {expanded_leading_term(stride).factor < 0 ? expanded_times(b, stride, -1) : stride,
                 {UNBOUNDED, -UNBOUNDED}};
    LIST_PUSH(b.module->arena, box->axes, axis);
    for (int at = box->axes.count - 1; at > 0 && is_longer(axis.stride, box->axes.items[at - 1].stride); at--) {
        box->axes.items[at] = box->axes.items[at - 1];
        box->axes.items[at - 1] = axis;
    }
}

static void merge_axes(IrBuilder b, Box *box) {
    int kept = 0;
    LIST_FOR (axis, box->axes) {
        bool is_covered = false;
        for (int i = axis_index + 1; i < box->axes.count; i++)
            is_covered |= is_small_multiple(b, axis.stride, box->axes.items[i].stride);
        if (!is_covered)
            box->axes.items[kept++] = axis;
    }
    box->axes.count = kept;
}

bool box_around(const Survey *survey, const Site *site, Box *box) {
    IrBuilder b = survey->b;
    CounterList counters = counters_on(b, site->route);
    ExpandedList multiples;
    *box = (Box){site->touch.base, site->offset, {0}};
    if (!is_uniform(survey, box->base) || !take_counters(survey, &box->anchor, counters, &multiples))
        return false;
    LIST_FOR (term, site->offset)
        LIST_FOR (atom, term.atoms)
            LIST_FOR (counter, counters)
                if (ir_same_expression(atom, counter->position) && multiples.items[counter_index].count) {
                    add_axis(b, box, multiples.items[counter_index]);
                    multiples.items[counter_index].count = 0;
                }
    merge_axes(b, box);
    return true;
}

bool find_coordinates(IrBuilder b, const Box *box, const Site *site, bool rounds_down, ExpandedList *coordinates,
                      int64_t *rest) {
    if (!ir_same_expression(box->base, site->touch.base))
        return false;
    Expanded distance = expanded_add(b, site->offset, -1, box->anchor);
    *coordinates = (ExpandedList){0};
    LIST_FOR (axis, box->axes)
        LIST_PUSH(b.module->arena, *coordinates,
                  expanded_divide(b, &distance, axis.stride, rounds_down || axis_index + 1 == box->axes.count));
    *rest = expanded_constant(distance);
    return expanded_is_number(distance);
}

Box box_grown(IrBuilder b, const Box *box, const Route *route, ExpandedList coordinates) {
    Box grown = {box->base, box->anchor, {0}};
    LIST_FOR (axis, box->axes) {
        Bounds own = bounds_of(b, coordinates.items[axis_index], counters_on(b, route));
        axis.range.low = own.low < axis.range.low ? own.low : axis.range.low;
        axis.range.high = own.high > axis.range.high ? own.high : axis.range.high;
        LIST_PUSH(b.module->arena, grown.axes, axis);
    }
    return grown;
}

int64_t axis_length(Axis axis) {
    return axis.range.high < axis.range.low ? 1 : axis.range.high - axis.range.low + 1;
}

double box_volume(const Box *box) {
    double volume = 1;
    LIST_FOR (axis, box->axes)
        volume *= axis.range.low <= -UNBOUNDED || axis.range.high >= UNBOUNDED ? HUGE_VAL : (double)axis_length(axis);
    return volume;
}

static bool is_sweep_for(IrBuilder b, const Sweep *sweep, const Route *route, ExpandedList coordinates) {
    LIST_FOR (coordinate, coordinates)
        if (sweep->route != route || !expanded_equals(b, coordinate, sweep->coordinates.items[coordinate_index]))
            return false;
    return sweep->route == route;
}

Patch patch_of(const Stage *stage, const Read *read, const Patch *known, int known_count) {
    IrBuilder b = stage->survey->b;
    Patch patch = {.shifts = arena_alloc(b.module->arena, (size_t)(read->coordinates.count + 1) * sizeof(Bounds))};
    ExpandedList unshifted = {0};
    LIST_FOR (coordinate, read->coordinates) {
        int64_t shift = llabs(expanded_constant(coordinate)) < UNBOUNDED / 2 ? expanded_constant(coordinate) : 0;
        patch.shifts[coordinate_index] = (Bounds){shift, shift};
        LIST_PUSH(b.module->arena, unshifted, expanded_plus(b, coordinate, -shift));
    }
    for (int i = 0; i < known_count && !patch.sweep; i++)
        if (known[i].sweep && is_sweep_for(b, known[i].sweep, read->site->route, unshifted))
            patch.sweep = known[i].sweep;
    if (!patch.sweep)
        patch.sweep = sweep_of(stage->survey, read->site->route, unshifted);
    return patch;
}

static bool contains(Bounds outer, Bounds inner) {
    return outer.low <= inner.low && inner.high <= outer.high;
}

/* Grows `into` by `patch` if they lie in one line. What is between two elements of an array is safe to load. */
static bool absorb(Patch into, Patch patch, int axes) {
    int different = 0, outside = 0, axis = 0;
    for (int i = 0; i < axes; i++) {
        outside += !contains(into.shifts[i], patch.shifts[i]);
        if (memcmp(&into.shifts[i], &patch.shifts[i], sizeof(Bounds)) != 0) {
            different++;
            axis = i;
        }
    }
    Bounds *own = &into.shifts[axis], other = patch.shifts[axis];
    if (into.sweep != patch.sweep || !outside)
        return into.sweep == patch.sweep;
    if (different > 1)
        return false;
    *own = (Bounds){own->low < other.low ? own->low : other.low, own->high > other.high ? own->high : other.high};
    return true;
}

void add_patch(Stage *stage, Patch patch) {
    LIST_FOR (known, stage->patches) {
        if (absorb(known, patch, stage->box.axes.count)) {
            stage->patches.items[known_index] = stage->patches.items[--stage->patches.count];
            add_patch(stage, known);
            return;
        }
    }
    LIST_PUSH(stage->survey->b.module->arena, stage->patches, patch);
}

static bool moves_with_lanes(const Stage *stage, const Read *read, Expanded coordinate) {
    CounterList counters = counters_on(stage->survey->b, read->site->route);
    LIST_FOR (counter, counters)
        LIST_FOR (term, coordinate)
            LIST_FOR (atom, term.atoms)
                if (counter->has_lanes && ir_same_expression(atom, counter->position))
                    return true;
    return false;
}

bool is_read_across_lanes(const Stage *stage) {
    LIST_FOR (read, stage->reads)
        for (int i = 0; i + 1 < read->coordinates.count; i++)
            if (moves_with_lanes(stage, read, read->coordinates.items[i]))
                return true;
    return false;
}

/* With an odd length, the elements of a column lie in different banks. */
int64_t row_length(const Stage *stage) {
    if (!stage->box.axes.count)
        return 1;
    return axis_length(stage->box.axes.items[stage->box.axes.count - 1]) | is_read_across_lanes(stage);
}

double stage_bytes(const Stage *stage) {
    double bytes = (double)(row_length(stage) * stage->type->size);
    for (int i = 0; i + 1 < stage->box.axes.count; i++)
        bytes *= (double)axis_length(stage->box.axes.items[i]);
    return bytes;
}
