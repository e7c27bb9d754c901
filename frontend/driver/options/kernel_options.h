/* The options that reach kernels. An object keeps their words, since its kernels may be made at link time. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_KERNEL_OPTIONS_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_KERNEL_OPTIONS_H

#include "frontend/driver/options/targets.h"

typedef struct KernelOptions {
    Targets targets;
    StringList words; /* What the rest was read from. */
    bool contracts_fma, fast_math, debug;
    bool is_checked;     /* -fsanitize=acc */
    StringList disabled; /* The OPT of each -fno-acc-OPT. */
    LIST(int) gpu_architectures;
    StringList host_words;    /* For compiling the kernel unit. */
    StringList machine_words; /* Those of them that choose the machine, and so the linker. */
} KernelOptions;

/* Whether an option of the host compiler is one of them. Macros, dialects and layout options are not: the kernel unit
 * spells out its own types. */
bool kernel_options_include(const char *option);

/* `words` are such options, -fno-acc-OPT, -gpu=ccNN and -f[no-]sanitize=acc. The targets are left for the caller to
 * fill in. */
KernelOptions kernel_options_read(Arena *arena, StringList words);

#endif
