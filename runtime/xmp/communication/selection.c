#include "runtime/xmp/communication/selection.h"

#include "runtime/xmp/support/memory.h"

#include <stdlib.h>
#include <string.h>

static bool extend(Run *run, Run next) {
    Word step = run->count > 1 ? run->step : next.first - run->first;
    if (next.first != run->first + run->count * step || (next.count > 1 && next.step != step))
        return false;
    *run = (Run){run->first, run->count + next.count, step};
    return true;
}

void runs_add(Runs *runs, Run run) {
    if (run.count <= 0)
        return;
    runs->total += run.count;
    if (runs->count && extend(&runs->items[runs->count - 1], run))
        return;
    runs->items = with_room(runs->items, runs->count, sizeof run);
    runs->items[runs->count++] = run;
}

void runs_free(Runs *runs) {
    free(runs->items);
    *runs = (Runs){0};
}

Selection selection_at(Word base) {
    return (Selection){.base = base, .count = 1};
}

static bool merge_axes(Runs *faster, const Runs *slower) {
    if (faster->count != 1 || slower->count != 1 || slower->items->step != faster->total * faster->items->step)
        return false;
    faster->items->first += slower->items->first;
    faster->total = faster->items->count *= slower->total;
    return true;
}

void selection_add_axis(Selection *selection, const Runs *axis) {
    selection->count *= axis->total;
    if (selection->count == 0)
        return;
    if (axis->total == 1) {
        selection->base += axis->items->first;
    } else if (selection->rank == 0 || !merge_axes(&selection->axes[selection->rank - 1], axis)) {
        Runs *copy = &selection->axes[selection->rank++];
        *copy = *axis;
        copy->items = memcpy(resized(NULL, axis->count, sizeof(Run)), axis->items, axis->count * sizeof(Run));
    }
}

void selection_free(Selection *selection) {
    for (int a = 0; a < selection->rank; a++)
        runs_free(&selection->axes[a]);
}

bool selection_is_contiguous(const Selection *selection, Word *first) {
    *first = selection->base;
    if (selection->rank == 0)
        return true;
    const Runs *axis = &selection->axes[0];
    *first += axis->items->first;
    return selection->rank == 1 && axis->count == 1 && axis->items->step == 1;
}

static void walk(const Selection *selection, int axis, Word base, void (*visit)(void *context, Run run),
                 void *context) {
    const Runs *runs = &selection->axes[axis];
    for (const Run *run = runs->items; run < runs->items + runs->count; run++) {
        if (axis == 0)
            visit(context, (Run){base + run->first, run->count, run->step});
        else
            for (Word i = 0; i < run->count; i++)
                walk(selection, axis - 1, base + run->first + i * run->step, visit, context);
    }
}

void selection_walk(const Selection *selection, void (*visit)(void *context, Run run), void *context) {
    if (selection->rank == 0)
        visit(context, (Run){selection->base, selection->count, 1});
    else if (selection->count > 0)
        walk(selection, selection->rank - 1, selection->base, visit, context);
}

static inline void copy_each(char *to, Word to_step, const char *from, Word from_step, Word count, Word size) {
    for (Word i = 0; i < count; i++)
        memcpy(to + i * to_step * size, from + i * from_step * size, size);
}

/* With the usual sizes as constants, each element is one move rather than a call. */
static void copy_strided(char *to, Word to_step, const char *from, Word from_step, Word count, Word size) {
    if (to_step == 1 && from_step == 1)
        memcpy(to, from, count * size);
    else if (size == 4)
        copy_each(to, to_step, from, from_step, count, 4);
    else if (size == 8)
        copy_each(to, to_step, from, from_step, count, 8);
    else
        copy_each(to, to_step, from, from_step, count, size);
}

typedef struct Copy {
    char *to;
    const char *from;
    Word size;
} Copy;

static void gather_run(void *context, Run run) {
    Copy *copy = context;
    copy_strided(copy->to, 1, copy->from + run.first * copy->size, run.step, run.count, copy->size);
    copy->to += run.count * copy->size;
}

static void scatter_run(void *context, Run run) {
    Copy *copy = context;
    copy_strided(copy->to + run.first * copy->size, run.step, copy->from, 1, run.count, copy->size);
    copy->from += run.count * copy->size;
}

void selection_gather(const Selection *selection, const void *storage, size_t element_size, void *packed) {
    selection_walk(selection, gather_run, &(Copy){packed, storage, (Word)element_size});
}

void selection_scatter(const Selection *selection, void *storage, size_t element_size, const void *packed) {
    selection_walk(selection, scatter_run, &(Copy){storage, packed, (Word)element_size});
}
