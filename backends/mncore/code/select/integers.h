/* Integer operators. The machine neither multiplies nor divides integers, so those go through doubles. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_INTEGERS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_INTEGERS_H

#include "backends/mncore/code/select/builder.h"

/* An operator that is no test. `y` is 0 for one with one operand. */
PeRef pe_integer_operator(PeBuilder b, IrExprKind operation, IrTypeKind type, PeRef x, PeRef y);
PeRef pe_integer_at_least(PeBuilder b, IrTypeKind type, PeRef x, PeRef y);
PeRef pe_integer_clamp(PeBuilder b, PeRef x, int64_t low, int64_t high);

/* Of all 64 bits. */
PeRef pe_count_ones(PeBuilder b, PeRef x);
PeRef pe_leading_zeros(PeBuilder b, PeRef x);

#endif
