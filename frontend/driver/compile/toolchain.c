#include "frontend/driver/compile/toolchain.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/process.h"

static const char *temporary_path(Toolchain *toolchain, const char *name) {
    return workspace_path(((LentToolchain *)toolchain)->workspace, name);
}

static bool write_file(Toolchain *toolchain, const char *path, const char *bytes, size_t size) {
    return file_write(toolchain->diagnostics, path, bytes, size);
}

static bool run(Toolchain *toolchain, StringList command) {
    if (process_run(toolchain->diagnostics, command, (Redirections){0}) == 0)
        return true;
    diag_error(toolchain->diagnostics, (Location){0}, "%s: '%s' failed to build the device code",
               toolchain->source_path, command.items[0]);
    return false;
}

LentToolchain toolchain_lend(Arena *arena, Diagnostics *diagnostics, const Installation *installation,
                             Workspace *workspace) {
    Toolchain toolchain = {.arena = arena,
                           .diagnostics = diagnostics,
                           .bin_dir = installation->bin_dir,
                           .include_dir = installation->include_dir,
                           .host_compiler = installation->host_compiler,
                           .temporary_path = temporary_path,
                           .write_file = write_file,
                           .run = run};
    return (LentToolchain){.toolchain = toolchain, .workspace = workspace};
}
