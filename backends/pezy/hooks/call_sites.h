/* A hook knows only where it returns to. This lists those addresses with their lines, which the compiler's `.loc`
 * directives give, so that reports can name the user's source (<accc_sim/pezy_hooks.h>). */
#ifndef ACCC_BACKENDS_PEZY_HOOKS_CALL_SITES_H
#define ACCC_BACKENDS_PEZY_HOOKS_CALL_SITES_H

#include "xcodeml/support/buffer.h"

void append_with_call_sites(Buffer *out, const char *assembly);

#endif
