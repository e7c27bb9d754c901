/* An array dealt out in element order, so that its storage on the executing nodes, end to end, is the whole. */
#ifndef ACCC_RUNTIME_XMP_LIBRARY_LINE_H
#define ACCC_RUNTIME_XMP_LIBRARY_LINE_H

#include "runtime/xmp/mapping/object.h"

/* A copy of the array. Nodes have equal blocks of its slowest dimension, until that runs out. */
Object *line_up(Object *array);
Word line_count(const Object *line, int node);
Word line_own_count(const Object *line);

/* How many elements the whole of any array has. */
Word element_count(const Object *array);

/* All executing nodes call these together, each with positions of its own in the whole line. */
void line_fetch(const Object *line, const Word *positions, Word count, void *values);
void line_store(Object *line, const Word *positions, Word count, const void *values);

#endif
