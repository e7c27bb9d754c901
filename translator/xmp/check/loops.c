/* Matches the subscripts of a loop directive with the loops under it. */
#include "translator/xmp/check/checker.h"

#include <string.h>

static const XmpLoop *loop_with_index(const XmpPlace *place, const char *name) {
    LIST_FOR (loop, place->loops)
        if (loop->index && strcmp(loop->index, name) == 0)
            return loop;
    return NULL;
}

static bool is_index(const XmpPlace *place, const char *name) {
    LIST_FOR (listed, place->directive->subjects)
        if (strcmp(listed.name.text, name) == 0)
            return true;
    return !place->directive->subjects.count && loop_with_index(place, name);
}

const XmpTerm *xmp_loop_index(const XmpPlace *place, const XmpSubscript *subscript) {
    for (int i = 0; i < subscript->terms.count; i++)
        if (is_index(place, subscript->terms.items[i].name))
            return &subscript->terms.items[i];
    return NULL;
}

static bool can_widen(const XmpLoop *loop, XmpSubscript format) {
    bool has_unit_step = !loop->subtracts_step && (!loop->step.spelling || strcmp(loop->step.spelling, "1") == 0);
    return has_unit_step && loop->is_invariant && format.kind != XMP_SUBSCRIPT_CYCLIC;
}

static void check_loops_of(const XmpUnit *xmp, const XmpPlace *place, const char *index, XmpSubscript format) {
    bool is_widened = place->directive->extent == XMP_EXPAND || place->directive->extent == XMP_MARGIN;
    LIST_FOR (loop, place->loops) {
        if (!loop->index || strcmp(loop->index, index) != 0)
            continue;
        if (loop->problem)
            diag_error(xmp->diagnostics, loop->loc, "this loop cannot be distributed: %s", loop->problem);
        else if (is_widened && !can_widen(loop, format))
            diag_error(
                xmp->diagnostics, loop->loc,
                "'expand' and 'margin' need a step of 1, bounds that do not vary in the nest, and no cyclic format");
    }
}

/* A loop that the list leaves out runs whole, so its index stands for all of the dimension. */
static void widen_unlisted_indices(const XmpPlace *place) {
    XmpSubscriptList *subscripts = &place->directive->on.subscripts;
    LIST_FOR (subscript, *subscripts)
        LIST_FOR (term, subscript.terms)
            if (!xmp_loop_index(place, &subscript) && loop_with_index(place, term.name))
                subscripts->items[subscript_index] = (XmpSubscript){.kind = XMP_SUBSCRIPT_RANGE, .loc = subscript.loc};
}

/* Adds its index, if any, to those that are `used`. */
static bool check_subscript(const XmpUnit *xmp, const XmpPlace *place, int dimension, Map *used) {
    const XmpReference *on = &place->directive->on;
    const XmpSubscript *subscript = &on->subscripts.items[dimension];
    const XmpTerm *index = xmp_loop_index(place, subscript);
    if (!index)
        return !place->is_in_compute_region || subscript->kind != XMP_SUBSCRIPT_RANGE || xmp_is_colon(subscript) ||
               XMP_REFUSE(xmp, subscript->loc, "in a compute region, 'loop' cannot be on a range");
    int indices = 0;
    LIST_FOR (term, subscript->terms)
        indices += is_index(place, term.name);
    if (indices > 1 || !index->offset || subscript->kind != XMP_SUBSCRIPT_SINGLE)
        return XMP_REFUSE(xmp, subscript->loc, "expected one index of the loops, plus an offset");
    if (map_get_name(used, index->name))
        return XMP_REFUSE(xmp, subscript->loc, "'%s' stands in two subscripts", index->name);
    map_put_name(xmp->arena, used, index->name, used);
    check_loops_of(xmp, place, index->name, xmp_format_of(on->name.object, dimension));
    return true;
}

void xmp_check_loop(const XmpUnit *xmp, const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    const XmpReference *on = &directive->on;
    Map used = {0};
    if (!place->loops.count) {
        diag_error(xmp->diagnostics, directive->loc, "expected a loop after 'loop'");
        return;
    }
    widen_unlisted_indices(place);
    for (int dimension = 0; dimension < on->subscripts.count; dimension++)
        if (!check_subscript(xmp, place, dimension, &used))
            return;
    LIST_FOR (listed, directive->subjects) {
        const XmpName *name = &listed.name;
        if (!loop_with_index(place, name->text))
            diag_error(xmp->diagnostics, name->loc, "no loop under this directive has the index '%s'", name->text);
        else if (!map_get_name(&used, name->text))
            diag_error(xmp->diagnostics, name->loc, "'%s' is in no subscript of '%s'", name->text, on->name.text);
    }
    if (!used.count && !directive->subjects.count)
        diag_error(xmp->diagnostics, on->name.loc, "no subscript of '%s' is the index of a loop under this directive",
                   on->name.text);
    if (directive->widths.count)
        xmp_check_rank(xmp, &on->name, on->name.object->rank, directive->widths.count, "width");
}
