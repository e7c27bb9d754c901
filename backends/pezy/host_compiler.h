/* Runs of the host compiler for accc-pzcl. They go on side by side, and their messages are kept, since a failure may
 * only mean that the file is in the other language. */
#ifndef ACCC_BACKENDS_PEZY_HOST_COMPILER_H
#define ACCC_BACKENDS_PEZY_HOST_COMPILER_H

#include "backends/common/simulated_module.h"
#include "backends/pezy/offline_compiler.h"

typedef struct CompilerRun CompilerRun;

typedef struct CompilerResult {
    bool succeeded;
    Buffer output, messages;
} CompilerResult;

/* With those of the job's options for code that apply to the language. They may override `level`, as in "-O2". */
ModuleSource compiler_source(const PzclJob *job, ModuleLanguage language, const char *text, const char *level);

CompilerRun *compiler_start(const PzclJob *job, const ModuleSource *source, ModuleStage stage);
CompilerResult compiler_finish(CompilerRun *run);

#endif
