/* The rules of XMP/GPU. Part of a split array lives on a device, so only what knows of that may touch it. */
#include "translator/xmp/check/checker.h"

#include <string.h>

static bool attach(const XmpUnit *xmp, const XmpPlace *place, const XmpName *name, XmpObject *object) {
    if (object->gpu_place)
        return XMP_REFUSE(xmp, name->loc, "'%s' has a '%s' directive already", name->text,
                          xmp_kind_name(place->directive->kind));
    if (!xmp_is_in_own_scope(xmp, place, name, object))
        return false;
    object->gpu_place = place;
    xmp_extend_to(object, place);
    return true;
}

void xmp_check_gpunodes(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    XmpReference *on = &place->directive->on;
    XmpObject *nodes = xmp_resolve(xmp, place, &on->name, XMP_KIND_BIT(NODES));
    if (subject->subscripts.count != 1 || subject->subscripts.items->kind == XMP_SUBSCRIPT_RANGE)
        diag_error(xmp->diagnostics, subject->name.loc, "'%s' takes one number of devices, or '*'", subject->name.text);
    else if (on->subscripts.count)
        diag_error(xmp->diagnostics, on->name.loc, "'gpunodes' takes whole nodes; name the section with 'nodes'");
    else if (nodes && attach(xmp, place, &on->name, nodes))
        nodes->gpu_operand = subject->subscripts.items;
}

static bool can_split(const XmpUnit *xmp, const XmpName *name, const XmpObject *template) {
    if (!template->distribution)
        return XMP_REFUSE(xmp, name->loc, "template '%s' has no 'distribute' directive", name->text);
    if (!template->base->gpu_place)
        return XMP_REFUSE(xmp, name->loc, "'%s' is distributed onto '%s', which no 'gpunodes' directive gives devices",
                          name->text, template->base->name);
    LIST_FOR (format, template->formats)
        if (format.kind == XMP_SUBSCRIPT_CYCLIC)
            return XMP_REFUSE(xmp, name->loc, "'gpudata' cannot split '%s', which has a cyclic dimension", name->text);
    return true;
}

static bool check_shares(const XmpUnit *xmp, const XmpSubscript *operand) {
    const XmpVariable *shares = operand->sizes;
    if (!shares)
        return operand->first || XMP_REFUSE(xmp, operand->loc, "expected 'auto', or an array of shares");
    return (shares->element == XMP_REAL && shares->dimensions.count <= 1 && !shares->array) ||
           XMP_REFUSE(xmp, operand->loc, "the shares '%s' must be a real number, or a one-dimensional array of them",
                      shares->name);
}

/* With a subscript for each dimension, the one that is not an asterisk says which is split. A lone one splits the
 * slowest that is distributed, whose parts are then contiguous in most arrays. */
static const XmpSubscript *choose_dimension(const XmpUnit *xmp, const XmpReference *subject, XmpObject *template) {
    if (subject->subscripts.count == 1) {
        LIST_FOR (format, template->formats)
            if (format.kind != XMP_SUBSCRIPT_STAR)
                template->split_dimension = format_index;
        return subject->subscripts.items;
    }
    int operands = 0;
    LIST_FOR (operand, subject->subscripts) {
        if (operand.sizes || operand.first) {
            template->split_dimension = operand_index;
            operands++;
        }
    }
    if (subject->subscripts.count == template->rank && operands == 1)
        return &subject->subscripts.items[template->split_dimension];
    diag_error(xmp->diagnostics, subject->name.loc,
               "expected the shares or 'auto' alone, or with '*' for each other dimension of '%s'", template->name);
    return NULL;
}

void xmp_check_gpudata(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject) {
    XmpObject *template = xmp_resolve(xmp, place, &subject->name, XMP_KIND_BIT(TEMPLATE));
    if (!template || !can_split(xmp, &subject->name, template))
        return;
    const XmpSubscript *operand = choose_dimension(xmp, subject, template);
    if (operand && check_shares(xmp, operand) && attach(xmp, place, &subject->name, template))
        template->gpu_operand = operand;
}

/* Each side runs the whole statement, so whatever stood beside the split loop would run once for each. */
static bool is_in_tight_nest(const XmpPlace *place, const char *index) {
    int count = 0;
    LIST_FOR (loop, place->loops) {
        if (!loop->index || strcmp(loop->index, index) != 0)
            continue;
        for (const XmpLoop *level = loop; level->outer; level = level->outer)
            if (!level->is_tight)
                return false;
        if (!loop->is_invariant)
            return false;
        count++;
    }
    return count == 1;
}

