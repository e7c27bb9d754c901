/* Most loads are from data that the kernel cannot change and that has a value on the device. A site gets a window on
 * such data, within which its loads pass with one comparison. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_WINDOWS_H
#define ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_WINDOWS_H

#include "runtime/devices/checked/state/memory.h"

/* Returns false if the load at this address needs a closer look. `launch` is the number of the one that is running. */
bool window_open(AcccSite *site, Memory *memory, uintptr_t address, unsigned launch);

#endif
