/* The wait directive, clause and routines. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_WAIT_H
#define ACCC_RUNTIME_CORE_QUEUES_WAIT_H

#include "runtime/core/context.h"

/* Makes the directive's queue on the current device, or with no async clause the thread, wait as its wait clause says.
 */
void apply_wait_clause(const AcccDirective *directive);

#endif
