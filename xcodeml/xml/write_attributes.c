#include "xcodeml/xml/writer.h"

#include <inttypes.h>
#include <string.h>

Element *write_element(Writer *writer, Element *parent, const char *name) {
    return element_add(writer->arena, parent, name);
}

Element *write_text_element(Writer *writer, Element *parent, const char *name, const char *text) {
    Element *element = write_element(writer, parent, name);
    element->text = text;
    element->text_length = strlen(text);
    return element;
}

void write_string(Writer *writer, Element *element, const char *name, const char *value) {
    if (value)
        element_set(writer->arena, element, name, value);
}

void write_number(Writer *writer, Element *element, const char *name, int64_t value) {
    if (value)
        write_string(writer, element, name, arena_format(writer->arena, "%" PRId64, value));
}

void write_flags(Writer *writer, Element *element, const Flag *flags, const void *object) {
    for (; flags->name; flags++)
        write_number(writer, element, flags->name, *(const bool *)((const char *)object + flags->offset));
}

void write_bits(Writer *writer, Element *element, const char *const *attributes, unsigned bits) {
    for (int bit = 0; attributes[bit]; bit++)
        write_number(writer, element, attributes[bit], bits >> bit & 1);
}

void write_location(Writer *writer, Element *element, Location loc, const char *outer_file) {
    if (!loc.file)
        return;
    if (!outer_file || strcmp(loc.file, outer_file) != 0)
        write_string(writer, element, "file", loc.file);
    write_number(writer, element, "lineno", loc.line);
    write_number(writer, element, "column", loc.column);
}
