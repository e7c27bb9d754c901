/* The SDK compiles kernels as C++, yet many are plain C, which is what we can count exactly. So a file is tried as C,
 * and as C++ if that fails. Either way it is built twice: to be timed, and to be fast. */
#include "backends/pezy/offline_compiler.h"

#include "backends/pezy/host_compiler.h"
#include "backends/pezy/instrument/instrument.h"

#include <accc_sim/pz_file.h>
#include <limits.h>
#include <string.h>

/* What C would otherwise accept with another meaning than C++ gives it, such as `auto x = 0.5` or `abs(x)`. */
static const char *const strict_c_options[] = {"-Werror=implicit-int", "-Werror=implicit-function-declaration"};

/* The file in one language. */
typedef struct Attempt {
    const PzclJob *job;
    ModuleSource source;
    CompilerResult preprocessed;
    EntryPointList kernels;
    Obstacle obstacle; /* Why C was left to the hooks. */
    bool succeeded;
    Buffer timed, fast, messages;
} Attempt;

static void add_options(Arena *arena, ModuleSource *source, StringList options) {
    LIST_FOR (option, options)
        LIST_PUSH(arena, source->options, option);
}

static const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, path, (size_t)(slash - path) + 1) : ".";
}

static ModuleSource describe_source(const PzclJob *job, bool is_cplusplus) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Arena *arena = job->toolchain->arena;
    bool has_mark = strncmp(job->text, byte_order_mark, strlen(byte_order_mark)) == 0;
    ModuleSource source = {.header = "pzc_builtin.h",
                           .name = job->toolchain->source_path,
                           .text = job->text + (has_mark ? strlen(byte_order_mark) : 0),
                           .is_cplusplus = is_cplusplus};
    /* The compiler reads a copy, which is not beside the file's own headers. */
    LIST_PUSH(arena, source.options, "-iquote");
    LIST_PUSH(arena, source.options, folder_of(arena, source.name));
    add_options(arena, &source, job->source_options);
    add_options(arena, &source, job->code_options);
    if (job->language == PZCL_C_OR_CPLUSPLUS && !is_cplusplus)
        for (int i = 0; i < COUNT_OF(strict_c_options); i++)
            LIST_PUSH(arena, source.options, strict_c_options[i]);
    return source;
}

/* Kernels may come from macros and headers, so they are sought in the preprocessed text. */
static Attempt begin_attempt(const PzclJob *job, bool is_cplusplus) {
    Arena *arena = job->toolchain->arena;
    Attempt attempt = {.job = job, .source = describe_source(job, is_cplusplus)};
    attempt.preprocessed = compiler_finish(compiler_start(job, &attempt.source, MODULE_PREPROCESS));
    attempt.messages = attempt.preprocessed.messages;
    attempt.kernels = entry_points_find(arena, attempt.preprocessed.output.bytes, (EntryRule){.prefix = "pzc_"});
    return attempt;
}

static bool instrument(Attempt *attempt, Buffer *timed, Buffer *fast) {
    Toolchain *toolchain = attempt->job->toolchain;
    const Unit *unit = attempt->job->parse(toolchain, &attempt->preprocessed.output);
    if (!unit)
        return false;
    InstrumentOptions options = {.contracts_fma = toolchain->contracts_fma};
    LIST_FOR (kernel, attempt->kernels)
        LIST_PUSH(toolchain->arena, options.kernels, kernel.function);
    attempt->obstacle = instrument_unit(unit, &options, timed, fast);
    return !attempt->obstacle.reason;
}

/* Returns the messages of the timed build. */
static Buffer build_both(Attempt *attempt, ModuleSource timed_source, ModuleSource fast_source) {
    timed_source.kernels = fast_source.kernels = &attempt->kernels;
    CompilerRun *timed_run = compiler_start(attempt->job, &timed_source, MODULE_BUILD);
    CompilerResult fast = compiler_finish(compiler_start(attempt->job, &fast_source, MODULE_BUILD));
    CompilerResult timed = compiler_finish(timed_run);
    attempt->succeeded = timed.succeeded && fast.succeeded;
    attempt->timed = timed.output;
    attempt->fast = fast.output;
    return timed.messages;
}

static ModuleSource instrumented_source(const Attempt *attempt, const Buffer *text) {
    /* A null pointer that passes through a temporary is only an int. */
    static const char *quiet[] = {"-w", "-Wno-int-conversion"};
    Arena *arena = text->arena;
    ModuleSource source = {.name = attempt->source.name, .text = text->bytes, .is_instrumented = true};
    add_options(arena, &source, attempt->job->code_options);
    add_options(arena, &source, (StringList){quiet, COUNT_OF(quiet), 0});
    return source;
}

static void build_instrumented(Attempt *attempt) {
    Buffer timed = buffer_new(attempt->job->toolchain->arena), fast = buffer_new(timed.arena);
    if (!instrument(attempt, &timed, &fast))
        return;
    build_both(attempt, instrumented_source(attempt, &timed), instrumented_source(attempt, &fast));
    if (!attempt->succeeded)
        attempt->obstacle.reason = "the host compiler refused the instrumented code";
}

