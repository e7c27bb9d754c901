/* Makes the host code of a C file: its own text, with calls to the runtime in place of the directives. */
#ifndef ACCC_TRANSLATOR_HOST_REWRITE_C_H
#define ACCC_TRANSLATOR_HOST_REWRITE_C_H

#include "translator/acc/acc_unit.h"
#include "xcodeml/support/buffer.h"

/* `abi` is the text of accc_abi.h. The result is of the same flavor as the unit's text. It is of no use if this
 * adds to the errors of the unit's diagnostics. */
void rewrite_c_host(const AccUnit *acc, StringList disabled, const char *abi, Buffer *out);

#endif
