/* The functions that mn_math knows, by name. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_FUNCTIONS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_FUNCTIONS_H

#include "backends/mncore/code/select/builder.h"

enum { PE_NO_FUNCTION = -1 };

int pe_find_function(const char *name);

/* `type` is that of the first operand. */
PeRef pe_call(PeBuilder b, int number, IrTypeKind type, const PeRef *operands);

/* In either format. */
PeRef pe_real_quotient(PeBuilder b, PeRef x, PeRef y);

#endif
