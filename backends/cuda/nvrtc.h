/* NVIDIA's run-time compiler, which is loaded only if it is there: building accc needs no CUDA. */
#ifndef ACCC_BACKENDS_CUDA_NVRTC_H
#define ACCC_BACKENDS_CUDA_NVRTC_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

typedef struct Nvrtc Nvrtc;

typedef LIST(int) ArchitectureList;

typedef struct NvrtcOutput {
    const char *ptx, *cubin; /* There is a cubin only for a real architecture, such as sm_90. */
    size_t ptx_size, cubin_size;
    const char *log; /* After a failure. */
} NvrtcOutput;

/* Whether there is a library to try. It is large, so this does not load it if it can be seen. */
bool nvrtc_is_installed(void);

/* Returns NULL if there is none that works. It stays loaded. */
const Nvrtc *nvrtc_load(Arena *arena);

/* In ascending order, such as 75, 80, 90. */
ArchitectureList nvrtc_architectures(Arena *arena, const Nvrtc *nvrtc);

bool nvrtc_compile(Arena *arena, const Nvrtc *nvrtc, const char *name, const char *source, StringList options,
                   NvrtcOutput *output);

#endif
