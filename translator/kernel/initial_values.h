/* The shared scalars that a region is given, and how their values reach it without a transfer. */
#ifndef ACCC_TRANSLATOR_KERNEL_INITIAL_VALUES_H
#define ACCC_TRANSLATOR_KERNEL_INITIAL_VALUES_H

#include "translator/translation.h"

/* A region has one bit for each argument in its masks, so later arguments are left as they are. */
enum { MOST_ARGUMENTS = 64 };

/* The region's argument that points to the variable, or NULL if it is no shared scalar from the host. */
IrVar *address_argument_of(const IrVar *variable);

/* Tests that the launcher makes for the kernel. */
IrExpr *has_device_copy(IrBuilder b, const IrKernel *kernel, const IrVar *scalar);
IrExpr *is_untransferred(IrBuilder b, const IrKernel *kernel, const IrVar *scalar);

/* Begins the builder's block, which launches the region's kernels, with a launch that sets the scalars. */
void launch_initial_values(Translation *translation, IrRegion *region, IrBuilder launcher);

#endif
