#include "translation.h"

#include "backends/targets.h"
#include "translator/acc/joins/runs.h"
#include "translator/acc/variable_table.h"
#include "translator/host/rewrite_c.h"
#include "translator/host/rewrite_fortran.h"
#include "translator/mistakes/mistakes.h"
#include "translator/translate.h"
#include "translator/xmp/c/rewrite_c.h"

static void write_host_code(const AccUnit *acc) {
    Buffer text = buffer_new(acc->unit->arena), companion = buffer_new(acc->unit->arena);
    if (acc->unit->language == LANGUAGE_FORTRAN)
        rewrite_fortran_host(acc, (StringList){0}, &text, &companion);
    else
        rewrite_c_host(acc, (StringList){0}, "", &text);
}

void fuzz_translate(Unit *unit) {
    AccUnit *acc = unit ? acc_analyse(unit) : NULL;
    if (!acc)
        return;
    warn_of_races(acc);
    warn_of_partial_results(acc);
    warn_of_overruns(acc);
    find_joins(acc, (StringList){0});
    if (!translate(acc, backend_host.schedules[0], &(TranslateOptions){.is_check_only = true}))
        return;
    variable_table(acc, NULL, 0);
    if (unit->text && unit->diagnostics->error_count == 0)
        write_host_code(acc);
}

void fuzz_translate_c(Diagnostics *diagnostics, CSource source, bool has_xmp) {
    Arena *arena = diagnostics->arena;
    XmpOutline *outline = has_xmp ? c_outline_xmp(arena, diagnostics, &source) : NULL;
    if (has_xmp && !outline)
        return;
    if (outline && xmp_is_in_c(outline)) {
        Buffer text = buffer_new(arena);
        if (!xmp_rewrite_c(outline, "typedef long AcccXmpWord;\n", &text))
            return;
        source.text = text.bytes;
        source.length = text.length;
    }
    fuzz_translate(c_parse(arena, diagnostics, &source));
}
