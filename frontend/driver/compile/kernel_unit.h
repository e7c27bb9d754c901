/* From translated kernels to the objects that carry them. */
#ifndef ACCC_FRONTEND_DRIVER_COMPILE_KERNEL_UNIT_H
#define ACCC_FRONTEND_DRIVER_COMPILE_KERNEL_UNIT_H

#include "frontend/driver/compile/kernels.h"

typedef struct KernelBuild KernelBuild;

/* Starts to build the device code and to compile the kernel unit, side by side in other processes. `unit` has the C
 * that is to come first in that unit, and is all of it if `kernels` is NULL. */
KernelBuild *kernels_start(const Driver *driver, Kernels *kernels, Buffer unit);

/* Each build ends with one of these. The first adds its objects, which are assembly under -S. */
bool kernels_finish(KernelBuild *build, StringList *objects);
void kernels_discard(KernelBuild *build);

/* Appends C that tells the runtime which targets were named, if any: it offers a simulator only for those. */
void kernels_append_target_list(const Targets *targets, Buffer *unit);

#endif
