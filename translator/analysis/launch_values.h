/* What the launcher can know of a kernel's values before it runs. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_LAUNCH_VALUES_H
#define ACCC_TRANSLATOR_ANALYSIS_LAUNCH_VALUES_H

#include "translator/ir/build.h"

/* Each gives the expression in terms of what the launcher has, or NULL if it depends on what the kernel computes.
 * An exact value may have to be read from the device. An estimate never is, and so may be stale. */
IrExpr *exact_launch_value(IrBuilder b, const IrFunction *kernel, IrExpr *expression);
IrExpr *estimated_launch_value(IrBuilder b, const IrFunction *kernel, IrExpr *expression);

#endif
