/* Finding out which compiler the host compiler is. It is asked once, and only when it matters. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_FACTS_H
#define ACCC_FRONTEND_DRIVER_HOST_FACTS_H

#include "frontend/driver/driver.h"

/* Fills in `driver->host`, for the functions below. Returns false after showing why the compiler did not answer. */
bool host_learn_facts(const Driver *driver);

bool host_is_clang(const Driver *driver);

/* The replacement text of a predefined macro, or NULL. */
const char *host_predefined(const Driver *driver, const char *name);

#endif
