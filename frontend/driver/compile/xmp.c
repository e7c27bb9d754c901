#include "frontend/driver/compile/xmp.h"

#include "frontend/driver/host/fortran.h"
#include "frontend/driver/support/files.h"
#include "translator/xmp/c/rewrite_c.h"
#include "translator/xmp/fortran/rewrite_fortran.h"

static bool read_header(const Driver *driver, const char *name, Buffer *text) {
    return file_read(driver->diagnostics, arena_format(driver->arena, "%s/%s", driver->installation->include_dir, name),
                     text);
}

bool translate_xmp_in_c(const Driver *driver, CSource *source, Unit **unit) {
    *unit = NULL;
    XmpOutline *outline = c_outline_xmp(driver->arena, driver->diagnostics, source);
    if (!outline || !xmp_is_in_c(outline))
        return outline;
    Buffer abi = buffer_new(driver->arena), text = buffer_new(driver->arena);
    if (!read_header(driver, "accc_xmp_abi.h", &abi) || !read_header(driver, "accc_xmp_gpu_abi.h", &abi) ||
        !xmp_rewrite_c(outline, abi.bytes, &text))
        return false;
    *unit = outline->unit;
    (*unit)->text = source->text = text.bytes;
    (*unit)->text_length = source->length = text.length;
    (*unit)->declarations.count = (*unit)->directive_count = 0;
    return true;
}

bool translate_xmp_in_fortran(const Driver *driver, FortranSource *source, Unit **unit) {
    *unit = NULL;
    if (!fortran_may_have_xmp(driver->arena, source))
        return true;
    FortranSource whole = *source;
    whole.options.ignores_acc_lines = driver->options->ignores_directives;
    whole.options.include_dirs = (StringList){0};
    words_add(driver->arena, &whole.options.include_dirs, source->options.include_dirs);
    host_add_fortran_folders(driver, &whole.options);
    const XmpOutline *outline = fortran_outline_xmp(driver->arena, driver->diagnostics, &whole);
    Buffer text = buffer_new(driver->arena);
    if (!outline || !xmp_rewrite_fortran(outline, &text))
        return false;
    if (text.length) {
        *unit = outline->unit;
        (*unit)->text = source->text = text.bytes;
        (*unit)->text_length = source->length = text.length;
    }
    return true;
}
