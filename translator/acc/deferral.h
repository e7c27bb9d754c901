/* Where host code calls accc_defer, so that the thread waits for the device only when it could tell.
 *
 *     for (...) {                              BEGIN
 *         sweep();                             for (...) {
 *         if (step % 100 == 0)        =>           POLL RESUME sweep();
 *             printf(...);                         if (step % 100 == 0) { OBSERVE printf(...); }
 *     }                                        }
 *                                              END
 *
 * A function that starts several regions begins and ends deferring. The functions with regions that it calls get only
 * their observes. Any other function counts as a whole, at its call. */
#ifndef ACCC_TRANSLATOR_ACC_DEFERRAL_H
#define ACCC_TRANSLATOR_ACC_DEFERRAL_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/tree.h"

/* The ABI's constants of the same names after ACCC_. */
typedef enum DeferStep {
    DEFER_BEGIN,
    DEFER_RESUME,
    DEFER_POLL,
    DEFER_SUBMIT,
    DEFER_OBSERVE,
    DEFER_END,
    DEFER_WITHOUT_GRAPHS = 8
} DeferStep;

/* Calls that go before a statement. */
typedef struct DeferMark {
    const FlowStep *step;
    LIST(int) arguments;
} DeferMark;

typedef struct DeferPlan {
    const FlowFunction *function;
    bool has_scope; /* It begins with `begin_argument`, and ends deferring wherever no mark does. */
    int begin_argument;
    LIST(DeferMark) marks; /* In the order of the text. */
} DeferPlan;

typedef LIST(DeferPlan *) DeferPlanList;

/* The functions that need edits, in the order of the text. `disabled` has the NAME of each -fno-acc-NAME. */
DeferPlanList plan_deferral(const Unit *unit, StringList disabled);

#endif
