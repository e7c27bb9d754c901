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

/* A path may have spaces in it. */
static StringList split_command(Arena *arena, const char *command) {
    return strchr(command, '/') && is_program(command) ? words_split_at(arena, command, "")
                                                       : words_split_quoted(arena, command);
}

/* Tries the value of `variable`, then the defaults. Each level of nesting shows that one more of them leads back to
 * accc, so it starts further down the list. */
static bool find_compiler(Diagnostics *diagnostics, const Installation *installation, const char *variable,
                          StringList defaults, StringList *compiler) {
    Arena *arena = diagnostics->arena;
    const char *accc = arena_format(arena, "%s/accc", installation->bin_dir);
    for (int i = installation->nesting; i <= defaults.count; i++) {
        *compiler = split_command(arena, i == 0 ? variable_or(variable, "") : defaults.items[i - 1]);
        if (compiler->count == 0)
            continue;
        const char *name = compiler->items[0];
        compiler->items[0] = find_other_program(arena, name, accc);
        if (compiler->items[0])
            return true;
        if (i == 0 && !find_other_program(arena, name, "")) {
            diag_error(diagnostics, (Location){0}, "cannot find the host compiler '%s' that %s names", name, variable);
            return false;
        }
    }
    diag_error(diagnostics, (Location){0}, "cannot find a host compiler: install one of %s, or set %s",
               words_join(arena, defaults, ", "), variable);
    return false;
}

bool installation_find_fortran(Diagnostics *diagnostics, const Installation *installation, StringList *compiler) {
    return find_compiler(diagnostics, installation, "ACCC_FC", WORDS("gfortran", "f95"), compiler);
}

bool installation_find(Diagnostics *diagnostics, Installation *installation) {
    Arena *arena = diagnostics->arena;
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        diag_error(diagnostics, (Location){0}, "cannot find this program's own folder: %s", strerror(errno));
        return false;
    }
    const char *bin_dir = path_folder(arena, program), *prefix = path_folder(arena, bin_dir);
    *installation = (Installation){
        .bin_dir = bin_dir,
        .include_dir = arena_format(arena, "%s/%s", prefix, ACCC_INCLUDE_DIR),
        .library_dir = arena_format(arena, "%s/%s", prefix, ACCC_LIBRARY_DIR),
        .nesting = (int)strlen(variable_or(NESTING_VARIABLE, "")),
    };
    return find_compiler(diagnostics, installation, "ACCC_CC", WORDS("cc", "gcc", "clang"),
                         &installation->host_compiler);
}
