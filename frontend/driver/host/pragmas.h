/* Looking for pragmas in text that has not been parsed. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_PRAGMAS_H
#define ACCC_FRONTEND_DRIVER_HOST_PRAGMAS_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

/* The first line that is a #pragma with one of the names as its first word, or line 0. Comments are not skipped. */
Location find_pragma(const Buffer *text, const char *path, StringList names);

#endif
