/* accc-pzcl: builds a file of PZCL kernels into a binary for the PEZY-SC simulator. */
#include "backends/pezy/offline_compiler.h"
#include "frontend/c/c_frontend.h"
#include "frontend/driver/compile/toolchain.h"
#include "frontend/driver/support/command_main.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/process.h"
#include "frontend/driver/support/words.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: accc-pzcl [OPTION...] KERNEL.pzc\n"
    "Builds PZCL kernels for the PEZY-SC simulator, with the compiler that ACCC_CC names.\n"
    "-D, -U, -I, -O, -W, -f, -g, -std=, -include, -isystem and -iquote are as for that compiler.\n"
    "\n"
    "  -o FILE              Where the binary goes. Default: KERNEL.pz\n"
    "  -x c|c++             The file's language. Default: C, or C++ if it is not valid C\n"
    "  --compiler=WORD      Use this compiler instead. Repeat it for a command of several words\n"
    "  -w                   Show no warnings\n"
    "  --no-host-warnings   Show none of that compiler's warnings\n"
    "  --emit=instrumented  Write the C that the timed code is built from, to show what is counted\n";

typedef struct Command {
    LentToolchain lent;
    StringList compiler; /* From --compiler. */
    PzclJob job;
    bool emits_text;
    const char *output;
} Command;

static bool run_logged(Toolchain *toolchain, StringList command, const char *log) {
    Buffer messages = buffer_new(toolchain->arena);
    int status = process_run(toolchain->diagnostics, command, (Redirections){.held_errors = &messages});
    return file_write(toolchain->diagnostics, log, messages.bytes, messages.length) && status == 0;
}

/* No macros are left in the text, and either compiler's reads as GCC's. */
static const Unit *parse(Toolchain *toolchain, const char *preprocessed) {
    CSource source = {.path = toolchain->source_path,
                      .flavor = "gcc",
                      .text = preprocessed,
                      .length = strlen(preprocessed),
                      .predefines = CHAR_MIN ? "#define __STDC_VERSION__ 201112L\n"
                                             : "#define __STDC_VERSION__ 201112L\n#define __CHAR_UNSIGNED__ 1\n"};
    return c_parse(toolchain->arena, toolchain->diagnostics, &source);
}

static void choose_language(Command *command, const char *language) {
    if (strcmp(language, "c") == 0)
        command->job.language = PZCL_C;
    else if (strcmp(language, "c++") == 0)
        command->job.language = PZCL_CPLUSPLUS;
    else
        diag_error(command->lent.toolchain.diagnostics, (Location){0}, "'-x' takes 'c' or 'c++', not '%s'", language);
}

static void take_option_with_value(Command *command, const char *option, const char *value) {
    if (strcmp(option, "-o") == 0)
        command->output = value;
    else if (strcmp(option, "-x") == 0)
        choose_language(command, value);
    else
        words_add(command->lent.toolchain.arena, &command->job.source_options, WORDS(option, value));
}

static void take_word(Command *command, const char *word) {
    Toolchain *toolchain = &command->lent.toolchain;
    if (word_matches_any(word, WORDS("-o*", "-x*")))
        take_option_with_value(command, arena_copy(toolchain->arena, word, 2), word + 2);
    else if (strcmp(word, "-w") == 0)
        toolchain->diagnostics->hides_warnings = true;
    else if (strcmp(word, "-g") == 0)
        toolchain->debug = true;
    else if (strcmp(word, "--no-host-warnings") == 0)
        command->job.shows_host_warnings = false;
    else if (word_matches_any(word, WORDS("--compiler=*")))
        LIST_PUSH(toolchain->arena, command->compiler, strchr(word, '=') + 1);
    else if (strcmp(word, "--emit=instrumented") == 0)
        command->emits_text = true;
    else if (word_matches_any(word, WORDS("-ffp-contract=off", "-ffp-contract=fast")))
        toolchain->contracts_fma = strcmp(word, "-ffp-contract=fast") == 0;
    else if (word_matches_any(word, WORDS("-D*", "-U*", "-I*", "-W*")))
        LIST_PUSH(toolchain->arena, command->job.source_options, word);
    else if (word_matches_any(word, WORDS("-O*", "-f*", "-std=*")))
        LIST_PUSH(toolchain->arena, command->job.code_options, word);
    else if (word[0] == '-')
        diag_error(toolchain->diagnostics, (Location){0}, "unknown option '%s'; --help lists the options", word);
    else if (toolchain->source_path)
        diag_error(toolchain->diagnostics, (Location){0}, "there can be only one input file, but '%s' follows '%s'",
                   word, toolchain->source_path);
    else
        toolchain->source_path = word;
}

