/* The messages of a reflect or a gmove, worked out once. A plan holds offsets and no address, and is found by all that
 * it depends on, so it also serves dummy arguments and other arrays with the same mapping. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_PLANS_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_PLANS_H

#include "runtime/xmp/mapping/object.h"

/* Messages that are all under way together. Neighbouring pieces with the same peer are one message. */
typedef struct Stage {
    Batch sends, receives;
    Batch own_from, own_to; /* What the node copies for itself. */
    /* For each remote piece of the first two, in order, the same elements as its peer stores them. */
    Batch remote_writes, remote_reads;
} Stage;

typedef struct Plan {
    Stage *stages; /* Each may pass on what those before it brought. */
    int stage_count;
    int references;
} Plan;

/* The first word of a key. */
enum { PLAN_REFLECT, PLAN_REDUCE_SHADOW, PLAN_GMOVE };

typedef struct PlanKey {
    Word *words;
    size_t count;
} PlanKey;

void key_add(PlanKey *key, Word word);
void key_add_mapping(PlanKey *key, const Object *array);

/* Takes the key over. If the plan is new it has no stage, and the caller must add one or more. It is valid until the
 * next call, or while it is retained. */
Plan *plan_for(PlanKey *key);
Stage *plan_add_stage(Plan *plan);
void plan_retain(Plan *plan);
void plan_release(Plan *plan);
void plans_free(void);

#endif
