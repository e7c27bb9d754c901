#include "frontend/driver/host/command.h"

#include "frontend/driver/host/mpi.h"
#include "frontend/driver/support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Well below what the system allows, which is 128 KiB at the least. */
enum { LONGEST_COMMAND = 1 << 16 };

Command command_new(const Driver *driver) {
    return (Command){.driver = driver};
}

Command command_new_fortran(const Driver *driver) {
    Command command = {.driver = driver, .is_fortran = true};
    const char *folder = driver->installation->include_dir;
    command_add_openacc(&command);
    command_add(&command, WORDS("-I", folder, "-fintrinsic-modules-path", folder));
    return command;
}

Command command_new_for_all_inputs(const Driver *driver) {
    return (Command){.driver = driver, .is_fortran = driver->options->uses_fortran};
}

void command_add(Command *command, StringList words) {
    words_add(command->driver->arena, &command->words, words);
}

static bool user_defines_version(const Options *options) {
    LIST_FOR (argument, options->arguments) {
        const char *macro = word_matches(argument.word, "-D*") ? argument_value(&argument, "-D") : NULL;
        if (macro && word_matches_any(macro, WORDS("_OPENACC", "_OPENACC=*")))
            return true;
    }
    return false;
}

void command_add_openacc(Command *command) {
    const Driver *driver = command->driver;
    if (!driver->options->ignores_directives && !user_defines_version(driver->options))
        command_add(command, WORDS("-D_OPENACC=202211"));
    command_add(command, WORDS("-isystem", driver->installation->include_dir));
    if (driver->options->has_xmp) {
        command_add(command, WORDS("-D_XCALABLEMP"));
        command_add(command, mpi_compile_options(driver->arena, command->is_fortran));
    }
}

static void set_language(Command *command, const char *language) {
    if (language != command->language)
        command_add(command, WORDS("-x", language ? language : "none"));
    command->language = language;
}

void command_add_input(Command *command, const Input *input) {
    if (input->copy) {
        set_language(command, input->language ? input->language : input->kind == INPUT_FORTRAN ? "f95" : "c");
        command_add(command, WORDS("-"));
        command->redirections.input = input->copy;
    } else {
        set_language(command, input->language);
        command_add(command, WORDS(input->path));
    }
}

void command_add_argument(Command *command, const Argument *argument) {
    if (argument->input && argument->input->object)
        command_add_input(command, &(Input){.path = argument->input->object});
    else if (argument->input)
        command_add_input(command, argument->input);
    else if (argument->value)
        command_add(command, WORDS(argument->word, argument->value));
    else
        command_add(command, WORDS(argument->word));
}

void command_add_arguments(Command *command, unsigned roles) {
    if (!command->is_fortran)
        roles &= ~(ROLE_FORTRAN | ROLE_MODULE_FOLDER);
    LIST_FOR (argument, command->driver->options->arguments)
        if (argument.role & roles)
            command_add_argument(command, &argument);
}

bool command_add_text(Command *command, const Buffer *text, const char *language) {
    const Driver *driver = command->driver;
    Input input = {.language = language, .copy = workspace_path(driver->workspace, "text")};
    command_add_input(command, &input);
    return file_write(driver->diagnostics, input.copy, text->bytes, text->length);
}

void command_keep_colors(Command *command) {
    const char *terminal = getenv("TERM");
    if (isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0 && !getenv("NO_COLOR"))
        command_add(command, WORDS("-fdiagnostics-color=always"));
}

void command_hold_messages(Command *command, Buffer *messages) {
    command->redirections.held_errors = messages;
}

bool command_run(Command *command) {
    const Driver *driver = command->driver;
    StringList line = {0};
    if (!command->is_fortran)
        words_add(driver->arena, &line, driver->installation->host_compiler);
    else if (!check_no_obstacle(driver->diagnostics,
                                installation_find_fortran(driver->arena, driver->installation, &line)))
        return false;
    const char *quoted = words_join_quoted(driver->arena, command->words);
    if (strlen(quoted) <= LONGEST_COMMAND) {
        words_add(driver->arena, &line, command->words);
    } else {
        const char *path = workspace_path(driver->workspace, "arguments");
        if (!file_write(driver->diagnostics, path, quoted, strlen(quoted)))
            return false;
        LIST_PUSH(driver->arena, line, arena_format(driver->arena, "@%s", path));
    }
    int status = process_run(driver->diagnostics, line, command->redirections);
    const Buffer *messages = command->redirections.held_errors;
    if (status != 0 && messages && messages->length == 0 && driver->diagnostics->error_count == 0)
        diag_error(driver->diagnostics, (Location){0}, "'%s' failed with status %d and no message", line.items[0],
                   status);
    return status == 0;
}

bool command_read_output(Command *command, Buffer *output) {
    command->redirections.held_output = output;
    return command_run(command);
}

void show_messages(const Buffer *messages) {
    fwrite(messages->bytes, 1, messages->length, stderr);
}
