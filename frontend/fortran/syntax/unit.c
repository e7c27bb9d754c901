/* The unit that both the XcalableMP stage and the front end proper start from. */
#include "frontend/fortran/syntax/syntax.h"

#include <string.h>

static const char *unit_id(Arena *arena, const FortranSource *source, const FFile *file) {
    const FortranOptions *options = &source->options;
    int kinds[] = {options->integer_kind, options->real_kind, options->double_kind, options->real_4_kind,
                   options->real_8_kind};
    uint64_t hash = hash_bytes(hash_bytes(HASH_SEED, source->path, strlen(source->path)), file->text, file->length);
    return arena_format(arena, "%016llx", (unsigned long long)hash_bytes(hash, kinds, sizeof kinds));
}

Unit *fortran_unit_new(Arena *arena, Diagnostics *diagnostics, const FortranSource *source, const FFile *file) {
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){.arena = arena,
                   .diagnostics = diagnostics,
                   .language = LANGUAGE_FORTRAN,
                   .path = source->path,
                   .id = unit_id(arena, source, file),
                   .text = file->text,
                   .text_length = file->length,
                   .text_flavor = source->options.is_fixed_form ? "fixed" : "free"};
    return unit;
}
