/* The calls that make nodes, templates and aligned arrays. */
#include "translator/xmp/calls/code.h"

static void create_nodes(XmpWriter *writer, const XmpObject *nodes) {
    const XmpReference *origin = &nodes->place->directive->on;
    StringList extents = {0};
    LIST_FOR (extent, nodes->declaration->subscripts)
        xmp_push(writer, &extents, extent.first ? extent.first : xmp_number(writer, ACCC_XMP_ANY_EXTENT));
    int kind = nodes->base ? ACCC_XMP_OF_SECTION : origin->name.text ? ACCC_XMP_OF_EXECUTING : ACCC_XMP_OF_ALL;
    XMP_CALL(writer, writer->language->handle(writer, nodes), "accc_xmp_nodes", XMP_STRING(nodes->name),
             XMP_WORD(xmp_number(writer, nodes->rank)), XMP_WORDS(extents), XMP_WORD(xmp_number(writer, kind)),
             xmp_object_argument(writer, origin), XMP_WORDS(xmp_section(writer, origin)));
}

static XmpBounds template_bounds(XmpWriter *writer, const XmpReference *declared, int dimension) {
    const XmpSubscript *given = &declared->subscripts.items[dimension];
    bool is_range = given->kind == XMP_SUBSCRIPT_RANGE;
    const char *lower = is_range ? xmp_word(writer, given->first) : declared->has_brackets ? "0" : "1";
    const char *last = xmp_word(writer, is_range ? given->second : given->first);
    return (XmpBounds){lower, declared->has_brackets ? xmp_minus(writer, xmp_plus(writer, lower, last), "1") : last};
}

static void write_bounds(XmpWriter *writer, const char *handle, const XmpReference *declared) {
    StringList words = {0};
    for (int i = 0; i < declared->subscripts.count; i++) {
        XmpBounds bounds = template_bounds(writer, declared, i);
        xmp_push(writer, &words, bounds.lower);
        xmp_push(writer, &words, bounds.upper);
    }
    XMP_CALL(writer, NULL, "accc_xmp_template_bounds", XMP_OBJECT(handle), XMP_WORDS(words));
}

static int format_code(const XmpSubscript *format) {
    switch (format->kind) {
    case XMP_SUBSCRIPT_BLOCK:
        return format->first ? ACCC_XMP_BLOCK_OF : ACCC_XMP_BLOCK;
    case XMP_SUBSCRIPT_CYCLIC:
        return format->first ? ACCC_XMP_CYCLIC_OF : ACCC_XMP_CYCLIC;
    case XMP_SUBSCRIPT_GBLOCK:
        return ACCC_XMP_GBLOCK;
    default:
        return ACCC_XMP_WHOLE;
    }
}

static void write_gblock_sizes(XmpWriter *writer, const char *handle, XmpSubscriptList formats) {
    LIST_FOR (format, formats) {
        if (!format.sizes)
            continue;
        XmpReference sizes = xmp_whole(format.sizes, format.loc);
        bool has_count = format.sizes->dimensions.items[0].upper;
        XMP_CALL(writer, NULL, "accc_xmp_gblock", XMP_OBJECT(handle), XMP_WORD(xmp_number(writer, format_index)),
                 XMP_DATA(&sizes, false), XMP_WORD(format.sizes->element_size),
                 XMP_WORD(has_count ? writer->language->count_of(writer, &sizes) : xmp_number(writer, -1)));
    }
}

static void create_template(XmpWriter *writer, const XmpObject *template) {
    const char *handle = writer->language->handle(writer, template);
    XMP_CALL(writer, handle, "accc_xmp_template", XMP_STRING(template->name),
             XMP_WORD(xmp_number(writer, template->rank)));
    if (!xmp_has_deferred_bounds(template))
        write_bounds(writer, handle, template->declaration);
    if (!template->distribution)
        return;
    StringList formats = {0};
    LIST_FOR (format, template->formats) {
        xmp_push_number(writer, &formats, format_code(&format));
        xmp_push(writer, &formats, format.first);
    }
    xmp_write_location(writer, template->distribution->directive->loc);
    XMP_CALL(writer, NULL, "accc_xmp_distribute", XMP_OBJECT(handle),
             XMP_OBJECT(writer->language->handle(writer, template->base)), XMP_WORDS(formats));
    if (!xmp_has_deferred_bounds(template))
        write_gblock_sizes(writer, handle, template->formats);
}

