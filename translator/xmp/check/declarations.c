/* Makes the objects. Directives may come in any order, so each step below goes through all of them. */
#include "translator/xmp/check/checker.h"

#include <string.h>

static XmpObject *new_object(XmpUnit *xmp, XmpObjectKind kind, const XmpPlace *place, const XmpReference *subject) {
    XmpObject *object = ARENA_NEW(xmp->arena, XmpObject);
    *object = (XmpObject){.kind = kind,
                          .name = subject->name.text,
                          .number = xmp->objects.count,
                          .rank = subject->subscripts.count,
                          .place = place,
                          .declaration = subject,
                          .last_place = place};
    LIST_PUSH(xmp->arena, xmp->objects, object);
    return object;
}

void xmp_extend_to(XmpObject *object, const XmpPlace *place) {
    if (place->text.begin > object->last_place->text.begin)
        object->last_place = place;
}

static void declare(XmpUnit *xmp, XmpObjectKind kind, const XmpPlace *place, XmpReference *subject) {
    const XmpObject *older = map_get_name(&place->scope->objects, subject->name.text);
    subject->name.object = new_object(xmp, kind, place, subject);
    if (!older) {
        map_put_name(xmp->arena, &place->scope->objects, subject->name.text, subject->name.object);
        return;
    }
    diag_error(xmp->diagnostics, subject->name.loc, "'%s' is declared twice", older->name);
    diag_note(xmp->diagnostics, older->declaration->name.loc, "this is the first time");
}

static void declare_nodes(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    LIST_FOR (extent, subject->subscripts) {
        if (extent.kind == XMP_SUBSCRIPT_RANGE)
            diag_error(xmp->diagnostics, extent.loc, "nodes take a count, not a range");
        else if (extent.kind == XMP_SUBSCRIPT_STAR && extent_index != subject->subscripts.count - 1)
            diag_error(xmp->diagnostics, extent.loc, "only the %s dimension of nodes can be '*'",
                       subject->has_brackets ? "first" : "last");
    }
    declare(xmp, XMP_OBJECT_NODES, place, subject);
}

static void declare_template(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    bool is_deferred = xmp_is_colon(subject->subscripts.items);
    LIST_FOR (bounds, subject->subscripts) {
        if (xmp_is_colon(&bounds) != is_deferred)
            diag_error(xmp->diagnostics, bounds.loc, "either all dimensions of a template are ':', or none");
        else if (!is_deferred)
            xmp_check_bounds(xmp, &bounds);
    }
    declare(xmp, XMP_OBJECT_TEMPLATE, place, subject);
}

static void link_nodes(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    XmpReference *origin = &place->directive->on;
    if (!origin->name.text || strcmp(origin->name.text, "*") == 0)
        return;
    XmpObject *nodes = subject->name.object, *parent = xmp_resolve_section(xmp, place, origin);
    for (const XmpObject *ancestor = parent; ancestor; ancestor = ancestor->base) {
        if (ancestor == nodes) {
            diag_error(xmp->diagnostics, origin->name.loc, "'%s' is defined in terms of itself", nodes->name);
            return;
        }
    }
    nodes->base = parent;
}

static bool check_formats(const XmpUnit *xmp, const XmpReference *subject, const XmpObject *nodes) {
    int distributed = 0;
    LIST_FOR (format, subject->subscripts)
        distributed += format.kind != XMP_SUBSCRIPT_STAR;
    return distributed == nodes->rank ||
           XMP_REFUSE(xmp, subject->name.loc, "'%s' is distributed in %d dimension%s, but '%s' has %d",
                      subject->name.text, distributed, distributed == 1 ? "" : "s", nodes->name, nodes->rank);
}

bool xmp_is_in_own_scope(const XmpUnit *xmp, const XmpPlace *place, const XmpName *name, const XmpObject *object) {
    return place->scope == object->place->scope ||
           XMP_REFUSE(xmp, name->loc, "'%s' must be in the same scope as the '%s' directive of '%s'",
                      xmp_kind_name(place->directive->kind), xmp_kind_name(object->place->directive->kind), name->text);
}

