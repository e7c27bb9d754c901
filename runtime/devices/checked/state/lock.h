/* One lock guards all of the checked device's state, since any thread's loads and stores may need it. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_LOCK_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_LOCK_H

#include <stdbool.h>

/* These nest. */
void checks_lock(void);
void checks_unlock(void);

/* Whether the calling thread holds it: it is in the runtime, or in a host function that a kernel has called. */
bool checks_are_locked(void);

#endif
