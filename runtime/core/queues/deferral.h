/* Waits that are put off while the host cannot tell. Translated code says, with accc_defer, when the calling thread is
 * in code that accc has seen all of. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_DEFERRAL_H
#define ACCC_RUNTIME_CORE_QUEUES_DEFERRAL_H

#include "runtime/core/context.h"

/* Whether the calling thread may leave the context's synchronous queue unfinished. It then finishes it later. */
bool deferral_takes_wait(Context *context);

/* Whether it may keep launches from the device for now. It then submits them later. */
bool deferral_takes_launches(Context *context);

#endif
