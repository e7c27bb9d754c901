/* The rules of the executable directives. */
#include "translator/xmp/check/checker.h"

static void check_halos(const XmpUnit *xmp, const XmpDirective *directive) {
    LIST_FOR (subject, directive->subjects) {
        const XmpObject *array = xmp_aligned_array(xmp, &subject.name);
        if (!array)
            continue;
        if (subject.subscripts.count)
            diag_error(xmp->diagnostics, subject.name.loc, "'%s' takes whole arrays", xmp_kind_name(directive->kind));
        else if (!array->shadow)
            diag_error(xmp->diagnostics, subject.name.loc, "'%s' has no shadow", array->name);
        else if (directive->widths.count)
            xmp_check_rank(xmp, &subject.name, array->rank, directive->widths.count, "width");
    }
}

static void check_data(const XmpUnit *xmp, const XmpReference *data) {
    const XmpVariable *variable = data->name.variable;
    if (variable->is_constant)
        diag_error(xmp->diagnostics, data->name.loc, "'%s' is a constant", variable->name);
    if (data->subscripts.count && variable->array)
        diag_error(xmp->diagnostics, data->name.loc, "'%s' is distributed, so it can have no subscripts here",
                   variable->name);
    else if (data->subscripts.count > variable->dimensions.count)
        xmp_check_rank(xmp, &data->name, variable->dimensions.count, data->subscripts.count, "subscript");
    LIST_FOR (subscript, data->subscripts)
        if (subscript.kind == XMP_SUBSCRIPT_STAR || subscript.step)
            diag_error(xmp->diagnostics, subscript.loc, "expected an index, or a range without a step");
}

static bool suits_operator(const XmpVariable *variable, ReductionOperator operation, Language language) {
    bool is_integer = variable->element == XMP_SIGNED || variable->element == XMP_UNSIGNED;
    bool is_truth = variable->element == XMP_LOGICAL,
         is_real = variable->element == XMP_REAL || variable->element == XMP_QUAD;
    switch (operation) {
    case REDUCTION_ADD:
    case REDUCTION_MULTIPLY:
        return is_integer || is_real || variable->element == XMP_COMPLEX;
    case REDUCTION_MAX:
    case REDUCTION_MIN:
        return is_integer || is_real;
    case REDUCTION_AND:
    case REDUCTION_OR:
    case REDUCTION_EQUIVALENT:
        return is_truth || (language == LANGUAGE_C && (is_integer || is_real));
    default:
        return is_integer || is_truth;
    }
}

static void check_reduction(const XmpUnit *xmp, XmpKind kind, const XmpReduction *reduction) {
    const XmpName *name = &reduction->data.name;
    bool is_extreme = reduction->operation == REDUCTION_MAX || reduction->operation == REDUCTION_MIN;
    check_data(xmp, &reduction->data);
    LIST_FOR (place, reduction->places)
        check_data(xmp, &place);
    if (!suits_operator(name->variable, reduction->operation, xmp->outline->unit->language))
        diag_error(xmp->diagnostics, name->loc, "the type of '%s' does not suit this reduction operator", name->text);
    else if (reduction->places.count && !is_extreme)
        diag_error(xmp->diagnostics, name->loc, "only a maximum or a minimum has a place");
    else if (reduction->places.count && name->variable->dimensions.count > reduction->data.subscripts.count)
        diag_error(xmp->diagnostics, name->loc, "'%s' has a place, so it must be a scalar", name->text);
    else if (reduction->place != XMP_NO_PLACE && kind != XMP_LOOP)
        diag_error(xmp->diagnostics, name->loc, "firstmax, firstmin, lastmax and lastmin belong to 'loop'");
}

static void check_reductions(const XmpUnit *xmp, const XmpDirective *directive) {
    Map reduced = {0};
    LIST_FOR (reduction, directive->reductions) {
        const XmpName *name = &reduction.data.name;
        check_reduction(xmp, directive->kind, &reduction);
        if (reduction.data.subscripts.count)
            continue;
        if (map_get(&reduced, name->variable))
            diag_error(xmp->diagnostics, name->loc, "'%s' is reduced twice", name->text);
        map_put(xmp->arena, &reduced, name->variable, &reduced);
    }
}

static void check_source_node(const XmpUnit *xmp, const XmpPlace *place) {
    XmpReference *from = &place->directive->from;
    if (!from->name.text || !xmp_resolve_section(xmp, place, from))
        return;
    LIST_FOR (subscript, from->subscripts)
        if (subscript.kind == XMP_SUBSCRIPT_RANGE && from->name.object->kind == XMP_OBJECT_NODES)
            diag_error(xmp->diagnostics, subscript.loc, "'from' names one node, not a range");
}

static void check_fixed_format(const XmpUnit *xmp, const XmpObject *template, const XmpSubscript *format,
                               int dimension) {
    XmpSubscript declared = template->formats.items[dimension];
    if (format->kind != declared.kind || !xmp_spelt_alike(format->first, declared.first))
        diag_error(xmp->diagnostics, format->loc, "this format differs from the one that 'distribute' gives '%s'",
                   template->name);
    else if (format->sizes)
        xmp_check_sizes(xmp, format);
    else if (format->kind == XMP_SUBSCRIPT_GBLOCK)
        diag_error(xmp->diagnostics, format->loc, "'template_fix' must give the sizes of each gblock of '%s'",
                   template->name);
}