static void read_arguments(Command *command, StringList words) {
    for (int i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!words_contain(WORDS("-o", "-x", "-D", "-U", "-I", "-include", "-isystem", "-iquote"), word))
            take_word(command, word);
        else if (i + 1 < words.count)
            take_option_with_value(command, word, words.items[++i]);
        else
            diag_error(command->lent.toolchain.diagnostics, (Location){0}, "'%s' needs a value", word);
    }
}

static bool settle_files(Command *command) {
    Toolchain *toolchain = &command->lent.toolchain;
    const char *source = toolchain->source_path;
    if (!source) {
        diag_error(toolchain->diagnostics, (Location){0}, "no input file");
        return false;
    }
    if (!command->output)
        command->output =
            path_with_extension(toolchain->arena, path_base_name(source), command->emits_text ? ".i" : ".pz");
    if (file_is_same(source, command->output)) {
        diag_error(toolchain->diagnostics, (Location){0}, "the output would overwrite the input file '%s'", source);
        return false;
    }
    Buffer text = buffer_new(toolchain->arena);
    if (!file_read(toolchain->diagnostics, source, &text))
        return false;
    if (strlen(text.bytes) != text.length) {
        diag_error(toolchain->diagnostics, (Location){0}, "'%s' is not a text file", source);
        return false;
    }
    command->job.text = text.bytes;
    return true;
}

static int compile(Workspace *workspace, void *state) {
    Command *command = state;
    Toolchain *toolchain = &command->lent.toolchain;
    command->lent.workspace = workspace;
    Buffer binary = buffer_new(toolchain->arena), messages = buffer_new(toolchain->arena);
    workspace_begin_output(workspace, command->output);
    command->job.shows_host_warnings &= !toolchain->diagnostics->hides_warnings;
    bool succeeded = (command->emits_text ? pzcl_instrument : pzcl_compile)(&command->job, &binary, &messages);
    if (!succeeded || command->job.shows_host_warnings)
        fputs(messages.bytes, stderr);
    if (!succeeded && messages.length == 0 && toolchain->diagnostics->error_count == 0)
        diag_error(toolchain->diagnostics, (Location){0}, "'%s' failed with no message; is the disk of '%s' full?",
                   toolchain->host_compiler.items[0], workspace->folder);
    succeeded = succeeded && file_write(toolchain->diagnostics, command->output, binary.bytes, binary.length);
    return workspace_end_output(workspace, succeeded) ? 0 : 1;
}

static int run_command(Diagnostics *diagnostics, StringList arguments) {
    Installation installation;
    if (!installation_find(diagnostics, &installation))
        return 1;
    Command command = {
        .lent = toolchain_lend(diagnostics->arena, diagnostics, &installation, NULL),
        .job = {&command.lent.toolchain, .shows_host_warnings = true, .run_logged = run_logged, .parse = parse}};
    command.lent.toolchain.contracts_fma = true;
    read_arguments(&command, arguments);
    if (diagnostics->error_count || !settle_files(&command))
        return 1;
    if (command.compiler.count > 0)
        command.lent.toolchain.host_compiler = command.compiler;
    installation_mark_nesting();
    return workspace_run(diagnostics, compile, &command);
}

int main(int argc, char **argv) {
    return command_main((CommandInfo){"accc-pzcl", help, run_command}, argc, argv);
}
