#include "frontend/driver/host/translated.h"

#include "frontend/driver/host/facts.h"
#include "frontend/driver/support/files.h"

#include <stdlib.h>
#include <string.h>

/* When it compiles and links in one go, GCC 11 and later name coverage notes and the like "program-source.gcno". */
static void name_side_files(Command *command, const char *name) {
    const Driver *driver = command->driver;
    const char *version = host_predefined(driver, "__GNUC__");
    if (driver->options->stage != STAGE_LINK || !version || strtol(version, NULL, 10) < 11)
        return;
    const char *prefix = arena_format(driver->arena, "%s-", driver->options->output ? driver->options->output : "a");
    command_add(command,
                WORDS("-dumpdir", prefix, "-dumpbase", path_base_name(name), "-dumpbase-ext", path_extension(name)));
}

static void add_output(Command *command, const char *output) {
    command_add(command, WORDS(command->driver->options->stage == STAGE_ASSEMBLY ? "-S" : "-c", "-o", output));
}

static void add_clang_options(Command *command, const char *name) {
    command_add_openacc(command);
    command_add_arguments(command, ROLE_GENERAL | ROLE_MACRO | ROLE_OPENMP | ROLE_LISTING);
    command_add(command, WORDS("-Qunused-arguments", "-Wno-unknown-warning-option", "-Wno-gnu-line-marker", "-Xclang",
                               "-main-file-name", "-Xclang", path_base_name(name)));
}

static void add_gcc_options(Command *command, const char *name) {
    name_side_files(command, name);
    command_add_arguments(command, ROLE_GENERAL | ROLE_OPENMP | ROLE_LISTING);
    command_add(command, WORDS("-fpreprocessed", "-fdirectives-only"));
    /* The preprocessor has converted the text already. */
    if (options_find(command->driver->options, WORDS("-finput-charset=*")))
        command_add(command, WORDS("-finput-charset=UTF-8"));
    /* With no number, GCC would also pack the runtime's structs in spite of their #pragma pack. */
    const Argument *packing = options_find(command->driver->options, WORDS("-fpack-struct", "-fno-pack-struct"));
    if (packing && word_matches(packing->word, "-fpack-struct"))
        command_add(command, WORDS("-fno-pack-struct", "-fpack-struct=1"));
}

bool compile_host_code(const Driver *driver, const Buffer *code, const char *name, const char *output) {
    Command command = command_new(driver);
    if (host_is_clang(driver))
        add_clang_options(&command, name);
    else
        add_gcc_options(&command, name);
    /* Macros that only directives use would seem unused. A join would lose the half that is in LTO form. */
    command_add(&command, WORDS("-Wno-unused-macros", "-fno-lto"));
    if (output)
        add_output(&command, output);
    else
        command_add(&command, WORDS("-fsyntax-only"));
    return command_add_text(&command, code) && command_run(&command);
}

bool compile_kernel_unit(const Driver *driver, const Buffer *code, const KernelOptions *options, const char *output) {
    Command command = command_new(driver);
    command_add(&command, options->host_words);
    command_add(&command, WORDS("-w", "-std=gnu11", "-fPIC", "-fno-lto", "-fopenmp-simd", "-fno-strict-aliasing",
                                "-fno-math-errno", "-isystem", driver->installation->include_dir));
    /* One assembly file has room for the debugging information of one unit. */
    if (driver->options->stage == STAGE_ASSEMBLY)
        command_add(&command, WORDS("-g0"));
    add_output(&command, output);
    return command_add_text(&command, code) && command_run(&command);
}

/* Returns NULL after an error. */
static const char *find_linker(const Driver *driver) {
    Command command = command_new(driver);
    command_add(&command, driver->options->kernels.machine_words);
    command_add(&command, WORDS("-print-prog-name=ld"));
    Buffer answer = buffer_new(driver->arena);
    return command_read_output(&command, &answer) ? arena_copy(driver->arena, answer.bytes, strcspn(answer.bytes, "\n"))
                                                  : NULL;
}

/* Not `cc -r`, since a wrapper such as mpicc would add its libraries. */
bool join_objects(const Driver *driver, StringList objects, const char *output) {
    const char *linker = find_linker(driver);
    if (!linker)
        return false;
    StringList line = {0};
    words_add(driver->arena, &line, WORDS(linker, "-r", "-o", output));
    words_add(driver->arena, &line, objects);
    return process_run(driver->diagnostics, line, (Redirections){0}) == 0;
}
