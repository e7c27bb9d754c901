/* A placement is a set of loops, none inside another, each wrapped in a region: the part of a candidate that its
 * GENE_REGION choices make. */
#ifndef ACCC_FRONTEND_TUNE_PLACEMENTS_H
#define ACCC_FRONTEND_TUNE_PLACEMENTS_H

#include "frontend/tune/space.h"

/* In decimal, since it soon passes 64 bits. The empty placement counts. The second leaves out the placements with a
 * loop around which no region can be written. */
const char *placements_count(Arena *arena, const Space *space);
const char *placements_count_writable(Arena *arena, const Space *space);

/* Steps through the writable placements, outer loops first, from the empty one. Returns false on coming back to it. */
bool placements_next(const Space *space, int *choices);

bool choices_wrap(const Space *space, const int *choices, const TuneLoop *loop);

/* Whether it is in any region, a new one or the user's. `loop` may be NULL. */
bool choices_offload(const Space *space, const int *choices, const TuneLoop *loop);

/* A copy of `original`, or if that is NULL, the choices that change nothing. */
int *choices_new(Arena *arena, const Space *space, const int *original);

/* The loop's first gene of that kind, or -1. */
int gene_of(const Space *space, const TuneLoop *loop, GeneKind kind);

#endif
