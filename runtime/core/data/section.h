/* The bytes that the operand of a data clause names.
 *
 * A piece is a part that is reached without following a pointer. For `double **a`, a[0:n][0:m] is one piece for the n
 * pointers, its table, and one for each row. A piece is mapped as one range, though only its runs are copied. */
#ifndef ACCC_RUNTIME_CORE_DATA_SECTION_H
#define ACCC_RUNTIME_CORE_DATA_SECTION_H

#include "runtime/core/device.h"

#include <stdint.h>

typedef struct Section {
    const AcccItem *item;
    uintptr_t base, start, end; /* `start` equals `end` if it has no elements. */
    uintptr_t pointer;          /* Where `base` is stored, or 0. */
    int first_dimension, end_dimension;
} Section;

/* The item's outermost piece. */
Section section_of_item(const AcccItem *item);

bool section_is_empty(const Section *section);
bool section_is_table(const Section *section);
bool section_is_row(const Section *section);
bool section_is_contiguous(const Section *section);
/* It stands for whatever is mapped at `base`, as the size is not known. */
bool section_is_address(const Section *section);

/* Visits each stretch of adjacent elements. */
void section_for_each_run(const Section *section, void (*visit)(void *argument, uintptr_t start, size_t size),
                          void *argument);
void section_for_each_row(const Section *table, void (*visit)(void *argument, const Section *row), void *argument);

/* A pointer that may be a member of a packed struct. */
uintptr_t read_pointer(uintptr_t address);

#endif