static void distribute(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    XmpReference *onto = &place->directive->on;
    XmpObject *template = xmp_resolve(xmp, place, &subject->name, XMP_KIND_BIT(TEMPLATE));
    XmpObject *nodes = xmp_resolve(xmp, place, &onto->name, XMP_KIND_BIT(NODES));
    if (!template || !nodes || !xmp_is_in_own_scope(xmp, place, &subject->name, template) ||
        !xmp_check_rank(xmp, &subject->name, template->rank, subject->subscripts.count, "format") ||
        !check_formats(xmp, subject, nodes))
        return;
    if (onto->subscripts.count)
        diag_error(xmp->diagnostics, onto->name.loc, "'onto' takes whole nodes; name the section with 'nodes'");
    if (template->distribution)
        diag_error(xmp->diagnostics, subject->name.loc, "'%s' is distributed twice", template->name);
    LIST_FOR (format, subject->subscripts)
        if (format.sizes)
            xmp_check_sizes(xmp, &format);
    template->distribution = place;
    template->formats = subject->subscripts;
    template->base = nodes;
    xmp_extend_to(template, place);
}

static const char *dummy_name(const XmpSubscript *source) {
    bool is_name = source->kind == XMP_SUBSCRIPT_SINGLE && source->terms.count == 1 && source->terms.items[0].offset &&
                   strcmp(source->terms.items[0].offset, "0") == 0;
    return is_name ? source->terms.items[0].name : NULL;
}

static bool pair(const XmpUnit *xmp, XmpObject *array, int dimension, int target, const char *offset) {
    const XmpSubscript *source = &array->declaration->subscripts.items[dimension];
    XmpAxis *axis = &array->axes[dimension];
    if (axis->target >= 0)
        return XMP_REFUSE(xmp, source->loc, "'%s' stands in two subscripts of the template", source->first);
    *axis = (XmpAxis){.target = target, .offset = offset};
    return true;
}

static bool pair_colon(const XmpUnit *xmp, XmpObject *array, int target, Location loc) {
    if (xmp_has_deferred_bounds(array->base))
        return XMP_REFUSE(xmp, loc, "':' needs a template with known bounds; align by index names instead");
    LIST_FOR (source, array->declaration->subscripts)
        if (xmp_is_colon(&source) && array->axes[source_index].target < 0)
            return pair(xmp, array, source_index, target, NULL);
    return XMP_REFUSE(xmp, loc, "this ':' has no partner in the subscripts of '%s'", array->name);
}

static bool pair_subscript(const XmpUnit *xmp, XmpObject *array, int target, const XmpSubscript *subscript) {
    if (subscript->kind == XMP_SUBSCRIPT_STAR)
        return true;
    if (xmp_is_colon(subscript))
        return pair_colon(xmp, array, target, subscript->loc);
    int dimension = -1, uses = 0;
    const char *offset = NULL;
    LIST_FOR (term, subscript->terms)
        LIST_FOR (source, array->declaration->subscripts)
            if (dummy_name(&source) && strcmp(dummy_name(&source), term.name) == 0)
                dimension = source_index, offset = term.offset, uses++;
    if (uses != 1 || !offset || subscript->kind != XMP_SUBSCRIPT_SINGLE)
        return XMP_REFUSE(xmp, subscript->loc, "expected '*', ':', or one index of '%s' plus an offset", array->name);
    return pair(xmp, array, dimension, target, offset);
}

static void pair_axes(const XmpUnit *xmp, XmpObject *array, const XmpReference *with) {
    LIST_FOR (source, array->declaration->subscripts) {
        array->axes[source_index].target = -1;
        if (source.kind != XMP_SUBSCRIPT_STAR && !xmp_is_colon(&source) && !dummy_name(&source)) {
            diag_error(xmp->diagnostics, source.loc, "expected the name of an index, '*' or ':'");
            return;
        }
    }
    LIST_FOR (subscript, with->subscripts)
        if (!pair_subscript(xmp, array, subscript_index, &subscript))
            return;
    LIST_FOR (source, array->declaration->subscripts)
        if (xmp_is_colon(&source) && array->axes[source_index].target < 0)
            diag_error(xmp->diagnostics, source.loc, "this ':' has no partner in the subscripts of '%s'",
                       with->name.text);
}

static bool can_align(const XmpUnit *xmp, const XmpName *name) {
    if (name->variable->array)
        return XMP_REFUSE(xmp, name->loc, "'%s' is aligned twice", name->text);
    if (!name->variable->dimensions.count)
        return XMP_REFUSE(xmp, name->loc, "'%s' is not an array", name->text);
    if (name->variable->has_initializer || name->variable->is_constant)
        return XMP_REFUSE(xmp, name->loc, "'%s' has an initial value, so it cannot be aligned", name->text);
    return true;
}

