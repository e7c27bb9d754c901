/* The names and subscripts of the program's data, as its host code has described them before its directives. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_SHAPES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_SHAPES_H

#include "runtime/core/data/section.h"

enum { SHAPE_NAME_SIZE = 96, SHAPE_MAX_RANK = 7, ELEMENT_TEXT_SIZE = 320 };

/* How a node's blocks of a distributed dimension lie among the global indices. */
typedef struct Cycle {
    long origin, width, period;
} Cycle;

typedef struct Shape {
    char name[SHAPE_NAME_SIZE];
    uintptr_t first; /* The element whose subscripts are the lower bounds. */
    bool is_fortran;
    bool is_flat; /* Its true subscripts are unknown, so elements are only counted. */
    int rank;     /* With 0, it is one object of `size` bytes. */
    size_t size;
    long lower[SHAPE_MAX_RANK], strides[SHAPE_MAX_RANK]; /* In the order in which subscripts are written. */
    bool is_distributed;                                 /* Then `lower` is a local index. */
    Cycle cycles[SHAPE_MAX_RANK];
} Shape;

typedef struct ElementText {
    char text[ELEMENT_TEXT_SIZE];
} ElementText;

/* The latest with this name, or NULL. */
const Shape *shape_named(const char *name);

/* Fortran's regions take some components as variables of their own. These tell which object holds one. */
void shapes_remember_parent(const char *name, uintptr_t start, size_t size);
const Shape *parent_of_component(const char *name);

Shape shape_of_object(const char *name, uintptr_t start, size_t size);
Shape shape_of_elements(const char *name, uintptr_t start, size_t element_size, bool is_fortran);
Shape shape_of_section(const Section *section);

/* Such as 'a[3][1]', element 7 of 'work' or byte 8 of 's'. */
ElementText element_text(const Shape *shape, uintptr_t address);

#endif
