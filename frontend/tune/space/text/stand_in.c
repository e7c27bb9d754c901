#include "frontend/tune/space/text/stand_in.h"

#include "frontend/driver/support/files.h"

#include <ctype.h>
#include <string.h>

static bool renumbers(Line line) {
    const char *word_end = line_after(line, " # line"), *number = line_after(line, " # ");
    return word_end ? isblank((unsigned char)*word_end) : number && isdigit((unsigned char)*number);
}

static bool has_renumbering(const Listing *file) {
    LIST_FOR (line, file->lines)
        if (renumbers(line))
            return true;
    return false;
}

static Buffer without_renumbering(Arena *arena, const Listing *file) {
    Buffer text = buffer_new(arena);
    bool continues = false, is_blank = false;
    LIST_FOR (line, file->lines) {
        is_blank = continues ? is_blank : renumbers(line);
        continues = line_is_continued(line);
        const char *kept = line.begin + (is_blank ? line.length : 0);
        buffer_append(&text, kept, (size_t)(line.end - kept));
    }
    return text;
}

/* The copy is in another folder, and must still find the files beside the original first. */
static const Driver *searching_beside(const Driver *driver, const Input *original) {
    Arena *arena = driver->arena;
    const char *option = original->kind == INPUT_FORTRAN ? "-I" : "-iquote";
    Options *options = ARENA_NEW(arena, Options);
    *options = *driver->options;
    memset(&options->arguments, 0, sizeof options->arguments);
    LIST_PUSH(arena, options->arguments,
              ((Argument){role_of_option(option), option, .value = path_folder(arena, original->path)}));
    LIST_FOR (argument, driver->options->arguments)
        LIST_PUSH(arena, options->arguments, argument);
    Driver *copy = ARENA_NEW(arena, Driver);
    *copy = *driver;
    copy->options = options;
    return copy;
}

bool stand_in_make(const Driver *driver, const Input *input, const Listing *file, StandIn *stand_in) {
    *stand_in = (StandIn){driver, input, input};
    if (!has_renumbering(file))
        return true;
    Input *copy = ARENA_NEW(driver->arena, Input);
    *copy = *input;
    copy->path =
        workspace_path(driver->workspace, arena_format(driver->arena, "source%s", path_extension(input->path)));
    *stand_in = (StandIn){searching_beside(driver, input), copy, input};
    Buffer text = without_renumbering(driver->arena, file);
    return file_write(driver->diagnostics, copy->path, text.bytes, text.length);
}

static void put_quoted(Buffer *out, const char *path) {
    buffer_putc(out, '"');
    for (; *path; path++)
        buffer_printf(out, "%s%c", strchr("\\\"\n", *path) ? "\\" : "", *path == '\n' ? 'n' : *path);
    buffer_putc(out, '"');
}

Buffer stand_in_restore_name(const StandIn *stand_in, const char *text, size_t length) {
    Arena *arena = stand_in->driver->arena;
    const char *copy =
        stand_in->input == stand_in->original ? "" : listing_of_expansion(arena, text, length).quoted_path;
    const char *end = text + length;
    Buffer restored = buffer_new(arena);
    for (const char *found; *copy && (found = memmem(text, (size_t)(end - text), copy, strlen(copy)));
         text = found + strlen(copy)) {
        buffer_append(&restored, text, (size_t)(found - text));
        put_quoted(&restored, stand_in->original->path);
    }
    buffer_append(&restored, text, (size_t)(end - text));
    return restored;
}
