/* The operators of a block, in the host's arithmetic. */
#ifndef ACCC_TESTS_MNCORE_CODE_REFERENCE_H
#define ACCC_TESTS_MNCORE_CODE_REFERENCE_H

#include "backends/mncore/code/block.h"

static inline bool is_real(IrTypeKind type) {
    return type == IR_F32 || type == IR_F64;
}

/* `from` is the type of the first operand. Returns false where C leaves the result undefined, but signed integers wrap.
 */
bool reference_operate(IrExprKind operation, IrTypeKind type, IrTypeKind from, const MnCell *operands, MnCell *result);

/* The machine has no denormals, and one zero is as good as the other. */
bool reference_agrees(IrTypeKind type, MnCell want, MnCell got);

#endif
