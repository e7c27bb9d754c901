/* The rules for what one line may issue together. */
#ifndef ACCC_SIMULATORS_MNCORE_CHECKS_ISSUE_H
#define ACCC_SIMULATORS_MNCORE_CHECKS_ISSUE_H

#include "simulators/mncore/assembly/fault.h"
#include "simulators/mncore/assembly/statement.h"

/* Gives the standing mask to the outputs that it covers, unless one of the line's outputs has a mask of its own. */
void issue_apply_mask(Step *step, const StandingMask *standing);

bool issue_check(const Step *step, Fault *fault);

#endif
