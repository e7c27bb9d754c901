/* What the parts of stage_in_local_memory share. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_STAGER_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_STAGER_H

#include "translator/optimize/nests.h"
#include "translator/optimize/staging/plan.h"

typedef struct Stager {
    Translation *translation;
    IrFunction *function;
    double bytes_left;
    Map settled; /* The cache statements that -Minfo has told of. */
    int changes;
} Stager;

void adopt_plan(Stager *stager, const Plan *plan);

/* For a loop whose iterations the threads of a gang share out. */
void stage_for_loop(Stager *stager, IrStmt *loop);

#endif
