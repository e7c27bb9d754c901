/* What the host, or a transfer, does with the host's memory. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_HOST_ACCESSES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_HOST_ACCESSES_H

#include "runtime/devices/checked/state/memory.h"

/* Tells every copy of these bytes but `except`, which may be NULL. */
void host_has_written(uintptr_t start, uintptr_t end, Site *site, const Copy *except);

#endif
