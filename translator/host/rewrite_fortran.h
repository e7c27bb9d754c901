/* Makes the host code of a Fortran file: its own text, with calls to the runtime beside the directives. */
#ifndef ACCC_TRANSLATOR_HOST_REWRITE_FORTRAN_H
#define ACCC_TRANSLATOR_HOST_REWRITE_FORTRAN_H

#include "translator/acc/acc_unit.h"
#include "xcodeml/support/buffer.h"

/* `fortran` gets text in the unit's source form, under line markers, with no generated line over 72 columns.
 * `companion` gets the C that registers the file, which needs accc_abi.h and accc_fortran_abi.h before it.
 * Neither is of use if this adds to the errors of the unit's diagnostics. */
void rewrite_fortran_host(const AccUnit *acc, StringList disabled, Buffer *fortran, Buffer *companion);

#endif
