/* Having the host compiler build the host code of a translated C file. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_C_CODE_H
#define ACCC_FRONTEND_DRIVER_HOST_C_CODE_H

#include "frontend/driver/host/command.h"
#include "xcodeml/tree.h"

/* `output` is as for command_add_output. */
bool compile_c_code(const Driver *driver, const Unit *unit, const Buffer *code, const char *output);

#endif
