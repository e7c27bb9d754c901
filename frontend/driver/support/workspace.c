#include "frontend/driver/support/workspace.h"

#include "frontend/driver/support/files.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WANTED_STACK = 1 << 30, SMALLEST_STACK = 1 << 23 };

typedef struct Job {
    Workspace *workspace;
    WorkspaceWork *work;
    void *state;
    int status;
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
    if (strlen(path) < PATH_MAX)
        snprintf(workspace->unfinished_output, PATH_MAX, "%s", path);
}

bool workspace_end_output(Workspace *workspace, bool is_good) {
    if (!is_good)
        file_remove_output(workspace->unfinished_output);
    workspace->unfinished_output[0] = '\0';
    return is_good;
}

static void *do_job(void *pointer) {
    Job *job = pointer;
    job->status = job->work(job->workspace, job->state);
    return NULL;
}

/* Under a limit on address space, most of it must be left for the heap. */
static size_t largest_stack(void) {
    struct rlimit limit;
    bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 4 < WANTED_STACK;
    return is_limited ? limit.rlim_cur / 4 : WANTED_STACK;
}

static bool do_job_on_thread(Job *job, size_t stack_size) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    bool has_started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                       pthread_create(&thread, &attributes, do_job, job) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_started)
        return false;
    /* Signals go to the working thread alone, so that it can hold them off. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    pthread_join(thread, NULL);
    return true;
}

/* Only the pages of a stack that are touched cost memory. */
static void do_job_on_large_stack(Job *job) {
    for (size_t size = largest_stack(); size >= SMALLEST_STACK; size /= 2)
        if (do_job_on_thread(job, size))
            return;
    do_job(job);
}

static _Noreturn void be_worker(Job *job, const sigset_t *original_mask) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, original_mask, NULL);
    /* The temporary files of the programs that we run are removed along with ours. */
    setenv("TMPDIR", job->workspace->folder, 1);
    do_job_on_large_stack(job);
    fflush(NULL);
    _exit(job->status);
}

static sigset_t watched_signals(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t signals;
    sigemptyset(&signals);
    for (int i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&signals, numbers[i]);
    return signals;
}

/* Passes signals on to the worker until it ends, and returns its wait status. */
static int supervise(pid_t worker, const sigset_t *signals) {
    int status = W_EXITCODE(1, 0);
    while (waitpid(worker, &status, WNOHANG) == 0) {
        int number = sigwaitinfo(signals, NULL);
        if (number > 0 && number != SIGCHLD)
            kill(worker, number);
    }
    return status;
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

/* After an interruption, a compiler that is still dying may add a file while the folder is being emptied. */
static void remove_folder(const char *folder) {
    enum { ATTEMPTS = 10, OPEN_FOLDERS = 8 };
    for (int i = 0; i < ATTEMPTS && access(folder, F_OK) == 0; i++)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static int end_like(int wait_status) {
    if (WIFEXITED(wait_status))
        return WEXITSTATUS(wait_status);
    /* A core dump of the parent would replace the worker's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    raise(WTERMSIG(wait_status));
    return 1;
}

int workspace_run(Diagnostics *diagnostics, WorkspaceWork *work, void *state) {
    sigset_t signals = watched_signals(), original_mask;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &original_mask);
    fflush(NULL);

    Workspace workspace = {.arena = diagnostics->arena, .prefix = ""};
    workspace.unfinished_output = mmap(NULL, PATH_MAX, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (workspace.unfinished_output != MAP_FAILED)
        workspace.folder = make_folder(workspace.arena);
    pid_t worker = workspace.folder ? fork() : -1;
    if (worker == 0)
        be_worker(&(Job){.workspace = &workspace, .work = work, .state = state}, &original_mask);
    if (worker < 0)
        diag_error(diagnostics, (Location){0}, "cannot set up a temporary folder: %s", strerror(errno));

    int status = worker < 0 ? W_EXITCODE(1, 0) : supervise(worker, &signals);
    if (workspace.folder) {
        workspace_end_output(&workspace, false);
        remove_folder(workspace.folder);
    }
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    return end_like(status);
}
