/* Linking. An ordinary link is one run of the linker; only what it reports or writes can call for more. */
#ifndef ACCC_FRONTEND_DRIVER_LINK_LINK_H
#define ACCC_FRONTEND_DRIVER_LINK_LINK_H

#include "frontend/driver/driver.h"

bool link_program(const Driver *driver);

/* --device-link: one object with all the kernels that wait for link time, for a link that another driver does. */
bool link_device_code(const Driver *driver);

#endif
