#include "frontend/driver/host/indented_lines.h"

#include "frontend/driver/options/fortran_options.h"
#include "frontend/driver/support/files.h"
#include "frontend/fortran/syntax/source_text.h"

#include <string.h>
#include <sys/stat.h>

enum { BLANKS_BEFORE_CONTINUATION_MARK = 5 };

/* The keyword tells it from the rest of a continued string. */
static bool is_preprocessor_line(Arena *arena, const char *line, bool is_fixed_form) {
    const char *mark = line + strspn(line, " \t");
    if (*mark != '#' ||
        (is_fixed_form && line[strspn(line, " ")] == '#' && mark - line == BLANKS_BEFORE_CONTINUATION_MARK))
        return false;
    const char *keyword = mark + 1 + strspn(mark + 1, " \t");
    return words_contain(WORDS("if", "ifdef", "ifndef", "elif", "else", "endif", "define", "undef", "include", "error",
                               "warning", "line", "pragma"),
                         arena_copy(arena, keyword, strspn(keyword, "abcdefghijklmnopqrstuvwxyz")));
}

/* Returns whether any line was moved. */
static bool unindent(Arena *arena, const Buffer *text, bool is_fixed_form, Buffer *result) {
    bool has_moved = false;
    const char *end = text->bytes + text->length;
    for (const char *line = text->bytes, *next; line < end; line = next) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        next = newline ? newline + 1 : end;
        size_t indent = is_preprocessor_line(arena, line, is_fixed_form) ? strspn(line, " \t") : 0;
        has_moved |= indent > 0;
        buffer_append(result, line + indent, (size_t)(next - line) - indent);
    }
    return has_moved;
}

bool command_add_unindented(Command *command, const Input *input, const char **path_read) {
    const Driver *driver = command->driver;
    Arena *arena = driver->arena;
    FortranOptions options = fortran_options_read(arena, driver->options, input, driver->installation->include_dir);
    Buffer text = buffer_new(arena), moved = buffer_new(arena);
    source_text_write_marker(&moved, input_name(input), 1, "");
    if (!fortran_is_preprocessed_with_cpp(driver->options, input) ||
        !buffer_read_file(&text, input_readable_path(input)) ||
        !unindent(arena, &text, options.is_fixed_form, &moved)) {
        *path_read = input->path;
        command_add_input(command, input);
        return true;
    }
    /* The copy keeps the base name, which dependency rules use, and both kinds of include look beside the original. */
    const char *folder = path_folder(arena, input->path), *scratch = workspace_path(driver->workspace, "unindented");
    mkdir(scratch, 0700);
    *path_read = arena_format(arena, "%s/%s", scratch, path_base_name(input->path));
    command_add(command,
                WORDS("-iquote", folder, "-I", folder, options.is_fixed_form ? "-ffixed-form" : "-ffree-form"));
    command_add_input(command, &(Input){.path = *path_read, .language = "f95-cpp-input"});
    return file_write(driver->diagnostics, *path_read, moved.bytes, moved.length);
}
