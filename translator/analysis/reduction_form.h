/* Whether code does nothing with a place but accumulate into it. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_REDUCTION_FORM_H
#define ACCC_TRANSLATOR_ANALYSIS_REDUCTION_FORM_H

#include "translator/ir/walk.h"

enum { NO_OPERATION = REDUCTION_OPERATOR_COUNT };

/* Each gives a ReductionOperator, or NO_OPERATION. The place is a number; only what is written the same way counts as a
 * mention of it. */
int reduction_in_block(const IrBlock *block, const IrExpr *place);
/* How `value` combines the place with something else. */
int reduction_in_value(const IrExpr *value, const IrExpr *place);

#endif
