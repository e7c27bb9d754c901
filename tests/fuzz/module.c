/* A source that uses the module m, and the text of m.mod. zlib passes text on as it is, so no mutation dies there. */
#include "fortran_input.h"
#include "frontend/fortran/modules/modules.h"
#include "fuzzer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Arena lasting;
static char *folder, *path;

static void remove_folder(void) {
    unlink(path);
    rmdir(folder);
}

static void fail_at(const char *name) {
    perror(name);
    exit(1);
}

static void write_module(const Buffer *text) {
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = arena_format(&lasting, "%s/accc-fuzz-XXXXXX", parent ? parent : "/tmp");
        if (!mkdtemp(folder))
            fail_at(folder);
        path = arena_format(&lasting, "%s/m.mod", folder);
        atexit(remove_folder);
    }
    /* Some file systems flush a file that is truncated and written again. */
    unlink(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text->bytes, 1, text->length, file) != text->length || fclose(file) != 0)
        fail_at(path);
}

/* Entities are built on demand, and the source may name few of them. */
static void look_up_quoted_words(Arena *arena, const Buffer *text) {
    FortranOptions options = {.integer_kind = 4};
    LIST_PUSH(arena, options.include_dirs, folder);
    FModule *module = module_open(fortran_modules_new(arena, &options), "m");
    module_may_declare_for_device(module);
    char *rest = arena_strdup(arena, text->bytes);
    while (strsep(&rest, "'") && rest)
        module_lookup(module, strsep(&rest, "'"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    FortranInput input = fortran_input_split(&arena, data, size);
    write_module(&input.second_file);
    look_up_quoted_words(&arena, &input.second_file);
    fortran_input_translate(&arena, &input, folder);
    arena_free(&arena);
    return 0;
}
