/* Reading what the linker wrote. */
#ifndef ACCC_FRONTEND_DRIVER_LINK_ELF_H
#define ACCC_FRONTEND_DRIVER_LINK_ELF_H

#include "xcodeml/support/buffer.h"

/* The contents of the sections with that name. Empty if there is none, or the file is not ELF of this machine's class.
 */
Buffer elf_read_section(Arena *arena, const char *path, const char *name);

#endif
