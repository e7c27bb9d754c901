/* Values that come with the launch of a kernel. */
#ifndef ACCC_TRANSLATOR_KERNEL_LAUNCH_H
#define ACCC_TRANSLATOR_KERNEL_LAUNCH_H

#include "translator/ir/build.h"

/* All threads of a gang, as a 32-bit number. */
IrExpr *thread_count(IrBuilder b, const IrKernel *kernel);
/* Those of the device, and so many for each of them. Only a launcher can use these. */
IrExpr *compute_units(IrBuilder b);
IrExpr *per_compute_unit(IrBuilder b, int64_t count);
/* A launcher variable that the kernel's setup gives this value; a constant stays as it is. */
IrExpr *computed_at_launch(IrBuilder b, const IrKernel *kernel, const char *name, IrExpr *value);
/* A pointer to scratch memory of `bytes`, which the launcher computes, for each team of the kind `owner`. */
IrExpr *new_scratch(IrBuilder b, const char *name, const IrType *element, IrTeam owner, IrExpr *bytes);

#endif
