#include "frontend/driver/host/outputs.h"

#include "frontend/driver/support/files.h"

const char *default_output(const Driver *driver, const Input *input, const char *extension) {
    return path_with_extension(driver->arena, path_base_name(input->path), extension);
}

const char *compile_output(const Driver *driver, const Input *input) {
    const Options *options = driver->options;
    if (options->stage != STAGE_OBJECT && options->stage != STAGE_ASSEMBLY)
        return NULL;
    return options->output ? options->output
                           : default_output(driver, input, options->stage == STAGE_OBJECT ? ".o" : ".s");
}
