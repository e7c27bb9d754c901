/*     source -> tree -> analysis -+-> host code -----------------------------------+-> object
 *                                 +-> kernel form -+-> kernel unit ----------------+
 *                                                  +-> device code -> image table -+ */
#include "frontend/driver/compile/compile.h"

#include "frontend/driver/compile/host_code.h"
#include "frontend/driver/compile/kernel_unit.h"
#include "frontend/driver/compile/load.h"
#include "frontend/driver/host/assembly.h"
#include "frontend/driver/host/fortran.h"
#include "frontend/driver/host/kernel_objects.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/trial.h"
#include "frontend/driver/host/untouched.h"
#include "frontend/driver/link/record.h"
#include "frontend/driver/support/files.h"

/* Appending renames the locals of all that is appended, so three parts are joined from the back. */
static bool read_joined_assembly(const Driver *driver, StringList parts, int first, Buffer *whole) {
    if (!file_read(driver->diagnostics, parts.items[first], whole))
        return false;
    if (first + 1 == parts.count)
        return true;
    Buffer rest = buffer_new(driver->arena);
    if (!read_joined_assembly(driver, parts, first + 1, &rest))
        return false;
    assembly_append(whole, rest.bytes);
    return true;
}

static bool read_joined_objects(const Driver *driver, StringList parts, Buffer *whole) {
    const char *joined = workspace_path(driver->workspace, "joined.o");
    return join_objects(driver, parts, joined) && file_read(driver->diagnostics, joined, whole);
}

static bool join(const Driver *driver, StringList parts, const char *output) {
    Buffer whole = buffer_new(driver->arena);
    bool is_read = driver->options->stage == STAGE_ASSEMBLY ? read_joined_assembly(driver, parts, 0, &whole)
                                                            : read_joined_objects(driver, parts, &whole);
    return is_read && file_write(driver->diagnostics, output, whole.bytes, whole.length);
}

/* The host compiler names its side files, such as coverage notes, after its output. What it leaves there is moved away
 * at once, since make would take it for finished if the machine stopped before the kernels are joined to it. */
static bool compile_host_part(const Driver *driver, const HostCode *code, const char *output, const char *host_part) {
    if (!file_is_replaceable(output))
        return host_code_compile(driver, code, host_part);
    Buffer contents = buffer_new(driver->arena);
    if (!host_code_compile(driver, code, output) || !file_read(driver->diagnostics, output, &contents))
        return false;
    file_remove_output(output);
    return file_write(driver->diagnostics, host_part, contents.bytes, contents.length);
}

/* `kernels` is NULL if there are none, or if they wait for link time. */
static bool compile_parts(const Driver *driver, HostCode *code, Kernels *kernels, const char *output) {
    if (!output || (!kernels && code->companion.length == 0))
        return host_code_compile(driver, code, output);
    const char *host_part = workspace_path(driver->workspace, "host.o");
    KernelBuild *build = kernels_start(driver, kernels, code->companion);
    if (!compile_host_part(driver, code, output, host_part)) {
        kernels_discard(build);
        return false;
    }
    StringList parts = {0};
    LIST_PUSH(driver->arena, parts, host_part);
    return kernels_finish(build, &parts) && join(driver, parts, output);
}

/* With no `output`, only checks. */
static bool compile_unit(const Driver *driver, Unit *unit, const char *output) {
    HostCode code;
    if (driver->options->ignores_directives || (driver->options->has_xmp && !unit->directive_count)) {
        code = host_code_untranslated(driver, unit);
        return host_code_compile(driver, &code, output);
    }
    const AccUnit *acc = kernels_analyse(driver, unit);
    if (!acc)
        return false;
    TranslateOptions request = {.is_check_only = !output || acc->regions.count == 0 || acc->regions_need_import};
    Kernels kernels;
    return kernels_translate(driver, acc, &driver->options->kernels, request, &kernels) &&
           host_code_write(driver, acc, &code) && record_append(&kernels, host_code_c_part(&code)) &&
           compile_parts(driver, &code, request.is_check_only ? NULL : &kernels, output);
}

static bool is_for_link(const Driver *driver) {
    return driver->options->stage <= STAGE_DEVICE_LINK;
}

static const char *choose_output(const Driver *driver, Input *input) {
    if (!is_for_link(driver))
        return compile_output(driver, input);
    return input->object = workspace_path(driver->workspace, path_base_name(default_output(driver, input, ".o")));
}

static bool compile_without_directives(const Driver *driver, Input *input) {
    if (!is_for_link(driver))
        return compile_untouched(driver, input);
    /* The option that tracks accesses would bring the host compiler's own runtime into a link. */
    bool needs_object =
        input->kind == INPUT_FORTRAN || (driver->options->kernels.is_checked && input_is_compiled(input));
    return !needs_object || compile_for_link(driver, input, choose_output(driver, input));
}

static bool compile_translatable(const Driver *driver, Input *input) {
    Trial trial = driver->options->ignores_directives ? (Trial){0} : try_untouched(driver, input);
    Unit *unit = NULL;
    if (!trial.is_conclusive && !load_unit_to_translate(driver, input, &unit))
        return false;
    if (unit)
        return compile_unit(driver, unit, choose_output(driver, input)) &&
               (input->kind != INPUT_FORTRAN || write_fortran_dependencies(driver, input));
    if (!trial.has_run)
        return compile_without_directives(driver, input);
    show_messages(&trial.messages);
    return trial.has_succeeded;
}

static bool compile_any(const Driver *driver, Input *input) {
    bool is_done = input_is_translatable(input)
                       ? compile_translatable(driver, input)
                       : check_foreign_source(driver, input) && compile_without_directives(driver, input);
    return is_done && driver->diagnostics->error_count == 0;
}

bool compile_input(const Driver *driver, Input *input) {
    const char *output = compile_output(driver, input);
    if (!output)
        return compile_any(driver, input);
    workspace_begin_output(driver->workspace, output);
    return workspace_end_output(driver->workspace, compile_any(driver, input));
}
