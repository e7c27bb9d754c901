#include "frontend/driver/options/options.h"

#include "frontend/driver/options/response_files.h"
#include "frontend/driver/options/vendor_options.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"
#include "translator/acc/optimisations.h"

#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Arena *arena;
    Diagnostics *diagnostics;
    Options *options;
    const char *language; /* Of the -x in force, or NULL. */
    const char *targets;  /* Of the last -target=, or NULL. */
    VendorRequests vendor;
    StringList kernel_words;
} Parser;

const Argument *options_find(const Options *options, StringList patterns) {
    for (int i = options->arguments.count - 1; i >= 0; i--) {
        const Argument *argument = &options->arguments.items[i];
        if (argument->role != ROLE_INPUT && word_matches_any(argument->word, patterns))
            return argument;
    }
    return NULL;
}

const char *argument_value(const Argument *argument, const char *name) {
    return argument->value ? argument->value : word_after(argument->word, name);
}

bool options_choose(const Options *options, const char *on, const char *off, bool otherwise) {
    const Argument *last = options_find(options, WORDS(on, off));
    return last ? strcmp(last->word, on) == 0 : otherwise;
}

const char *options_link_output(const Options *options) {
    return options->output ? options->output : "a.out";
}

static void stop_at(Options *options, Stage stage) {
    if (stage > options->stage)
        options->stage = stage;
}

static Stage stage_of(const char *option) {
    if (word_matches_any(option, WORDS("-E", "-M", "-MM")))
        return STAGE_PREPROCESS;
    if (strcmp(option, "-fsyntax-only") == 0)
        return STAGE_SYNTAX;
    return strcmp(option, "-S") == 0 ? STAGE_ASSEMBLY : STAGE_OBJECT;
}

StringList emit_kind_names(void) {
    static const char *names[] = {[EMIT_XMP] = "xmp",     [EMIT_XCODEML] = "xcodeml", [EMIT_HOST] = "host",
                                  [EMIT_LOOPS] = "loops", [EMIT_KERNELS] = "kernels", [EMIT_DEVICE] = "device"};
    return (StringList){.items = names, .count = COUNT_OF(names)};
}

static void take_emit(Parser *parser, const char *name) {
    StringList names = emit_kind_names();
    stop_at(parser->options, STAGE_EMIT);
    for (int kind = 0; kind < names.count; kind++) {
        if (strcmp(name, names.items[kind]) == 0) {
            parser->options->emit = kind;
            return;
        }
    }
    diag_error(parser->diagnostics, (Location){0}, "--emit takes one of %s, not '%s'",
               words_join(parser->arena, names, ", "), name);
}

static void take_disabled_optimisation(Parser *parser, const char *word) {
    const char *name = word_after(word, "-fno-acc-");
    if (is_optimisation(name))
        LIST_PUSH(parser->arena, parser->kernel_words, word);
    else
        diag_error(parser->diagnostics, (Location){0}, "'%s': there is no optimisation called '%s'", word, name);
}

/* Returns false if the option is not accc's own. */
static bool take_own_option(Parser *parser, const char *word) {
    Options *options = parser->options;
    if (word_matches(word, "-target=*"))
        parser->targets = word_after(word, "-target=");
    else if (word_matches(word, "--emit=*"))
        take_emit(parser, word_after(word, "--emit="));
    else if (word_matches(word, "-fno-acc-*"))
        take_disabled_optimisation(parser, word);
    else if (word_matches_any(word, WORDS("-fopenacc", "-fno-openacc")))
        options->ignores_directives = word_matches(word, "-fno-*");
    else if (word_matches_any(word, WORDS("-fxmp", "-fno-xmp")))
        options->has_xmp = strcmp(word, "-fxmp") == 0;
    else if (word_matches_any(word, WORDS("-Werror=accc", "-Wno-error=accc")))
        parser->diagnostics->warnings_are_errors = word_matches(word, "-Werror*");
    else if (strcmp(word, "-Minfo") == 0)
        parser->diagnostics->shows_info = true;
    else if (strcmp(word, "-static-libaccc") == 0)
        options->has_static_runtime = true;
    else if (strcmp(word, "--list-devices") == 0)
        stop_at(options, STAGE_LIST_DEVICES);
    else if (strcmp(word, "--device-link") == 0)
        stop_at(options, STAGE_DEVICE_LINK);
    else if (strcmp(word, "--print-libs") == 0)
        stop_at(options, STAGE_PRINT_LIBS);
    else if (strcmp(word, "--help") == 0)
        stop_at(options, STAGE_HELP);
    else
        return false;
    return true;
}

static void take_host_option(Parser *parser, Argument argument) {
    if (argument.role == ROLE_LANGUAGE) {
        const char *language = argument_value(&argument, "-x");
        parser->language = strcmp(language, "none") == 0 ? NULL : language;
        return;
    }
    if (argument.role == ROLE_OUTPUT)
        parser->options->output = argument_value(&argument, "-o");
    if (argument.role == ROLE_STAGE)
        stop_at(parser->options, stage_of(argument.word));
    if (argument.role == ROLE_QUERY)
        stop_at(parser->options, STAGE_UNTOUCHED);
    if (kernel_options_include(argument.word)) {
        LIST_PUSH(parser->arena, parser->kernel_words, argument.word);
        if (argument.value)
            LIST_PUSH(parser->arena, parser->kernel_words, argument.value);
    }
    LIST_PUSH(parser->arena, parser->options->arguments, argument);
}

