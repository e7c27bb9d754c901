/* Makes programs from versions of the tuned file, and keeps the latest few. The user's files are only read. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_BUILDER_H
#define ACCC_FRONTEND_TUNE_MEASURE_BUILDER_H

#include "frontend/driver/driver.h"
#include "frontend/tune/command/settings.h"
#include "frontend/tune/measure/job.h"
#include "xcodeml/support/buffer.h"

typedef struct Version {
    const char *key; /* Names it, here and in the log. It must last. */
    Buffer text;
    bool is_serial; /* Any directives in the program are to be ignored. */
} Version;

typedef LIST(Version) VersionList;

typedef struct Program {
    const char *key;     /* NULL while it holds nothing. */
    const char *failure; /* Why it was not built, or NULL. */
    const char *folder, *path;
    bool has_run;
} Program;

typedef struct Builder Builder;

/* Returns NULL after reporting an error. */
Builder *builder_new(const Driver *driver, const Settings *settings);

/* How many versions are worth preparing at once. */
int builder_width(const Builder *builder);

/* Builds the versions side by side, so that builder_get finds them. */
void builder_prepare(Builder *builder, VersionList versions, double deadline);

/* The program lasts until the next call. Returns NULL if the deadline came first, or after reporting an error. */
Program *builder_get(Builder *builder, const Version *version, double deadline);

/* A job with the command, the folder and the environment that start the program. */
Job builder_start_command(Arena *arena, const Builder *builder, const Program *program);

/* Where the front end finds the modules of the program's other files. Under --build, a version must have been built. */
StringList builder_module_folders(const Builder *builder);

/* After a first build and run. Returns false after reporting that --build did not look at what it was given. */
bool builder_check_commands(const Builder *builder);

#endif
