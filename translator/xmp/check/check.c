#include "translator/xmp/check/checker.h"

XmpUnit *xmp_check(const XmpOutline *outline) {
    const Unit *unit = outline->unit;
    XmpUnit *xmp = ARENA_NEW(unit->arena, XmpUnit);
    *xmp = (XmpUnit){.outline = outline, .arena = unit->arena, .diagnostics = unit->diagnostics};
    int errors_before = xmp->diagnostics->error_count;
    xmp_check_declarations(xmp);
    /* A wrong declaration would make each of its uses seem wrong too. */
    if (xmp->diagnostics->error_count > errors_before)
        return NULL;
    LIST_FOR (place, outline->places)
        if (!xmp_is_declarative(place->directive->kind))
            xmp_check_statement(xmp, place);
    if (xmp->diagnostics->error_count == errors_before)
        xmp_check_split_uses(xmp);
    return xmp->diagnostics->error_count > errors_before ? NULL : xmp;
}
