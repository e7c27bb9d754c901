/* The directives that move data. */
#include "translator/xmp/calls/code.h"

static int flags_of(const XmpDirective *directive) {
    return (directive->async_ids.count ? ACCC_XMP_ASYNC : 0) | (directive->has_acc ? ACCC_XMP_ON_DEVICE : 0) |
           (directive->is_orthogonal ? ACCC_XMP_ORTHOGONAL : 0) | (directive->mode == XMP_IN ? ACCC_XMP_IN : 0) |
           (directive->mode == XMP_OUT ? ACCC_XMP_OUT : 0);
}

static const char *id_of(const XmpDirective *directive) {
    return directive->async_ids.count ? directive->async_ids.items[0] : "0";
}

static XmpArgument bound_handle(XmpWriter *writer, const XmpObject *array) {
    writer->language->bind(writer, array);
    return XMP_OBJECT(writer->language->handle(writer, array));
}

static void write_halo_exchange(XmpWriter *writer, const XmpDirective *directive, const XmpObject *array) {
    StringList widths = {0};
    LIST_FOR (width, directive->widths) {
        xmp_push(writer, &widths, width.first);
        xmp_push(writer, &widths, width.second);
        xmp_push_number(writer, &widths, width.is_periodic);
    }
    XmpArgument handle = bound_handle(writer, array), id = XMP_WORD(id_of(directive));
    XmpArgument flags = XMP_WORD(xmp_number(writer, flags_of(directive)));
    if (directive->kind == XMP_REFLECT_INIT)
        XMP_CALL(writer, NULL, "accc_xmp_reflect_init", handle, XMP_WORDS(widths), flags);
    else if (directive->kind == XMP_REFLECT_DO)
        XMP_CALL(writer, NULL, "accc_xmp_reflect_do", handle, flags, id);
    else
        XMP_CALL(writer, NULL, directive->kind == XMP_REFLECT ? "accc_xmp_reflect" : "accc_xmp_reduce_shadow", handle,
                 XMP_WORDS(widths), flags, id);
}

static void write_bcast(XmpWriter *writer, const XmpDirective *directive, const XmpReference *data) {
    int flags = flags_of(directive);
    XMP_CALL(writer, NULL, "accc_xmp_bcast", XMP_DATA(data, flags != 0), XMP_WORD(xmp_bytes_of(writer, data)),
             xmp_object_argument(writer, &directive->from), XMP_WORDS(xmp_section(writer, &directive->from)),
             xmp_object_argument(writer, &directive->on), XMP_WORDS(xmp_section(writer, &directive->on)),
             XMP_WORD(xmp_number(writer, flags)), XMP_WORD(id_of(directive)));
}

void xmp_write_communication(XmpWriter *writer, const XmpDirective *directive) {
    switch (directive->kind) {
    case XMP_REDUCTION:
        xmp_write_reduction(writer, directive, flags_of(directive), id_of(directive));
        break;
    case XMP_BCAST:
        LIST_FOR (data, directive->subjects)
            write_bcast(writer, directive, &data);
        break;
    case XMP_BARRIER:
        XMP_CALL(writer, NULL, "accc_xmp_barrier", xmp_object_argument(writer, &directive->on),
                 XMP_WORDS(xmp_section(writer, &directive->on)), XMP_WORD(xmp_number(writer, flags_of(directive))));
        break;
    case XMP_WAIT_ASYNC:
        xmp_write_waits(writer, directive);
        break;
    default:
        LIST_FOR (subject, directive->subjects)
            write_halo_exchange(writer, directive, subject.name.variable->array);
    }
}

void xmp_write_waits(XmpWriter *writer, const XmpDirective *directive) {
    bool is_limited = directive->kind == XMP_WAIT_ASYNC && directive->on.name.text;
    if (is_limited)
        xmp_open_task(writer, &directive->on, xmp_section(writer, &directive->on));
    LIST_FOR (id, directive->async_ids)
        XMP_CALL(writer, NULL, "accc_xmp_wait", XMP_WORD(id));
    if (is_limited)
        writer->language->close_if(writer);
}

static StringList access_section(XmpWriter *writer, const XmpAccess *access) {
    StringList section = {0};
    LIST_FOR (given, access->subscripts) {
        XmpSubscript subscript = {.kind = given.is_range ? XMP_SUBSCRIPT_RANGE : XMP_SUBSCRIPT_SINGLE,
                                  .first = xmp_word_of(writer, &given.first),
                                  .second = xmp_word_of(writer, &given.second),
                                  .step = xmp_word_of(writer, &given.step)};
        xmp_push_subscript(writer, &section, &subscript, access->has_brackets ? ACCC_XMP_LENGTH : 0);
    }
    return section;
}

/* Where only the section can tell how far an array goes. */
static const char *highest_index(XmpWriter *writer, const XmpAccess *access, int dimension) {
    XmpExtent extent = xmp_extent_of(writer, access, dimension);
    const char *last =
        xmp_plus(writer, extent.first, xmp_times(writer, xmp_minus(writer, extent.length, "1"), extent.step));
    return xmp_extreme(writer, XMP_MAX, extent.first, last);
}

static XmpArgument describe(XmpWriter *writer, const XmpAccess *access) {
    XmpVariable *variable = access->variable;
    if (variable->array)
        return bound_handle(writer, variable->array);
    StringList bounds = {0};
    LIST_FOR (dimension, variable->dimensions) {
        xmp_push(writer, &bounds, dimension.lower);
        xmp_push(writer, &bounds, dimension.upper ? dimension.upper : highest_index(writer, access, dimension_index));
    }
    XmpReference whole = xmp_whole(variable, access->loc);
    const char *handle = writer->language->new_handle(writer);
    XMP_CALL(writer, handle, "accc_xmp_replicated", XMP_STRING(variable->name), XMP_DATA(&whole, true),
             XMP_WORD(xmp_number(writer, variable->dimensions.count)), XMP_WORDS(bounds),
             XMP_WORD(xmp_type_code(writer, variable)), XMP_WORD(variable->element_size));
    return XMP_OBJECT(handle);
}

static bool is_on_device(const XmpDirective *directive, const XmpAccess *access) {
    LIST_FOR (data, directive->device_data)
        if (data.name.variable == access->variable)
            return true;
    return directive->has_acc && !directive->device_data.count;
}

void xmp_write_gmove(XmpWriter *writer, const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    const XmpAccess *target = place->assignment->target, *source = place->assignment->operands.items[0];
    int flags = (flags_of(directive) & ~ACCC_XMP_ON_DEVICE) |
                (is_on_device(directive, target) ? ACCC_XMP_ON_DEVICE : 0) |
                (is_on_device(directive, source) ? ACCC_XMP_SOURCE_ON_DEVICE : 0);
    XmpArgument to = describe(writer, target), from = describe(writer, source);
    XMP_CALL(writer, NULL, "accc_xmp_gmove", to, XMP_WORDS(access_section(writer, target)), from,
             XMP_WORDS(access_section(writer, source)), XMP_WORD(xmp_number(writer, flags)),
             XMP_WORD(id_of(directive)));
    if (!target->variable->array)
        XMP_CALL(writer, NULL, "accc_xmp_release", to);
    if (!source->variable->array)
        XMP_CALL(writer, NULL, "accc_xmp_release", from);
}
