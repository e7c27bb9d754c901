/* Between accc-tune and each command stands a supervisor, which holds the stopwatch and ends the command's process
 * group. It has a group of its own, so it is still there to do that when accc-tune's group is killed. */
#include "frontend/tune/measure/job.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_RUN = 127, SHOWN_MESSAGE_BYTES = 2000 };

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool redirect(int stream, const char *path, int flags) {
    int file = open(path, flags, 0600);
    return file == stream || (file >= 0 && dup2(file, stream) >= 0 && close(file) == 0);
}

static _Noreturn void be_command(Arena *arena, const Job *job) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    LIST_FOR (setting, job->environment)
        putenv(arena_strdup(arena, setting));
    StringList words = job->command;
    char **arguments = arena_alloc(arena, ((size_t)words.count + 1) * sizeof *arguments);
    memcpy(arguments, words.items, (size_t)words.count * sizeof *arguments);
    int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    const char *input = job->input ? job->input : "/dev/null";
    if (redirect(STDIN_FILENO, input, O_RDONLY) && redirect(STDOUT_FILENO, job->output, writing) &&
        redirect(STDERR_FILENO, job->errors, writing) && (!job->folder || chdir(job->folder) == 0))
        execv(words.items[0], arguments);
    fprintf(stderr, "cannot run '%s': %s\n", words.items[0], strerror(errno));
    _exit(CANNOT_RUN);
}

/* Returns false if the time ran out or accc-tune is gone. The command is left unreaped, so that the number of its group
 * cannot pass to another. */
static bool await_end(pid_t command, const sigset_t *signals, double deadline) {
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)command, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0)
            return true;
        double left = fmin(deadline - clock_now(), 60);
        if (left <= 0)
            return false;
        struct timespec wait = {.tv_sec = (time_t)left, .tv_nsec = (long)((left - floor(left)) * 1e9)};
        if (sigtimedwait(signals, NULL, &wait) == SIGTERM)
            return false;
    }
}

static pid_t first_child(void) {
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%ld/children", (long)getpid());
    FILE *children = fopen(text, "re");
    if (!children)
        return 0;
    pid_t child = fgets(text, sizeof text, children) ? (pid_t)strtol(text, NULL, 10) : 0;
    fclose(children);
    return child;
}

/* Launchers such as mpirun put their children in other groups. Once orphaned, they are the supervisor's. */
static void end_orphans(void) {
    for (pid_t orphan; (orphan = first_child()) > 0 && kill(orphan, SIGKILL) == 0;)
        waitpid(orphan, NULL, 0);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static _Noreturn void be_supervisor(Arena *arena, const Job *job, pid_t tuner, int channel) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    double start = clock_now();
    pid_t command = getppid() == tuner ? fork() : -1;
    if (command < 0)
        _exit(1);
    if (command == 0)
        be_command(arena, job);
    setpgid(command, command);
    JobResult result = {.is_stopped = !await_end(command, &signals, start + job->limit)};
    result.wall_seconds = clock_now() - start;
    kill(-command, SIGKILL);
    kill(command, SIGKILL);
    struct rusage usage = {0};
    wait4(command, &result.wait_status, 0, &usage);
    result.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    end_orphans();
    _exit(write(channel, &result, sizeof result) != sizeof result);
}

void job_start(Diagnostics *diagnostics, Job *job) {
    int ends[2] = {-1, -1};
    pid_t tuner = getpid();
    fflush(NULL);
    job->supervisor = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (job->supervisor == 0)
        be_supervisor(diagnostics->arena, job, tuner, ends[1]);
    job->channel = ends[0];
    if (ends[1] >= 0)
        close(ends[1]);
}

static const char *first_messages(Arena *arena, const Job *job) {
    char messages[SHOWN_MESSAGE_BYTES];
    FILE *file = fopen(job->errors, "re");
    size_t length = file ? fread(messages, 1, sizeof messages, file) : 0;
    if (file)
        fclose(file);
    while (length > 0 && messages[length - 1] == '\n')
        length--;
    return arena_copy(arena, messages, length);
}

/* A program seldom notices that its output was cut off. A compiler does, but then frees the room that it took, and its
 * message may have found none. One that was stopped may have filled the disk itself. */
static bool met_full_disk(const Job *job, JobResult result) {
    enum { LITTLE_ROOM = 1 << 25 };
    struct statvfs disk;
    if (result.is_stopped)
        return false;
    if (statvfs(job->output, &disk) == 0 && disk.f_blocks > 0 &&
        (geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize <= (result.wait_status ? LITTLE_ROOM : 0))
        return true;
    Arena scratch = {0};
    const char *messages = result.wait_status ? first_messages(&scratch, job) : "";
    bool says_so = strstr(messages, strerror(ENOSPC)) || strstr(messages, strerror(EDQUOT));
    arena_free(&scratch);
    return says_so;
}

JobResult job_finish(Diagnostics *diagnostics, const Job *job) {
    while (job->supervisor > 0 && waitpid(job->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    JobResult result;
    if (read(job->channel, &result, sizeof result) != sizeof result) {
        diag_error(diagnostics, (Location){0}, "cannot start a process for '%s'", job->command.items[0]);
        result = (JobResult){.is_stopped = true};
    } else if (met_full_disk(job, result)) {
        diag_error(diagnostics, (Location){0},
                   "a build or a run met a full disk; free some room or set TMPDIR, and the same command resumes");
        result.is_stopped = true;
    }
    if (job->channel >= 0)
        close(job->channel);
    return result;
}

const char *job_describe_failure(Arena *arena, const Job *job, JobResult result) {
    if (result.is_stopped)
        return arena_format(arena, "after %.3g s", result.wall_seconds);
    const char *messages = first_messages(arena, job);
    const char *end = WIFSIGNALED(result.wait_status)
                          ? strsignal(WTERMSIG(result.wait_status))
                          : arena_format(arena, "exit status %d", WEXITSTATUS(result.wait_status));
    return arena_format(arena, "%s%s%s", end, *messages ? "\n" : "", messages);
}
