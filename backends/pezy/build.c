#include "backends/pezy/build.h"

#include "backends/common/simulated_module.h"

#include <string.h>

bool pezy_build(Toolchain *toolchain, const char *device_code, BlobList *blobs) {
    Arena *arena = toolchain->arena;
    const char *source = toolchain->temporary_path(toolchain, "kernel.pzc");
    const char *binary = toolchain->temporary_path(toolchain, "kernel.pz");
    const char *text = arena_format(arena, "#line 1 \"" EMITTED_CODE_NAME "\"\n%s", device_code);

    /* The host compiler has already warned of what the user wrote. */
    const char *const words[] = {
        arena_format(arena, "%s/accc-pzcl", toolchain->bin_dir), "-x", "c", "--no-host-warnings", source, "-o", binary};
    StringList command = {0};
    for (int i = 0; i < COUNT_OF(words); i++)
        LIST_PUSH(arena, command, words[i]);
    /* Under accc it would pass over ACCC_CC, as a compiler that has led back to us. */
    LIST_FOR (word, toolchain->host_compiler)
        LIST_PUSH(arena, command, arena_format(arena, "--compiler=%s", word));
    toolchain_add_code_options(toolchain, &command);
    if (toolchain->diagnostics->hides_warnings)
        LIST_PUSH(arena, command, "-w");

    Buffer contents = buffer_new(arena);
    if (!toolchain->write_file(toolchain, source, text, strlen(text)) || !toolchain->run(toolchain, command) ||
        !toolchain_read_output(toolchain, binary, &contents))
        return false;
    LIST_PUSH(arena, *blobs, ((Blob){.format = "pz", .options = "", .bytes = contents.bytes, .size = contents.length}));
    return true;
}
