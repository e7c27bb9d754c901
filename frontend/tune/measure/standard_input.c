#include "frontend/tune/measure/standard_input.h"

#include "frontend/driver/support/files.h"
#include "frontend/tune/command/messages.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_writer_done(void) {
    enum { PATIENCE_MILLISECONDS = 500 };
    /* With no events asked for, only the hang-up is reported. */
    return poll(&(struct pollfd){.fd = STDIN_FILENO}, 1, PATIENCE_MILLISECONDS) > 0;
}

/* Returns how many bytes the pipe holds, or -1. They stay in it. */
static ssize_t peek(char *bytes, int capacity) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    ssize_t length = fcntl(ends[1], F_SETPIPE_SZ, capacity) < 0 ? -1 : tee(STDIN_FILENO, ends[1], (size_t)capacity, 0);
    close(ends[1]);
    length = length > 0 ? read(ends[0], bytes, (size_t)length) : length;
    close(ends[0]);
    return length;
}

static const char *keep_pipe(const Driver *driver) {
    int capacity = is_writer_done() ? fcntl(STDIN_FILENO, F_GETPIPE_SZ) : -1;
    char *bytes = capacity > 0 ? arena_alloc(driver->arena, (size_t)capacity) : NULL;
    ssize_t length = bytes ? peek(bytes, capacity) : -1;
    if (length < 0) {
        tell("standard input is a pipe that has not ended, so runs get none; if they need it, redirect it from a file");
        return NULL;
    }
    const char *path = workspace_path(driver->workspace, "input");
    return file_write(driver->diagnostics, path, bytes, (size_t)length) ? path : NULL;
}

const char *standard_input_keep(const Driver *driver) {
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0)
        return NULL;
    if (S_ISFIFO(status.st_mode))
        return keep_pipe(driver);
    /* Opening this gives a position of its own, even in a file that has been removed. */
    static const char reopened[] = "/proc/self/fd/0";
    return S_ISREG(status.st_mode) && access(reopened, R_OK) == 0 ? reopened : NULL;
}
