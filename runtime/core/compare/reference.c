#include "runtime/core/compare/reference.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_FILE_LIMIT = 1024 };

static _Thread_local bool is_forking;

bool reference_is_forking(void) {
    return is_forking;
}

static void skip_exit_handlers(void) {
    _exit(EXIT_FAILURE);
}

/* The program's handlers must not see a crash. With the signals blocked, one ends the child at once. */
static void leave_the_program(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    signal(SIGABRT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    atexit(skip_exit_handlers);
}

/* A fork copies only private memory. */
static void protect_shared_memory(const Snapshot *snapshot) {
    FILE *maps = fopen("/proc/self/maps", "re");
    char *line = NULL;
    for (size_t capacity = 0; maps && getline(&line, &capacity, maps) > 0;) {
        char *rest;
        uintptr_t start = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
        bool is_shared_for_writing = rest[2] == 'w' && rest[4] == 's';
        if (is_shared_for_writing && start != (uintptr_t)snapshot->shared)
            mprotect((void *)start, end - start, PROT_READ);
    }
    free(line);
    if (maps)
        fclose(maps);
}

static void close_all_files(void) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, 0U, ~0U, 0U) == 0)
        return;
#endif
    for (int file = 0; file < USUAL_FILE_LIMIT; file++)
        close(file);
}

static _Noreturn void run_in_child(const Snapshot *snapshot, Run *local, int region) {
    leave_the_program();
    protect_shared_memory(snapshot);
    close_all_files();
    prctl(PR_SET_DUMPABLE, 0);
    local->image->regions[region].launcher(&local->shared);
    for (const Area *area = snapshot->first; area && !snapshot->run->operation; area = area->next)
        memcpy(area->reference, (void *)area->range.start, area_size(area));
    *snapshot->shared = true;
    _exit(EXIT_SUCCESS);
}

pid_t reference_start(const Snapshot *snapshot, Run *local, int region) {
    is_forking = true;
    pid_t child = fork();
    if (child == 0)
        run_in_child(snapshot, local, region);
    is_forking = false;
    return child;
}

/* A program that reaps all its children may take the status, so the child leaves word in memory. */
const char *reference_finish(const Snapshot *snapshot, pid_t child) {
    int status = 0;
    if (child < 0)
        return "no process could be started for the host's run";
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (*snapshot->shared)
        return NULL;
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGSEGV || WTERMSIG(status) == SIGBUS))
        return "the host's run reached memory outside the region's data, or wrote to memory that processes share";
    return "the host's run did not finish";
}
