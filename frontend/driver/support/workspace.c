#include "frontend/driver/support/workspace.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/keeper.h"
#include "frontend/driver/support/large_stack.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Those that have failed, and then the one in the making. Each ends in a NUL. */
struct UnfitOutputs {
    size_t length, newest;
    char paths[1 << 20];
};

typedef struct Job {
    Diagnostics *diagnostics;
    Workspace workspace;
    WorkspaceWork *work;
    void *state;
} Job;

const char *workspace_path(Workspace *workspace, const char *name) {
    return arena_format(workspace->arena, "%s/%s%d-%s", workspace->folder, workspace->prefix, ++workspace->path_count,
                        name);
}

Workspace workspace_branch(Workspace *workspace) {
    Workspace branch = *workspace;
    branch.prefix = arena_format(workspace->arena, "%s%d.", workspace->prefix, ++workspace->path_count);
    return branch;
}

void workspace_begin_output(Workspace *workspace, const char *path) {
    UnfitOutputs *unfit = workspace->unfit_outputs;
    size_t size = strnlen(path, PATH_MAX) + 1;
    if (size > sizeof unfit->paths - unfit->length)
        unfit->length = 0;
    unfit->newest = unfit->length;
    snprintf(unfit->paths + unfit->newest, size, "%s", path);
    unfit->length += size;
}

/* A failed output stays on the list, since the assembler of a compiler that was killed may yet write it. */
bool workspace_end_output(Workspace *workspace, bool is_good) {
    UnfitOutputs *unfit = workspace->unfit_outputs;
    if (is_good)
        unfit->length = unfit->newest;
    else
        file_remove_output(unfit->paths + unfit->newest);
    return is_good;
}

static const char *make_folder(Arena *arena) {
    const char *parents[] = {getenv("TMPDIR"), "/tmp", "/var/tmp", "."};
    for (int i = 0; i < COUNT_OF(parents); i++) {
        char parent[PATH_MAX];
        if (!parents[i] || !realpath(parents[i], parent))
            continue;
        const char *folder = mkdtemp(arena_format(arena, "%s/accc-XXXXXX", parent));
        if (folder)
            return folder;
    }
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

/* A daemon that a compiler has left behind may add a file while the folder is being emptied. */
static void remove_folder(const char *folder) {
    enum { ATTEMPTS = 10, OPEN_FOLDERS = 8 };
    for (int i = 0; i < ATTEMPTS && access(folder, F_OK) == 0; i++)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static bool set_up(void *state) {
    Job *job = state;
    void *shared = mmap(NULL, sizeof(UnfitOutputs), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    job->workspace.unfit_outputs = shared;
    job->workspace.folder = shared == MAP_FAILED ? NULL : make_folder(job->workspace.arena);
    if (!job->workspace.folder)
        diag_error(job->diagnostics, (Location){0}, "cannot set up a temporary folder: %s", strerror(errno));
    return job->workspace.folder != NULL;
}

static int do_job(void *state) {
    Job *job = state;
    return job->work(&job->workspace, job->state);
}

static void do_nothing(int signal_number) {
    (void)signal_number;
}

static int work_in_folder(void *state) {
    Job *job = state;
    /* The temporary files of the programs that we run are removed along with ours. */
    setenv("TMPDIR", job->workspace.folder, 1);
    /* A write past the limit on file sizes is then an error like any other. Those programs would inherit SIG_IGN. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    return call_on_large_stack(do_job, job);
}

static void tidy_up(void *state, pid_t worker) {
    const Workspace *workspace = &((Job *)state)->workspace;
    const UnfitOutputs *unfit = workspace->unfit_outputs;
    for (const char *path = unfit->paths; path < unfit->paths + unfit->length; path += strlen(path) + 1) {
        file_remove_output(path);
        unlink(file_draft_path(workspace->arena, path, worker));
    }
    remove_folder(workspace->folder);
}

int workspace_run(Diagnostics *diagnostics, WorkspaceWork *work, void *state) {
    Job job = {diagnostics, {.arena = diagnostics->arena, .prefix = ""}, work, state};
    return keeper_run(diagnostics, (KeptWork){set_up, work_in_folder, tidy_up, &job});
}
