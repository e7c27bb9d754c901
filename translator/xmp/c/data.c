/* Where the operands of reduction and bcast are, and how many elements they have. */
#include "translator/xmp/c/c_writer.h"

/* That of a dimension, or NULL. Those that are left out are the last ones. */
static const XmpSubscript *subscript_along(const XmpReference *data, int dimension) {
    int index = dimension - (data->name.variable->dimensions.count - data->subscripts.count);
    return index < 0 ? NULL : &data->subscripts.items[index];
}

const char *c_address_of(XmpWriter *writer, const XmpReference *data) {
    const XmpVariable *variable = data->name.variable;
    Buffer address = buffer_new(writer->arena);
    buffer_printf(&address, "(void *)%s%s", variable->dimensions.count && !data->subscripts.count ? "" : "&",
                  variable->name);
    for (int i = data->subscripts.count - 1; i >= 0; i--)
        buffer_printf(&address, "[%s]", data->subscripts.items[i].first ? data->subscripts.items[i].first : "0");
    return address.bytes;
}

static const char *length_along(XmpWriter *writer, const XmpReference *data, int dimension) {
    const XmpSubscript *subscript = subscript_along(data, dimension);
    const char *upper = data->name.variable->dimensions.items[dimension].upper;
    if (subscript && subscript->second)
        return xmp_word(writer, subscript->second);
    if (upper)
        return xmp_minus(writer, xmp_plus(writer, xmp_word(writer, upper), "1"),
                         subscript ? xmp_word(writer, subscript->first) : NULL);
    diag_error(writer->diagnostics, data->name.loc, "the size of '%s' is not known, so a section must give it",
               data->name.text);
    return "0";
}

const char *c_count_of(XmpWriter *writer, const XmpReference *data) {
    const XmpVariable *variable = data->name.variable;
    if (variable->array)
        return xmp_times(
            writer, c_stride(c_writer(writer), c_object(c_writer(writer), variable->array), 0),
            arena_format(writer->arena, "(AcccXmpWord)(sizeof *%s / %s)", variable->name, variable->element_size));
    if (data->subscripts.count && !data->has_brackets)
        diag_error(writer->diagnostics, data->name.loc, "the subscripts of '%s' must be in brackets", variable->name);
    const char *count = NULL;
    for (int dimension = variable->dimensions.count - 1; dimension >= 0; dimension--) {
        const XmpSubscript *subscript = subscript_along(data, dimension);
        if (count && subscript && !xmp_is_colon(subscript))
            diag_error(writer->diagnostics, subscript->loc, "the section must be contiguous: after a range, write [:]");
        if (!subscript || subscript->kind == XMP_SUBSCRIPT_RANGE)
            count = xmp_times(writer, count, length_along(writer, data, dimension));
    }
    return count ? count : "1";
}
