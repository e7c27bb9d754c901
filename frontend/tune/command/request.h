/* Checks of what the user has asked for, before any work, and what identifies that request in the log. */
#ifndef ACCC_FRONTEND_TUNE_COMMAND_REQUEST_H
#define ACCC_FRONTEND_TUNE_COMMAND_REQUEST_H

#include "frontend/tune/command/settings.h"
#include "frontend/tune/space.h"

/* Also names the log and the report, if the user has not. Returns false after reporting an error. */
bool request_check(Diagnostics *diagnostics, const Options *options, Settings *settings);

/* The files that the first one includes are inputs too, but are known only once it has been read. */
bool request_check_includes(Diagnostics *diagnostics, const Settings *settings, const Space *space);

/* Of all that is known to change a run's result. The method, its seed and its limits do not. */
uint64_t request_fingerprint(const Driver *driver, const Settings *settings, const Space *space);

#endif
