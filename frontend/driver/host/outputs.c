#include "frontend/driver/host/outputs.h"

#include "frontend/driver/support/files.h"

const char *default_output(const Driver *driver, const Input *input, const char *extension) {
    const char *name = path_with_extension(driver->arena, path_base_name(input->path), extension);
    /* Other programs would take it for an option or a response file. */
    return *name == '@' || (*name == '-' && !input->copy) ? arena_format(driver->arena, "./%s", name) : name;
}

const char *compile_output(const Driver *driver, const Input *input) {
    const Options *options = driver->options;
    bool makes_output = options->stage == STAGE_OBJECT ? input->kind != INPUT_LINKER && input->kind != INPUT_HEADER
                                                       : options->stage == STAGE_ASSEMBLY && input_is_compiled(input);
    if (!makes_output)
        return NULL;
    return options->output ? options->output
                           : default_output(driver, input, options->stage == STAGE_OBJECT ? ".o" : ".s");
}

const char *dependency_file(const Driver *driver, const Input *input) {
    const Argument *named = options_find(driver->options, WORDS("-MF*"));
    if (named)
        return argument_value(named, "-MF");
    const char *output = driver->options->output;
    return output ? path_with_extension(driver->arena, output, ".d") : default_output(driver, input, ".d");
}

void command_add_output(Command *command, const char *output) {
    if (output)
        command_add(command, WORDS(command->driver->options->stage == STAGE_ASSEMBLY ? "-S" : "-c", "-o", output));
    else
        command_add(command, WORDS("-fsyntax-only"));
}

void command_name_dependencies(Command *command, const Input *input) {
    const Driver *driver = command->driver;
    if (!options_find(driver->options, WORDS("-MD", "-MMD")))
        return;
    command_add(command, WORDS("-MF", dependency_file(driver, input)));
    if (driver->options->output && !options_find(driver->options, WORDS("-MT*", "-MQ*")))
        command_add(command, WORDS("-MQ", driver->options->output));
}

/* When it compiles and links in one go, GCC calls them "program-source.gcno". These options came with GCC 11, so they
 * are given only where they matter. */
void command_name_side_files(Command *command, const char *source_path) {
    const Options *options = command->driver->options;
    if (options->stage != STAGE_LINK ||
        !options_find(options, WORDS("--coverage", "-ftest-coverage", "-fprofile-*", "-gsplit-dwarf", "-fstack-usage",
                                     "-save-temps*", "-fdump-*")))
        return;
    const char *prefix = arena_format(command->driver->arena, "%s-", options->output ? options->output : "a");
    command_add(command, WORDS("-dumpdir", prefix, "-dumpbase", path_base_name(source_path), "-dumpbase-ext",
                               path_extension(source_path)));
}
