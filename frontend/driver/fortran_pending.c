/* Refuses Fortran with directives until the front end and the rewriter are part of the build. */
#include "frontend/fortran/fortran_frontend.h"
#include "translator/host/rewrite_fortran.h"

#include <string.h>

static void refuse(Diagnostics *diagnostics, const char *path) {
    diag_error(diagnostics, (Location){path, 1, 1}, "this version of accc does not translate directives in Fortran");
}

bool fortran_may_have_directives(Arena *arena, const FortranSource *source) {
    (void)arena;
    return strcasestr(source->text, "$acc") != NULL;
}

Unit *fortran_parse(Arena *arena, Diagnostics *diagnostics, const FortranSource *source) {
    (void)arena;
    refuse(diagnostics, source->path);
    return NULL;
}

void rewrite_fortran_host(const AccUnit *acc, Buffer *fortran, Buffer *companion) {
    (void)fortran, (void)companion;
    refuse(acc->unit->diagnostics, acc->unit->path);
}
