/* Whether the regions of a join, and the host code between them, would do just what its one launch does. */
#ifndef ACCC_RUNTIME_CORE_JOINS_H
#define ACCC_RUNTIME_CORE_JOINS_H

#include "runtime/core/context.h"
#include "runtime/core/footprint/footprint.h"

/* The operands are as accc_compute_joined describes them. The context is locked. */
bool join_is_safe(const Context *context, const Operands *operands);

#endif