static void check_repeated_bounds(XmpWriter *writer, const XmpObject *template, const XmpReference *repeated) {
    for (int i = 0; i < repeated->subscripts.count; i++) {
        XmpBounds first = template_bounds(writer, template->declaration, i),
                  again = template_bounds(writer, repeated, i);
        XMP_CALL(writer, NULL, "accc_xmp_conform", XMP_WORD(xmp_length(writer, first.lower, first.upper, NULL)),
                 XMP_WORD(xmp_length(writer, again.lower, again.upper, NULL)));
    }
}

void xmp_write_template_fix(XmpWriter *writer, const XmpDirective *directive) {
    const XmpReference *subject = directive->subjects.items;
    const XmpObject *template = subject->name.object;
    const char *handle = writer->language->handle(writer, template);
    if (xmp_has_deferred_bounds(template))
        write_bounds(writer, handle, subject);
    else
        check_repeated_bounds(writer, template, subject);
    XmpSubscriptList formats = {0};
    LIST_FOR (declared, template->formats) {
        XmpSubscript format = directive->formats.count ? directive->formats.items[declared_index] : declared;
        if (declared.sizes && !xmp_has_deferred_bounds(template))
            format.sizes = NULL;
        LIST_PUSH(writer->arena, formats, format);
    }
    write_gblock_sizes(writer, handle, formats);
}

const char *xmp_axis_offset(XmpWriter *writer, const XmpObject *array, int dimension) {
    const XmpAxis *axis = &array->axes[dimension];
    if (axis->offset || axis->target < 0)
        return xmp_word(writer, axis->offset);
    const char *lower = array->variable->dimensions.items[dimension].lower;
    return xmp_minus(writer, template_bounds(writer, array->base->declaration, axis->target).lower,
                     xmp_word(writer, lower ? lower : "1"));
}

static void write_shadow(XmpWriter *writer, const XmpObject *array) {
    StringList widths = {0};
    for (const XmpAxis *axis = array->axes; axis < array->axes + array->rank; axis++) {
        const char *unstated = axis->width ? xmp_number(writer, ACCC_XMP_FULL_SHADOW) : "0";
        bool is_stated = axis->width && axis->width->first;
        xmp_push(writer, &widths, is_stated ? axis->width->first : unstated);
        xmp_push(writer, &widths, is_stated ? axis->width->second : unstated);
    }
    xmp_write_location(writer, array->shadow->directive->loc);
    XMP_CALL(writer, NULL, "accc_xmp_shadow", XMP_OBJECT(writer->language->handle(writer, array)), XMP_WORDS(widths));
}

static void create_array(XmpWriter *writer, const XmpObject *array) {
    StringList axes = {0};
    for (int i = 0; i < array->rank; i++) {
        xmp_push_number(writer, &axes, array->axes[i].target < 0 ? ACCC_XMP_COLLAPSED : array->axes[i].target);
        xmp_push(writer, &axes, xmp_axis_offset(writer, array, i));
    }
    XMP_CALL(writer, writer->language->handle(writer, array), "accc_xmp_align", XMP_STRING(array->name),
             XMP_OBJECT(writer->language->handle(writer, array->base)), XMP_WORD(xmp_number(writer, array->rank)),
             XMP_WORDS(axes), XMP_WORD(xmp_type_code(writer, array->variable)),
             XMP_WORD(array->variable->element_size));
    if (array->shadow)
        write_shadow(writer, array);
}

void xmp_write_creation(XmpWriter *writer, const XmpObject *object) {
    xmp_write_location(writer, object->place->directive->loc);
    if (object->kind == XMP_OBJECT_NODES)
        create_nodes(writer, object);
    else if (object->kind == XMP_OBJECT_TEMPLATE)
        create_template(writer, object);
    else
        create_array(writer, object);
    if (object->gpu_place)
        xmp_write_gpu_directive(writer, object);
}

const char *xmp_write_shape(XmpWriter *writer, const XmpObject *array, StringList bounds) {
    const char *layout = writer->language->new_words(writer, array->rank * ACCC_XMP_LAYOUT_WORDS);
    XMP_CALL(writer, NULL, "accc_xmp_shape", XMP_OBJECT(writer->language->handle(writer, array)), XMP_WORDS(bounds),
             XMP_ARRAY(layout));
    return layout;
}
