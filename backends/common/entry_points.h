/* Finds the kernels in C or C++ text, and writes the table through which a simulator calls them.
 *
 *     void pzc_scale(int n, double *x) { ... }
 *  => a thunk that calls pzc_scale(*(int *)arguments[0], *(void **)arguments[1]), and a row named "scale"
 */
#ifndef ACCC_BACKENDS_COMMON_ENTRY_POINTS_H
#define ACCC_BACKENDS_COMMON_ENTRY_POINTS_H

#include "xcodeml/support/buffer.h"

/* Which of the functions that are defined at file scope, and are not static, are kernels. */
typedef struct EntryRule {
    const char *marker; /* A word that stands before the name; or NULL. */
    const char *prefix; /* Starts the name, and is no part of the name that the host asks for. May be empty. */
} EntryRule;

typedef struct EntryPoint {
    const char *function, *name;
    StringList value_types;  /* One per parameter; NULL for a pointer. */
    const char *max_threads; /* The expression in __launch_bounds__, or "0". */
} EntryPoint;

typedef LIST(EntryPoint) EntryPointList;

/* Comments and preprocessing directives are skipped. Text that does not compile gives some result, and no error. */
EntryPointList entry_points_find(Arena *arena, const char *text, EntryRule rule);

/* The table belongs after the kernels, and needs <accc_sim/device_code.h>. */
void entry_points_emit_table(EntryPointList entries, Buffer *out);

#endif
