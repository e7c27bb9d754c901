/* A private copy of the user's project, in which --build finds each candidate in the place of the input. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_PROJECT_COPY_H
#define ACCC_FRONTEND_TUNE_MEASURE_PROJECT_COPY_H

#include "frontend/driver/driver.h"
#include "xcodeml/support/buffer.h"

typedef struct ProjectCopy {
    const char *folder; /* Stands for the current one. */
    const char *source; /* Stands for the input. */
    int watch;
} ProjectCopy;

/* Copies the current folder and that of `source`. The folders above them have links to the rest of their entries, so
 * that a path such as ../include still leads somewhere. Returns NULL after reporting an error. */
ProjectCopy *project_copy_new(const Driver *driver, const char *source);

bool project_copy_set_source(Diagnostics *diagnostics, ProjectCopy *copy, const Buffer *text);

/* Whether it is certain that no command has opened the first source that was set. */
bool project_copy_is_unread(const ProjectCopy *copy);

#endif
