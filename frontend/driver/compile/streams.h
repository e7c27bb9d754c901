/* Sources that come from standard input or a pipe. */
#ifndef ACCC_FRONTEND_DRIVER_COMPILE_STREAMS_H
#define ACCC_FRONTEND_DRIVER_COMPILE_STREAMS_H

#include "frontend/driver/driver.h"

/* They can be read only once, so this keeps their contents for the several steps that need them. */
bool copy_streamed_inputs(const Driver *driver);

#endif
