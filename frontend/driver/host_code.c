#include "frontend/driver/host_code.h"

#include "frontend/driver/host/c_code.h"
#include "frontend/driver/host/fortran.h"
#include "frontend/driver/options/fortran_options.h"
#include "frontend/driver/support/files.h"
#include "translator/host/rewrite_c.h"

#include <string.h>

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
        rewrite_c_host(acc, abi.bytes, &code->text);
}

bool host_code_write(const Driver *driver, const AccUnit *acc, HostCode *code) {
    *code = empty_code(driver->arena, acc->unit);
    if (acc->unit->language == LANGUAGE_FORTRAN)
        rewrite_fortran_host(acc, &code->text, &code->companion, &code->sidecars);
    else
        write_c(driver, acc, code);
    return driver->diagnostics->error_count == 0;
}

Buffer *host_code_c_part(HostCode *code) {
    return code->unit->language == LANGUAGE_FORTRAN ? &code->companion : &code->text;
}

/* One that has not changed keeps its date, as a module does. */
static bool write_sidecar(const Driver *driver, const Sidecar *sidecar) {
    const char *path = arena_format(driver->arena, "%s/%s", fortran_module_folder(driver->options), sidecar->file_name);
    Buffer old = buffer_new(driver->arena);
    if (buffer_read_file(&old, path) && strcmp(old.bytes, sidecar->text) == 0)
        return true;
    return file_write(driver->diagnostics, path, sidecar->text, strlen(sidecar->text));
}

bool host_code_compile(const Driver *driver, const HostCode *code, const char *output) {
    if (code->unit->language == LANGUAGE_C)
        return compile_c_code(driver, code->unit, &code->text, output);
    if (!compile_fortran_code(driver, code->unit, &code->text, output))
        return false;
    LIST_FOR (sidecar, code->sidecars)
        if (!write_sidecar(driver, &sidecar))
            return false;
    return true;
}
