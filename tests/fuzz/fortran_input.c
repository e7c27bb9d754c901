#include "fortran_input.h"

#include "frontend/fortran/fortran_frontend.h"
#include "no_files.h"
#include "translation.h"
#include "translator/xmp/fortran/rewrite_fortran.h"

#include <assert.h>
#include <string.h>

FortranInput fortran_input_split(Arena *arena, const uint8_t *data, size_t size) {
    static const char divider[] = "\n\f\n";
    FortranInput input = {buffer_new(arena), buffer_new(arena)};
    const uint8_t *found = memmem(data, size, divider, strlen(divider));
    size_t length = found ? (size_t)(found - data) : size, rest = found ? length + strlen(divider) : size;
    buffer_append(&input.source, data, length);
    buffer_append(&input.second_file, data + rest, size - rest);
    return input;
}

static FortranOptions options_named(const char *words) {
    bool is_fixed = strstr(words, "fixed"), is_wide = strstr(words, "wide");
    return (FortranOptions){.is_fixed_form = is_fixed,
                            .line_length = strstr(words, "long") ? 0
                                           : is_fixed            ? 72
                                                                 : 132,
                            .has_openmp_lines = strstr(words, "openmp"),
                            .has_debug_lines = strstr(words, "debug"),
                            .has_backslash = strstr(words, "backslash"),
                            .is_implicit_none = strstr(words, "none"),
                            .integer_kind = is_wide ? 8 : 4,
                            .real_kind = is_wide ? 8 : 4,
                            .double_kind = is_wide ? 16 : 8,
                            .real_4_kind = 4,
                            .real_8_kind = 8};
}

static bool translate_xmp(Arena *arena, Diagnostics *diagnostics, FortranSource *source) {
    if (!fortran_may_have_xmp(arena, source))
        return true;
    const XmpOutline *outline = fortran_outline_xmp(arena, diagnostics, source);
    Buffer text = buffer_new(arena);
    if (!outline || !xmp_rewrite_fortran(outline, &text))
        return false;
    if (text.length) {
        source->text = text.bytes;
        source->length = text.length;
    }
    return true;
}

static bool translate_acc(Arena *arena, Diagnostics *diagnostics, const FortranSource *source) {
    if (!fortran_may_have_directives(arena, source))
        return true;
    Unit *unit = fortran_parse(arena, diagnostics, source);
    fuzz_translate(unit);
    return unit;
}

void fortran_input_translate(Arena *arena, const FortranInput *input, const char *module_folder) {
    const Buffer *text = &input->source;
    const char *words = arena_copy(arena, text->bytes, strcspn(text->bytes, "\n"));
    FortranSource source = {"input.f90", text->bytes, text->length, options_named(words)};
    if (module_folder)
        LIST_PUSH(arena, source.options.include_dirs, module_folder);
    fuzz_offer_file("part.inc", input->second_file.bytes, input->second_file.length);
    Diagnostics diagnostics = {.arena = arena};
    bool is_translated = (!strstr(words, "xmp") || translate_xmp(arena, &diagnostics, &source)) &&
                         translate_acc(arena, &diagnostics, &source);
    assert(is_translated || diagnostics.error_count);
    fuzz_offer_file(NULL, NULL, 0);
}
