/* Compiling one input. */
#ifndef ACCC_FRONTEND_DRIVER_COMPILE_H
#define ACCC_FRONTEND_DRIVER_COMPILE_H

#include "frontend/driver/driver.h"
#include "translator/acc/acc_unit.h"
#include "xcodeml/support/buffer.h"

/* Takes the input as far as -c, -S or -fsyntax-only says. Before a link, a file with directives gets its `object`, and
 * any other is left for the link command to compile. */
bool compile_input(const Driver *driver, Input *input);

/* Appends the file's own text with calls to the runtime in place of its directives. */
bool write_host_code(const Driver *driver, const AccUnit *acc, Buffer *code);

#endif
