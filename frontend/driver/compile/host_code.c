#include "frontend/driver/compile/host_code.h"

#include "frontend/driver/host/c_code.h"
#include "frontend/driver/host/fortran.h"
#include "frontend/driver/support/files.h"
#include "translator/host/rewrite_c.h"
#include "translator/host/rewrite_fortran.h"

static HostCode empty_code(Arena *arena, const Unit *unit) {
    return (HostCode){.unit = unit, .text = buffer_new(arena), .companion = buffer_new(arena)};
}

HostCode host_code_untranslated(const Driver *driver, const Unit *unit) {
    HostCode code = empty_code(driver->arena, unit);
    buffer_append(&code.text, unit->text, unit->text_length);
    return code;
}

static void write_c(const Driver *driver, const AccUnit *acc, HostCode *code) {
    const char *abi_path = arena_format(driver->arena, "%s/accc_abi.h", driver->installation->include_dir);
    Buffer abi = buffer_new(driver->arena);
    if (file_read(driver->diagnostics, abi_path, &abi))
        rewrite_c_host(acc, driver->options->kernels.disabled, abi.bytes, &code->text);
}

static void write_fortran(const Driver *driver, const AccUnit *acc, HostCode *code) {
    const Argument *layout =
        options_find(driver->options, WORDS("-fpack-derived", "-fno-align-commons", "-fshort-enums"));
    if (layout)
        diag_error(driver->diagnostics, (Location){0},
                   "%s: '%s' cannot be used with directives: kernels would lay data out differently", acc->unit->path,
                   layout->word);
    buffer_puts(&code->companion, "#include <accc_kernel_abi.h>\n#include <accc_fortran_abi.h>\n");
    rewrite_fortran_host(acc, driver->options->kernels.disabled, &code->text, &code->companion);
}

bool host_code_write(const Driver *driver, const AccUnit *acc, HostCode *code) {
    *code = empty_code(driver->arena, acc->unit);
    if (acc->unit->language == LANGUAGE_FORTRAN)
        write_fortran(driver, acc, code);
    else
        write_c(driver, acc, code);
    return driver->diagnostics->error_count == 0;
}

Buffer *host_code_c_part(HostCode *code) {
    return code->unit->language == LANGUAGE_FORTRAN ? &code->companion : &code->text;
}

bool host_code_compile(const Driver *driver, const HostCode *code, const char *output) {
    return code->unit->language == LANGUAGE_FORTRAN ? compile_fortran_code(driver, code->unit, &code->text, output)
                                                    : compile_c_code(driver, code->unit, &code->text, output);
}
