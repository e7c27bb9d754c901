/* How the host compiler turns device code into a module for a simulator: a shared object with a table of its kernels.
 */
#ifndef ACCC_BACKENDS_COMMON_SIMULATED_MODULE_H
#define ACCC_BACKENDS_COMMON_SIMULATED_MODULE_H

#include "backends/backend.h"
#include "backends/common/entry_points.h"

/* The name that messages give to emitted code, whose line numbers are those of --emit=device. */
#define EMITTED_CODE_NAME "<device code>"

typedef enum ModuleLanguage { MODULE_IN_C, MODULE_IN_CPLUSPLUS, MODULE_IN_ASSEMBLY } ModuleLanguage;

typedef struct ModuleSource {
    const char *header; /* Declares the machine's built-in functions; or NULL. */
    const char *name;   /* For messages; or NULL. */
    const char *text;
    const EntryPointList *kernels; /* For the table that follows the text; or NULL. */
    ModuleLanguage language;
    bool is_instrumented; /* It checks its own accesses, and needs no hooks. */
    StringList options;   /* For the compiler, beyond those that the toolchain implies. */
} ModuleSource;

typedef enum ModuleStage { MODULE_PREPROCESS, MODULE_CHECK, MODULE_COMPILE, MODULE_BUILD } ModuleStage;

/* Writes the source to a temporary file. Returns its path, or NULL. */
const char *module_write_source(Toolchain *toolchain, const ModuleSource *source);

/* The command that takes such a file that far. A check has no output, and compiling gives assembly. */
StringList module_command(Toolchain *toolchain, const ModuleSource *source, ModuleStage stage, const char *input,
                          const char *output);

/* Adds the options for floating point and debugging, which accc-pzcl spells as the host compiler does. */
void toolchain_add_code_options(Toolchain *toolchain, StringList *command);

/* Reads what a command wrote. Returns false after reporting an error. */
bool toolchain_read_output(Toolchain *toolchain, const char *path, Buffer *contents);

#endif
