/* The SDK compiles kernels as C++, yet many are plain C, which is what we can count exactly. So a file is tried as C,
 * and as C++ if that fails. */
#include "backends/pezy/offline_compiler.h"

#include "backends/pezy/host_compiler.h"
#include "backends/pezy/modules.h"

#include <accc_sim/pz_file.h>
#include <limits.h>
#include <string.h>

/* What C would otherwise accept with another meaning than C++ gives it, such as `auto x = 0.5` or `abs(x)`. */
static const char *const strict_c_options[] = {"-Werror=implicit-int", "-Werror=implicit-function-declaration"};

/* The file in one language. */
typedef struct Attempt {
    KernelSource source;
    bool was_preprocessed, is_valid;
    Modules modules;
    bool is_second_best; /* They have the hooks alone, since the text could not be rewritten. */
    Obstacle obstacle;
    Buffer messages;
} Attempt;

static void add_options(Arena *arena, ModuleSource *source, StringList options) {
    LIST_FOR (option, options)
        LIST_PUSH(arena, source->options, option);
}

static const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, path, (size_t)(slash - path) + 1) : ".";
}

static ModuleSource users_source(const PzclJob *job, ModuleLanguage language) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Arena *arena = job->toolchain->arena;
    bool has_mark = strncmp(job->text, byte_order_mark, strlen(byte_order_mark)) == 0;
    ModuleSource source = compiler_source(job, language, job->text + (has_mark ? strlen(byte_order_mark) : 0), "-O2");
    source.header = "pzc_builtin.h";
    source.name = job->toolchain->source_path;
    /* The compiler reads a copy, which is not beside the file's own headers. */
    LIST_PUSH(arena, source.options, "-iquote");
    LIST_PUSH(arena, source.options, folder_of(arena, source.name));
    add_options(arena, &source, job->source_options);
    if (job->language == PZCL_C_OR_CPLUSPLUS && language == MODULE_IN_C)
        for (int i = 0; i < COUNT_OF(strict_c_options); i++)
            LIST_PUSH(arena, source.options, strict_c_options[i]);
    return source;
}

/* The compiler's messages must be about the user's own text, and what it builds later is not that. Kernels may come
 * from macros and headers, so they are sought in the preprocessed text. */
static Attempt begin_attempt(const PzclJob *job, ModuleLanguage language) {
    ModuleSource source = users_source(job, language);
    bool is_checked = job->shows_host_warnings || job->language != PZCL_C;
    CompilerRun *check = is_checked ? compiler_start(job, &source, MODULE_CHECK) : NULL;
    CompilerResult preprocessed = compiler_finish(compiler_start(job, &source, MODULE_PREPROCESS));
    CompilerResult verdict = check ? compiler_finish(check) : preprocessed;
    const char *text = preprocessed.output.bytes;
    EntryRule rule = {.prefix = "pzc_"};
    return (Attempt){.source = {job, language, text, entry_points_find(job->toolchain->arena, text, rule)},
                     .was_preprocessed = preprocessed.succeeded,
                     .is_valid = preprocessed.succeeded && verdict.succeeded,
                     .messages =
                         verdict.succeeded && !preprocessed.succeeded ? preprocessed.messages : verdict.messages};
}

static Attempt attempt_in(const PzclJob *job, ModuleLanguage language) {
    Attempt attempt = begin_attempt(job, language);
    if (!attempt.is_valid)
        return attempt;
    attempt.modules = language == MODULE_IN_C ? modules_instrument(&attempt.source, &attempt.obstacle)
                                              : modules_hook_with_local_memory(&attempt.source);
    if (attempt.modules.succeeded || job->toolchain->diagnostics->error_count)
        return attempt;
    attempt.is_second_best = true;
    attempt.modules = modules_hook(&attempt.source);
    if (!attempt.modules.succeeded)
        buffer_puts(&attempt.messages, attempt.modules.messages.bytes);
    return attempt;
}

/* When both languages fail, the file was most likely meant for the one that found less wrong with it. */
static int distance_from_success(const Attempt *attempt) {
    if (!attempt->was_preprocessed)
        return INT_MAX;
    int errors = 0;
    for (const char *at = attempt->messages.bytes; (at = strstr(at, "error:")); at++)
        errors++;
    return attempt->modules.succeeded ? -1 : errors;
}

static void append_pz_file(Buffer *binary, const Modules *modules) {
    AcccPzIndex index = {modules->timed.length, modules->is_rough};
    Buffer contents = buffer_new(binary->arena);
    buffer_append(&contents, &index, sizeof index);
    buffer_append(&contents, modules->timed.bytes, modules->timed.length);
    buffer_append(&contents, modules->fast.bytes, modules->fast.length);
    AcccPzHeader header = {ACCC_PZ_MAGIC, ACCC_PZ_VERSION, accc_pz_checksum(contents.bytes, contents.length),
                           contents.length};
    buffer_append(binary, &header, sizeof header);
    buffer_append(binary, contents.bytes, contents.length);
}

static void warn_of_gaps(const Toolchain *toolchain, const Attempt *attempt) {
    Diagnostics *diagnostics = toolchain->diagnostics;
    if (!attempt->source.kernels.count)
        diag_warning(diagnostics, (Location){0},
                     "'%s' has no kernel: a kernel is a function at file scope, 'void pzc_NAME(...)'",
                     toolchain->source_path);
    if (attempt->is_second_best && attempt->source.language == MODULE_IN_C)
        diag_warning(diagnostics, attempt->obstacle.loc,
                     "the kernels cannot be instrumented, so their cycles will be rough and they cannot use local "
                     "memory: %s",
                     attempt->obstacle.reason);
    else if (attempt->is_second_best)
        diag_warning(diagnostics, (Location){0},
                     "the kernels of '%s' cannot use local memory: one of their casts to a pointer cannot be rewritten",
                     toolchain->source_path);
}

bool pzcl_compile(const PzclJob *job, Buffer *binary, Buffer *messages) {
    Attempt best = attempt_in(job, job->language == PZCL_CPLUSPLUS ? MODULE_IN_CPLUSPLUS : MODULE_IN_C);
    if (!best.modules.succeeded && job->language == PZCL_C_OR_CPLUSPLUS && !job->toolchain->diagnostics->error_count) {
        Attempt second = attempt_in(job, MODULE_IN_CPLUSPLUS);
        if (distance_from_success(&second) <= distance_from_success(&best))
            best = second;
    }
    buffer_append(messages, best.messages.bytes, best.messages.length);
    if (!best.modules.succeeded)
        return false;
    warn_of_gaps(job->toolchain, &best);
    append_pz_file(binary, &best.modules);
    return true;
}

bool pzcl_instrument(const PzclJob *job, Buffer *text, Buffer *messages) {
    Attempt attempt = begin_attempt(job, MODULE_IN_C);
    buffer_append(messages, attempt.messages.bytes, attempt.messages.length);
    Buffer fast = buffer_new(text->arena);
    if (attempt.is_valid && instrument_source(&attempt.source, text, &fast, &attempt.obstacle))
        return true;
    if (attempt.obstacle.reason)
        diag_error(job->toolchain->diagnostics, attempt.obstacle.loc, "the kernels cannot be instrumented: %s",
                   attempt.obstacle.reason);
    return false;
}
