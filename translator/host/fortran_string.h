#ifndef ACCC_TRANSLATOR_HOST_FORTRAN_STRING_H
#define ACCC_TRANSLATOR_HOST_FORTRAN_STRING_H

#include "xcodeml/support/arena.h"

/* A constant expression of Fortran with this value. */
const char *fortran_string(Arena *arena, const char *text);

#endif
