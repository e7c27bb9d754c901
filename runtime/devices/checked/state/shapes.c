#include "runtime/devices/checked/state/shapes.h"

#include "runtime/devices/checked/state/lock.h"
#include "runtime/devices/checked/state/parts.h"
#include "runtime/include/accc_check_abi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RECENT_COUNT = 256, LARGEST_NUMBER = 16 };

/* A directive follows its own descriptions at once, so the latest few are enough. */
typedef struct Recent {
    Shape shapes[RECENT_COUNT];
    size_t count;
} Recent;

static Recent variables, parents;

static void remember(Recent *recent, const Shape *shape) {
    checks_lock();
    Shape *kept = &recent->shapes[recent->count++ % RECENT_COUNT];
    *kept = *shape;
    parts_make_global(kept);
    checks_unlock();
}

static const Shape *latest(const Recent *recent, const char *name, size_t length) {
    for (size_t age = 1; age <= recent->count && age <= RECENT_COUNT && length < SHAPE_NAME_SIZE; age++) {
        const Shape *shape = &recent->shapes[(recent->count - age) % RECENT_COUNT];
        if (shape->name[0] == name[0] && !shape->name[length] && strncmp(shape->name, name, length) == 0)
            return shape;
    }
    return NULL;
}

const Shape *shape_named(const char *name) {
    return latest(&variables, name, strlen(name));
}

void shapes_remember_parent(const char *name, uintptr_t start, size_t size) {
    Shape parent = shape_of_object(name, start, size);
    remember(&parents, &parent);
}

const Shape *parent_of_component(const char *name) {
    return strchr(name, '%') ? latest(&parents, name, strlen(name)) : NULL;
}

Shape shape_of_object(const char *name, uintptr_t start, size_t size) {
    Shape shape = {.first = start, .size = size};
    memcpy(shape.name, name, strnlen(name, sizeof shape.name - 1));
    return shape;
}

Shape shape_of_elements(const char *name, uintptr_t start, size_t element_size, bool is_fortran) {
    Shape shape = shape_of_object(name, start, 0);
    shape.is_fortran = is_fortran;
    shape.is_flat = true;
    shape.rank = 1;
    shape.lower[0] = is_fortran;
    shape.strides[0] = (long)element_size;
    return shape;
}

void accc_check_shape(const char *name, const void *first, int rank, const long *strides) {
    Shape shape = shape_of_object(name, (uintptr_t)first, 0);
    shape.rank = rank < SHAPE_MAX_RANK ? rank : SHAPE_MAX_RANK;
    memcpy(shape.strides, strides, (size_t)shape.rank * sizeof *strides);
    remember(&variables, &shape);
}

void accc_check_fortran_shape(const char *name, const void *first, int rank, const long *strides, const long *lower) {
    if (rank > SHAPE_MAX_RANK)
        return;
    Shape shape = shape_of_object(name, (uintptr_t)first, 0);
    shape.is_fortran = true;
    shape.rank = rank;
    memcpy(shape.strides, strides, (size_t)rank * sizeof *strides);
    memcpy(shape.lower, lower, (size_t)rank * sizeof *lower);
    remember(&variables, &shape);
}

/* The length of the text without its last subscript or section; 0 if it ends otherwise. */
static size_t without_subscript(const char *text, size_t length) {
    int depth = 0;
    do {
        char last = length ? text[--length] : '\0';
        depth += (last == ']' || last == ')') - (last == '[' || last == '(');
        if (depth == 0 && last != '[' && last != '(')
            return 0;
    } while (depth > 0 && length > 0);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length;
}

/* What the sections of an operand are taken from. */
static const Shape *shape_of_holder(const AcccItem *item) {
    for (size_t length = strlen(item->name); length; length = without_subscript(item->name, length)) {
        const Shape *shape = latest(&variables, item->name, length);
        if (shape && (shape->is_fortran || shape->first == (uintptr_t)item->base))
            return shape;
    }
    return NULL;
}

static Shape shape_of_row(const Section *row, const Shape *table) {
    Shape shape = shape_of_object("", row->base, 0);
    const AcccBound *bounds = row->item->bounds;
    if (table && row->first_dimension == 1)
        snprintf(shape.name, sizeof shape.name, "%.64s[%ld]", table->name,
                 (long)(row->pointer - table->first) / (long)sizeof(void *));
    else
        snprintf(shape.name, sizeof shape.name, "(a row of %.64s)", row->item->name);
    for (int i = row->first_dimension; i < row->end_dimension && shape.rank < SHAPE_MAX_RANK; i++)
        shape.strides[shape.rank++] = bounds[i].stride;
    return shape;
}

Shape shape_of_section(const Section *section) {
    const Shape *holder = shape_of_holder(section->item);
    if (section_is_row(section))
        return shape_of_row(section, holder);
    if (holder && holder->rank > 0)
        return *holder;
    return shape_of_object(section->item->name, section->start, section->end - section->start);
}

static long divide_down(long dividend, long divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

static long global_index(Cycle cycle, long local) {
    long turn = divide_down(local, cycle.width);
    return cycle.origin + turn * cycle.period + (local - turn * cycle.width);
}

/* From the widest stride down, whatever the order of the dimensions. */
static void find_subscripts(const Shape *shape, long offset, long subscripts[SHAPE_MAX_RANK]) {
    bool is_found[SHAPE_MAX_RANK] = {false};
    for (int found = 0; found < shape->rank; found++) {
        int widest = -1;
        for (int i = 0; i < shape->rank; i++)
            if (!is_found[i] &&
                (widest < 0 || labs(shape->strides[i]) + shape->is_fortran > labs(shape->strides[widest])))
                widest = i;
        long stride = shape->strides[widest], steps = stride ? divide_down(offset, labs(stride)) : 0;
        offset -= steps * labs(stride);
        subscripts[widest] = shape->lower[widest] + (stride < 0 ? -steps : steps);
        if (shape->is_distributed)
            subscripts[widest] = global_index(shape->cycles[widest], subscripts[widest]);
        is_found[widest] = true;
    }
}

ElementText element_text(const Shape *shape, uintptr_t address) {
    ElementText element;
    char *text = element.text;
    long offset = (long)(address - shape->first), subscripts[SHAPE_MAX_RANK] = {0};
    find_subscripts(shape, offset, subscripts);
    if (shape->is_flat) {
        sprintf(text, "element %ld of '%s'", subscripts[0], shape->name);
    } else if (shape->rank == 0 && (offset != 0 || shape->size > LARGEST_NUMBER)) {
        sprintf(text, "byte %ld of '%s'", offset, shape->name);
    } else {
        text += sprintf(text, "'%s", shape->name);
        for (int i = 0; i < shape->rank; i++)
            text += sprintf(text, !shape->is_fortran ? "[%ld]" : i ? ", %ld" : "(%ld", subscripts[i]);
        sprintf(text, "%s'", shape->is_fortran && shape->rank ? ")" : "");
    }
    return element;
}
