/* Making an object of a kernel unit, and joining it to others. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_KERNEL_OBJECTS_H
#define ACCC_FRONTEND_DRIVER_HOST_KERNEL_OBJECTS_H

#include "frontend/driver/host/command.h"

/* Makes assembly under -S, and an object otherwise. */
bool compile_kernel_unit(const Driver *driver, const Buffer *code, const KernelOptions *options, const char *output);

/* Makes one relocatable object of several. */
bool join_objects(const Driver *driver, StringList objects, const char *output);

#endif
