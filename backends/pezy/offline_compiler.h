/* The work of accc-pzcl: from a file of PZCL kernels to the contents of a .pz file. */
#ifndef ACCC_BACKENDS_PEZY_OFFLINE_COMPILER_H
#define ACCC_BACKENDS_PEZY_OFFLINE_COMPILER_H

#include "backends/backend.h"
#include "xcodeml/tree.h"

typedef enum PzclLanguage { PZCL_C_OR_CPLUSPLUS, PZCL_C, PZCL_CPLUSPLUS } PzclLanguage;

typedef struct PzclJob {
    Toolchain *toolchain;
    const char *text; /* Of the toolchain's `source_path`. */
    PzclLanguage language;
    StringList source_options; /* Those that apply to the user's own text only: for the preprocessor, and warnings. */
    StringList code_options;
    bool shows_host_warnings;
    /* Runs a command with its standard error sent to the file `log`. Returns whether it succeeded. */
    bool (*run_logged)(Toolchain *toolchain, StringList command, const char *log);
    /* Parses preprocessed C. Returns NULL after reporting an error. */
    const Unit *(*parse)(Toolchain *toolchain, const char *preprocessed);
} PzclJob;

/* Appends to `binary` on success, and in any case appends what the host compiler said to `messages`. */
bool pzcl_compile(const PzclJob *job, Buffer *binary, Buffer *messages);

/* Appends the instrumented C that the timed module is built from, instead. */
bool pzcl_instrument(const PzclJob *job, Buffer *text, Buffer *messages);

#endif
