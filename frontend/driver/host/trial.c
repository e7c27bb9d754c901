#include "frontend/driver/host/trial.h"

#include "frontend/c/c_frontend.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/untouched.h"
#include "frontend/driver/support/files.h"

#include <string.h>

/* -H says nothing of forced includes, and the user who asks for it wants to see its lines. */
static bool can_try(const Driver *driver, const Input *input) {
    const char *output = compile_output(driver, input);
    return input->kind == INPUT_C && !driver->options->has_xmp && output && file_is_replaceable(output) &&
           !options_find(driver->options,
                         WORDS("-H", "-include*", "-imacros*", "-Wp,-i*", "-Xpreprocessor", "-Xclang"));
}

/* A directive may also come from a macro on the command line. */
static bool read_own_text(const Driver *driver, const Input *input, Buffer *text) {
    LIST_FOR (argument, driver->options->arguments)
        if (argument.role == ROLE_MACRO)
            buffer_printf(text, "%s %s\n", argument.word, argument.value ? argument.value : "");
    return buffer_read_file(text, input_readable_path(input));
}

/* -H prints a dot per level of nesting, a space and the path. A precompiled header has '!' or 'x' before the space. */
static const char *header_in(const char *line) {
    size_t dots = strspn(line, ".");
    bool is_precompiled = line[dots] == '!' || line[dots] == 'x';
    const char *space = line + dots + is_precompiled;
    return (dots > 0 || is_precompiled) && *space == ' ' ? (is_precompiled ? "" : space + 1) : NULL;
}

/* Appends the headers that `listing` names to `text`, and its other lines to `messages`. Returns false if a header
 * cannot be read. */
static bool read_listing(Arena *arena, const Buffer *listing, Buffer *text, Buffer *messages) {
    Map seen = {0};
    size_t last_message = 0;
    for (const char *next = listing->bytes; *next;) {
        const char *line = arena_copy(arena, next, strcspn(next, "\n"));
        next += strlen(line) + (next[strlen(line)] == '\n');
        const char *header = header_in(line);
        if (header && !map_get_name(&seen, header)) {
            map_put_name(arena, &seen, header, &seen);
            buffer_putc(text, '\n');
            if (!buffer_read_file(text, header))
                return false;
        } else if (!header && map_get_name(&seen, line)) {
            /* GCC ends with a heading, in the user's language, over the headers that lack an include guard. */
            messages->length = last_message;
        } else if (!header) {
            last_message = messages->length;
            buffer_printf(messages, "%s\n", line);
        }
    }
    return true;
}

Trial try_untouched(const Driver *driver, const Input *input) {
    Trial trial = {.messages = buffer_new(driver->arena)};
    Buffer text = buffer_new(driver->arena), listing = buffer_new(driver->arena);
    if (!can_try(driver, input) || !read_own_text(driver, input, &text) ||
        c_may_have_directives(text.bytes, text.length))
        return trial;
    Command command = command_new(driver);
    command_keep_colors(&command);
    command_add(&command, WORDS("-H"));
    command_add_compilation(&command, input);
    command_hold_messages(&command, &listing);
    trial.has_succeeded = command_run(&command);
    trial.has_run = read_listing(driver->arena, &listing, &text, &trial.messages);
    trial.is_conclusive = trial.has_run && !c_may_have_directives(text.bytes, text.length);
    return trial;
}
