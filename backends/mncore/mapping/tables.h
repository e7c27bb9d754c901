/* The inspector: what the host works out lane by lane, where no formula will do. Results are kept until the arrays that
 * they were read from change, so a sparse matrix is inspected, and sent, once. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_TABLES_H
#define ACCC_BACKENDS_MNCORE_MAPPING_TABLES_H

#include "backends/mncore/mapping/state.h"

typedef struct TableCache TableCache;

typedef struct Tabulation {
    MnTable *table;
    uint64_t serial;
    int64_t lowest, highest; /* Of the values that were worked out. With none, the first is above the second. */
    uint64_t varying_bits;   /* Those in which they differ. */
    InspectedList sources;
    int duplicates; /* 1 if it has any, -1 if not, 0 until that is asked. */
} Tabulation;

TableCache *table_cache_new(Arena *arena);
/* Ends the life of every Tabulation; the second only if the cache has grown large. */
void table_cache_clear(TableCache *cache);
void table_cache_trim(TableCache *cache);

/* A host expression in each trip and cell, at slot `trip * cell_count + cell`. 0 where no lane runs. */
Tabulation *tabulate(Launch *launch, const MnExpr *expr, Trips trips);

/* For a table of addresses: how many elements of this size each lies from `base`. */
MnTable *table_of_indices(Launch *launch, Tabulation *addresses, uintptr_t base, int size);
bool has_duplicates(Launch *launch, Tabulation *addresses);

/* The counter of an axis's loop, with a slot for each cell along it. */
MnTable *table_of_counter(Launch *launch, int axis);
/* The counter of the trips, with a slot for each. */
MnTable *table_of_trips(Launch *launch, Trips trips);

/* Which cells are lanes. Cells with the same pattern over the PEs share a slot, and slot 0 is false everywhere. */
MnTable *table_of_lanes(Launch *launch);
int slot_in_table_of_lanes(const Grid *grid, int cell);

#endif
