#include "frontend/driver/host/fortran.h"

#include "frontend/driver/host/indented_lines.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/tracking.h"
#include "frontend/driver/options/fortran_options.h"
#include "frontend/driver/support/files.h"
#include "frontend/fortran/syntax/source_text.h"

#include <string.h>
#include <sys/stat.h>

enum { SOURCE_ROLES = ROLE_GENERAL | ROLE_FORTRAN | ROLE_OPENMP };

static Buffer replaced(Arena *arena, const Buffer *text, const char *old, const char *new) {
    Buffer result = buffer_new(arena);
    const char *rest = text->bytes;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        buffer_append(&result, rest, (size_t)(found - rest));
        buffer_puts(&result, new);
    }
    buffer_append(&result, rest, text->length - (size_t)(rest - text->bytes));
    return result;
}

static bool run_cpp(const Driver *driver, const Input *input, Buffer *text, Buffer *messages) {
    Command command = command_new_fortran(driver);
    command_keep_colors(&command);
    command_add_arguments(&command, SOURCE_ROLES | ROLE_MODULE_FOLDER | ROLE_MACRO);
    /* Under -g the text would start with the working directory, and under -g3 with every macro. */
    command_add(&command, WORDS("-g0", "-E"));
    command_hold_messages(&command, messages);
    const char *path_read;
    Buffer output = buffer_new(driver->arena);
    if (!command_add_unindented(&command, input, &path_read) || !command_read_output(&command, &output))
        return false;
    *text = replaced(driver->arena, &output, path_read, input->path);
    return true;
}

bool host_read_fortran(const Driver *driver, const Input *input, FortranSource *source, Buffer *messages) {
    Buffer text = buffer_new(driver->arena);
    bool is_read = fortran_is_preprocessed_with_cpp(driver->options, input)
                       ? run_cpp(driver, input, &text, messages)
                       : file_read(driver->diagnostics, input_readable_path(input), &text);
    *source = (FortranSource){
        .path = input_name(input),
        .text = text.bytes,
        .length = text.length,
        .options = fortran_options_read(driver->arena, driver->options, input, driver->installation->include_dir),
    };
    return is_read;
}

void host_add_fortran_folders(const Driver *driver, FortranOptions *options) {
    Command command = command_new_fortran(driver);
    command_add(&command, WORDS("-###", "-fsyntax-only", "-x", "f95", "/dev/null"));
    Buffer plan = buffer_new(driver->arena);
    command_hold_messages(&command, &plan);
    const char *line = command_run(&command) ? strstr(plan.bytes, "/f951") : NULL;
    if (!line)
        return;
    /* The program's path may end in a quote, so the words start after it. */
    StringList words = words_split_quoted(driver->arena, line + strcspn(line, " "));
    for (int i = 0; i + 1 < words.count; i++)
        if (words_contain(WORDS("-I", "-fintrinsic-modules-path"), words.items[i]))
            LIST_PUSH(driver->arena, options->include_dirs, words.items[i + 1]);
}

/* From the first marker, gfortran takes the name for debuggers and module files, and the folder to search. It swallows
 * the line after that one unless it is a marker too. */
static Buffer under_own_name(Arena *arena, const Unit *unit, const Buffer *code) {
    Buffer text = buffer_new(arena);
    source_text_write_marker(&text, unit->path, 1, "");
    source_text_write_marker(&text, unit->path, 1, "");
    buffer_append(&text, code->bytes, code->length);
    return text;
}

bool compile_fortran_code(const Driver *driver, const Unit *unit, const Buffer *code, const char *output) {
    Command command = command_new_fortran(driver);
    command_name_side_files(&command, unit->path);
    command_add_arguments(&command, SOURCE_ROLES | ROLE_MODULE_FOLDER | ROLE_LISTING);
    bool is_fixed = strcmp(unit->text_flavor, "fixed") == 0;
    command_add(&command, WORDS("-nocpp", "-fpreprocessed", is_fixed ? "-ffixed-form" : "-ffree-form", "-fno-lto"));
    /* No marker can spell such a name, so gfortran would search a folder that is not there. */
    if (strchr(unit->path, '\n'))
        command_add(&command, WORDS("-I", path_folder(driver->arena, unit->path), "-Wno-missing-include-dirs"));
    command_add_tracking(&command);
    command_add_output(&command, output);
    Buffer text = under_own_name(driver->arena, unit, code);
    return command_add_text(&command, &text, "f95") && command_run(&command);
}

/* The rules name the modules that were written, and so the scratch folder. */
static Buffer in_module_folder(const Driver *driver, const Buffer *rules, const char *scratch) {
    Arena *arena = driver->arena;
    const char *folder = fortran_module_folder(driver->options);
    return replaced(arena, rules, arena_format(arena, "%s/", scratch),
                    strcmp(folder, ".") == 0 ? "" : arena_format(arena, "%s/", folder));
}

/* gfortran finds dependencies only by parsing, so it parses the original. The modules that this gives are not those of
 * the translated text, and go to a scratch folder. */
bool write_fortran_dependencies(const Driver *driver, const Input *input) {
    if (!options_find(driver->options, WORDS("-MD", "-MMD")))
        return true;
    const char *scratch = workspace_path(driver->workspace, "modules");
    const char *rules = workspace_path(driver->workspace, "rules");
    mkdir(scratch, 0700);
    Command command = command_new_fortran(driver);
    command_add_arguments(&command, SOURCE_ROLES | ROLE_MACRO | ROLE_DEPENDENCY);
    command_name_dependencies(&command, input);
    if (options_find(driver->options, WORDS("-J*")))
        command_add(&command, WORDS("-I", fortran_module_folder(driver->options)));
    command_add(&command, WORDS("-J", scratch, "-MF", rules, "-w", "-fsyntax-only"));
    const char *path_read;
    Buffer text = buffer_new(driver->arena);
    /* Untranslated, the names of templates are errors, but gfortran still writes the rules. */
    Buffer ignored = buffer_new(driver->arena);
    if (driver->options->has_xmp) {
        command_add(&command, WORDS("-fmax-errors=0", "-Wno-fatal-errors"));
        command_hold_messages(&command, &ignored);
    }
    if (!command_add_unindented(&command, input, &path_read) || !(command_run(&command) || driver->options->has_xmp) ||
        !file_read(driver->diagnostics, rules, &text))
        return false;
    text = replaced(driver->arena, &text, path_read, input->path);
    text = in_module_folder(driver, &text, scratch);
    return file_write(driver->diagnostics, dependency_file(driver, input), text.bytes, text.length);
}
