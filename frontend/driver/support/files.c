#include "frontend/driver/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(Diagnostics *diagnostics, const char *path, Buffer *contents) {
    if (buffer_read_file(contents, path))
        return true;
    diag_error(diagnostics, (Location){0}, "cannot read '%s': %s", path, strerror(errno));
    return false;
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static bool write_in_place(const char *path, int flags, const char *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (descriptor < 0)
        return false;
    bool is_whole = write_all(descriptor, bytes, size);
    return close(descriptor) == 0 && is_whole;
}

const char *file_draft_path(Arena *arena, const char *path, pid_t writer) {
    return arena_format(arena, "%.*s.accc-%ld.tmp", (int)(path_base_name(path) - path), path, (long)writer);
}

/* Signals wait meanwhile, so that none leaves the draft behind. */
static bool replace(Arena *arena, const char *path, const char *bytes, size_t size) {
    const char *draft = file_draft_path(arena, path, getpid());
    sigset_t all, original;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &original);
    unlink(draft);
    bool is_done = write_in_place(draft, O_EXCL, bytes, size) && rename(draft, path) == 0;
    int reason = errno;
    if (!is_done)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &original, NULL);
    errno = reason;
    return is_done;
}

bool file_write(Diagnostics *diagnostics, const char *path, const char *bytes, size_t size) {
    bool is_standard = strcmp(path, "-") == 0;
    bool is_done = is_standard                 ? write_all(STDOUT_FILENO, bytes, size)
                   : file_is_replaceable(path) ? replace(diagnostics->arena, path, bytes, size)
                                               : write_in_place(path, O_TRUNC, bytes, size);
    if (!is_done)
        diag_error(diagnostics, (Location){0}, "cannot write '%s': %s", is_standard ? "<stdout>" : path,
                   strerror(errno));
    return is_done;
}

bool file_print(Diagnostics *diagnostics, const char *text) {
    return file_write(diagnostics, "-", text, strlen(text));
}

bool file_is_replaceable(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && (lstat(path, &status) != 0 || S_ISREG(status.st_mode));
}

void file_remove_output(const char *path) {
    if (file_is_replaceable(path))
        unlink(path);
}

bool file_is_same(const char *path, const char *other_path) {
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    return arena_format(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, path, slash > path ? (size_t)(slash - path) : 1) : ".";
}
