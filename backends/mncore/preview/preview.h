/* What the compiler tells of launches that are yet to happen. The kernels are the module's, in its order. */
#ifndef ACCC_BACKENDS_MNCORE_PREVIEW_PREVIEW_H
#define ACCC_BACKENDS_MNCORE_PREVIEW_PREVIEW_H

#include "backends/mncore/kernel.h"
#include "xcodeml/support/buffer.h"

/* Returns false after reporting one that cannot fit. */
bool mn_check_layouts(Diagnostics *diagnostics, const IrModule *module);

/* For -Minfo: each kernel's layout, memory and steps. */
void mn_report_launches(Diagnostics *diagnostics, const IrModule *module, MnKernelList kernels);

/* For --emit=device: the assembly of one launch of each, with the transfers before and after it. */
void mn_list_launches(Diagnostics *diagnostics, const IrModule *module, MnKernelList kernels, Buffer *out);

#endif
