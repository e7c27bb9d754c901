/* The SDK compiles kernels as C++, yet many are plain C, and a C compiler is all that accc otherwise needs. So a file
 * is tried as C, and as C++ if that fails. */
#include "backends/pezy/offline_compiler.h"

#include "backends/common/simulated_module.h"

#include <accc_sim/pz_file.h>
#include <limits.h>
#include <string.h>

/* What C would otherwise accept with another meaning than C++ gives it, such as `auto x = 0.5` or `abs(x)`. */
static const char *const strict_c_options[] = {"-Werror=implicit-int", "-Werror=implicit-function-declaration"};

typedef struct Attempt {
    bool was_preprocessed, succeeded;
    int kernel_count;
    Buffer module, messages;
} Attempt;

static const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, path, (size_t)(slash - path) + 1) : ".";
}

static ModuleSource describe_source(Toolchain *toolchain, const PzclJob *job, bool is_cplusplus) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Arena *arena = toolchain->arena;
    bool has_mark = strncmp(job->text, byte_order_mark, strlen(byte_order_mark)) == 0;
    ModuleSource source = {.header = "pzc_builtin.h",
                           .name = toolchain->source_path,
                           .text = job->text + (has_mark ? strlen(byte_order_mark) : 0),
                           .is_cplusplus = is_cplusplus};
    /* The compiler reads a copy, which is not beside the file's own headers. */
    LIST_PUSH(arena, source.options, "-iquote");
    LIST_PUSH(arena, source.options, folder_of(arena, toolchain->source_path));
    LIST_FOR (option, job->options)
        LIST_PUSH(arena, source.options, option);
    if (job->language == PZCL_C_OR_CPLUSPLUS && !is_cplusplus)
        for (int i = 0; i < COUNT_OF(strict_c_options); i++)
            LIST_PUSH(arena, source.options, strict_c_options[i]);
    return source;
}

/* Only the last step's messages are kept, since building preprocesses again. */
static bool run_step(Toolchain *toolchain, const PzclJob *job, StringList command, Attempt *attempt) {
    const char *log = toolchain->temporary_path(toolchain, "messages.txt");
    bool succeeded = job->run_logged(toolchain, command, log);
    attempt->messages = buffer_new(toolchain->arena);
    return buffer_read_file(&attempt->messages, log) && succeeded;
}

static Attempt attempt_as(Toolchain *toolchain, const PzclJob *job, bool is_cplusplus) {
    Arena *arena = toolchain->arena;
    Attempt attempt = {.module = buffer_new(arena), .messages = buffer_new(arena)};
    ModuleSource source = describe_source(toolchain, job, is_cplusplus);

    /* Kernels may come from macros and headers. */
    Buffer preprocessed = buffer_new(arena);
    const char *input = module_write_source(toolchain, &source, (EntryPointList){0});
    const char *output = toolchain->temporary_path(toolchain, "module.i");
    attempt.was_preprocessed =
        input && run_step(toolchain, job, module_preprocess_command(toolchain, &source, input, output), &attempt) &&
        toolchain_read_output(toolchain, output, &preprocessed);
    if (!attempt.was_preprocessed)
        return attempt;

    EntryPointList entries = entry_points_find(arena, preprocessed.bytes, (EntryRule){.prefix = "pzc_"});
    attempt.kernel_count = entries.count;
    input = module_write_source(toolchain, &source, entries);
    output = toolchain->temporary_path(toolchain, "module.so");
    attempt.succeeded = input &&
                        run_step(toolchain, job, module_build_command(toolchain, &source, input, output), &attempt) &&
                        toolchain_read_output(toolchain, output, &attempt.module);
    return attempt;
}

/* When both languages fail, the file was most likely meant for the one that found less wrong with it. */
static int distance_from_success(const Attempt *attempt) {
    if (!attempt->was_preprocessed)
        return INT_MAX;
    int errors = 0;
    for (const char *at = attempt->messages.bytes; (at = strstr(at, "error:")); at++)
        errors++;
    return attempt->succeeded ? -1 : errors;
}

static void append_pz_file(Buffer *binary, const Buffer *module) {
    AcccPzHeader header = {.magic = ACCC_PZ_MAGIC,
                           .version = ACCC_PZ_VERSION,
                           .checksum = accc_pz_checksum(module->bytes, module->length),
                           .module_size = module->length};
    buffer_append(binary, &header, sizeof header);
    buffer_append(binary, module->bytes, module->length);
}

bool pzcl_compile(Toolchain *toolchain, const PzclJob *job, Buffer *binary, Buffer *messages) {
    Attempt best = attempt_as(toolchain, job, job->language == PZCL_CPLUSPLUS);
    if (!best.succeeded && job->language == PZCL_C_OR_CPLUSPLUS && !toolchain->diagnostics->error_count) {
        Attempt second = attempt_as(toolchain, job, true);
        if (distance_from_success(&second) <= distance_from_success(&best))
            best = second;
    }
    buffer_append(messages, best.messages.bytes, best.messages.length);
    if (!best.succeeded)
        return false;
    if (!best.kernel_count)
        diag_warning(toolchain->diagnostics, (Location){0},
                     "'%s' has no kernel: a kernel is a function at file scope, 'void pzc_NAME(...)'",
                     toolchain->source_path);
    append_pz_file(binary, &best.module);
    return true;
}
