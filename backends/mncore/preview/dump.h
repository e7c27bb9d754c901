#ifndef ACCC_BACKENDS_MNCORE_PREVIEW_DUMP_H
#define ACCC_BACKENDS_MNCORE_PREVIEW_DUMP_H

#include "backends/mncore/kernel.h"
#include "xcodeml/support/buffer.h"

/* For people. Parameters are p0, p1 and so on, counters c0, variables v0 and private arrays a0. */
void mn_kernel_dump(const MnKernel *kernel, Buffer *out);

#endif
