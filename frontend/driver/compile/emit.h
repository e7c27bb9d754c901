/* --emit: writes one stage of the translation as text. */
#ifndef ACCC_FRONTEND_DRIVER_EMIT_H
#define ACCC_FRONTEND_DRIVER_EMIT_H

#include "frontend/driver/driver.h"

bool emit_stage(const Driver *driver);

#endif
