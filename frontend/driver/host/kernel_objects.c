#include "frontend/driver/host/kernel_objects.h"

#include "frontend/driver/host/outputs.h"

#include <string.h>

bool compile_kernel_unit(const Driver *driver, const Buffer *code, const KernelOptions *options, const char *output) {
    Command command = command_new(driver);
    command_add(&command, options->host_words);
    command_add(&command, WORDS("-w", "-std=gnu11", "-fPIC", "-fno-lto", "-fopenmp-simd", "-fno-strict-aliasing",
                                "-fno-math-errno", "-isystem", driver->installation->include_dir));
    /* One assembly file has room for the debugging information of one unit. */
    if (driver->options->stage == STAGE_ASSEMBLY)
        command_add(&command, WORDS("-g0"));
    command_add_output(&command, output);
    return command_add_text(&command, code, "c") && command_run(&command);
}

/* Returns NULL after an error. */
static const char *find_linker(const Driver *driver) {
    Command command = command_new(driver);
    command_add(&command, driver->options->kernels.machine_words);
    command_add(&command, WORDS("-print-prog-name=ld"));
    Buffer answer = buffer_new(driver->arena);
    return command_read_output(&command, &answer) ? arena_copy(driver->arena, answer.bytes, strcspn(answer.bytes, "\n"))
                                                  : NULL;
}

/* Not `cc -r`, since a wrapper such as mpicc would add its libraries. */
bool join_objects(const Driver *driver, StringList objects, const char *output) {
    const char *linker = find_linker(driver);
    if (!linker)
        return false;
    StringList line = {0};
    words_add(driver->arena, &line, WORDS(linker, "-r", "-o", output));
    words_add(driver->arena, &line, objects);
    return process_run(driver->diagnostics, line, (Redirections){0}) == 0;
}
