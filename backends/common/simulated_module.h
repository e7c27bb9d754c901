/* How the host compiler turns device code into a module for a simulator: a shared object with a table of its kernels.
 */
#ifndef ACCC_BACKENDS_COMMON_SIMULATED_MODULE_H
#define ACCC_BACKENDS_COMMON_SIMULATED_MODULE_H

#include "backends/backend.h"
#include "backends/common/entry_points.h"

/* The name that messages give to emitted code, whose line numbers are those of --emit=device. */
#define EMITTED_CODE_NAME "<device code>"

typedef struct ModuleSource {
    const char *header; /* Declares the machine's built-in functions. */
    const char *name;   /* For messages. */
    const char *text;
    bool is_cplusplus;
    StringList options; /* For the compiler, beyond those that the toolchain implies. */
} ModuleSource;

/* Writes the source, followed by the table of `entries`, to a temporary file. Returns its path, or NULL. */
const char *module_write_source(Toolchain *toolchain, const ModuleSource *source, EntryPointList entries);

/* The commands that take such a file. */
StringList module_preprocess_command(Toolchain *toolchain, const ModuleSource *source, const char *input,
                                     const char *output);
StringList module_build_command(Toolchain *toolchain, const ModuleSource *source, const char *input,
                                const char *output);

/* Adds the options for floating point and debugging, which accc-pzcl spells as the host compiler does. */
void toolchain_add_code_options(Toolchain *toolchain, StringList *command);

/* Reads what a command wrote. Returns false after reporting an error. */
bool toolchain_read_output(Toolchain *toolchain, const char *path, Buffer *contents);

#endif
