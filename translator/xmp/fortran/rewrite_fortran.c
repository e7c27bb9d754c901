#include "translator/xmp/fortran/rewrite_fortran.h"

#include "translator/xmp/fortran/fortran_writer.h"

/* A saved array keeps what it is built on, since template_fix would otherwise not reach its template again. */
static void find_saved_objects(FortranWriter *w) {
    LIST_FOR (object, w->base.xmp->objects) {
        if (object->kind != XMP_OBJECT_ARRAY || home_of(object)->kind != FXMP_PROCEDURE || !array_of(object)->is_saved)
            continue;
        for (const XmpObject *kept = object; kept && home_of(kept) == home_of(object); kept = kept->base)
            map_put(w->arena, &w->saved, kept, w);
    }
}

bool xmp_rewrite_fortran(const XmpOutline *outline, Buffer *out) {
    const XmpUnit *xmp = xmp_check(outline);
    if (!xmp)
        return false;
    const FXmpFile *file = outline->source;
    FortranWriter w = {.base = {&fortran_language, xmp, xmp->arena, xmp->diagnostics, {0}},
                       .arena = xmp->arena,
                       .file = file,
                       .changes = arena_alloc(xmp->arena, (size_t)(file->lines.count + 1) * sizeof(LineChanges))};
    find_saved_objects(&w);
    LIST_FOR (line, file->lines)
        fw_rewrite_mentions(&w, line);
    LIST_FOR (object, xmp->objects)
        fw_declare_object(&w, object);
    LIST_FOR (line, file->lines)
        fw_finish_declaration(&w, line);
    LIST_FOR (unit, file->units)
        fw_write_lifetimes(&w, unit);
    LIST_FOR (object, xmp->objects)
        fw_use_kept_offsets(&w, object);
    xmp_write_statements(&w.base);
    LIST_FOR (line, file->lines) {
        fw_leave_constructs(&w, line);
        if (line->sharing_clause)
            fw_share_variables(&w, line);
    }
    LIST_FOR (unit, file->units)
        fw_finish_unit(&w, unit);
    fw_write_text(&w, out);
    return !xmp->diagnostics->error_count;
}
