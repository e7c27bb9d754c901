/* Narrows the implicit copies of a compute construct down to what its footprint says that it reads and writes. Data
 * that is present, even in part, is left as it is. */
#ifndef ACCC_RUNTIME_CORE_FOOTPRINT_FOOTPRINT_H
#define ACCC_RUNTIME_CORE_FOOTPRINT_FOOTPRINT_H

#include "runtime/core/context.h"

/* What a construct maps and passes. */
typedef struct Operands {
    const AcccItem *items;
    int item_count;
    const AcccArgument *arguments;
    int argument_count;
    const AcccItem *global_items;
    int global_item_count;
    struct Replacement *replacement; /* Holds the items and arguments, if they are no longer the program's own. */
} Operands;

/* The footprint may be NULL. */
void apply_footprint(Context *context, const void *footprint, Operands *operands);
void operands_free(Operands *operands);

/* Why the section of an argument may not be known, or NULL. */
const char *footprint_reason(const void *footprint, int argument);

#endif