static void align(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    XmpReference *with = &place->directive->on;
    XmpVariable *variable = subject->name.variable;
    if (!can_align(xmp, &subject->name) || !xmp_resolve(xmp, place, &with->name, XMP_KIND_BIT(TEMPLATE)) ||
        !xmp_resolve_section(xmp, place, with) ||
        !xmp_check_rank(xmp, &with->name, with->name.object->rank, with->subscripts.count, "subscript") ||
        !xmp_check_rank(xmp, &subject->name, variable->dimensions.count, subject->subscripts.count, "subscript"))
        return;
    XmpObject *array = variable->array = new_object(xmp, XMP_OBJECT_ARRAY, place, subject);
    array->variable = variable;
    array->base = with->name.object;
    pair_axes(xmp, array, with);
}

static XmpSubscript format_along(const XmpObject *array, const XmpAxis *axis) {
    return axis->target < 0 ? (XmpSubscript){.kind = XMP_SUBSCRIPT_STAR} : xmp_format_of(array->base, axis->target);
}

static void add_shadow(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    XmpObject *array = xmp_aligned_array(xmp, &subject->name);
    if (!array || !xmp_is_in_own_scope(xmp, place, &subject->name, array) ||
        !xmp_check_rank(xmp, &subject->name, array->rank, subject->subscripts.count, "width"))
        return;
    if (array->shadow)
        diag_error(xmp->diagnostics, subject->name.loc, "'%s' has a shadow already", array->name);
    array->shadow = place;
    xmp_extend_to(array, place);
    for (int i = 0; i < array->rank; i++) {
        const XmpSubscript *width = &subject->subscripts.items[i];
        if (width->first && strcmp(width->first, "0") == 0 && strcmp(width->second, "0") == 0)
            continue;
        array->axes[i].width = width;
        if (width->first && format_along(array, &array->axes[i]).kind == XMP_SUBSCRIPT_CYCLIC)
            diag_error(xmp->diagnostics, width->loc, "the shadow of a cyclic dimension must be 0 or '*'");
    }
}

static void classify_axes(XmpObject *array) {
    for (XmpAxis *axis = array->axes; axis < array->axes + array->rank; axis++) {
        XmpSubscript format = format_along(array, axis);
        axis->is_whole = format.kind == XMP_SUBSCRIPT_STAR && !axis->width;
        axis->is_cyclic = format.kind == XMP_SUBSCRIPT_CYCLIC && !axis->width;
        axis->has_unit_blocks = !xmp_is_block_cyclic(format);
    }
}

static void add_in_order(XmpUnit *xmp, Map *added, XmpObject *object) {
    if (map_get(added, object))
        return;
    map_put(xmp->arena, added, object, object);
    if (object->base) {
        add_in_order(xmp, added, object->base);
        if (object->base->place->scope == object->place->scope)
            xmp_extend_to(object, object->base->last_place);
    }
    if (object->kind == XMP_OBJECT_ARRAY)
        classify_axes(object);
    LIST_PUSH(xmp->arena, xmp->objects, object);
}

static const struct {
    XmpKind kind;
    void (*run)(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject);
} steps[] = {{XMP_NODES, declare_nodes},
             {XMP_TEMPLATE, declare_template},
             {XMP_DISTRIBUTE, distribute},
             {XMP_NODES, link_nodes},
             {XMP_ALIGN, align},
             {XMP_SHADOW, add_shadow},
             {XMP_GPUNODES, xmp_check_gpunodes},
             {XMP_GPUDATA, xmp_check_gpudata}};

void xmp_check_declarations(XmpUnit *xmp) {
    int errors_before = xmp->diagnostics->error_count;
    for (int step = 0; step < COUNT_OF(steps); step++)
        LIST_FOR (place, xmp->outline->places)
            for (int i = 0; place->directive->kind == steps[step].kind && i < place->directive->subjects.count; i++)
                steps[step].run(xmp, place, &place->directive->subjects.items[i]);
    if (xmp->diagnostics->error_count > errors_before)
        return;
    XmpUnit unordered = *xmp;
    Map added = {0};
    memset(&xmp->objects, 0, sizeof xmp->objects);
    LIST_FOR (object, unordered.objects)
        add_in_order(xmp, &added, object);
}
