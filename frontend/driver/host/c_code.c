#include "frontend/driver/host/c_code.h"

#include "frontend/driver/host/facts.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/tracking.h"
#include "frontend/driver/support/files.h"

#include <ctype.h>
#include <string.h>

static void add_clang_options(Command *command, const char *name) {
    command_add_openacc(command);
    command_add_arguments(command, ROLE_GENERAL | ROLE_MACRO | ROLE_OPENMP | ROLE_LISTING);
    command_add(command, WORDS("-Qunused-arguments", "-Wno-unknown-warning-option", "-Wno-gnu-line-marker", "-Xclang",
                               "-main-file-name", "-Xclang", path_base_name(name)));
}

static void add_gcc_options(Command *command, const char *name) {
    command_name_side_files(command, name);
    command_add_arguments(command, ROLE_GENERAL | ROLE_OPENMP | ROLE_LISTING);
    command_add(command, WORDS("-fpreprocessed", "-fdirectives-only"));
    /* The preprocessor has converted the text already. */
    if (options_find(command->driver->options, WORDS("-finput-charset=*")))
        command_add(command, WORDS("-finput-charset=UTF-8"));
    /* With no number, GCC would also pack the runtime's structs in spite of their #pragma pack. */
    if (options_choose(command->driver->options, "-fpack-struct", "-fno-pack-struct", false))
        command_add(command, WORDS("-fno-pack-struct", "-fpack-struct=1"));
}

/* The preprocessor leaves a file's name as it is, where the compiler would then find trigraphs. */
static Buffer with_escaped_markers(Arena *arena, const Buffer *code) {
    Buffer text = buffer_new(arena);
    bool is_marker = false;
    for (const char *byte = code->bytes; byte < code->bytes + code->length; byte++) {
        if (byte == code->bytes || byte[-1] == '\n')
            is_marker = byte[0] == '#' && byte[1] == ' ' && isdigit((unsigned char)byte[2]);
        if (is_marker && byte[0] == '?' && byte[-1] == '?')
            buffer_putc(&text, '\\');
        buffer_putc(&text, *byte);
    }
    return text;
}

bool compile_c_code(const Driver *driver, const Unit *unit, const Buffer *code, const char *output) {
    Command command = command_new(driver);
    if (host_is_clang(driver))
        add_clang_options(&command, unit->path);
    else
        add_gcc_options(&command, unit->path);
    /* Macros that only directives use would seem unused. A join would lose the half that is in LTO form. */
    command_add(&command, WORDS("-Wno-unused-macros", "-fno-lto"));
    command_add_tracking(&command);
    command_add_output(&command, output);
    Buffer text = strstr(code->bytes, "??") ? with_escaped_markers(driver->arena, code) : *code;
    return command_add_text(&command, &text, "c") && command_run(&command);
}
