/* Macros are best left unexpanded: directives need their definitions, and expanded text draws warnings that the source
 * does not. Clang's -frewrite-includes does that faithfully. GCC's -fdirectives-only rejects some valid files (an
 * apostrophe under #if 0, __COUNTER__ in #if) and loses some pragmas, and those files get the ordinary preprocessor. */
#include "frontend/driver/host/preprocess.h"

#include "frontend/driver/host/facts.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/pragmas.h"
#include "frontend/driver/support/files.h"

#include <stdlib.h>
#include <string.h>

enum { PREPROCESSOR_ROLES = ROLE_GENERAL | ROLE_MACRO | ROLE_FORCED_INCLUDE | ROLE_DEPENDENCY };

void command_expand_directives(Command *command) {
    if (!host_is_clang(command->driver))
        command_add(command, WORDS("-fopenacc", "-U_OPENACC"));
}

static bool run_preprocessor(Command *command, const Input *input, Buffer *text, Buffer *messages) {
    const Driver *driver = command->driver;
    *text = buffer_new(driver->arena);
    *messages = buffer_new(driver->arena);
    command_name_dependencies(command, input);
    command_add(command, WORDS("-E"));
    command_add_input(command, input);
    command_hold_messages(command, messages);
    return command_read_output(command, text);
}

static Command begin_command(const Driver *driver, bool expands_directives, unsigned roles) {
    Command command = command_new(driver);
    command_keep_colors(&command);
    if (expands_directives)
        command_expand_directives(&command);
    command_add_openacc(&command);
    command_add_arguments(&command, roles);
    return command;
}

static bool rewrite_includes(const Driver *driver, const Input *input, Buffer *text, Buffer *messages) {
    Command command = begin_command(driver, false, PREPROCESSOR_ROLES | ROLE_OPENMP);
    command_add(&command, WORDS("-w", "-frewrite-includes"));
    return run_preprocessor(&command, input, text, messages);
}

static bool resolve_directives_only(const Driver *driver, const Input *input, Buffer *text, Buffer *messages) {
    Command command = begin_command(driver, false, PREPROCESSOR_ROLES);
    /* Given -fopenmp itself, this mode would drop every OpenMP directive. */
    const char *openmp = host_predefined(driver, "_OPENMP");
    if (openmp && options_find(driver->options, WORDS("-fopenmp")))
        command_add(&command, WORDS(arena_format(driver->arena, "-D_OPENMP=%s", openmp), "-pthread"));
    command_add(&command, WORDS("-fdirectives-only", "-fno-working-directory"));
    return run_preprocessor(&command, input, text, messages);
}

static bool expand_fully(const Driver *driver, const Input *input, Buffer *text, Buffer *messages) {
    Command command = begin_command(driver, true, PREPROCESSOR_ROLES | ROLE_OPENMP);
    /* Under -g3 the definitions would stay in the text, and be applied a second time. */
    command_add(&command, WORDS("-g0", "-fno-working-directory"));
    /* GCC expands nothing in XcalableMP's directives, so there that is the smaller harm. */
    if (driver->options->has_xmp)
        command_add(&command, WORDS("-dD"));
    return run_preprocessor(&command, input, text, messages);
}

static bool has_fragile_pragma(Arena *arena, const char *path) {
    Buffer text = buffer_new(arena);
    return buffer_read_file(&text, path) &&
           find_pragma(&text, path, WORDS("pop_macro", "redefine_extname", "message")).line;
}

/* The file that a line marker of the form `# 1 "path" 1` enters, or NULL. */
static const char *entered_file(Arena *arena, const char *marker) {
    StringList words = words_split_quoted(arena, arena_copy(arena, marker, strcspn(marker, "\n")));
    return words.count > 3 && strcmp(words.items[3], "1") == 0 ? words.items[2] : NULL;
}

static bool has_lost_pragmas(Arena *arena, const Input *input, const Buffer *text) {
    Map seen = {0};
    for (const char *marker = text->bytes; (marker = strstr(marker, "\n# 1 \""));) {
        const char *path = entered_file(arena, ++marker);
        if (!path || map_get_name(&seen, path))
            continue;
        if (has_fragile_pragma(arena, path))
            return true;
        map_put_name(arena, &seen, path, &seen);
    }
    return has_fragile_pragma(arena, input_readable_path(input));
}

static bool preprocess_with_gcc(const Driver *driver, const Input *input, Buffer *text, Buffer *messages,
                                bool *is_expanded) {
    if (resolve_directives_only(driver, input, text, messages)) {
        if (!driver->options->has_xmp && !c_may_have_directives(text->bytes, text->length))
            return true;
        /* Compiling this text would repeat some of the warnings and not others, and leave __BASE_FILE__ empty. */
        if (messages->length == 0 && !strstr(text->bytes, "__BASE_FILE__") &&
            !has_lost_pragmas(driver->arena, input, text))
            return true;
    }
    *is_expanded = true;
    return expand_fully(driver, input, text, messages);
}

/* The front end learns the machine's types from macros with reserved names. Any other would be expanded once too often.
 */
static const char *reserved_predefines(const Driver *driver) {
    Buffer kept = buffer_new(driver->arena);
    StringList lines = words_split_at(driver->arena, driver->host->predefines, "\n");
    LIST_FOR (line, lines)
        if (word_matches(line, "#define __*"))
            buffer_printf(&kept, "%s\n", line);
    return kept.bytes;
}

static void read_layout_options(const Options *options, CSource *source) {
    source->short_enums = options_choose(options, "-fshort-enums", "-fno-short-enums", false);
    source->single_precision_real =
        options_choose(options, "-fsingle-precision-constant", "-fno-single-precision-constant", false);
    const Argument *packing = options_find(options, WORDS("-fpack-struct*", "-fno-pack-struct"));
    if (packing && word_matches(packing->word, "-fpack-struct=*"))
        source->pack_structs = (int)strtol(word_after(packing->word, "-fpack-struct="), NULL, 10);
    else
        source->pack_structs = packing && !word_matches(packing->word, "-fno-*");
}

bool host_preprocess(const Driver *driver, const Input *input, CSource *source, Buffer *messages) {
    if (!host_learn_facts(driver))
        return false;
    Buffer text = buffer_new(driver->arena);
    bool is_expanded = input->kind == INPUT_PREPROCESSED_C;
    bool is_done = is_expanded             ? file_read(driver->diagnostics, input_readable_path(input), &text)
                   : host_is_clang(driver) ? rewrite_includes(driver, input, &text, messages)
                                           : preprocess_with_gcc(driver, input, &text, messages, &is_expanded);
    *source =
        (CSource){.path = input_name(input), .flavor = driver->host->flavor, .text = text.bytes, .length = text.length};
    source->predefines = is_expanded             ? reserved_predefines(driver)
                         : host_is_clang(driver) ? driver->host->predefines
                                                 : "";
    source->ignores_openacc = driver->options->ignores_directives;
    read_layout_options(driver->options, source);
    return is_done;
}
