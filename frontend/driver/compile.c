/*     source -> tree -> analysis -+-> host code ---------------------------------+-> object
 *                                 +-> kernel form -> device code -> kernel unit -+ */
#include "frontend/driver/compile.h"

#include "frontend/driver/host/assembly.h"
#include "frontend/driver/host/outputs.h"
#include "frontend/driver/host/translated.h"
#include "frontend/driver/host/untouched.h"
#include "frontend/driver/kernels.h"
#include "frontend/driver/link/record.h"
#include "frontend/driver/load.h"
#include "frontend/driver/support/files.h"
#include "translator/host/rewrite_c.h"

bool write_host_code(const Driver *driver, const AccUnit *acc, Buffer *code) {
    const char *abi_path = arena_format(driver->arena, "%s/accc_abi.h", driver->installation->include_dir);
    Buffer abi = buffer_new(driver->arena);
    if (!file_read(driver->diagnostics, abi_path, &abi))
        return false;
    rewrite_c_host(acc, abi.bytes, code);
    return driver->diagnostics->error_count == 0;
}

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

static bool compile_with_kernels(const Driver *driver, const Buffer *host_code, Kernels *kernels, const char *output) {
    /* The host compiler names its side files, such as coverage notes, after its output. */
    const char *host_part = file_is_replaceable(output) ? output : workspace_path(driver->workspace, "host.o");
    const char *kernel_part = workspace_path(driver->workspace, "kernels.o");
    Buffer kernel_unit = buffer_new(driver->arena);
    return compile_host_code(driver, host_code, kernels->acc->unit->path, host_part) &&
           kernels_build(driver, kernels, &kernel_unit) &&
           compile_kernel_unit(driver, &kernel_unit, kernels->options, kernel_part) &&
           join(driver, host_part, kernel_part, output);
}

/* With no `output`, only checks. */
static bool compile_unit(const Driver *driver, Unit *unit, const char *output) {
    Buffer host_code = buffer_new(driver->arena);
    if (driver->options->ignores_directives) {
        buffer_append(&host_code, unit->text, unit->text_length);
        return compile_host_code(driver, &host_code, unit->path, output);
    }
    const AccUnit *acc = acc_analyse(unit);
    if (!acc)
        return false;
    bool makes_kernels = output && acc->regions.count > 0 && !acc->regions_need_import;
    Kernels kernels;
    if (!kernels_translate(driver, acc, &driver->options->kernels, (TranslateOptions){.is_check_only = !makes_kernels},
                           &kernels) ||
        !write_host_code(driver, acc, &host_code) || !record_append(&kernels, &host_code))
        return false;
    return makes_kernels ? compile_with_kernels(driver, &host_code, &kernels, output)
                         : compile_host_code(driver, &host_code, unit->path, output);
}

static bool compile_translatable(const Driver *driver, Input *input) {
    bool is_for_link = driver->options->stage <= STAGE_DEVICE_LINK;
    Trial trial = driver->options->ignores_directives ? (Trial){0} : try_untouched(driver, input);
    Unit *unit = NULL;
    if (!trial.is_conclusive && !load_unit_to_translate(driver, input, &unit))
        return false;
    if (unit && is_for_link) {
        input->object = workspace_path(driver->workspace, default_output(driver, input, ".o"));
        return compile_unit(driver, unit, input->object);
    }
    if (unit)
        return compile_unit(driver, unit, compile_output(driver, input));
    if (trial.has_run) {
        show_messages(&trial.messages);
        return trial.has_succeeded;
    }
    return is_for_link || compile_untouched(driver, input);
}

bool compile_input(const Driver *driver, Input *input) {
    if (!input_is_translatable(input))
        return check_foreign_source(driver, input) &&
               (driver->options->stage <= STAGE_DEVICE_LINK || compile_untouched(driver, input));
    const char *output = compile_output(driver, input);
    if (!output)
        return compile_translatable(driver, input);
    workspace_begin_output(driver->workspace, output);
    return workspace_end_output(driver->workspace, compile_translatable(driver, input));
}
