/* The copy of an array or section in a firstprivate clause that the gangs start from. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_FIRSTPRIVATE_H
#define ACCC_RUNTIME_CORE_COMPUTE_FIRSTPRIVATE_H

#include "runtime/core/compute/run.h"

/* Returns where element 0 is in the copy. The host needs one too, as the region may write the original by another name.
 */
AcccPointer copy_firstprivate(Run *run, const AcccItem *item);

#endif
