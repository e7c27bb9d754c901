/* Under -fsanitize=acc, the host compiler's hooks for its thread sanitizer tell our runtime of the host's accesses. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_TRACKING_H
#define ACCC_FRONTEND_DRIVER_HOST_TRACKING_H

#include "frontend/driver/host/command.h"

/* For a command that compiles host code and does not link. It goes after the user's options. */
void command_add_tracking(Command *command);

#endif
