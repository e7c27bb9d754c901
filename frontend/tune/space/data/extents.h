/* How far a pointer's data extends, as formulas that a clause before a run can evaluate. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DATA_EXTENTS_H
#define ACCC_FRONTEND_TUNE_SPACE_DATA_EXTENTS_H

#include "frontend/tune/space/sketch/summary.h"

/* subscripts.c. The highest subscript that the run uses in one open dimension, or NULL. */
const Formula *highest_subscript(Arena *arena, Sketch *sketch, Run run, const Variable *pointer, int dimension);

/* allocations.c. How many elements were allocated in one open dimension, or NULL. */
const Formula *allocated_length(Arena *arena, Sketch *sketch, Run run, Variable *pointer, int dimension);

/* sections.c */
typedef enum SectionSize { SECTION_AS_USED, SECTION_AS_ALLOCATED } SectionSize;

/* How a clause before the run names an array or a pointer's data, or NULL. `preferred` is tried first. */
const char *section_text(Arena *arena, Sketch *sketch, Run run, Variable *variable, SectionSize preferred);

/* Among a variable and its allies, those that have memory of their own. */
VariableList owners_among_allies(Arena *arena, const Sketch *sketch, Variable *variable);

/* The sum of the two says which data clause it takes. */
enum { GOES_IN = 1, COMES_OUT = 2, DIRECTION_COUNT = 4 };

typedef struct Sections {
    StringList by_direction[DIRECTION_COUNT];
    VariableList unknown;
} Sections;

/* What the standard wants a compute construct around the run to name: the data behind pointers. */
Sections sections_for_region(Arena *arena, Sketch *sketch, Run run);

#endif
