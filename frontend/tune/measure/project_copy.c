#include "frontend/tune/measure/project_copy.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Paths are absolute, and the copy of each is `root` followed by it. */
typedef struct Copier {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *root, *workspace, *source_folder;
} Copier;

static const char *copy_of(const Copier *copier, const char *path) {
    return arena_format(copier->arena, "%s%s", copier->root, path);
}

static bool is_within(const char *path, const char *folder) {
    const char *rest = word_after(path, folder);
    return rest && (*rest == '\0' || *rest == '/' || strcmp(folder, "/") == 0);
}

static StringList entries_of(Arena *arena, const char *folder) {
    StringList paths = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return paths;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!words_contain(WORDS(".", ".."), entry->d_name))
            LIST_PUSH(arena, paths, arena_format(arena, "%s/%s", folder[1] ? folder : "", entry->d_name));
    closedir(listing);
    return paths;
}

/* A link is made again to lead into the copy. Anything else gets a link to it. */
static bool link_entry(const Copier *copier, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    const char *leads_to =
        length > 0 ? arena_format(copier->arena, "%s%.*s", target[0] == '/' ? copier->root : "", (int)length, target)
                   : path;
    return symlink(leads_to, copy_of(copier, path)) == 0;
}

/* It keeps its date, so that make rebuilds no more than it would in the original. */
static bool copy_file(const Copier *copier, const char *path, const struct stat *status) {
    int from = open(path, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return link_entry(copier, path);
    int to = open(copy_of(copier, path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode & ACCESSPERMS);
    ssize_t sent = to < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(to, from, NULL, 1 << 30);
    bool is_copied = sent == 0 && futimens(to, (struct timespec[]){status->st_atim, status->st_mtim}) == 0;
    close(from);
    return to >= 0 && close(to) == 0 && is_copied;
}

static bool make_folder(const Copier *copier, const char *path) {
    if (path[1] && access(copy_of(copier, path), F_OK) != 0 && !make_folder(copier, path_folder(copier->arena, path)))
        return false;
    return mkdir(copy_of(copier, path), 0700) == 0 || errno == EEXIST;
}

static bool is_worth_copying(const Copier *copier, const char *folder) {
    return is_within(copier->source_folder, folder) ||
           !words_contain(WORDS(".git", ".hg", ".svn"), path_base_name(folder));
}

static bool copy_tree(const Copier *copier, const char *path) {
    struct stat status;
    if (strcmp(path, copier->workspace) == 0 || lstat(path, &status) != 0)
        return true;
    bool descends = S_ISDIR(status.st_mode) && is_worth_copying(copier, path);
    bool is_made = descends                  ? make_folder(copier, path)
                   : S_ISREG(status.st_mode) ? copy_file(copier, path, &status)
                                             : link_entry(copier, path);
    if (!is_made) {
        diag_error(copier->diagnostics, (Location){0}, "cannot copy '%s' for --build: %s", path, strerror(errno));
        return false;
    }
    StringList entries = descends ? entries_of(copier->arena, path) : (StringList){0};
    LIST_FOR (entry, entries)
        if (!copy_tree(copier, entry))
            return false;
    return true;
}

/* The entries that have a copy refuse the link. */
static void link_surroundings(const Copier *copier, const char *folder) {
    while (folder[1]) {
        folder = path_folder(copier->arena, folder);
        StringList entries = entries_of(copier->arena, folder);
        LIST_FOR (entry, entries)
            link_entry(copier, entry);
    }
}

static bool copy_folders(const Copier *copier, const char *one, const char *other) {
    if (is_within(one, other))
        one = other;
    if (!copy_tree(copier, one) || (!is_within(other, one) && !copy_tree(copier, other)))
        return false;
    link_surroundings(copier, one);
    link_surroundings(copier, other);
    return true;
}

ProjectCopy *project_copy_new(const Driver *driver, const char *source) {
    Arena *arena = driver->arena;
    char current[PATH_MAX], source_folder[PATH_MAX];
    if (!realpath(".", current) || !realpath(path_folder(arena, source), source_folder)) {
        diag_error(driver->diagnostics, (Location){0}, "cannot find the folder of '%s': %s", source, strerror(errno));
        return NULL;
    }
    Copier copier = {.arena = arena,
                     .diagnostics = driver->diagnostics,
                     .root = workspace_path(driver->workspace, "project"),
                     .workspace = driver->workspace->folder,
                     .source_folder = source_folder};
    if (!copy_folders(&copier, current, source_folder))
        return NULL;
    ProjectCopy *copy = ARENA_NEW(arena, ProjectCopy);
    *copy = (ProjectCopy){.folder = copy_of(&copier, current),
                          .source = arena_format(arena, "%s%s/%s", copier.root, source_folder, path_base_name(source)),
                          .watch = -1};
    return copy;
}

/* Returns a file that becomes readable then, or -1. */
static int watch_for_opening(const char *path) {
    int watch = inotify_init1(IN_CLOEXEC);
    if (watch < 0 || inotify_add_watch(watch, path, IN_OPEN | IN_ONESHOT) >= 0)
        return watch;
    close(watch);
    return -1;
}

bool project_copy_set_source(Diagnostics *diagnostics, ProjectCopy *copy, const Buffer *text) {
    /* Files are dated by a coarse clock, and make rebuilds only from a source that is newer. */
    enum { CLOCK_TICK_MICROSECONDS = 20000 };
    usleep(CLOCK_TICK_MICROSECONDS);
    /* It may be a link to the user's own file. */
    if (unlink(copy->source) != 0 && errno != ENOENT) {
        diag_error(diagnostics, (Location){0}, "cannot replace '%s': %s", copy->source, strerror(errno));
        return false;
    }
    if (!file_write(diagnostics, copy->source, text->bytes, text->length))
        return false;
    if (copy->watch < 0)
        copy->watch = watch_for_opening(copy->source);
    return true;
}

bool project_copy_is_unread(const ProjectCopy *copy) {
    return copy->watch >= 0 && poll(&(struct pollfd){.fd = copy->watch, .events = POLLIN}, 1, 0) == 0;
}
