/* What the parts of the mapping share during one launch. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_STATE_H
#define ACCC_BACKENDS_MNCORE_MAPPING_STATE_H

#include "backends/mncore/code/block.h"
#include "backends/mncore/mapping/launch.h"
#include "xcodeml/support/map.h"

enum { NO_LOOP = -1 };

/* A loop of the nest, laid along the array that it walks. Its iterations are the coordinates from `first` to before
 * `end`, so nests that skip an array's border share its planes with those that do not. */
typedef struct GridAxis {
    int loop; /* NO_LOOP on the one axis of a kernel with one lane. */
    bool is_reversed;
    int64_t extent, first, end;
} GridAxis;

/* The lanes. If their data does not fit in LM, they run in passes, one tile of the grid at a time. */
typedef struct Grid {
    int rank;
    GridAxis axes[MN_MAX_NEST];
    MnLayout layout;             /* Of a tile. */
    int64_t origin[MN_MAX_NEST]; /* Of this pass's tile. */
    int cell_count;              /* The lanes of one PE. */
} Grid;

/* Where loops have a different count in each lane: the innermost of them. A lane runs while its counter is below its
 * entry in `counts`. */
typedef struct Limit {
    MnTable *counts; /* NULL outside such loops. */
    uint64_t serial; /* Of their Tabulation. */
    int counter;
    const bool *outlives; /* By variable: a lane that has finished must keep it. */
} Limit;

/* An allocation that the host has read to find addresses. */
typedef struct Inspected {
    uintptr_t start;
    int64_t size;
    uint64_t version;
} Inspected;

typedef LIST(Inspected) InspectedList;

struct MnMapper {
    MnStore *store;
    MnCodeCache *code;
    struct TableCache *tables;
    Arena arena;
    Map tile_halvings; /* By a grid's extents: the most that any kernel has needed, so that all use the same tiles. */
};

typedef struct Launch {
    MnMapper *mapper;
    MnStore *store;
    MnStream *stream;
    const MnKernel *kernel;
    const MnArgument *arguments;
    Arena arena;
    Arena brief; /* Emptied before each segment. */
    int64_t counts[MN_MAX_NEST];
    int64_t *counters;
    int64_t *array_lengths;
    Grid grid;
    Limit limit;
    Map liveness;
    MnPlane **variables, **arrays; /* Their homes between blocks; NULL until they need one. */
    InspectedList inspected;       /* Since `brief` was emptied. */
    MnReport report;
} Launch;

/* Some trips of a loop that run from one set of planes. The first is the counter's value in `Launch.counters`. */
typedef struct Trips {
    int counter; /* NO_LOOP for code that runs once. */
    int count;
} Trips;

#define ONCE ((Trips){NO_LOOP, 1})

#endif