static ModuleSource hooked_source(const Attempt *attempt, bool is_timed) {
    Arena *arena = attempt->job->toolchain->arena;
    ModuleSource source = describe_source(attempt->job, attempt->source.is_cplusplus);
    source.header = "accc_sim/pezy_hooks.h";
    LIST_PUSH(arena, source.options, arena_format(arena, "-DACCC_PZ_IS_TIMED=%d", is_timed));
    if (is_timed && strstr(attempt->preprocessed.output.bytes, "ACCC_SIM_CAN_TRACE"))
        LIST_PUSH(arena, source.options, "-fsanitize-coverage=trace-pc");
    return source;
}

static void build_with_hooks(Attempt *attempt) {
    attempt->messages = build_both(attempt, hooked_source(attempt, true), hooked_source(attempt, false));
}

/* The host compiler's messages must be about the user's own text, so that is checked meanwhile. */
static Attempt attempt_c(const PzclJob *job) {
    Attempt attempt = begin_attempt(job, false);
    if (!attempt.preprocessed.succeeded)
        return attempt;
    bool is_checked = job->shows_host_warnings || job->language != PZCL_C;
    CompilerRun *check = is_checked ? compiler_start(job, &attempt.source, MODULE_CHECK) : NULL;
    build_instrumented(&attempt);
    CompilerResult verdict = check ? compiler_finish(check) : (CompilerResult){true, .messages = attempt.messages};
    attempt.messages = verdict.messages;
    attempt.succeeded &= verdict.succeeded;
    if (attempt.obstacle.reason && verdict.succeeded)
        build_with_hooks(&attempt);
    return attempt;
}

static Attempt attempt_cplusplus(const PzclJob *job) {
    Attempt attempt = begin_attempt(job, true);
    if (attempt.preprocessed.succeeded)
        build_with_hooks(&attempt);
    return attempt;
}

/* When both languages fail, the file was most likely meant for the one that found less wrong with it. */
static int distance_from_success(const Attempt *attempt) {
    if (!attempt->preprocessed.succeeded)
        return INT_MAX;
    int errors = 0;
    for (const char *at = attempt->messages.bytes; (at = strstr(at, "error:")); at++)
        errors++;
    return attempt->succeeded ? -1 : errors;
}

static void append_pz_file(Buffer *binary, const Attempt *attempt) {
    AcccPzIndex index = {attempt->timed.length, attempt->source.is_cplusplus || attempt->obstacle.reason};
    Buffer contents = buffer_new(binary->arena);
    buffer_append(&contents, &index, sizeof index);
    buffer_append(&contents, attempt->timed.bytes, attempt->timed.length);
    buffer_append(&contents, attempt->fast.bytes, attempt->fast.length);
    AcccPzHeader header = {ACCC_PZ_MAGIC, ACCC_PZ_VERSION, accc_pz_checksum(contents.bytes, contents.length),
                           contents.length};
    buffer_append(binary, &header, sizeof header);
    buffer_append(binary, contents.bytes, contents.length);
}

static void warn_of_gaps(const Toolchain *toolchain, const Attempt *attempt) {
    if (!attempt->kernels.count)
        diag_warning(toolchain->diagnostics, (Location){0},
                     "'%s' has no kernel: a kernel is a function at file scope, 'void pzc_NAME(...)'",
                     toolchain->source_path);
    if (attempt->obstacle.reason)
        diag_warning(toolchain->diagnostics, attempt->obstacle.loc,
                     "the cycles of this file's kernels will be rough, since they cannot be instrumented: %s",
                     attempt->obstacle.reason);
}

bool pzcl_compile(const PzclJob *job, Buffer *binary, Buffer *messages) {
    Attempt best = job->language == PZCL_CPLUSPLUS ? attempt_cplusplus(job) : attempt_c(job);
    if (!best.succeeded && job->language == PZCL_C_OR_CPLUSPLUS && !job->toolchain->diagnostics->error_count) {
        Attempt second = attempt_cplusplus(job);
        if (distance_from_success(&second) <= distance_from_success(&best))
            best = second;
    }
    buffer_append(messages, best.messages.bytes, best.messages.length);
    if (!best.succeeded)
        return false;
    warn_of_gaps(job->toolchain, &best);
    append_pz_file(binary, &best);
    return true;
}

bool pzcl_instrument(const PzclJob *job, Buffer *text, Buffer *messages) {
    Attempt attempt = begin_attempt(job, false);
    buffer_append(messages, attempt.messages.bytes, attempt.messages.length);
    Buffer fast = buffer_new(text->arena);
    if (attempt.preprocessed.succeeded && instrument(&attempt, text, &fast))
        return true;
    if (attempt.obstacle.reason)
        diag_error(job->toolchain->diagnostics, attempt.obstacle.loc, "cannot instrument this as C: %s",
                   attempt.obstacle.reason);
    return false;
}
