/* The work of accc-pzcl: from a file of PZCL kernels to the contents of a .pz file. */
#ifndef ACCC_BACKENDS_PEZY_OFFLINE_COMPILER_H
#define ACCC_BACKENDS_PEZY_OFFLINE_COMPILER_H

#include "backends/backend.h"

typedef enum PzclLanguage { PZCL_C_OR_CPLUSPLUS, PZCL_C, PZCL_CPLUSPLUS } PzclLanguage;

typedef struct PzclJob {
    const char *text; /* Of the toolchain's `source_path`. */
    PzclLanguage language;
    StringList options; /* For the host compiler. */
    /* Runs a command with its standard error sent to the file `log`. Returns whether it succeeded. */
    bool (*run_logged)(Toolchain *toolchain, StringList command, const char *log);
} PzclJob;

/* Appends to `binary` on success, and in any case appends what the host compiler said to `messages`. */
bool pzcl_compile(Toolchain *toolchain, const PzclJob *job, Buffer *binary, Buffer *messages);

#endif
