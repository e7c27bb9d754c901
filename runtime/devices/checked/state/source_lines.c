/* addr2line reads the debugging information. It comes with the assembler that every host compiler needs. */
#include "runtime/devices/checked/state/source_lines.h"

#include "runtime/core/support/failure.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns its output, or NULL. */
static FILE *start_addr2line(char *binary, char *offset, pid_t *child) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *words[] = {"addr2line", "--inlines", "-e", binary, offset, NULL};
    bool has_started = posix_spawnp(child, words[0], &actions, NULL, words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!has_started)
        close(ends[0]);
    return has_started ? fdopen(ends[0], "r") : NULL;
}

/* As the compiler was most likely given it. */
static const char *without_current_folder(const char *path) {
    char folder[PATH_MAX];
    size_t length = getcwd(folder, sizeof folder) ? strlen(folder) : 0;
    return length && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

/* The lines go outwards through inlined calls. A system header's is of no use to the user. */
static char *read_first_own_line(FILE *lines) {
    char line[PATH_MAX + 64], *found = NULL;
    while (fgets(line, sizeof line, lines)) {
        char *colon = strrchr(line, ':'), *end = NULL;
        if (found || !colon || strtol(colon + 1, &end, 10) <= 0 || strncmp(line, "/usr/include/", 13) == 0)
            continue;
        *end = '\0';
        found = copy_text(without_current_folder(line));
    }
    return found;
}

char *source_line_of_call(const void *return_address) {
    const char *call = (const char *)return_address - 1;
    char binary[PATH_MAX] = "", offset[32], *found = NULL;
    Dl_info info;
    struct link_map *object = NULL;
    dladdr1(call, &info, (void **)&object, RTLD_DL_LINKMAP);
    if (!realpath(object && *object->l_name ? object->l_name : "/proc/self/exe", binary))
        *binary = '\0';
    snprintf(offset, sizeof offset, "%#lx", (unsigned long)call - (object ? object->l_addr : 0));
    pid_t child;
    FILE *lines = start_addr2line(binary, offset, &child);
    if (lines) {
        found = read_first_own_line(lines);
        fclose(lines);
        waitpid(child, NULL, 0);
    }
    if (!found && asprintf(&found, "%s+%s", without_current_folder(binary), offset) < 0)
        fail("out of host memory");
    return found;
}
