/* What becomes of each mention of an aligned array. A node's part keeps its global bounds, so most stay as they are. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <string.h>

const char *fw_local_index(FortranWriter *w, const XmpObject *array, int dimension, const char *index) {
    const XmpAxis *axis = &array->axes[dimension];
    if (!axis->is_cyclic)
        return index;
    return xmp_cyclic_index(&w->base, axis, index, fw_axis_name(w, array, "shift", dimension),
                            fw_axis_name(w, array, "period", dimension), fw_axis_name(w, array, "width", dimension));
}

static bool is_colon(const XmpAccessSubscript *subscript) {
    return subscript->is_range && !subscript->first.spelling && !subscript->second.spelling &&
           !subscript->step.spelling;
}

static void rewrite_subscripts(FortranWriter *w, const FXmpMention *mention) {
    const XmpObject *array = mention->array->variable.array;
    LIST_FOR (subscript, mention->subscripts) {
        if (subscript_index >= array->rank || !array->axes[subscript_index].is_cyclic || is_colon(&subscript))
            continue;
        if (!subscript.is_range)
            fw_replace(w, subscript.first.span,
                       fw_local_index(w, array, subscript_index, fw_render(w, subscript.first.span)));
        else
            diag_error(w->base.diagnostics, subscript.loc,
                       "this dimension of '%s' is cyclic, so a range in it can stand only under 'gmove' or 'array'",
                       mention->name);
    }
}

static bool is_access(const XmpAccess *access, const FXmpMention *mention) {
    return ((const FXmpAccess *)access->source)->span.begin == mention->whole.begin;
}

/* The translation deals with those, by their global subscripts. */
static bool is_side_of_assignment(const FXmpLine *line, const FXmpMention *mention) {
    const XmpAssignment *assignment = line->inside ? line->inside->assignment : NULL;
    if (!assignment)
        return false;
    LIST_FOR (operand, assignment->operands)
        if (is_access(operand, mention))
            return true;
    return is_access(assignment->target, mention);
}

/* An array that has become allocatable must not be allocated anew by an assignment. */
static void keep_shape(FortranWriter *w, const FXmpLine *line, const FXmpMention *mention) {
    const char *rest = w->file->code + mention->whole.end;
    if (mention->array->is_static && !mention->subscripts.count && mention->whole.begin == line->action.begin &&
        !line->sentinel && rest[strspn(rest, " ")] == '=')
        fw_replace(w, mention->whole,
                   arena_format(w->arena, "%s(%s)", mention->name, fw_colons(w, mention->array->variable.array->rank)));
}

static const char *clipped(FortranWriter *w, const FXmpMention *mention, int dimension, XmpBounds section,
                           bool is_upper) {
    if (!(is_upper ? section.upper : section.lower))
        return "";
    const XmpVariable *variable = &mention->array->variable;
    const char *overhang =
        xmp_overhang(&w->base, &variable->array->axes[dimension], section, variable->dimensions.items[dimension]);
    const char *bound =
        is_upper ? xmp_plus(&w->base, section.upper, overhang) : xmp_minus(&w->base, section.lower, overhang);
    const char *edge = arena_format(w->arena, FXMP_PREFIX "%s(%s, %d, 8)", is_upper ? "ubound" : "lbound",
                                    mention->name, dimension + 1);
    return fortran_language.apply(&w->base, is_upper ? XMP_MIN : XMP_MAX, bound, edge);
}

/* The local indices of a cyclic dimension rise with the global ones, so a range of these is a range of those. */
static const char *cyclic_edge(FortranWriter *w, const XmpObject *array, int dimension, const XmpText *bound,
                               bool is_upper) {
    if (!bound->spelling)
        return "";
    return arena_format(w->arena, "accc_xmp_nearest(%s, %d_8, %s, %d_8)", fw_handle(&w->base, array), dimension,
                        xmp_word_of(&w->base, bound), is_upper);
}

/* Each node moves what it holds of a section in a clause of OpenACC. */
static void clip_operand(FortranWriter *w, const FXmpMention *mention) {
    const XmpObject *array = mention->array->variable.array;
    LIST_FOR (subscript, mention->subscripts) {
        int dimension = subscript_index;
        if (dimension >= array->rank || array->axes[dimension].is_whole || is_colon(&subscript) ||
            subscript.step.spelling)
            continue;
        const XmpText *first = &subscript.first, *last = subscript.is_range ? &subscript.second : first;
        XmpBounds section = {xmp_word_of(&w->base, first), xmp_word_of(&w->base, last)};
        const char *lower = array->axes[dimension].is_cyclic ? cyclic_edge(w, array, dimension, first, false)
                                                             : clipped(w, mention, dimension, section, false);
        const char *upper = array->axes[dimension].is_cyclic ? cyclic_edge(w, array, dimension, last, true)
                                                             : clipped(w, mention, dimension, section, true);
        if (!subscript.is_range) {
            fw_replace(w, first->span, arena_format(w->arena, "%s:%s", lower, upper));
            continue;
        }
        if (first->spelling)
            fw_replace(w, first->span, lower);
        if (last->spelling)
            fw_replace(w, last->span, upper);
    }
}

