/* The device copies of a Fortran procedure's variables end when it returns. */
#ifndef ACCC_RUNTIME_CORE_DATA_LOCAL_DATA_H
#define ACCC_RUNTIME_CORE_DATA_LOCAL_DATA_H

#include "runtime/core/data/section.h"

/* Ends what is mapped within the item on the current device, if the item lies on this thread's stack. Any other keeps
 * its address to itself, and old programs count on its copy being there in the next call. Opens no device. */
void end_local_data(const AcccItem *item);

#endif
