#include "backends/common/simulated_module.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define SOURCE_NAME "module.c"

static const char *const code_options[] = {"-O2", "-pipe", "-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing",
                                           "-fno-math-errno", "-fno-sanitize=all",
                                           /* A large frame must not step over the guard below its stack. */
                                           "-fstack-clash-protection",
                                           /* What some distributions turn on, and what only costs time here. */
                                           "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-fno-lto"};

/* As in C++, an `inline` function needs no second definition. */
static const char *const c_options[] = {"-x", "c", "-std=gnu11", "-fgnu89-inline"};
static const char *const cplusplus_options[] = {
    "-x", "c++", "-std=gnu++17", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"};

/* Without the start files, nothing brings in the sanitizer's library or changes the floating-point modes. */
static const char *const link_options[] = {"-shared", "-nostdlib", "-Wl,-z,defs,--build-id=none",
                                           "-lm",     "-lc",       "-lgcc"};

static void add_words(Arena *arena, StringList *command, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        LIST_PUSH(arena, *command, words[i]);
}

const char *module_write_source(Toolchain *toolchain, const ModuleSource *source) {
    Buffer text = buffer_new(toolchain->arena);
    if (source->header)
        buffer_printf(&text, "#include <%s>\n", source->header);
    if (source->name) {
        buffer_puts(&text, "#line 1 ");
        buffer_put_literal(&text, source->name, strlen(source->name));
        buffer_putc(&text, '\n');
    }
    buffer_printf(&text, "%s\n\n", source->text);
    if (source->kernels) {
        buffer_puts(&text, "#line 1 \"<table of kernels>\"\n");
        entry_points_emit_table(*source->kernels, &text);
    }
    /* Clang's debugging information keeps the file's base name, so that must not vary as temporary names do. If there
     * is no folder, writing reports it. */
    const char *folder = toolchain->temporary_path(toolchain, "module");
    mkdir(folder, S_IRWXU);
    const char *path = arena_format(toolchain->arena, "%s/" SOURCE_NAME, folder);
    return toolchain->write_file(toolchain, path, text.bytes, text.length) ? path : NULL;
}

void toolchain_add_code_options(Toolchain *toolchain, StringList *command) {
    if (toolchain->fast_math)
        LIST_PUSH(toolchain->arena, *command, "-ffast-math");
    LIST_PUSH(toolchain->arena, *command, toolchain->contracts_fma ? "-ffp-contract=fast" : "-ffp-contract=off");
    if (toolchain->debug)
        LIST_PUSH(toolchain->arena, *command, "-g");
}

static void add_stage(const Toolchain *toolchain, ModuleStage stage, const char *output, StringList *command) {
    Arena *arena = toolchain->arena;
    if (stage == MODULE_CHECK) {
        LIST_PUSH(arena, *command, "-fsyntax-only");
        return;
    }
    add_words(arena, command, (const char *[]){"-o", output}, 2);
    if (stage != MODULE_BUILD) {
        LIST_PUSH(arena, *command, stage == MODULE_PREPROCESS ? "-E" : "-S");
        return;
    }
    add_words(arena, command, link_options, COUNT_OF(link_options));
    if (!toolchain->debug)
        LIST_PUSH(arena, *command, "-s");
}

StringList module_command(Toolchain *toolchain, const ModuleSource *source, ModuleStage stage, const char *input,
                          const char *output) {
    Arena *arena = toolchain->arena;
    StringList command = {0};
    add_words(arena, &command, toolchain->host_compiler.items, toolchain->host_compiler.count);
    add_words(arena, &command, code_options, COUNT_OF(code_options));
    if (!source->is_instrumented)
        LIST_PUSH(arena, command, "-fsanitize=thread"); /* For <accc_sim/access_hooks.h>. */
    toolchain_add_code_options(toolchain, &command);
    if (source->language == MODULE_IN_ASSEMBLY)
        add_words(arena, &command, (const char *[]){"-x", "assembler"}, 2);
    else if (source->language == MODULE_IN_CPLUSPLUS)
        add_words(arena, &command, cplusplus_options, COUNT_OF(cplusplus_options));
    else
        add_words(arena, &command, c_options, COUNT_OF(c_options));
    add_words(arena, &command, source->options.items, source->options.count);
    const char *hide_folder = arena_format(arena, "-ffile-prefix-map=%s=" SOURCE_NAME, input);
    const char *const files[] = {"-isystem", toolchain->include_dir, hide_folder, input};
    add_words(arena, &command, files, COUNT_OF(files));
    add_stage(toolchain, stage, output, &command);
    return command;
}

bool toolchain_read_output(Toolchain *toolchain, const char *path, Buffer *contents) {
    if (buffer_read_file(contents, path))
        return true;
    diag_error(toolchain->diagnostics, (Location){0}, "cannot read '%s': %s", path, strerror(errno));
    return false;
}
