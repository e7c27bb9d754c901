#include "runtime/core/profile/output_file.h"

#include "runtime/core/support/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* mkstemp would not give it the permissions of an ordinary new file. */
static void open_draft(OutputFile *file) {
    const char *slash = strrchr(file->path, '/');
    int folder_length = slash ? (int)(slash + 1 - file->path) : 0;
    size_t size = folder_length + sizeof ".accc-2147483647-4294967295";
    file->draft_path = allocate_zeroed(size, 1);
    unsigned attempt = 0;
    do {
        snprintf(file->draft_path, size, "%.*s.accc-%d-%u", folder_length, file->path, getpid(), attempt++);
        file->out = fopen(file->draft_path, "wxe");
    } while (!file->out && errno == EEXIST);
    if (!file->out) {
        free(file->draft_path);
        file->draft_path = NULL;
    }
}

bool output_file_open(OutputFile *file, const char *path) {
    *file = (OutputFile){.path = path};
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    if (!exists || (S_ISREG(old.st_mode) && access(path, W_OK) == 0)) {
        open_draft(file);
        if (file->out && exists)
            fchmod(fileno(file->out), old.st_mode & ACCESSPERMS);
        if (file->out || (errno != EACCES && errno != EPERM && errno != EROFS))
            return file->out;
    }
    file->out = fopen(path, "we");
    return file->out;
}

bool output_file_close(OutputFile *file) {
    bool is_whole = !ferror(file->out);
    is_whole &= fclose(file->out) == 0;
    if (is_whole && file->draft_path)
        is_whole = rename(file->draft_path, file->path) == 0;
    int cause = errno;
    if (!is_whole && (file->draft_path ? unlink(file->draft_path) : truncate(file->path, 0)) != 0)
        errno = cause;
    free(file->draft_path);
    return is_whole;
}
