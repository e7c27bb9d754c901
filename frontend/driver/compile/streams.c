#include "frontend/driver/compile/streams.h"

#include "frontend/driver/support/files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool read_stream(const Driver *driver, const Input *input, Buffer *contents) {
    if (strcmp(input->path, "-") != 0)
        return file_read(driver->diagnostics, input->path, contents);
    char block[BUFSIZ];
    /* A terminal would wait for more if it were read again after its end. */
    while (!feof(stdin) && !ferror(stdin))
        buffer_append(contents, block, fread(block, 1, sizeof block, stdin));
    if (ferror(stdin))
        diag_error(driver->diagnostics, (Location){0}, "cannot read standard input");
    return !ferror(stdin);
}

static bool is_streamed(const Input *input) {
    struct stat status;
    return strcmp(input->path, "-") == 0 || (stat(input->path, &status) == 0 && S_ISFIFO(status.st_mode));
}

bool copy_streamed_inputs(const Driver *driver) {
    const Input *first = NULL;
    LIST_FOR (input, driver->options->inputs) {
        if ((!input_is_translatable(input) && input->kind != INPUT_CXX) || !is_streamed(input))
            continue;
        if (first) {
            diag_error(driver->diagnostics, (Location){0}, "'%s' and '%s': only one source can come from a pipe",
                       first->path, input->path);
            return false;
        }
        first = input;
        Buffer contents = buffer_new(driver->arena);
        const char *copy = workspace_path(driver->workspace, "input");
        if (!read_stream(driver, input, &contents) ||
            !file_write(driver->diagnostics, copy, contents.bytes, contents.length))
            return false;
        input->copy = copy;
    }
    return true;
}
