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

#define FORTRAN_COMPILER "gfortran 12 or later (gfortran on Debian and Ubuntu)"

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

typedef struct CompilerSearch {
    const char *variable;
    StringList defaults;
    const char *advice;
} CompilerSearch;

/* Tries the value of the variable, then the defaults. Each level of nesting shows that one more of them leads back to
 * accc, so it starts further down the list. */
static const char *find_compiler(Arena *arena, const Installation *installation, CompilerSearch search,
                                 StringList *compiler) {
    const char *accc = arena_format(arena, "%s/accc", installation->bin_dir);
    for (int i = installation->nesting; i <= search.defaults.count; i++) {
        *compiler = split_command(arena, i == 0 ? variable_or(search.variable, "") : search.defaults.items[i - 1]);
        if (compiler->count == 0)
            continue;
        const char *name = compiler->items[0];
        compiler->items[0] = find_other_program(arena, name, accc);
        if (compiler->items[0])
            return NULL;
        if (i == 0 && !find_other_program(arena, name, ""))
            return arena_format(arena, "cannot find the host compiler '%s' that %s names", name, search.variable);
    }
    return arena_format(arena, "cannot find a host compiler: install %s, or set %s", search.advice, search.variable);
}

const char *installation_find_c(Arena *arena, Installation *installation) {
    CompilerSearch search = {"ACCC_CC", WORDS("cc", "gcc", "clang"),
                             "GCC or Clang (gcc and libc6-dev on Debian and Ubuntu)"};
    return find_compiler(arena, installation, search, &installation->host_compiler);
}

const char *installation_find_fortran(Arena *arena, const Installation *installation, StringList *compiler) {
    CompilerSearch search = {"ACCC_FC", WORDS("gfortran", "f95"), FORTRAN_COMPILER};
    return find_compiler(arena, installation, search, compiler);
}

const char *installation_find_modules(Arena *arena, const Installation *installation) {
    return access(arena_format(arena, "%s/openacc.mod", installation->include_dir), F_OK) == 0
               ? NULL
               : "accc was built without Fortran: install " FORTRAN_COMPILER ", and build accc again";
}

const char *installation_locate(Arena *arena, Installation *installation) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return arena_format(arena, "cannot find this program's own folder through /proc: %s", strerror(errno));
    const char *bin_dir = path_folder(arena, program), *prefix = path_folder(arena, bin_dir);
    *installation = (Installation){
        .bin_dir = bin_dir,
        .include_dir = arena_format(arena, "%s/%s", prefix, ACCC_INCLUDE_DIR),
        .library_dir = arena_format(arena, "%s/%s", prefix, ACCC_LIBRARY_DIR),
        .nesting = (int)strlen(variable_or(NESTING_VARIABLE, "")),
    };
    return NULL;
}

bool check_no_obstacle(Diagnostics *diagnostics, const char *obstacle) {
    if (obstacle)
        diag_error(diagnostics, (Location){0}, "%s", obstacle);
    return !obstacle;
}

bool installation_find(Diagnostics *diagnostics, Installation *installation) {
    return check_no_obstacle(diagnostics, installation_locate(diagnostics->arena, installation)) &&
           check_no_obstacle(diagnostics, installation_find_c(diagnostics->arena, installation));
}
