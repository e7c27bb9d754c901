/* Two accesses to one cell that nothing orders, of which one is a store: in two iterations of a parallel loop, in two
 * gangs, or on two queues.
 *
 * Iterations run one after another, so those of a loop that are over took a known stretch of time. An earlier access is
 * parallel to the one at hand if its time lies in that stretch for one of the loops that are open. One store and one
 * load for each cell are enough to find every cell that has a race, whatever schedule a device would choose. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_CONFLICTS_H
#define ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_CONFLICTS_H

#include "runtime/devices/checked/reports/reports.h"

/* The gangs of a launch are the iterations of its outermost loop. */
void conflicts_begin_launch(Site *region);
void conflicts_end_launch(void);

/* Checks the access against the shadow's stamps, and with `records`, adds it to them. Stamps from before `birth` are
 * void. Returns whether it has found a conflict. */
bool conflicts_check(Shadow *shadow, const Access *access, uint64_t birth, bool records);

/* Whether no unfinished step that the current queue may overtake has stored to these bytes. */
bool conflicts_are_settled(const Shadow *shadow, uintptr_t start, uintptr_t end);

#endif
