/* What declarations and statements both check: the names of objects, ranks, bounds and sizes. */
#include "translator/xmp/check/checker.h"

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
