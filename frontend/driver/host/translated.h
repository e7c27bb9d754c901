/* Having the host compiler build what the translator wrote. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_TRANSLATED_H
#define ACCC_FRONTEND_DRIVER_HOST_TRANSLATED_H

#include "frontend/driver/host/command.h"

/* The first two make assembly under -S and an object otherwise. Under -fsyntax-only, host code has no `output`.
 * `name` is the user's source file. */
bool compile_host_code(const Driver *driver, const Buffer *code, const char *name, const char *output);
bool compile_kernel_unit(const Driver *driver, const Buffer *code, const KernelOptions *options, const char *output);

/* Makes one relocatable object of several. */
bool join_objects(const Driver *driver, StringList objects, const char *output);

#endif
