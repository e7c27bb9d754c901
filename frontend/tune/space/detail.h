/* What the parts of the search space share.
 *
 *     source -> sketch -> loops, each tried by the translator -> genes
 *     choices -> regions -> resident data and updates -> clauses -> draft -> text */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DETAIL_H
#define ACCC_FRONTEND_TUNE_SPACE_DETAIL_H

#include "frontend/tune/space.h"
#include "frontend/tune/space/trial.h"

/* One choice of a clause gene. Whether it changes the kernels is found out when a candidate first has it. */
typedef struct Variant {
    const char *title;
    AmendmentList amendments;
    bool is_tried, is_refused;
    uint64_t kernels;
} Variant;

typedef LIST(Variant) VariantList;

typedef struct StepFacts {
    TuneLoop *loop;
    const char *reductions;    /* The clauses for what the translator found in a parallel loop, or NULL. */
    bool is_tried, is_movable; /* Of an assignment: whether it can be a region. */
} StepFacts;

typedef struct SpaceDetail {
    Sketch sketch;
    Translator translator;
    bool manages_data;          /* The user's directives keep data on the device, where new ones could miss it. */
    StepFacts *facts;           /* By step. */
    StepList loop_steps;        /* By loop. */
    LIST(VariantList) variants; /* By gene; the first of each changes nothing. */
} SpaceDetail;

static inline const Step *step_of_loop(const Space *space, const TuneLoop *loop) {
    return space->detail->loop_steps.items[loop->index];
}

static inline TuneLoop *loop_of_step(const Space *space, const Step *step) {
    return step ? space->detail->facts[step->index].loop : NULL;
}

/* load.c. Fills in the sketch and the translator. Returns false after reporting an error. */
bool load_sketch(Space *space, const Driver *driver, const Input *input);

/* loops.c */
void list_loops(Space *space);
bool assignment_is_movable(const Space *space, const Step *step);

/* genes.c */
void list_genes(Space *space);
/* `variants` lacks choice 0. With none, there is no gene. */
void add_clause_gene(Space *space, const TuneLoop *loop, VariantList variants);
Variant *add_variant(Arena *arena, VariantList *variants, const char *title, Amendment first);

/* schedules.c */
void add_schedule_genes(Space *space, const TuneLoop *loop);
/* Adds a gene for each launch size that the target can vary, and that the model does not leave out. */
void add_size_genes(Space *space, const TuneLoop *loop, Amendment model, StringList written, bool may_set_gangs);
/* Adds the tiles for a nest of that depth. */
void add_tile_variants(Arena *arena, VariantList *variants, int depth, Amendment model);
/* The one counted loop that is the whole body of another, perhaps under a directive, and has bounds that do not depend
 * on the loops from `outermost` to there; or NULL. */
const Step *tightly_nested_loop(const Step *outermost, const Step *loop);

/* retuning.c */
void add_retuning_genes(Space *space, const TuneLoop *loop);

/* candidate.c. Normalises the choices. */
Draft draft_candidate(Arena *arena, const Space *space, int *choices);

#endif
