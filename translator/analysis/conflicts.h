/* Whether two accesses in one piece of code can touch the same memory. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_CONFLICTS_H
#define ACCC_TRANSLATOR_ANALYSIS_CONFLICTS_H

#include "translator/analysis/instances.h"

typedef enum Relation { IN_ANY_ITERATIONS, IN_OTHER_ITERATIONS, FIRST_IN_LATER_ITERATION } Relation;

/* The iterations compared are those of `first` around the first access and of `second` around the second. */
typedef struct Order {
    Relation relation;
    const IrDimension *first, *second;
} Order;

/* As if they had one base. If the outcome is testable, they do not meet if all that is added to `conditions` holds. */
Outcome find_conflict(const Stretch *stretch, const Access *a, const Access *b, Order order, IrExprList *conditions);

/* Whether each element that `load` reads is sure to have been stored by one of `accesses` before, in the same run of
 * the stretch. They are in the order of the text, and have one base. */
bool is_stored_before(const Stretch *stretch, AccessList accesses, int load);

#endif
