/* Makes one assembly file of two, for -S. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_ASSEMBLY_H
#define ACCC_FRONTEND_DRIVER_HOST_ASSEMBLY_H

#include "xcodeml/support/buffer.h"

/* Appends what the compiler made of a kernel unit, with its local symbols renamed so that none clashes. */
void assembly_append(Buffer *assembly, const char *kernel_assembly);

#endif
