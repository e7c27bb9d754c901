#include "translator/xmp/objects.h"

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
