/* A prelude is device code that stands before the printed kernels. It is kept in a file called prelude.inc, which the
 * build turns into a string. A line "/// NAME" starts a part that is left out unless NAME occurs in what comes after
 * it. */
#ifndef ACCC_BACKENDS_COMMON_PRELUDE_H
#define ACCC_BACKENDS_COMMON_PRELUDE_H

#include "backends/common/printer.h"

extern const char common_prelude[], host_prelude[], cuda_prelude[], opencl_prelude[], pezy_prelude[];

/* Appends as much of the dialect's prelude and the common one as `code` needs, then the code. */
void append_with_prelude(const Dialect *dialect, const char *code, Buffer *out);

#endif
