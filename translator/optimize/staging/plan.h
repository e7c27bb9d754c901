/* Chooses stages. Nothing in the kernel changes, so a plan can be thrown away. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_PLAN_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_PLAN_H

#include "translator/optimize/staging/stage.h"

/* Each is code before the loads and a test for every element, so more would cost more than the stage saves. */
enum { MOST_PATCHES = 16 };

/* A line of -Minfo. */
typedef struct Note {
    const IrStmt *about;
    const char *text;
} Note;

/* The stages that are planned together, and what they have taken. */
typedef struct Plan {
    double bytes_left;
    Map claims; /* A statement to the list of its reads that stages serve. */
    LIST(Note) notes;
    const char *obstacle; /* If set, the reason to give for any section that is not cached. */
} Plan;

void add_note(Plan *plan, Arena *arena, const IrStmt *about, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
const char *describe_shortage(Arena *arena, const Plan *plan, double bytes);
const char *describe_shape(Arena *arena, const Stage *stage);
/* What is left to test at run time, as the end of a sentence. */
const char *describe_checks(Arena *arena, StageList stages);

Stage *new_stage(const Survey *survey, const IrType *type, Box box);
void add_read(Stage *stage, Read model);
bool is_claimed(const Plan *plan, const Site *site);
/* In bytes, with the room that aligning it may take. */
double footprint_of(const Stage *stage);
/* Without a lifetime, no store is watched. */
void accept_stage(Plan *plan, Stage *stage, const Lifetime *lifetime_or_null, StageList *stages);

/* The cache statements that stand side by side in a block, which share their barriers. */
typedef struct CacheGroup {
    IrStmtList caches;
    IrBlock scope; /* What follows them. */
} CacheGroup;

CacheGroup cache_group_at(Arena *arena, const IrBlock *block, int first);

/* Both add to `stages`. */
void plan_sections(Plan *plan, Survey *survey, const CacheGroup *group, const Lifetime *lifetime, StageList *stages);
void plan_reused_reads(Plan *plan, const Survey *survey, const Tiling *tiling, const Lifetime *lifetime,
                       StageList *stages);

#endif
