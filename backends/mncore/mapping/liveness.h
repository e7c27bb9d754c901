/* Which variables still matter at each statement. Only those need a home in LM where one block ends. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_LIVENESS_H
#define ACCC_BACKENDS_MNCORE_MAPPING_LIVENESS_H

#include "backends/mncore/mapping/state.h"

void find_liveness(Launch *launch);

/* By variable. */
const bool *live_before(const Launch *launch, const MnStmt *statement);
const bool *live_after(const Launch *launch, const MnStmt *statement);

/* It sets a variable that nothing reads. */
bool is_dead(const Launch *launch, const MnStmt *statement);

#endif
