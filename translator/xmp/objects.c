#include "translator/xmp/checker.h"

#include <string.h>

XmpObject *xmp_find_object(const XmpScope *scope, const char *name) {
    for (; scope; scope = scope->parent) {
        XmpObject *object = map_get_name(&scope->objects, name);
        if (object)
            return object;
        LIST_FOR (import, scope->imports)
            if (strcmp(import.name, name) == 0)
                return xmp_find_object(import.scope, import.original);
    }
    return NULL;
}

bool xmp_is_colon(const XmpSubscript *subscript) {
    return subscript->kind == XMP_SUBSCRIPT_RANGE && !subscript->first && !subscript->second && !subscript->step;
}

bool xmp_spelt_alike(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool xmp_has_deferred_bounds(const XmpObject *template) {
    return xmp_is_colon(template->declaration->subscripts.items);
}

bool xmp_awaits_template_fix(const XmpObject *template) {
    LIST_FOR (format, template->formats)
        if (format.kind == XMP_SUBSCRIPT_GBLOCK && !format.sizes)
            return true;
    return xmp_has_deferred_bounds(template);
}

XmpSubscript xmp_format_of(const XmpObject *on, int dimension) {
    return on->kind == XMP_OBJECT_NODES ? (XmpSubscript){.kind = XMP_SUBSCRIPT_BLOCK} : on->formats.items[dimension];
}

bool xmp_is_block_cyclic(XmpSubscript format) {
    return format.kind == XMP_SUBSCRIPT_CYCLIC && format.first && strcmp(format.first, "1") != 0;
}

bool xmp_is_split(const XmpVariable *variable) {
    const XmpObject *array = variable->array;
    for (int i = 0; array && array->base->gpu_place && i < array->rank; i++)
        if (array->axes[i].target == array->base->split_dimension)
            return true;
    return false;
}

bool xmp_is_split_loop(const XmpPlace *place) {
    const XmpObject *on = place->directive->on.name.object;
    return place->directive->kind == XMP_LOOP && on->kind == XMP_OBJECT_TEMPLATE && on->gpu_place;
}

int xmp_access_rank(const XmpAccess *access) {
    int rank = access->variable->dimensions.count - access->subscripts.count;
    LIST_FOR (subscript, access->subscripts)
        rank += subscript.is_range;
    return rank;
}

static const char *describe_kinds(unsigned kinds) {
    return kinds == XMP_KIND_BIT(NODES)      ? "nodes"
           : kinds == XMP_KIND_BIT(TEMPLATE) ? "a template"
                                             : "nodes or a template";
}

XmpObject *xmp_resolve(const XmpUnit *xmp, const XmpPlace *place, XmpName *name, unsigned kinds) {
    XmpObject *object = xmp_find_object(place->scope, name->text);
    if (object && (kinds & (1U << object->kind)))
        return name->object = object;
    diag_error(xmp->diagnostics, name->loc, "'%s' is not declared as %s", name->text, describe_kinds(kinds));
    return NULL;
}

bool xmp_check_rank(const XmpUnit *xmp, const XmpName *name, int rank, int count, const char *what) {
    return count == rank || XMP_REFUSE(xmp, name->loc, "'%s' has %d dimension%s, but %d %s%s given", name->text, rank,
                                       rank == 1 ? "" : "s", count, what, count == 1 ? " is" : "s are");
}

XmpObject *xmp_resolve_section(const XmpUnit *xmp, const XmpPlace *place, XmpReference *section) {
    XmpObject *object = xmp_resolve(xmp, place, &section->name, XMP_KIND_BIT(NODES) | XMP_KIND_BIT(TEMPLATE));
    if (!object)
        return NULL;
    if (object->kind == XMP_OBJECT_TEMPLATE && !object->distribution) {
        diag_error(xmp->diagnostics, section->name.loc, "template '%s' has no 'distribute' directive", object->name);
        return NULL;
    }
    int count = section->subscripts.count;
    return !count || xmp_check_rank(xmp, &section->name, object->rank, count, "subscript") ? object : NULL;
}

XmpObject *xmp_aligned_array(const XmpUnit *xmp, const XmpName *name) {
    if (!name->variable->array)
        diag_error(xmp->diagnostics, name->loc, "'%s' is not aligned with a template", name->text);
    return name->variable->array;
}

void xmp_check_bounds(const XmpUnit *xmp, const XmpSubscript *bounds) {
    if (!bounds->first || bounds->step || (bounds->kind == XMP_SUBSCRIPT_RANGE && !bounds->second))
        diag_error(xmp->diagnostics, bounds->loc, "expected a size, or two numbers with ':' between them");
}

void xmp_check_sizes(const XmpUnit *xmp, const XmpSubscript *gblock) {
    const XmpVariable *sizes = gblock->sizes;
    if (sizes->dimensions.count != 1 || (sizes->element != XMP_SIGNED && sizes->element != XMP_UNSIGNED))
        diag_error(xmp->diagnostics, gblock->loc, "the sizes '%s' must be a one-dimensional array of integers",
                   sizes->name);
}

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
