#include "runtime/core/queues/deferral.h"

typedef struct Deferral {
    /* At most the number of calls, since the innermost unknown one, that have begun deferring and will end it. So it is
     * 0 whenever unknown code runs, and a longjmp that skips an end leaves it right. */
    int depth;
    bool allows_graphs;
    Context *context; /* Where the thread has left work undone, or NULL. */
    bool owes_wait, holds_launches;
} Deferral;

static _Thread_local Deferral deferral;

static bool takes(Context *context) {
    if (deferral.depth == 0 || (deferral.context && deferral.context != context))
        return false;
    deferral.context = context;
    return true;
}

bool deferral_takes_wait(Context *context) {
    if (!takes(context))
        return false;
    deferral.owes_wait = true;
    return true;
}

bool deferral_takes_launches(Context *context) {
    if (!deferral.allows_graphs || !takes(context))
        return false;
    deferral.holds_launches = true;
    return true;
}

static void submit_launches(bool only_if_stale) {
    if (!deferral.holds_launches || !context_lock_if_open(deferral.context))
        return;
    deferral.holds_launches = queues_submit_held(deferral.context, only_if_stale);
    context_unlock(deferral.context);
}

static void settle(void) {
    deferral.depth = 0;
    submit_launches(false);
    if (deferral.owes_wait && context_lock_if_open(deferral.context)) {
        Queue *queue = &deferral.context->queues[SYNC_QUEUE];
        if (queue->regions.count)
            set_current_place(trail_last(&queue->regions));
        queue_finish(deferral.context, queue);
        context_unlock(deferral.context);
    }
    deferral = (Deferral){0};
}

void accc_defer(int step) {
    int action = step & ~ACCC_DEFER_WITHOUT_GRAPHS;
    if (action == ACCC_DEFER_BEGIN || action == ACCC_DEFER_RESUME) {
        deferral.depth += action == ACCC_DEFER_BEGIN || deferral.depth == 0;
        deferral.allows_graphs = action == step;
    } else if (action == ACCC_DEFER_POLL || action == ACCC_DEFER_SUBMIT) {
        submit_launches(action == ACCC_DEFER_POLL);
    } else if (action == ACCC_DEFER_OBSERVE || --deferral.depth <= 0) {
        settle();
    }
}

void accc_defer_end(const int *scope) {
    (void)scope;
    accc_defer(ACCC_DEFER_END);
}
