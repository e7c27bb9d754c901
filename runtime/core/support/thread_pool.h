/* The threads that run gangs on the host, and large copies. They start when first needed, and again after a fork. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_THREAD_POOL_H
#define ACCC_RUNTIME_CORE_SUPPORT_THREAD_POOL_H

#include "runtime/core/device.h"

typedef void RangeFunction(void *const *parameters, AcccInt first, AcccInt end);

/* ACC_NUM_CORES, or the process's part of the processors that it may use. It counts the calling thread. */
int thread_pool_size(void);
/* So many processes use those processors. It is too late once the size has been asked for. */
void thread_pool_share(int processes);

/* Calls `function` on disjoint ranges that cover 0 to `count`, and returns when all have returned. Callers take turns,
 * and a call from within `function` runs on the calling thread. */
void thread_pool_run(RangeFunction *function, void *const *parameters, AcccInt count);

#endif
