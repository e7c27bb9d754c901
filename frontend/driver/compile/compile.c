/*     source -> tree -> analysis -+-> host code ---------------------------------+-> object
 *                                 +-> kernel form -> device code -> kernel unit -+ */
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
#include "xcodeml/support/errand.h"

static bool join(const Driver *driver, const char *host_part, const char *kernel_part, const char *output) {
    Diagnostics *diagnostics = driver->diagnostics;
    Buffer whole = buffer_new(driver->arena);
    if (driver->options->stage == STAGE_ASSEMBLY) {
        Buffer kernel_assembly = buffer_new(driver->arena);
        if (!file_read(diagnostics, host_part, &whole) || !file_read(diagnostics, kernel_part, &kernel_assembly))
            return false;
        assembly_append(&whole, kernel_assembly.bytes);
    } else {
        const char *joined = workspace_path(driver->workspace, "joined.o");
        if (!join_objects(driver, WORDS(host_part, kernel_part), joined) || !file_read(diagnostics, joined, &whole))
            return false;
    }
    return file_write(diagnostics, output, whole.bytes, whole.length);
}

typedef struct KernelPart {
    Driver driver;
    Kernels *kernels;
    Buffer *unit;
    const char *output;
} KernelPart;

static bool compile_kernel_part(void *state, Buffer *unused) {
    (void)unused;
    KernelPart *part = state;
    return (!part->kernels || kernels_build(&part->driver, part->kernels, part->unit)) &&
           compile_kernel_unit(&part->driver, part->unit, &part->driver.options->kernels, part->output);
}

/* `kernels` is NULL if there are none, or if they wait for link time. */
static bool compile_parts(const Driver *driver, HostCode *code, Kernels *kernels, const char *output) {
    if (!output || (!kernels && code->companion.length == 0))
        return host_code_compile(driver, code, output);
    /* The host compiler names its side files, such as coverage notes, after its output. */
    const char *host_part = file_is_replaceable(output) ? output : workspace_path(driver->workspace, "host.o");
    KernelPart part = {*driver, kernels, &code->companion, workspace_path(driver->workspace, "kernels.o")};
    Workspace branch = workspace_branch(driver->workspace);
    part.driver.workspace = &branch;
    Errand *errand = errand_start(driver->diagnostics, compile_kernel_part, &part);
    if (!host_code_compile(driver, code, host_part)) {
        errand_discard(errand);
        return false;
    }
    return errand_finish(errand, NULL) && join(driver, host_part, part.output, output);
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
    return input->object = workspace_path(driver->workspace, default_output(driver, input, ".o"));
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

bool compile_input(const Driver *driver, Input *input) {
    if (!input_is_translatable(input))
        return check_foreign_source(driver, input) && compile_without_directives(driver, input);
    const char *output = compile_output(driver, input);
    if (!output)
        return compile_translatable(driver, input);
    workspace_begin_output(driver->workspace, output);
    return workspace_end_output(driver->workspace, compile_translatable(driver, input));
}
