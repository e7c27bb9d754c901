/* A stage is a copy in the gang's local memory of a box of an array: the elements at
 *     base + anchor + sum of coordinate * stride.
 * The axes come from how addresses move with loop counters, not from declared dimensions, so flat subscripts, C's
 * nested arrays and Fortran's strided ones are all alike. Any coordinates that give a read's address give its value. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_STAGE_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_STAGE_H

#include "translator/optimize/staging/sweep.h"

typedef struct Axis {
    Expanded stride; /* In bytes. */
    Bounds range;
} Axis;

typedef struct Box {
    IrExpr *base;
    Expanded anchor;
    LIST(Axis) axes; /* The longest stride first. */
} Box;

typedef struct Read {
    const Site *site;
    ExpandedList coordinates;
    bool is_checked; /* Only the run can tell whether its element was loaded. */
    bool is_watched; /* A store before it may have changed the element. */
} Read;

/* A sweep, repeated at each shift in a range. */
typedef struct Patch {
    Sweep *sweep;
    Bounds *shifts; /* For each axis. */
} Patch;

typedef struct Store {
    IrStmt *statement;
    IrExpr *place;  /* NULL if it may store anywhere. */
    int seen_after; /* Reads from this statement number on may follow it. */
} Store;

typedef struct Stage {
    const Survey *survey;
    const IrType *type;
    Box box;
    LIST(Read *) reads;
    /* An element is loaded if it is in the section, where there is one, and in one of the patches, where there are any.
     */
    Sweep *section;
    LIST(Patch) patches;
    bool patches_are_in_section;
    /* Some of those elements may not exist. So it is filled only where all of its section lies in mapped memory. */
    bool may_overhang;
    LIST(const Store *) watched;
} Stage;

typedef LIST(Stage *) StageList;

/* The stores that may happen while a stage is in use. */
typedef struct Lifetime {
    LIST(const Store *) stores;
    Map numbers; /* By statement. */
    int count;
} Lifetime;

/* box.c */

/* Its ranges are still empty. False if the address is no sum of uniform multiples of counters. */
bool box_around(const Survey *survey, const Site *site, Box *box);
/* False unless the address is these coordinates plus *rest bytes. */
bool find_coordinates(IrBuilder b, const Box *box, const Site *site, bool rounds_down, ExpandedList *coordinates,
                      int64_t *rest);
/* A copy that also holds the coordinates, which may give it unbounded ranges. */
Box box_grown(IrBuilder b, const Box *box, const Route *route, ExpandedList coordinates);
int64_t axis_length(Axis axis);
/* HUGE_VAL if it has no bound. */
double box_volume(const Box *box);
/* The sweep of a read without its constant shifts. It is shared with the reads that differ only in those. */
Patch patch_of(const Stage *stage, const Read *read, const Patch *known, int known_count);
void add_patch(Stage *stage, Patch patch);
/* Whether neighbouring threads read from different rows. */
bool is_read_across_lanes(const Stage *stage);
/* Of the last axis, in local memory. */
int64_t row_length(const Stage *stage);
double stage_bytes(const Stage *stage);

/* hazards.c */

Lifetime lifetime_of(const Survey *survey, const IrBlock *block);
/* Whether a store names the array itself. */
bool is_written(const Survey *survey, const Lifetime *lifetime, IrExpr *base);
/* False if no copy can serve the read. */
bool can_outlive_stores(const Survey *survey, const Lifetime *lifetime, const Site *read);
void watch_stores(Stage *stage, const Lifetime *lifetime);

/* emit.c */

/* The parts of the code for some stages, which the caller puts together. */
typedef struct StageCode {
    IrBuilder arrays; /* Declared for the gang. */
    IrBuilder ranges; /* Uniform code. */
    IrBuilder loads;  /* Run by every thread, between barriers. */
    IrBuilder flags;  /* Declared for whoever runs the code that reads. */
} StageCode;

/* A store from `low` to below `high` clears the flag. */
typedef struct Watch {
    const Store *store;
    IrExpr *low, *high, *is_fresh;
} Watch;

/* The changes to the code that reads, which wait until all stages are emitted. */
typedef struct Redirections {
    Map by_statement;
    IrStmtList statements;
    LIST(Watch) watches;
} Redirections;

/* Whether the launcher can ask where the memory behind a stage's base ends. */
bool has_known_mapping(const IrExpr *base);
StageCode emit_stages(IrBuilder b, const IrKernel *kernel, StageList stages, Redirections *redirections);
void redirect_reads(IrBuilder b, const Redirections *redirections);

#endif
