/* C strings for Fortran's literals. They outlive their directive, as C's do: the core keeps file names, and the
 * names in a declare directive. */
#ifndef ACCC_RUNTIME_FORTRAN_NAMES_H
#define ACCC_RUNTIME_FORTRAN_NAMES_H

#include <stddef.h>

/* Makes one copy of each different text, which lasts as long as the process. */
const char *lasting_name(const char *text, size_t length);

#endif