static const char *loop_obstacle(const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    const XmpTerm *index =
        xmp_loop_index(place, &directive->on.subscripts.items[directive->on.name.object->split_dimension]);
    if (place->is_in_compute_region)
        return "it cannot stand in a compute region";
    if (directive->has_acc)
        return "it takes no 'acc' clause";
    if (directive->extent == XMP_EXPAND || directive->extent == XMP_MARGIN)
        return "it takes neither 'expand' nor 'margin'";
    if (!index)
        return "it must run along the dimension that is split";
    if (!is_in_tight_nest(place, index->name))
        return "the loop along the split dimension must be tightly nested, with bounds that do not vary in the nest";
    LIST_FOR (reduction, directive->reductions)
        if (reduction.places.count || reduction.data.name.variable->array)
            return "it cannot find a place or reduce an aligned array";
    return NULL;
}

void xmp_refuse_split_use(const XmpUnit *xmp, const XmpVariable *variable, Location loc) {
    const XmpObject *template = variable->array->base;
    diag_error(xmp->diagnostics, loc,
               "part of '%s' is on a device, so only a loop on '%s', a plain 'gmove' or 'reflect' can use it",
               variable->name, template->name);
    diag_note(xmp->diagnostics, template->gpu_place->directive->loc, "'%s' is split here", template->name);
}

void xmp_check_dummy_is_not_split(const XmpUnit *xmp, const XmpObject *array) {
    if (xmp_is_split(array->variable))
        diag_error(xmp->diagnostics, array->declaration->name.loc,
                   "'gpudata' splits '%s', so the argument '%s' cannot be aligned with it; copy it with 'gmove'",
                   array->base->name, array->name);
}

static bool moves_split_arrays(const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    if (directive->has_acc)
        return false;
    if (directive->kind == XMP_GMOVE)
        return directive->mode == XMP_COLLECTIVE && place->assignment->is_copy;
    return directive->kind == XMP_REFLECT || directive->kind == XMP_REFLECT_INIT || directive->kind == XMP_REFLECT_DO;
}

static void check_operand(const XmpUnit *xmp, const XmpPlace *place, const XmpVariable *variable, Location loc) {
    if (variable && xmp_is_split(variable) && !moves_split_arrays(place))
        xmp_refuse_split_use(xmp, variable, loc);
}

static void check_place(const XmpUnit *xmp, const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    if (place->parent && xmp_is_split_loop(place->parent))
        diag_error(xmp->diagnostics, directive->loc, "no directive can stand in a loop that 'gpudata' splits");
    if (xmp_is_split_loop(place)) {
        if (loop_obstacle(place))
            diag_error(xmp->diagnostics, directive->loc, "'gpudata' splits this loop, so %s", loop_obstacle(place));
        return;
    }
    LIST_FOR (subject, directive->subjects)
        check_operand(xmp, place, subject.name.variable, subject.name.loc);
    LIST_FOR (reduction, directive->reductions)
        check_operand(xmp, place, reduction.data.name.variable, reduction.data.name.loc);
    if (!place->assignment)
        return;
    check_operand(xmp, place, place->assignment->target->variable, place->assignment->target->loc);
    LIST_FOR (operand, place->assignment->operands)
        check_operand(xmp, place, operand->variable, operand->loc);
}

static bool is_operand(const XmpUse *use) {
    const XmpAssignment *assignment = use->place ? use->place->assignment : NULL;
    if (!assignment)
        return false;
    LIST_FOR (operand, assignment->operands)
        if (operand->variable == use->variable)
            return true;
    return assignment->target->variable == use->variable;
}

static bool is_in_own_loop(const XmpUse *use) {
    return use->place && xmp_is_split_loop(use->place) &&
           use->place->directive->on.name.object == use->variable->array->base;
}

void xmp_check_split_uses(const XmpUnit *xmp) {
    LIST_FOR (place, xmp->outline->places)
        if (!xmp_is_declarative(place->directive->kind))
            check_place(xmp, place);
    LIST_FOR (use, xmp->outline->uses)
        if (xmp_is_split(use.variable) && !is_operand(&use) && !is_in_own_loop(&use))
            xmp_refuse_split_use(xmp, use.variable, use.loc);
}
