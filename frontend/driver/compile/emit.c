#include "frontend/driver/compile/emit.h"

#include "frontend/driver/compile/host_code.h"
#include "frontend/driver/compile/kernels.h"
#include "frontend/driver/compile/load.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"
#include "xcodeml/xml.h"

static bool check_inputs(const Driver *driver) {
    const Options *options = driver->options;
    bool is_whole_file = options->emit <= EMIT_HOST;
    if (is_whole_file && options->inputs.count > 1)
        diag_error(driver->diagnostics, (Location){0}, "--emit=xmp, xcodeml and host take one input file");
    if (options->emit == EMIT_XMP && !options->has_xmp)
        diag_error(driver->diagnostics, (Location){0}, "--emit=xmp needs -fxmp");
    if (options->ignores_directives)
        diag_error(driver->diagnostics, (Location){0}, "--emit cannot be used with -fno-openacc");
    LIST_FOR (input, options->inputs)
        if (!input_is_translatable(input))
            diag_error(driver->diagnostics, (Location){0}, "%s: --emit needs C, Fortran or XcodeML", input->path);
    return driver->diagnostics->error_count == 0;
}

static bool analyse_inputs(const Driver *driver, AccUnitList *units) {
    LIST_FOR (input, driver->options->inputs) {
        Unit *unit = load_unit(driver, input);
        const AccUnit *acc = unit ? kernels_analyse(driver, unit) : NULL;
        if (!acc)
            return false;
        LIST_PUSH(driver->arena, *units, acc);
    }
    return true;
}

static const char *on_one_line(Arena *arena, const char *path) {
    return words_join(arena, words_split_at(arena, path, "\r\n"), "?");
}

static bool write_device_code(const Driver *driver, const Kernels *kernels, bool has_other_files, Buffer *text) {
    bool has_several = has_other_files || kernels->backends.count > 1 || kernels->backends.items[0]->schedules[1];
    int schedule = 0;
    for (int i = 0; i < kernels->images.count && kernels->images.items[i].is_requested; i++) {
        const Image *image = &kernels->images.items[i];
        schedule = i > 0 && image[-1].backend == image->backend ? schedule + 1 : 0;
        const char *schedule_name = image->backend->schedules[schedule]->schedule;
        if (has_several)
            buffer_printf(text, "%s%s %s: target %s%s%s\n", text->length > 0 ? "\n" : "",
                          image->backend->dialect ? "//" : "#", on_one_line(driver->arena, kernels->acc->unit->path),
                          image->backend->name, *schedule_name ? ", schedule " : "", schedule_name);
        if (image->backend->dialect)
            backend_emit(image->backend, image->module, false, text);
        else if (!image->backend->list(driver->diagnostics, image, text))
            return false;
    }
    return true;
}

/* The files are translated together, as at link time, so that regions can call each other's routines. */
static bool write_kernel_stage(const Driver *driver, AccUnitList units, Buffer *text) {
    EmitKind kind = driver->options->emit;
    LIST_FOR (acc, units) {
        TranslateOptions request = {
            .is_check_only = acc->regions.count == 0,
            .others = units,
            .loop_form_dump = kind == EMIT_LOOPS ? text : NULL,
            .kernel_form_dump = kind == EMIT_KERNELS ? text : NULL,
        };
        Kernels kernels;
        if (!kernels_translate(driver, acc, &driver->options->kernels, request, &kernels))
            return false;
        if (kind == EMIT_DEVICE && !request.is_check_only &&
            !write_device_code(driver, &kernels, units.count > 1, text))
            return false;
    }
    return true;
}

static bool write_host_stage(const Driver *driver, const AccUnit *acc, Buffer *text) {
    if (!acc->unit->text) {
        diag_error(driver->diagnostics, (Location){0}, "%s: the document has no source text", acc->unit->path);
        return false;
    }
    HostCode code;
    bool is_written = host_code_write(driver, acc, &code);
    *text = code.text;
    return is_written;
}

static bool write_stage(const Driver *driver, AccUnitList units, Buffer *text) {
    if (units.count == 0) {
        diag_error(driver->diagnostics, (Location){0}, "no input files");
        return false;
    }
    const AccUnit *first = units.items[0];
    if (driver->options->emit == EMIT_XMP) {
        buffer_append(text, first->unit->text, first->unit->text_length);
        return true;
    }
    if (driver->options->emit == EMIT_XCODEML) {
        xcodeml_write(first->unit, text);
        return true;
    }
    return driver->options->emit == EMIT_HOST ? write_host_stage(driver, first, text)
                                              : write_kernel_stage(driver, units, text);
}

bool emit_stage(const Driver *driver) {
    if (!check_inputs(driver))
        return false;
    const char *output = driver->options->output ? driver->options->output : "-";
    AccUnitList units = {0};
    Buffer text = buffer_new(driver->arena);
    workspace_begin_output(driver->workspace, output);
    return workspace_end_output(driver->workspace,
                                analyse_inputs(driver, &units) && write_stage(driver, units, &text) &&
                                    file_write(driver->diagnostics, output, text.bytes, text.length));
}
