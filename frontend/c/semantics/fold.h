/* Constants as GCC and Clang fold them, which is more than the integer constant expressions of C. */
#ifndef ACCC_FRONTEND_C_SEMANTICS_FOLD_H
#define ACCC_FRONTEND_C_SEMANTICS_FOLD_H

#include "xcodeml/tree.h"

/* Also sees through const variables, casts of floating arithmetic, and `(size_t)&((T *)0)->member`. */
bool fold_integer(Arena *arena, const Node *node, int64_t *value);

#endif