static void rewrite_descriptor(FortranWriter *w, const FXmpLine *line, const FXmpMention *mention) {
    const XmpObject *object =
        mention->array ? mention->array->variable.array : xmp_find_object(&line->unit->scope, mention->name);
    if (object)
        fw_replace(w, mention->whole, arena_format(w->arena, "accc_xmp_desc(%s)", fw_handle(&w->base, object)));
    else
        diag_error(w->base.diagnostics, mention->loc, "'%s' is neither nodes, a template nor an aligned array",
                   mention->name);
}

static void warn_of_summary(const FortranWriter *w, const FXmpMention *mention) {
    const XmpObject *array = mention->array->variable.array;
    for (const XmpAxis *axis = array->axes; axis < array->axes + array->rank; axis++) {
        bool has_full_shadow = axis->width && !axis->width->first;
        if (!axis->is_whole && !has_full_shadow) {
            diag_warning(w->base.diagnostics, mention->loc,
                         "'%s' is distributed, so this function sees only the node's own part and shadow",
                         mention->name);
            return;
        }
    }
}

/* Where nothing can turn the global subscripts into local ones. */
static void refuse_if_cyclic(const FortranWriter *w, const FXmpMention *mention, const char *consequence) {
    const XmpObject *array = mention->array->variable.array;
    for (int i = 0; i < array->rank; i++)
        if (array->axes[i].is_cyclic)
            diag_error(w->base.diagnostics, mention->loc, "'%s' is cyclic, so %s", mention->name, consequence);
}

static void rewrite(FortranWriter *w, const FXmpLine *line, const FXmpMention *mention) {
    switch (mention->role) {
    case FXMP_REFERENCE:
        if (is_side_of_assignment(line, mention))
            break;
        rewrite_subscripts(w, mention);
        keep_shape(w, line, mention);
        break;
    case FXMP_OPERAND:
        clip_operand(w, mention);
        break;
    case FXMP_INQUIRY:
        fw_replace(w, mention->name_span, fxmp_ghost(w->arena, mention->array));
        break;
    case FXMP_SUMMARY:
        warn_of_summary(w, mention);
        break;
    case FXMP_DESCRIPTOR:
        rewrite_descriptor(w, line, mention);
        break;
    case FXMP_COPIED:
        if (mention->subscripts.count)
            refuse_if_cyclic(w, mention, "a directive cannot read its elements; copy this one to a variable");
        break;
    case FXMP_SELECTOR:
        refuse_if_cyclic(w, mention, "it cannot have an associate name");
        break;
    default:
        break;
    }
}

static bool only_frees(const FortranWriter *w, const FXmpLine *line) {
    XmpSpan keyword = {line->action.begin, line->action.begin + strcspn(w->file->code + line->action.begin, "(=")};
    return fw_find_name(w, &keyword, "deallocate") || fw_find_name(w, &keyword, "nullify");
}

static void rewrite_storage(FortranWriter *w, const FXmpLine *line, const FXmpMention *mention) {
    if (mention->role == FXMP_ALLOCATION) {
        fw_rewrite_allocation(w, line, mention);
    } else if (mention->role == FXMP_REBINDING) {
        if (xmp_is_split(&mention->array->variable) && !only_frees(w, line))
            xmp_refuse_split_use(w->base.xmp, &mention->array->variable, mention->loc);
        xmp_write_location(&w->base, mention->loc);
        fw_follow_storage(w, mention->array->variable.array, mention->name);
        fw_append(w, &changes_of(w, line)->postlude);
    }
}

static void rewrite_node_numbers(FortranWriter *w, const FXmpLine *line, const char *function) {
    for (XmpSpan rest = line->code; fw_find_name(w, &rest, function);) {
        size_t length = strspn(w->file->code + rest.begin, " (");
        bool is_call =
            length && w->file->code[rest.begin + length] == ')' && memchr(w->file->code + rest.begin, '(', length);
        const char *kept = is_call ? xmp_kept_number(&w->base, line->inside, function) : NULL;
        if (kept)
            fw_replace(w, (XmpSpan){rest.begin - strlen(function), rest.begin + length + 1}, kept);
    }
}

/* Backwards, so that those in a mention's subscripts come before it. */
void fw_rewrite_mentions(FortranWriter *w, const FXmpLine *line) {
    for (int i = 0; line->inside && !line->sentinel && i < COUNT_OF(xmp_numbering_functions); i++)
        rewrite_node_numbers(w, line, xmp_numbering_functions[i]);
    for (int i = line->mentions.count - 1; i >= 0; i--)
        rewrite(w, line, &line->mentions.items[i]);
    for (int i = 0; i < line->mentions.count; i++)
        rewrite_storage(w, line, &line->mentions.items[i]);
}
