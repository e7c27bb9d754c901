/* Where a region reads and writes the arrays, structs and targets of pointers that it is given, and when. */
#ifndef ACCC_TRANSLATOR_ACC_FOOTPRINT_FOOTPRINT_H
#define ACCC_TRANSLATOR_ACC_FOOTPRINT_FOOTPRINT_H

#include "translator/acc/acc_unit.h"
#include "translator/acc/footprint/terms.h"

typedef struct Access {
    const Term *is_reached, *offset;
    int size;
    bool is_write;
    int phase; /* Which of the region's outermost statements it stands in. */
    int line;
} Access;

typedef struct ArrayUse {
    const Symbol *variable;
    const Capture *capture; /* NULL if the region declares it. */
    LIST(Access) accesses;  /* Without reads of what the same iteration has written. */
    bool is_written;
    const char *escape; /* Why there may be other accesses, or NULL. */
} ArrayUse;

typedef struct Footprint {
    Terms terms;
    LIST(ArrayUse *) arrays;
    const char *failure; /* Why none of it is of use, or NULL. */
} Footprint;

Footprint *find_footprint(const AccUnit *acc, const Region *region);

#endif
