/* accc --list-devices: what this machine has for each target and language, and what to install for the rest. */
#ifndef ACCC_FRONTEND_DRIVER_COMMANDS_DEVICE_LIST_H
#define ACCC_FRONTEND_DRIVER_COMMANDS_DEVICE_LIST_H

#include "frontend/driver/driver.h"

/* Returns false after reporting an error. What is merely missing is none. */
bool list_devices(const Driver *driver);

#endif
