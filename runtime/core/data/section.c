#include "runtime/core/data/section.h"

#include "runtime/core/support/failure.h"

#include <string.h>

typedef struct RowVisit {
    const Section *table;
    void (*visit)(void *argument, const Section *row);
    void *argument;
} RowVisit;

uintptr_t read_pointer(uintptr_t address) {
    uintptr_t value;
    memcpy(&value, (void *)address, sizeof value);
    return value;
}

bool section_is_empty(const Section *section) {
    return section->start == section->end;
}

bool section_is_table(const Section *section) {
    return section->end_dimension < section->item->rank;
}

bool section_is_row(const Section *section) {
    return section->first_dimension > 0;
}

bool section_is_address(const Section *section) {
    return section->item->rank == 0 && section->item->element_size == 0;
}

static AcccInt element_size(const Section *section) {
    return section_is_table(section) ? (AcccInt)sizeof(void *) : section->item->element_size;
}

/* Widens the offsets from `low` to `high` by one dimension. Returns false if they overflow. */
static bool add_dimension(const AcccBound *bound, AcccInt *low, AcccInt *high) {
    AcccInt first, span;
    if (__builtin_mul_overflow(bound->lower, bound->stride, &first) ||
        __builtin_mul_overflow(bound->length - 1, bound->stride, &span) || __builtin_add_overflow(*low, first, low) ||
        __builtin_add_overflow(*high, first, high))
        return false;
    AcccInt *far_end = span < 0 ? low : high;
    return !__builtin_add_overflow(*far_end, span, far_end);
}

static Section measure(const AcccItem *item, int first_dimension, uintptr_t base, uintptr_t pointer) {
    Section section = {item, base, base, base, pointer, first_dimension, first_dimension};
    bool has_elements = base != 0;
    for (int i = first_dimension; i < item->rank && (i == first_dimension || !item->bounds[i].is_indirect); i++) {
        section.end_dimension++;
        has_elements &= item->bounds[i].length > 0;
    }
    if (!has_elements)
        return section;
    AcccInt low = 0, high = element_size(&section);
    bool fits = true;
    for (int i = first_dimension; i < section.end_dimension; i++)
        fits &= add_dimension(&item->bounds[i], &low, &high);
    section.start = base + (uintptr_t)low;
    section.end = base + (uintptr_t)high;
    if (!fits || section.end < section.start)
        fail("the bounds of '%s' reach outside the address space", item->name);
    return section;
}

Section section_of_item(const AcccItem *item) {
    return measure(item, 0, (uintptr_t)item->base, (uintptr_t)item->pointer);
}

/* Returns the outermost dimension from which on the elements are adjacent, and the bytes that they take. */
static int first_run_dimension(const Section *section, AcccInt *run_size) {
    int dimension = section->end_dimension;
    for (*run_size = element_size(section); dimension > section->first_dimension; dimension--) {
        const AcccBound *bound = &section->item->bounds[dimension - 1];
        if (bound->stride != *run_size && bound->length != 1)
            break;
        *run_size *= bound->length;
    }
    return dimension;
}

bool section_is_contiguous(const Section *section) {
    AcccInt run_size;
    return first_run_dimension(section, &run_size) == section->first_dimension;
}

typedef struct RunVisit {
    const AcccBound *first_in_run;
    size_t size;
    void (*visit)(void *argument, uintptr_t start, size_t size);
    void *argument;
} RunVisit;

static void visit_runs(const RunVisit *runs, const AcccBound *bound, uintptr_t start) {
    if (bound == runs->first_in_run) {
        runs->visit(runs->argument, start, runs->size);
        return;
    }
    for (AcccInt i = 0; i < bound->length; i++)
        visit_runs(runs, bound + 1, start + (uintptr_t)(i * bound->stride));
}

void section_for_each_run(const Section *section, void (*visit)(void *argument, uintptr_t start, size_t size),
                          void *argument) {
    if (section_is_empty(section))
        return;
    if (section_is_contiguous(section)) {
        visit(argument, section->start, section->end - section->start);
        return;
    }
    const AcccBound *bounds = section->item->bounds;
    uintptr_t first = section->base;
    for (int i = section->first_dimension; i < section->end_dimension; i++)
        first += (uintptr_t)(bounds[i].lower * bounds[i].stride);
    AcccInt size;
    int dimension = first_run_dimension(section, &size);
    visit_runs(&(RunVisit){bounds + dimension, size, visit, argument}, bounds + section->first_dimension, first);
}

static void visit_rows(void *argument, uintptr_t start, size_t size) {
    const RowVisit *rows = argument;
    for (uintptr_t pointer = start; pointer < start + size; pointer += sizeof(void *)) {
        Section row = measure(rows->table->item, rows->table->end_dimension, read_pointer(pointer), pointer);
        rows->visit(rows->argument, &row);
    }
}

void section_for_each_row(const Section *table, void (*visit)(void *argument, const Section *row), void *argument) {
    section_for_each_run(table, visit_rows, &(RowVisit){table, visit, argument});
}
