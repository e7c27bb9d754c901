#include "frontend/driver/support/installation.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Holds a '+' for each accc among the callers. */
#define NESTING_VARIABLE "ACCC_NESTING"

static const char *variable_or(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value ? value : fallback;
}

void installation_mark_nesting(void) {
    Arena arena = {0};
    setenv(NESTING_VARIABLE, arena_format(&arena, "%s+", variable_or(NESTING_VARIABLE, "")), 1);
    arena_free(&arena);
}

static const char *parent_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return arena_copy(arena, path, slash ? (size_t)(slash - path) : 0);
}

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* The first program of that name on PATH that is not `accc`, or NULL. */
static const char *find_other_program(Arena *arena, const char *name, const char *accc) {
    if (strchr(name, '/'))
        return is_program(name) && !file_is_same(name, accc) ? name : NULL;
    StringList folders = words_split_at(arena, variable_or("PATH", "/usr/bin:/bin"), ":");
    LIST_FOR (folder, folders) {
        const char *path = arena_format(arena, "%s/%s", folder, name);
        if (is_program(path) && !file_is_same(path, accc))
            return path;
    }
    return NULL;
}

/* Each level of nesting shows that one more candidate leads back to accc, so it starts further down the list. */
static bool find_host_compiler(Diagnostics *diagnostics, Installation *installation, int nesting) {
    Arena *arena = diagnostics->arena;
    const char *accc = arena_format(arena, "%s/accc", installation->bin_dir);
    const char *chosen = variable_or("ACCC_CC", "");
    const char *candidates[] = {chosen, "cc", "gcc", "clang"};
    for (int i = nesting; i < COUNT_OF(candidates); i++) {
        StringList words = is_program(candidates[i]) && strchr(candidates[i], '/')
                               ? words_split_at(arena, candidates[i], "")
                               : words_split_quoted(arena, candidates[i]);
        if (words.count == 0)
            continue;
        const char *program = find_other_program(arena, words.items[0], accc);
        if (program) {
            words.items[0] = program;
            installation->host_compiler = words;
            return true;
        }
        if (candidates[i] == chosen && find_other_program(arena, words.items[0], "") == NULL) {
            diag_error(diagnostics, (Location){0}, "cannot find the host compiler '%s' that ACCC_CC names",
                       words.items[0]);
            return false;
        }
    }
    diag_error(diagnostics, (Location){0}, "cannot find a C compiler other than accc: set ACCC_CC to GCC or Clang");
    return false;
}

bool installation_find(Diagnostics *diagnostics, Installation *installation) {
    Arena *arena = diagnostics->arena;
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        diag_error(diagnostics, (Location){0}, "cannot find this program's own folder: %s", strerror(errno));
        return false;
    }
    const char *bin_dir = parent_folder(arena, program), *prefix = parent_folder(arena, bin_dir);
    int nesting = (int)strlen(variable_or(NESTING_VARIABLE, ""));
    *installation = (Installation){
        .bin_dir = bin_dir,
        .include_dir = arena_format(arena, "%s/%s", prefix, ACCC_INCLUDE_DIR),
        .library_dir = arena_format(arena, "%s/%s", prefix, ACCC_LIBRARY_DIR),
        .is_nested = nesting > 0,
    };
    return find_host_compiler(diagnostics, installation, nesting);
}
