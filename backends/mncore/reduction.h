/* The operators of reductions on cells, as the host applies them. */
#ifndef ACCC_BACKENDS_MNCORE_REDUCTION_H
#define ACCC_BACKENDS_MNCORE_REDUCTION_H

#include "backends/mncore/cell.h"
#include "xcodeml/directive.h"

MnCell mn_cell_combine(ReductionOperator operation, IrTypeKind type, MnCell a, MnCell b);
MnCell mn_cell_identity(ReductionOperator operation, IrTypeKind type);

#endif
