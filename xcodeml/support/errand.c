#include "xcodeml/support/errand.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct Errand {
    Diagnostics *diagnostics;
    ErrandWork *work;
    void *state;
    pid_t child; /* Negative if there is none. */
    int messages, result;
};

static _Noreturn void be_child(const Errand *errand) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(errand->messages, STDERR_FILENO);
    Buffer result = buffer_new(errand->diagnostics->arena);
    bool is_good = errand->work(errand->state, &result);
    if (is_good && write(errand->result, result.bytes, result.length) != (ssize_t)result.length) {
        diag_error(errand->diagnostics, (Location){0}, "cannot pass on compiled code: %s", strerror(errno));
        is_good = false;
    }
    fflush(NULL);
    _exit(!is_good);
}

Errand *errand_start(Diagnostics *diagnostics, ErrandWork *work, void *state) {
    Errand *errand = ARENA_NEW(diagnostics->arena, Errand);
    *errand = (Errand){.diagnostics = diagnostics, .work = work, .state = state};
    errand->messages = memfd_create("messages", MFD_CLOEXEC);
    errand->result = memfd_create("result", MFD_CLOEXEC);
    fflush(NULL);
    errand->child = errand->messages >= 0 && errand->result >= 0 ? fork() : -1;
    if (errand->child == 0)
        be_child(errand);
    return errand;
}

static void take_contents(int file, Buffer *contents) {
    char chunk[1 << 16];
    off_t at = 0;
    for (ssize_t size; (size = pread(file, chunk, sizeof chunk, at)) > 0; at += size)
        buffer_append(contents, chunk, (size_t)size);
}

static int wait_for(const Errand *errand) {
    int status = W_EXITCODE(1, 0);
    while (waitpid(errand->child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static bool collect(const Errand *errand, Buffer *result) {
    int status = wait_for(errand);
    Buffer messages = buffer_new(result->arena);
    take_contents(errand->messages, &messages);
    take_contents(errand->result, result);
    fwrite(messages.bytes, 1, messages.length, stderr);
    if (WIFSIGNALED(status))
        diag_error(errand->diagnostics, (Location){0}, "a part of the compilation was ended by a signal: %s",
                   strsignal(WTERMSIG(status)));
    else if (status != 0)
        errand->diagnostics->error_count++;
    return status == 0;
}

static void close_files(const Errand *errand) {
    if (errand->messages >= 0)
        close(errand->messages);
    if (errand->result >= 0)
        close(errand->result);
}

bool errand_finish(Errand *errand, Buffer *result) {
    Buffer unwanted = buffer_new(errand->diagnostics->arena);
    result = result ? result : &unwanted;
    bool is_good = errand->child < 0 ? errand->work(errand->state, result) : collect(errand, result);
    close_files(errand);
    return is_good;
}

bool errand_overhear(Errand *errand, Buffer *result, Buffer *messages) {
    bool is_good = errand->child > 0 && wait_for(errand) == 0;
    take_contents(errand->messages, messages);
    take_contents(errand->result, result);
    close_files(errand);
    return is_good;
}

/* Killing it would leave the programs that it has started running. */
void errand_discard(Errand *errand) {
    if (errand->child > 0)
        wait_for(errand);
    close_files(errand);
}
