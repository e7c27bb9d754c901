/* Goes through the executable directives, each before those in its statement. */
#include "translator/xmp/calls/code.h"

static void write_place(XmpWriter *writer, const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    if (directive->kind != XMP_TASKS)
        xmp_write_location(writer, directive->loc);
    if (directive->kind == XMP_LOOP) {
        xmp_write_loop(writer, place);
    } else if (directive->kind == XMP_TASK) {
        xmp_open_task(writer, &directive->on, xmp_section(writer, &directive->on));
        xmp_write_inside(writer, place);
        writer->language->close_if(writer);
    } else {
        if (place->assignment && directive->kind == XMP_GMOVE && place->assignment->is_copy)
            xmp_write_gmove(writer, place);
        else if (place->assignment)
            xmp_write_array_statement(writer, place);
        else if (directive->kind == XMP_TEMPLATE_FIX)
            xmp_write_template_fix(writer, directive);
        else if (directive->kind != XMP_TASKS)
            xmp_write_communication(writer, directive);
        xmp_write_inside(writer, place);
        if (place->assignment)
            writer->language->remove_statement(writer, place);
    }
    writer->language->put_after(writer, place);
}

static void write_places_in(XmpWriter *writer, const XmpPlace *parent) {
    LIST_FOR (place, writer->xmp->outline->places)
        if (place->parent == parent && !xmp_is_declarative(place->directive->kind))
            write_place(writer, place);
}

void xmp_write_inside(XmpWriter *writer, const XmpPlace *place) {
    writer->language->put_before(writer, place);
    write_places_in(writer, place);
}

void xmp_write_statements(XmpWriter *writer) {
    write_places_in(writer, NULL);
}
