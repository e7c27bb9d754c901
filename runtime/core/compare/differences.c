#include "runtime/core/compare/differences.h"

#include "runtime/core/compare/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED_AT_ONCE = 256, MOST_POINTERS_IN_A_NAME = 6 };

/* A number in an area. */
typedef struct Element {
    const View *view;
    const AcccDataType *type;
    size_t at;
} Element;

typedef struct Scan {
    const Layout *layout;
    const Area *area;
    const char *other; /* The bytes to hold against the reference. */
    size_t next;
} Scan;

/* Where several variables point into one area, a byte belongs to the nearest below it. */
static const View *view_of(const Area *area, uintptr_t address) {
    const View *best = area->views;
    for (const View *view = best; view; view = view->next_in_area)
        if (address - view->origin <= address - best->origin)
            best = view;
    return best;
}

static size_t next_unequal_byte(const Scan *scan) {
    const char *reference = scan->area->reference;
    size_t at = scan->next, size = area_size(scan->area);
    for (; at < size && reference[at] == scan->other[at]; at++)
        while (at % SKIPPED_AT_ONCE == 0 && at + SKIPPED_AT_ONCE < size &&
               memcmp(reference + at, scan->other + at, SKIPPED_AT_ONCE + 1) == 0)
            at += SKIPPED_AT_ONCE;
    return at;
}

/* Finds the next number whose bytes differ. Addresses and padding are expected to. */
static bool scan_next(Scan *scan, Element *element) {
    const Area *area = scan->area;
    for (size_t at; area->views && (at = next_unequal_byte(scan)) < area_size(area);) {
        const View *view = view_of(area, area->range.start + at);
        Leaf leaf = layout_leaf_at(scan->layout, view->part, (intptr_t)(area->range.start + at - view->origin));
        uintptr_t start = view->origin + leaf.offset, end = start + (leaf.type ? leaf.type->size : 1);
        scan->next = end - area->range.start;
        *element = (Element){view, leaf.type, start - area->range.start};
        if (leaf.type && leaf.type->kind < ACCC_TYPE_RECORD && start >= area->range.start && end <= area->range.end)
            return true;
    }
    return false;
}

/* Of the results in the area. A result near 0 is often a difference of such numbers, and has their rounding error. */
static long double mean_size(const Layout *layout, const Area *area) {
    Scan scan = {layout, area, area->before, 0};
    long double sum = 0, count = 0;
    for (Element element; scan_next(&scan, &element);) {
        long double size =
            number_is_rounded(element.type) ? number_size(element.type, area->reference + element.at) : NAN;
        if (isfinite(size)) {
            sum += size;
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

/* `mean` is negative until it is needed. */
static bool is_tolerated(const Scan *scan, const Element *element, Tolerance tolerance, long double *mean) {
    const AcccDataType *type = element->type;
    if (!number_is_rounded(type))
        return false;
    const char *reference = scan->area->reference + element->at;
    long double distance = number_distance(type, reference, scan->other + element->at);
    if (isinf(distance))
        return false;
    if (distance <= tolerance.absolute || distance <= tolerance.relative * number_size(type, reference))
        return true;
    *mean = *mean < 0 ? mean_size(scan->layout, scan->area) : *mean;
    return distance <= tolerance.relative * *mean;
}

static void print_name(FILE *out, const Layout *layout, const View *view, intptr_t offset, int depth) {
    const View *holder = view->holder;
    DescriptorBytes descriptor = {0};
    if (holder && depth < MOST_POINTERS_IN_A_NAME)
        print_name(out, layout, holder, view->pointer.offset, depth + 1);
    else
        fputs(holder ? "..." : view->name, out);
    if (holder && view->pointer.type->kind == ACCC_TYPE_DESCRIPTOR)
        descriptor = (DescriptorBytes){holder->area->before +
                                           (holder->origin + view->pointer.offset - holder->area->range.start),
                                       (size_t)view->pointer.type->size};
    layout_print_path(out, layout, view->part, descriptor, offset);
}

static void describe(const Scan *scan, const Element *element, Differences *differences) {
    const Area *area = scan->area;
    FILE *name = fmemopen(differences->element, ELEMENT_TEXT_SIZE - 1, "w");
    if (name) {
        print_name(name, scan->layout, element->view,
                   (intptr_t)(area->range.start + element->at - element->view->origin), 0);
        fclose(name);
    }
    number_print(element->type, area->before + element->at, differences->before, VALUE_TEXT_SIZE);
    number_print(element->type, scan->other + element->at, differences->on_device, VALUE_TEXT_SIZE);
    number_print(element->type, area->reference + element->at, differences->on_host, VALUE_TEXT_SIZE);
}

/* Half the digits of the region's shortest real type, since a sum in double precision is no better than its terms. */
static double default_tolerance(const Snapshot *snapshot) {
    for (const View *view = snapshot->first_view; view; view = view->next)
        if (layout_holds(snapshot->layout, view->part, number_is_single))
            return 3e-4;
    return 1e-8;
}

Differences find_differences(const Snapshot *snapshot, Tolerance tolerance) {
    tolerance.relative = tolerance.relative < 0 ? default_tolerance(snapshot) : tolerance.relative;
    Differences differences = {0};
    for (const Area *area = snapshot->first; area; area = area->next) {
        char *on_device = snapshot_read(snapshot, area);
        Scan scan = {snapshot->layout, area, on_device, 0};
        long double mean = -1;
        for (Element element; scan_next(&scan, &element);)
            if (!is_tolerated(&scan, &element, tolerance, &mean) && differences.count++ == 0)
                describe(&scan, &element, &differences);
        free(on_device);
    }
    return differences;
}
