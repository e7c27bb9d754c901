/* The steps by which merge_kernels makes one kernel of a launcher and the kernels that it launches.
 *
 * Every thread of the merged kernel runs what the launcher did, on its own copies of the launcher's variables. Each
 * launch becomes a phase: a statement that the gangs run as they would have run that kernel. */
#ifndef ACCC_TRANSLATOR_KERNEL_MERGING_MERGING_H
#define ACCC_TRANSLATOR_KERNEL_MERGING_MERGING_H

#include "translator/analysis/accesses.h"
#include "translator/analysis/temporaries.h"
#include "translator/kernel/passes.h"

typedef struct Phase {
    bool is_first_gang_only;
} Phase;

typedef struct Merger {
    Translation *translation;
    IrRegion *region;
    Aliasing aliasing;
    Map varies; /* The launcher's variables that move to the device. */
    IrFunction *merged;
    Map phases;   /* From a statement of the merged kernel to its Phase. */
    Map may_copy; /* The shared scalars of which every thread could keep a copy. */
} Merger;

/* Why a region is left as it is. There is none if `reason` is NULL. */
typedef struct Obstacle {
    const char *reason;
    Location loc;
} Obstacle;

/* host_values.c */
void find_varying_variables(Merger *merger);
/* Whether the host can compute it before the launch, for the whole of the launch. */
bool is_fixed(const Merger *merger, IrExpr *value);
Obstacle obstacle_in_launcher(const Merger *merger);
/* Leaves the launcher with the values that are fixed and one launch, and gives the rest to the merged kernel. */
void move_launcher_to_device(Merger *merger);

/* phases.c */
/* How many gangs the user asked for, or NULL. */
IrExpr *requested_gangs(IrBuilder b, const IrFunction *kernel);
void turn_launches_into_phases(Merger *merger);
/* Appends a phase that only the first gang runs, and returns a builder for it. */
IrBuilder open_first_gang_phase(Merger *merger, IrBuilder b);

/* scalar_copies.c */
void find_copyable_scalars(Merger *merger);
void copy_scalars_to_threads(Merger *merger);

/* ownership.c. Which gang makes an access, where that follows from the place alone. */
typedef struct Owner Owner;
typedef struct Ownership {
    Merger *merger;
    const Phase *phase;
    IrStmtList loops;
    Temporaries temporaries;
} Ownership;

Ownership ownership_in(Merger *merger, IrStmt *phase);
/* NULL if it could be any gang. */
const Owner *owning_gang(const Ownership *ownership, const Access *access);
/* Whether the two accesses are made by one gang wherever they meet, if their gang loops are shared out alike. */
bool is_same_owner(const Owner *a, const Owner *b);
/* NULL for the first gang. */
IrLoop *loop_of_owner(const Owner *owner);

typedef struct LoopPair {
    IrLoop *first, *second;
} LoopPair;

typedef LIST(LoopPair) LoopPairList;

/* Whether they are shared out alike as they stand. */
bool are_alike(LoopPair loops);
void share_alike(LoopPairList pairs);

/* hazards.c */
typedef enum Need { NEED_NOTHING, NEED_WAIT, NEED_FLUSH } Need;

typedef struct OwnedAccess {
    const Access *access;
    const Owner *owner;
} OwnedAccess;

/* A phase, or what another statement does itself, with its accesses to memory that all gangs share. */
typedef struct Piece {
    IrStmt *statement;
    LIST(OwnedAccess) accesses;
} Piece;

typedef struct ArgumentPair {
    IrVar *first, *second;
} ArgumentPair;

typedef struct Hazard {
    Need need;
    const Access *cause; /* In the earlier piece. */
    Need need_if_shared; /* If one of the `pairs` points into the same data. */
    LIST(ArgumentPair) pairs;
    LoopPairList
        alike[NEED_FLUSH + 1]; /* The loops that are to be shared out alike, by the barrier that this spares. */
} Hazard;

Piece piece_of(Merger *merger, IrStmt *statement);
Hazard hazard_between(const Merger *merger, const Piece *earlier, const Piece *later);

/* barriers.c */
void place_barriers(Merger *merger);

#endif
