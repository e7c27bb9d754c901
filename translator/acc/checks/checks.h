/* The restrictions of the standard that need types or nesting. Each check reports all that it finds. What breaks a
 * restriction but has a plain meaning, and is accepted by other compilers, gets a warning at most. */
#ifndef ACCC_TRANSLATOR_ACC_CHECKS_CHECKS_H
#define ACCC_TRANSLATOR_ACC_CHECKS_CHECKS_H

#include "translator/acc/acc_unit.h"
#include "translator/acc/outline.h"

void check_nesting(const AccUnit *acc, const Construct *construct);
/* Whether a `loop` is the outermost of a nest that no device can run, since it is in no region and in no routine. */
bool is_stray_nest(const AccUnit *acc, const Construct *loop);
void check_operands(const AccUnit *acc, const Construct *construct);
void check_references(const AccUnit *acc, const Construct *construct);
void check_private_copies(const AccUnit *acc, const Construct *construct);
void check_declare(const AccUnit *acc, const Construct *construct);
void check_routine(const AccUnit *acc, const Construct *construct);
void check_loop_form(const AccUnit *acc, const Construct *construct);
void check_loop_levels(const AccUnit *acc, const Construct *construct);
void check_atomic(const AccUnit *acc, const Construct *construct);

void check_call_level(const AccUnit *acc, const Call *call);
void check_nohost_call(const AccUnit *acc, const Call *call);

void check_jumps(const AccUnit *acc, const Node *function);

/* How many loops a loop construct has that must run a number of times which is known when they start: all of a
 * collapsed or tiled nest, else one unless it may run in order. */
int counted_loop_depth(const AccUnit *acc, const Construct *construct);

#endif
