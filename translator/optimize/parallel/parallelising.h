/* What the parts of find_parallel_loops share. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_PARALLELISING_H
#define ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_PARALLELISING_H

#include "translator/analysis/conflicts.h"
#include "translator/optimize/parallel/guard.h"
#include "translator/translation.h"

/* A line of -Minfo, which waits until it is known whether its version of the code is kept. */
typedef struct Note {
    Location loc;
    const char *text;
    bool is_obstacle;
} Note;

/* The work on one version of a nest. It is rewritten in place, so the region is whole at all times. */
typedef struct Version {
    Translation *translation;
    IrRegion *region;
    const Aliasing *aliasing;
    Solver *solver;
    Guard *guard; /* NULL if nothing may be left to a test. */
    bool may_use_gangs;
    LIST(Note) notes;
} Version;

/* How far a version had come. */
typedef struct Mark {
    int notes, requirements;
} Mark;

/* version.c */
void keep_note(Version *version, Location loc, const char *format, ...) DIAG_FORMAT;
Mark mark_of(const Version *version);
void go_back_to(Version *version, Mark mark);
IrBuilder builder_at(const Version *version, const IrStmt *statement, IrBlock *block);
Stretch stretch_of(const Version *version, IrStmt *statement, const Scope *outside);
bool is_needed_after(const Version *version, const IrStmt *statement, const IrVar *variable);
/* What holds throughout the statement's body, or its other part. */
const Scope *scope_within(const Version *version, const Scope *outside, IrStmt *statement, bool is_body);

/* crossings.c: the accesses of one base, and the conflicts among them. */
typedef struct Group {
    Base base;
    AccessList accesses;
    bool is_replaced; /* Some of its accesses will go to a copy. */
} Group;

typedef LIST(Group *) GroupList;

typedef struct Crossing {
    const Access *first, *second; /* NULL if there is none. */
    enum { CROSSING_POSSIBLE, CROSSING_TOO_HARD, CROSSING_BY_OVERLAP } kind;
} Crossing;

/* Leaves out the variables that `private_code` declares. */
GroupList group_accesses(Arena *arena, AccessList accesses, const Usage *private_code);
/* Between each access of one group and each of the other, which may be the same group. Adds to the guard what it takes
 * to rule one out. */
Crossing find_crossing(Version *version, const Stretch *stretch, const Group *a, const Group *b, Order order);
const char *describe_crossing(Arena *arena, Crossing crossing);

/* independence.c */
typedef enum LastValue { LAST_VALUE_UNUSED, LAST_VALUE_OF_LAST_ITERATION, LAST_VALUE_OF_LAST_STORE } LastValue;

typedef struct Private {
    Base base;
    LastValue last_value;
    bool is_whole;   /* It is set as a whole, not element by element. */
    IrExpr *element; /* If the loop uses no other part of the array, only this is copied. */
} Private;

typedef struct Reduced {
    IrExpr *place;
    ReductionOperator operation;
    IrTouch touch;
    bool is_declared;
} Reduced;

/* What makes a loop's iterations independent. */
typedef struct Remedies {
    LIST(Private) privates;
    LIST(Reduced) reductions;
} Remedies;

/* Returns why the iterations must run in order, or NULL. With `is_permuted`, the loop has been moved outwards, and is
 * independent only if that move changes nothing. */
const char *find_obstacle(Version *version, IrStmt *loop, const Scope *outside, bool is_permuted, Remedies *remedies);

/* histograms.c */
bool find_histogram(const Version *version, const Stretch *loop, const Group *group, Reduced *found);

/* private_copies.c */
bool has_value_of_last_iteration(const Effects *loop, const IrBlock *body, const IrVar *variable);
/* Whether the loop's body can be given its own copy of an array. Sets the copy's `element`. */
bool can_copy_array(Version *version, IrStmt *loop, const Group *group, Private *copy);
void give_private_copy(Version *version, IrBuilder before, IrStmt *loop, IrBuilder after, Private wanted);

/* make_parallel.c. The statement becomes a block, in which the loop is returned. */
IrStmt *make_parallel(Version *version, IrStmt *statement, const Remedies *remedies);
/* Tells the clauses of the loops in the block that a variable has a new name. */
void pass_clauses_on(const IrBlock *block, const IrVar *original, IrVar *copy);
/* Applies the collapse and tile clauses of the loops that were found parallel. */
void collapse_as_written(Translation *translation, const Aliasing *aliasing, IrBuilder b);

/* reshape_nests.c. Each turns the statement into a block of counted loops, or returns false and leaves it. The first
 * moves the loop that is `depth` levels inside to the outside, whether or not that is right. */
bool permute_nest(Version *version, IrStmt *statement, int depth);
bool distribute_loop(Version *version, IrStmt *statement, const Scope *outside);

/* nest_versions.c */
bool is_candidate(const IrStmt *statement);
bool holds_candidate(IrStmt *statement);
/* Returns why the loop stays as it is, or NULL once it and the loops inside it are rewritten. */
const char *try_as_it_is(Version *version, IrStmt *statement, const Scope *outside, bool is_permuted);
/* Returns false, with a note, if the loop stays as it is. Then the loops inside it have not been looked at. */
bool try_everything(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop);
void rewrite_loop(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop);
void rewrite_inside(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop);

/* fuse_loops.c. Returns how many loops of the block are gone. */
int fuse_neighbours(Version *version, IrBlock *block, const Scope *outside, bool is_in_parallel_loop);
bool may_be_same_count(const IrExpr *a, const IrExpr *b);
bool may_move_before(const Aliasing *aliasing, IrStmt *assignment, IrStmt *statement);

#endif
