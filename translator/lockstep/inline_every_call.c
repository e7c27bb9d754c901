/* The machine has no calls, so every routine's body takes the place of each call to it. */
#include "translator/lockstep/passes.h"
#include "translator/optimize/parallel/passes.h"

enum { MOST_CALLS = 5000 }; /* In a region. Routines that call each other twice double it with each level. */

typedef struct Inliner {
    Translation *translation;
    int calls;
} Inliner;

static void inline_if_call(IrStmt *statement, void *state) {
    Inliner *inliner = state;
    if (statement->kind != IR_CALL || inliner->calls > MOST_CALLS)
        return;
    const char *title = statement->callee->title;
    if (statement->callee->is_recursive)
        report_obstacle(inliner->translation, statement->loc,
                        "'%s' is recursive, and the machine has no calls; write it as a loop", title);
    else if (++inliner->calls > MOST_CALLS)
        report_obstacle(inliner->translation, statement->loc,
                        "the machine has no calls, and this region has over %d to inline; split the region",
                        MOST_CALLS);
    else
        inline_call(inliner->translation, statement);
}

void inline_every_call(Translation *translation) {
    IrModule *module = translation->module;
    LIST_FOR (region, module->regions)
        ir_walk(region->body, inline_if_call, &(Inliner){translation, 0});
    module->routines.count = 0;
}
