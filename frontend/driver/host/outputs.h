/* The names that cc gives to what it writes. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_OUTPUTS_H
#define ACCC_FRONTEND_DRIVER_HOST_OUTPUTS_H

#include "frontend/driver/driver.h"

/* The input's base name with another extension. */
const char *default_output(const Driver *driver, const Input *input, const char *extension);

/* What -c or -S makes of the input; NULL at other stages. */
const char *compile_output(const Driver *driver, const Input *input);

#endif
