#include "frontend/driver/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char **argument_vector(Arena *arena, StringList command) {
    char **vector = arena_alloc(arena, ((size_t)command.count + 1) * sizeof *vector);
    return memcpy(vector, command.items, (size_t)command.count * sizeof *vector);
}

static void report_no_start(Diagnostics *diagnostics, StringList command, int reason) {
    diag_error(diagnostics, (Location){0}, "cannot run '%s': %s", command.items[0], strerror(reason));
}

typedef struct Stream {
    int number;
    const char *path;
    Buffer *held;
    int memory; /* The file behind `held`, or -1. */
} Stream;

enum { STREAM_COUNT = 3 };

/* These three return 0 or an errno value. */
static int redirect(posix_spawn_file_actions_t *actions, Stream *stream) {
    if (stream->held) {
        stream->memory = memfd_create("held", MFD_CLOEXEC);
        return stream->memory < 0 ? errno : posix_spawn_file_actions_adddup2(actions, stream->memory, stream->number);
    }
    int flags = stream->number == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC;
    return stream->path ? posix_spawn_file_actions_addopen(actions, stream->number, stream->path, flags, 0666) : 0;
}

static int spawn(char **arguments, Stream *streams, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int reason = 0;
    for (int i = 0; i < STREAM_COUNT && !reason; i++)
        reason = redirect(&actions, &streams[i]);
    fflush(NULL);
    if (!reason)
        reason = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return reason;
}

static int collect(const Stream *stream) {
    if (stream->memory < 0)
        return 0;
    char block[1 << 16];
    ssize_t size;
    for (off_t at = 0; (size = pread(stream->memory, block, sizeof block, at)) > 0; at += size)
        buffer_append(stream->held, block, (size_t)size);
    int reason = size < 0 ? errno : 0;
    close(stream->memory);
    return reason;
}

int process_run(Diagnostics *diagnostics, StringList command, Redirections redirections) {
    Stream streams[STREAM_COUNT] = {{STDIN_FILENO, redirections.input, NULL, -1},
                                    {STDOUT_FILENO, redirections.output, redirections.held_output, -1},
                                    {STDERR_FILENO, redirections.errors, redirections.held_errors, -1}};
    pid_t child = 0;
    int status = 0;
    int reason = spawn(argument_vector(diagnostics->arena, command), streams, &child);
    while (!reason && waitpid(child, &status, 0) < 0)
        reason = errno == EINTR ? 0 : errno;
    for (int i = 0; i < STREAM_COUNT; i++) {
        int loss = collect(&streams[i]);
        reason = reason ? reason : loss;
    }
    if (reason) {
        report_no_start(diagnostics, command, reason);
        return 1;
    }
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    diag_error(diagnostics, (Location){0}, "'%s' was ended by a signal: %s", command.items[0],
               strsignal(WTERMSIG(status)));
    return 1;
}

void process_replace(Diagnostics *diagnostics, StringList command) {
    fflush(NULL);
    execvp(command.items[0], argument_vector(diagnostics->arena, command));
    report_no_start(diagnostics, command, errno);
}