static void take_input(Parser *parser, const char *path) {
    Input *input = input_new(parser->arena, path, parser->language);
    parser->options->uses_fortran |= input->kind == INPUT_FORTRAN;
    LIST_PUSH(parser->arena, parser->options->inputs, input);
    LIST_PUSH(parser->arena, parser->options->arguments,
              ((Argument){.role = ROLE_INPUT, .word = path, .input = input}));
}

/* The others in the list are the host compiler's. */
static void take_sanitizers(Parser *parser, const char *word) {
    Arena *arena = parser->arena;
    const char *list = strchr(word, '=') + 1, *prefix = arena_copy(arena, word, (size_t)(list - word));
    StringList names = words_split_at(arena, list, ","), others = {0};
    LIST_FOR (name, names)
        if (strcmp(name, "acc") != 0)
            LIST_PUSH(arena, others, name);
    if (others.count < names.count || (word_matches(word, "-fno-*") && words_contain(names, "all")))
        LIST_PUSH(arena, parser->kernel_words, arena_format(arena, "%sacc", prefix));
    if (others.count < names.count)
        word = others.count ? arena_format(arena, "%s%s", prefix, words_join(arena, others, ",")) : NULL;
    if (word)
        take_host_option(parser, (Argument){.role = ROLE_GENERAL, .word = word});
}

static void take_option(Parser *parser, const char *word, const char *value) {
    StringList translation = {0};
    if (value && word_matches(word, "-target") && targets_are_known(parser->arena, value))
        parser->targets = value;
    else if (vendor_translate(parser->diagnostics, word, value, &parser->vendor, &translation))
        LIST_FOR (translated, translation)
            take_option(parser, translated, NULL);
    else if (word_matches_any(word, WORDS("-fsanitize=*", "-fno-sanitize=*")))
        take_sanitizers(parser, word);
    else if (!take_own_option(parser, word))
        take_host_option(parser, (Argument){.role = role_of_option(word), .word = word, .value = value});
}

static void take_words(Parser *parser, StringList words) {
    for (int i = 0; i < words.count; i++) {
        const char *word = option_short_spelling(parser->arena, words.items[i]);
        if (word[0] != '-' || word[1] == '\0')
            take_input(parser, word);
        else if (!option_takes_next_word(word) && !vendor_option_takes_next_word(word))
            take_option(parser, word, NULL);
        else if (i + 1 < words.count)
            take_option(parser, word, words.items[++i]);
        else
            diag_error(parser->diagnostics, (Location){0}, "missing argument to '%s'", word);
    }
}

/* ACCC_TARGET beats -acc=gpu and -ta=, since it is the way to steer a Makefile that is not to be edited. */
static const char *wanted_targets(const Parser *parser) {
    const char *variable = getenv("ACCC_TARGET");
    if (parser->targets)
        return parser->targets;
    if (variable && *variable)
        return variable;
    return parser->vendor.targets.count > 0 ? words_join(parser->arena, parser->vendor.targets, ",") : "auto";
}

static bool has_something_to_build(const Options *options) {
    LIST_FOR (input, options->inputs)
        if (input->kind != INPUT_HEADER)
            return true;
    return options->stage <= STAGE_DEVICE_LINK && options_find(options, WORDS("-l*"));
}

static void check_inputs(Diagnostics *diagnostics, const Options *options) {
    const char *output = options->stage == STAGE_LINK ? options_link_output(options) : options->output;
    int source_count = 0;
    LIST_FOR (input, options->inputs) {
        source_count += input->kind != INPUT_LINKER;
        if (output && file_is_same(input->path, output))
            diag_error(diagnostics, (Location){0}, "input file '%s' is the same as the output file", input->path);
    }
    bool has_output_per_source = options->stage == STAGE_OBJECT || options->stage == STAGE_ASSEMBLY;
    if (has_output_per_source && options->output && source_count > 1)
        diag_error(diagnostics, (Location){0}, "cannot specify '-o' with '-c' or '-S' and several source files");
    if (options->stage == STAGE_DEVICE_LINK && !options->output)
        diag_error(diagnostics, (Location){0}, "--device-link needs '-o FILE'");
}

bool options_parse(Diagnostics *diagnostics, bool is_accfc, StringList words, Options *options) {
    *options = (Options){.uses_fortran = is_accfc};
    Parser parser = {.arena = diagnostics->arena, .diagnostics = diagnostics, .options = options};
    take_words(&parser, response_files_expand(diagnostics, words));
    diagnostics->hides_warnings = options_find(options, WORDS("-w")) != NULL;
    if (!diagnostics->hides_warnings && parser.vendor.ignored.count > 0)
        diag_note(diagnostics, (Location){0}, "ignoring %s", words_join(parser.arena, parser.vendor.ignored, " "));

    words_add(parser.arena, &parser.kernel_words, parser.vendor.kernel_words);
    options->kernels = kernel_options_read(parser.arena, parser.kernel_words);
    targets_parse(diagnostics, wanted_targets(&parser), &options->kernels.targets);

    if (options->stage < STAGE_PREPROCESS && !has_something_to_build(options))
        stop_at(options, STAGE_UNTOUCHED);
    check_inputs(diagnostics, options);
    return diagnostics->error_count == 0;
}
