#include "frontend/driver/link/linker.h"

#include "frontend/driver/link/libraries.h"

static bool compiles_sources(const Options *options) {
    LIST_FOR (input, options->inputs)
        if (!input->object && input_is_preprocessed_by_host(input))
            return true;
    return false;
}

bool linker_is_static(const Options *options) {
    return options_find(options, WORDS("-static", "-static-pie")) != NULL;
}

bool linker_run(const Driver *driver, StringList first, const char *output, Buffer *messages) {
    const Options *options = driver->options;
    bool adds_runtime =
        !linker_is_static(options) && !options_find(options, WORDS("-r", "-nostdlib", "-nodefaultlibs"));
    unsigned roles = ROLE_ANY & ~(ROLE_OUTPUT | ROLE_FORTRAN | ROLE_MODULE_FOLDER);
    Command command = command_new_for_all_inputs(driver);
    if (compiles_sources(options)) {
        command_keep_colors(&command);
        command_add_openacc(&command);
    } else {
        roles &= ~(ROLE_DEPENDENCY | ROLE_FORCED_INCLUDE);
    }
    command_add(&command, first);
    if (adds_runtime)
        command_add_arguments_and_runtime(&command, roles);
    else
        command_add_arguments(&command, roles);
    if (output)
        command_add(&command, WORDS("-o", output));
    command_hold_messages(&command, messages);
    return command_run(&command);
}
