/* A segment is a run of statements with no loop among them whose planes are all in LM together. It runs as a block of
 * code, repeated for each group of four cells and each of its trips.
 *
 * Planes are copies, so a segment ends before a statement that could reach, by another plane, what it has stored.
 * Between segments the store makes the copies agree. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_SEGMENT_H
#define ACCC_BACKENDS_MNCORE_MAPPING_SEGMENT_H

#include "backends/mncore/mapping/tables.h"

enum { NO_PLANE = -1 };

typedef enum PlaneOrder {
    BY_STRIDES,
    BY_PATTERN, /* The table of lanes. */
    BY_CYCLE,   /* Four slots for all groups. */
} PlaneOrder;

typedef struct Plane {
    MnRequest request;
    PlaneOrder order;
    int strides[MN_MAX_RANK]; /* In slots: along the grid's axes, and then for a trip. The store gives a view's. */
    int first_trip;           /* Where offsets along the trips count from. */
    int64_t slot_count, slots_per_trip;
    bool is_indexed;           /* Its last axis belongs to an index, not to the trips. */
    bool is_temporary;         /* The segment owns its scratch plane or table. */
    bool was_read;             /* By an earlier statement. */
    uintptr_t lowest, highest; /* Its addresses lie between these. Both 0 if it has none. */
} Plane;

typedef struct Access {
    int plane;
    int offsets[MN_MAX_RANK];
    int index_plane; /* Holds each lane's index into the plane; or NO_PLANE. */
    /* Of a private array: the slots to its element and, from there, in each trip. Of a lookup: the bytes to its
     * address. */
    int64_t distance, distance_per_trip;
    bool is_indexed;  /* By the statement's `index`. */
    bool skips_idles; /* A store must leave out the cells that are no lanes. */
} Access;

typedef struct Step {
    const MnStmt *statement;
    Map loads; /* From each MN_LOAD to its Access. Other expressions are in it once they have been planned. */
    Access target;
} Step;

/* What reduce_lanes asks for. */
typedef struct Total {
    ReductionOperator operation;
    IrTypeKind type;
    Access source;
    int plane;
} Total;

typedef struct Segment {
    Launch *launch;
    Trips trips;
    bool may_copy_tables; /* Each PE may get the whole of a small array that is read at computed subscripts. */
    LIST(Step *) steps;
    LIST(Plane *) planes;
    int *variable_planes;
    int counter_planes[MN_MAX_NEST], trips_plane, limit_plane, lanes_plane;
    int weight; /* A rough count of the operations for one cell. */
    /* If lanes share an address, the last step leaves its values and whether it stored them in scratch planes. */
    Tabulation *shared_addresses;
    int stored_plane;
    Total *total;
} Segment;

/* Empties the launch's brief arena, which the segment lives in. */
Segment *segment_new(Launch *launch, Trips trips, bool may_copy_tables);

/* Returns how many of the statements can run together. Unless that is all, the segment is only fit to be dropped. One
 * that runs once can always take one. */
int segment_plan(Segment *segment, const MnStmt *const *statements, int count);

/* Adds the reduction of a variable, or of an element of a private array, over the running lanes. */
void segment_plan_total(Segment *segment, ReductionOperator operation, bool is_array, int source, int element);

/* Whether planes of these sizes can share the two banks. The first `indexed_count` must be in LM0. Reorders them. */
bool sizes_fit(int64_t *sizes, int count, int indexed_count);

/* The most trips, up to `count`, for which a segment like this one would have room. */
int segment_room_for_trips(const Segment *segment, int64_t count);

/* False, having done nothing, if the planes do not fit. */
bool segment_run(Segment *segment);

/* Gives back its scratch planes. */
void segment_drop(Segment *segment);

#endif
