/* The host code of a translated file, in either language. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_CODE_H
#define ACCC_FRONTEND_DRIVER_HOST_CODE_H

#include "frontend/driver/driver.h"
#include "translator/acc/acc_unit.h"
#include "xcodeml/support/buffer.h"

typedef struct HostCode {
    const Unit *unit;
    Buffer text;      /* The file's own text, with calls to the runtime in place of its directives. */
    Buffer companion; /* C that a Fortran file needs beside it; empty for a C file. */
} HostCode;

/* The unit's text as it is, for -fno-openacc. */
HostCode host_code_untranslated(const Driver *driver, const Unit *unit);

/* Returns false after an error. */
bool host_code_write(const Driver *driver, const AccUnit *acc, HostCode *code);

/* Where more C may be appended. */
Buffer *host_code_c_part(HostCode *code);

/* Compiles `text`. With no `output`, it only checks. */
bool host_code_compile(const Driver *driver, const HostCode *code, const char *output);

#endif
