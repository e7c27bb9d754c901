#include "frontend/driver/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char **argument_vector(Arena *arena, StringList command) {
    char **vector = arena_alloc(arena, ((size_t)command.count + 1) * sizeof *vector);
    return memcpy(vector, command.items, (size_t)command.count * sizeof *vector);
}

static void report_no_start(Diagnostics *diagnostics, StringList command, int reason) {
    diag_error(diagnostics, (Location){0}, "cannot run '%s': %s", command.items[0], strerror(reason));
}

static void redirect(posix_spawn_file_actions_t *actions, int stream, const char *path, int flags) {
    if (path)
        posix_spawn_file_actions_addopen(actions, stream, path, flags, 0666);
}

/* Returns 0 or an errno value. */
static int spawn(char **arguments, Redirections redirections, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, STDIN_FILENO, redirections.input, O_RDONLY);
    redirect(&actions, STDOUT_FILENO, redirections.output, O_WRONLY | O_CREAT | O_TRUNC);
    redirect(&actions, STDERR_FILENO, redirections.errors, O_WRONLY | O_CREAT | O_TRUNC);
    fflush(NULL);
    int reason = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return reason;
}

int process_run(Diagnostics *diagnostics, StringList command, Redirections redirections) {
    pid_t child = 0;
    int status = 0;
    int reason = spawn(argument_vector(diagnostics->arena, command), redirections, &child);
    while (!reason && waitpid(child, &status, 0) < 0)
        reason = errno == EINTR ? 0 : errno;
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
