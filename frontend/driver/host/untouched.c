#include "frontend/driver/host/untouched.h"

#include "frontend/c/c_frontend.h"
#include "frontend/driver/host/facts.h"
#include "frontend/driver/host/fortran.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/preprocess.h"
#include "frontend/driver/host/tracking.h"
#include "frontend/driver/support/files.h"

#include <sys/stat.h>

static bool shows_directives(Arena *arena, const Input *input) {
    struct stat status;
    Buffer text = buffer_new(arena);
    return input->kind == INPUT_C && stat(input_readable_path(input), &status) == 0 && S_ISREG(status.st_mode) &&
           buffer_read_file(&text, input_readable_path(input)) && c_may_have_directives(text.bytes, text.length);
}

bool run_untouched(const Driver *driver) {
    const Options *options = driver->options;
    bool preprocesses = false, has_directives = false, has_fortran = false;
    LIST_FOR (input, options->inputs) {
        preprocesses |= input_is_preprocessed_by_host(input);
        has_fortran |= input->kind == INPUT_FORTRAN;
        has_directives |= options->stage == STAGE_PREPROCESS && shows_directives(driver->arena, input);
    }
    Command command = has_fortran ? command_new_fortran(driver) : command_new_for_all_inputs(driver);
    if (has_directives && !options->ignores_directives && !command.is_fortran) {
        if (!host_learn_facts(driver))
            return false;
        command_expand_directives(&command);
    }
    if (preprocesses)
        command_add_openacc(&command);
    command_add_arguments(&command, ROLE_ANY);
    return command_run(&command);
}

void command_add_compilation(Command *command, const Input *input) {
    if (input_is_preprocessed_by_host(input))
        command_add_openacc(command);
    command_add_arguments(command, ROLE_ANY & ~ROLE_INPUT);
    if (input_is_compiled(input))
        command_add_tracking(command);
    command_add_input(command, input);
}

bool compile_untouched(const Driver *driver, const Input *input) {
    Command command = input->kind == INPUT_FORTRAN ? command_new_fortran(driver) : command_new(driver);
    command_add_compilation(&command, input);
    return command_run(&command);
}

bool compile_for_link(const Driver *driver, const Input *input, const char *object) {
    bool is_fortran = input->kind == INPUT_FORTRAN;
    if (!is_fortran && !host_learn_facts(driver))
        return false;
    Command command = is_fortran ? command_new_fortran(driver) : command_new(driver);
    if (is_fortran || !host_is_clang(driver))
        command_name_side_files(&command, input->path);
    if (!is_fortran) {
        command_add_openacc(&command);
        command_name_dependencies(&command, input);
    }
    command_add_arguments(&command,
                          ROLE_ANY & ~(ROLE_INPUT | ROLE_OUTPUT | ROLE_LINK | (is_fortran ? ROLE_DEPENDENCY : 0)));
    command_add_tracking(&command);
    command_add_output(&command, object);
    command_add_input(&command, input);
    return command_run(&command) && (!is_fortran || write_fortran_dependencies(driver, input));
}
