/* How other files learn that a Fortran module names a variable in a declare directive. The module gets a public integer
 * constant for it, so the fact travels in gfortran's own .mod file and cannot go stale. Modules that users keep depend
 * on these names and values. */
#ifndef ACCC_XCODEML_DECLARE_MARKER_H
#define ACCC_XCODEML_DECLARE_MARKER_H

#include "xcodeml/support/map.h"

#include <string.h>

#define DECLARE_MARKER_PREFIX "accc_declared_"

/* The value of the constant. device_resident counts as create. */
enum { DECLARE_MARKER_CREATE = 1, DECLARE_MARKER_COPYIN, DECLARE_MARKER_LINK };

/* From the variable's link name, such as __grid_MOD_u. It fits in the 31 characters of Fortran 95. */
static inline const char *declare_marker_name(Arena *arena, const char *assembler_name) {
    unsigned long long hash = hash_bytes(HASH_SEED, assembler_name, strlen(assembler_name));
    return arena_format(arena, DECLARE_MARKER_PREFIX "%016llx", hash);
}

#endif
