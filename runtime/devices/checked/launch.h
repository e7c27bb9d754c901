/* Runs kernels, and sends each of their accesses through the checks. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_LAUNCH_H
#define ACCC_RUNTIME_DEVICES_CHECKED_LAUNCH_H

#include "runtime/core/compute/run.h"

void checked_begin_region(const Run *run);
void checked_launch(void *device, void *queue, const DeviceLaunch *given);

#endif