static void check_template_fix(const XmpUnit *xmp, const XmpPlace *place) {
    XmpReference *subject = place->directive->subjects.items;
    const XmpObject *template = xmp_resolve(xmp, place, &subject->name, XMP_KIND_BIT(TEMPLATE));
    if (!template || !xmp_resolve_section(xmp, place, subject))
        return;
    XmpSubscriptList formats = place->directive->formats.count ? place->directive->formats : template->formats;
    if (!xmp_check_rank(xmp, &subject->name, template->rank, formats.count, "format"))
        return;
    bool lacks_sizes = false;
    LIST_FOR (format, formats) {
        format.loc = place->directive->formats.count ? format.loc : subject->name.loc;
        check_fixed_format(xmp, template, &format, format_index);
        lacks_sizes |= format.kind == XMP_SUBSCRIPT_GBLOCK && !template->formats.items[format_index].sizes;
    }
    LIST_FOR (bounds, subject->subscripts)
        xmp_check_bounds(xmp, &bounds);
    if (xmp_has_deferred_bounds(template) && !subject->subscripts.count)
        diag_error(xmp->diagnostics, subject->name.loc, "'template_fix' must give the bounds of '%s'", template->name);
    else if (!xmp_has_deferred_bounds(template) && !lacks_sizes)
        diag_error(xmp->diagnostics, subject->name.loc, "'%s' is fixed by its declaration", template->name);
}

static bool check_access(const XmpUnit *xmp, const XmpAccess *access) {
    XmpName name = {.text = access->variable->name, .loc = access->loc};
    int count = access->subscripts.count;
    return !count || xmp_check_rank(xmp, &name, access->variable->dimensions.count, count, "subscript");
}

static void check_assignment(const XmpUnit *xmp, const XmpAssignment *assignment) {
    if (!check_access(xmp, assignment->target))
        return;
    const XmpVariable *stored = assignment->target->variable;
    if (stored->is_constant)
        diag_error(xmp->diagnostics, assignment->target->loc, "'%s' is a constant", stored->name);
    int rank = xmp_access_rank(assignment->target);
    LIST_FOR (operand, assignment->operands)
        if (check_access(xmp, operand) && xmp_access_rank(operand) && xmp_access_rank(operand) != rank)
            diag_error(xmp->diagnostics, operand->loc, "this section has rank %d, but the left side has rank %d",
                       xmp_access_rank(operand), rank);
}

static void check_gmove(const XmpUnit *xmp, const XmpPlace *place) {
    const XmpAssignment *assignment = place->assignment;
    if (!assignment->is_copy &&
        (assignment->operands.count || place->directive->mode == XMP_OUT || place->directive->has_acc)) {
        diag_error(xmp->diagnostics, assignment->target->loc,
                   "'gmove' only copies: its right side must be one variable");
        return;
    }
    check_assignment(xmp, assignment);
    LIST_FOR (data, place->directive->device_data)
        if (data.name.variable != assignment->target->variable &&
            data.name.variable != assignment->operands.items[0]->variable)
            diag_error(xmp->diagnostics, data.name.loc, "'%s' is on neither side of the assignment", data.name.text);
}

static void check_place(const XmpUnit *xmp, const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    if (place->is_in_compute_region && (directive->kind != XMP_LOOP || directive->reductions.count))
        diag_error(xmp->diagnostics, directive->loc,
                   "the only XcalableMP directive allowed in a compute region is 'loop' without a reduction");
    if (place->parent && place->parent->directive->kind == XMP_TASKS && directive->kind != XMP_TASK)
        diag_error(xmp->diagnostics, directive->loc, "'tasks' can hold only 'task' constructs");
}

void xmp_check_statement(const XmpUnit *xmp, const XmpPlace *place) {
    XmpDirective *directive = place->directive;
    check_place(xmp, place);
    check_reductions(xmp, directive);
    if (directive->on.name.text && !xmp_resolve_section(xmp, place, &directive->on))
        return;
    switch (directive->kind) {
    case XMP_TEMPLATE_FIX:
        check_template_fix(xmp, place);
        break;
    case XMP_REFLECT:
    case XMP_REFLECT_INIT:
    case XMP_REFLECT_DO:
    case XMP_REDUCE_SHADOW:
        check_halos(xmp, directive);
        break;
    case XMP_BCAST:
        LIST_FOR (subject, directive->subjects)
            check_data(xmp, &subject);
        check_source_node(xmp, place);
        break;
    case XMP_LOOP:
        xmp_check_loop(xmp, place);
        break;
    case XMP_ARRAY:
        check_assignment(xmp, place->assignment);
        break;
    case XMP_GMOVE:
        check_gmove(xmp, place);
        break;
    default:
        break;
    }
}
