/* A private folder for temporary files that is removed however the command ends.
 *
 * The work runs in a child process and its parent does the tidying, so that a crash or a Ctrl-C leaves no more behind
 * than a success does. In gdb, `set follow-fork-mode child` until do_job is reached, and `parent` from there on. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_WORKSPACE_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_WORKSPACE_H

#include "xcodeml/support/diagnostics.h"

typedef struct Workspace {
    Arena *arena;
    const char *folder;
    const char *prefix; /* Of its paths. */
    int path_count;
    char *unfinished_output; /* In memory that the parent shares. */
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
