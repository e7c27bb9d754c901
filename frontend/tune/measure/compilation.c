#include "frontend/tune/measure/compilation.h"

#include "frontend/driver/host/command.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/process.h"
#include "frontend/driver/support/words.h"

#include <string.h>
#include <sys/stat.h>

static const Input *input_named_by(const Options *options, const char *word) {
    LIST_FOR (input, options->inputs)
        if (input->path == word)
            return input;
    return NULL;
}

static const char *accc_path(const Driver *driver) {
    return arena_format(driver->arena, "%s/%s", driver->installation->bin_dir,
                        driver->options->uses_fortran ? "accfc" : "accc");
}

static StringList syntax_command(const Driver *driver, StringList words, const Input *input) {
    StringList command = {0};
    words_add(driver->arena, &command, WORDS(accc_path(driver), "-fsyntax-only"));
    LIST_FOR (word, words)
        if (word == input->path || !input_named_by(driver->options, word))
            LIST_PUSH(driver->arena, command, word);
    return command;
}

static bool make_modules(const Driver *driver, StringList words, const Input *input, const char *folder) {
    StringList command = syntax_command(driver, words, input);
    words_add(driver->arena, &command, WORDS("-J", folder));
    return process_run(driver->diagnostics, command, (Redirections){.errors = "/dev/null"}) == 0;
}

Compilation compilation_plan(const Driver *driver, StringList words) {
    Arena *arena = driver->arena;
    const Input *tuned = driver->options->inputs.items[0];
    Compilation plan = {.writes_modules = driver->options->uses_fortran};
    if (tuned->kind == INPUT_FORTRAN) {
        plan.module_folder = workspace_path(driver->workspace, "modules");
        mkdir(plan.module_folder, 0700);
    }
    /* A candidate is in another folder, and must still find the files beside the original. */
    words_add(arena, &plan.before,
              WORDS(accc_path(driver), plan.module_folder ? "-I" : "-iquote", path_folder(arena, tuned->path)));
    bool has_passed_tuned = false;
    LIST_FOR (word, words) {
        const Input *input = input_named_by(driver->options, word);
        if (input == tuned)
            has_passed_tuned = true;
        else if (!has_passed_tuned || (plan.module_folder && input && input->kind == INPUT_FORTRAN &&
                                       make_modules(driver, words, input, plan.module_folder)))
            LIST_PUSH(arena, plan.before, word);
        else
            LIST_PUSH(arena, plan.after, word);
    }
    return plan;
}

bool compilation_check_source(const Driver *driver, const Compilation *compilation, const Settings *settings) {
    StringList command = syntax_command(driver, settings->compiler_words, driver->options->inputs.items[0]);
    words_add(driver->arena, &command, WORDS("-fno-openacc", "-w"));
    if (compilation->module_folder) {
        const char *own_modules = workspace_path(driver->workspace, "modules");
        mkdir(own_modules, 0700);
        words_add(driver->arena, &command, WORDS("-I", compilation->module_folder, "-J", own_modules));
    }
    const char *errors = workspace_path(driver->workspace, "errors");
    if (process_run(driver->diagnostics, command, (Redirections){.output = "/dev/null", .errors = errors}) == 0)
        return true;
    Buffer messages = buffer_new(driver->arena);
    buffer_read_file(&messages, errors);
    /* One file of a project can be counted without the modules of the others. */
    if (settings->counts_only && strstr(messages.bytes, "Cannot open module file"))
        return true;
    show_messages(&messages);
    return false;
}

StringList compilation_command(Arena *arena, const Compilation *compilation, const char *folder, const char *source,
                               const char *program) {
    StringList command = {0};
    words_add(arena, &command, compilation->before);
    LIST_PUSH(arena, command, source);
    words_add(arena, &command, compilation->after);
    words_add(arena, &command, WORDS("-o", program));
    if (compilation->writes_modules)
        words_add(arena, &command, WORDS("-J", folder));
    return command;
}
