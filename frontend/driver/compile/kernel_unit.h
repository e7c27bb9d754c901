/* From translated kernels to the C file that carries them. */
#ifndef ACCC_FRONTEND_DRIVER_COMPILE_KERNEL_UNIT_H
#define ACCC_FRONTEND_DRIVER_COMPILE_KERNEL_UNIT_H

#include "frontend/driver/compile/kernels.h"

/* Builds the device code, and appends the kernel unit that holds it to `unit`. */
bool kernels_build(const Driver *driver, Kernels *kernels, Buffer *unit);

/* Appends C that tells the runtime which targets were named, if any: it offers a simulator only for those. */
void kernels_append_target_list(const Targets *targets, Buffer *unit);

#endif
