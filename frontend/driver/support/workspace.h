/* A private folder for temporary files that is removed however the command ends. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_WORKSPACE_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_WORKSPACE_H

#include "xcodeml/support/diagnostics.h"

typedef struct UnfitOutputs UnfitOutputs;

typedef struct Workspace {
    Arena *arena;
    const char *folder;
    const char *prefix; /* Of its paths. */
    int path_count;
    UnfitOutputs *unfit_outputs; /* In memory that the keeper shares. */
} Workspace;

typedef int WorkspaceWork(Workspace *workspace, void *state);

/* Returns the exit status that `work` returns, or dies of the signal that ended it. `work` has the stack for trees of
 * any permitted depth, and what it changes in memory does not reach the caller. */
int workspace_run(Diagnostics *diagnostics, WorkspaceWork *work, void *state);

/* A new path in the folder that ends in `name`. */
const char *workspace_path(Workspace *workspace, const char *name);

/* The same folder, for another process: the two never hand out the same path. */
Workspace workspace_branch(Workspace *workspace);

/* Between these two calls the file at `path` is not fit for use: it is removed if the work fails or is interrupted.
 * Ending returns `is_good`. */
void workspace_begin_output(Workspace *workspace, const char *path);
bool workspace_end_output(Workspace *workspace, bool is_good);

#endif
