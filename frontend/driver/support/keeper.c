#include "frontend/driver/support/keeper.h"

#include "xcodeml/support/buffer.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMAND_IS_GONE = SIGUSR1 };

typedef struct Watch {
    sigset_t signals, original_mask;
    pid_t command;
} Watch;

static Watch begin_watch(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, COMMAND_IS_GONE};
    Watch watch = {.command = getpid()};
    sigemptyset(&watch.signals);
    for (int i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&watch.signals, numbers[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watch.signals, &watch.original_mask);
    return watch;
}

static pid_t fork_or_report(Diagnostics *diagnostics) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        diag_error(diagnostics, (Location){0}, "cannot start a process: %s", strerror(errno));
    return child;
}

/* Passes signals on to the child until it ends, and returns its wait status. Orphans are reaped meanwhile. */
static int supervise(const Watch *watch, pid_t child) {
    bool is_keeper = getpid() != watch->command;
    int status;
    for (pid_t ended; child > 0 && (ended = waitpid(-1, &status, WNOHANG)) >= 0;) {
        if (ended == child)
            return status;
        if (is_keeper && getppid() != watch->command)
            kill(child, SIGKILL);
        int number = ended ? SIGCHLD : sigwaitinfo(&watch->signals, NULL);
        if (number > 0 && number != SIGCHLD)
            kill(child, number);
    }
    return W_EXITCODE(1, 0);
}

static int end_like(const Watch *watch, int wait_status) {
    sigprocmask(SIG_SETMASK, &watch->original_mask, NULL);
    if (WIFEXITED(wait_status))
        return WEXITSTATUS(wait_status);
    /* A core dump of this process would replace the worker's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    raise(WTERMSIG(wait_status));
    return 1;
}

/* Returns whether it ended any, whose children are then ours. Those that have left the group look after themselves, as
 * a compiler cache's server does. */
static bool end_orphans(pid_t group) {
    Arena arena = {0};
    Buffer numbers = buffer_new(&arena);
    buffer_read_file(&numbers, arena_format(&arena, "/proc/self/task/%ld/children", (long)getpid()));
    bool has_ended_any = false;
    char *rest = numbers.bytes;
    for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
        if (getpgid(child) == group && kill(child, SIGKILL) == 0)
            has_ended_any |= waitpid(child, NULL, 0) == child;
    arena_free(&arena);
    return has_ended_any;
}

static _Noreturn void be_worker(const Watch *watch, KeptWork kept) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &watch->original_mask, NULL);
    int status = kept.work(kept.state);
    fflush(NULL);
    _exit(status);
}

static _Noreturn void be_keeper(Diagnostics *diagnostics, const Watch *watch, KeptWork kept) {
    prctl(PR_SET_PDEATHSIG, COMMAND_IS_GONE);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (!kept.set_up(kept.state))
        _exit(1);
    pid_t worker = fork_or_report(diagnostics);
    if (worker == 0)
        be_worker(watch, kept);
    pid_t group = getpgrp();
    /* Only now, since the worker needs the terminal and the name. */
    setpgid(0, 0);
    prctl(PR_SET_NAME, "keeper");
    int status = supervise(watch, worker);
    while (status != 0 && end_orphans(group))
        continue;
    kept.tidy_up(kept.state, worker);
    _exit(end_like(watch, status));
}

int keeper_run(Diagnostics *diagnostics, KeptWork kept) {
    Watch watch = begin_watch();
    pid_t keeper = fork_or_report(diagnostics);
    if (keeper == 0)
        be_keeper(diagnostics, &watch, kept);
    return end_like(&watch, supervise(&watch, keeper));
}
