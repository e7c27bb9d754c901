/* Taking children, attributes and text from an element. */
#include "xcodeml/xml/reader.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

void reader_fail(Reader *reader, const Element *element, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(reader->scratch, format, arguments);
    va_end(arguments);
    diag_error(reader->unit->diagnostics, element->loc, "<%s>: %s", element->name, text);
    longjmp(reader->on_error, 1);
}

Element *find_child(Element *element, const char *name) {
    if (element->children_read == element->children.count)
        return NULL;
    Element *child = element->children.items[element->children_read];
    if (name && strcmp(child->name, name) != 0)
        return NULL;
    element->children_read++;
    return child;
}

Element *read_child(Reader *reader, Element *element, const char *name) {
    Element *child = find_child(element, name);
    if (child)
        return child;
    if (name)
        reader_fail(reader, element, "expected a child <%s>", name);
    reader_fail(reader, element, "too few children");
}

const char *find_attribute(Element *element, const char *name) {
    for (int i = 0; i < element->attributes.count; i++) {
        Attribute *attribute = &element->attributes.items[i];
        if (strcmp(attribute->name, name) == 0) {
            attribute->is_read = true;
            return attribute->value;
        }
    }
    return NULL;
}

const char *read_attribute(Reader *reader, Element *element, const char *name) {
    const char *value = find_attribute(element, name);
    if (!value)
        reader_fail(reader, element, "the attribute '%s' is missing", name);
    return value;
}

const char *find_string(Reader *reader, Element *element, const char *name) {
    const char *value = find_attribute(element, name);
    return value ? arena_strdup(reader->unit->arena, value) : NULL;
}

const char *read_text(Reader *reader, Element *element) {
    element->is_text_read = true;
    return arena_copy(reader->unit->arena, element->text, element->text_length);
}

int64_t read_number(Reader *reader, Element *element, const char *name, int64_t largest) {
    const char *text = find_attribute(element, name);
    if (!text)
        return 0;
    char *end;
    errno = 0;
    int64_t value = strtoimax(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || value > largest)
        reader_fail(reader, element, "'%s' must be a number from 0 to %" PRId64, name, largest);
    return value;
}

bool read_flag(Reader *reader, Element *element, const char *name) {
    return read_number(reader, element, name, 1);
}

void read_flags(Reader *reader, Element *element, const Flag *flags, void *object) {
    for (; flags->name; flags++)
        *(bool *)((char *)object + flags->offset) = read_flag(reader, element, flags->name);
}

unsigned read_bits(Reader *reader, Element *element, const char *const *attributes) {
    unsigned bits = 0;
    for (int bit = 0; attributes[bit]; bit++)
        bits |= (unsigned)read_flag(reader, element, attributes[bit]) << bit;
    return bits;
}

int read_word(Reader *reader, const Element *element, const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    reader_fail(reader, element, "unknown word '%s'", word);
}

static const char *shared_file_name(Reader *reader, const char *file) {
    char *shared = map_get_name(&reader->files, file);
    if (!shared) {
        shared = arena_strdup(reader->unit->arena, file);
        map_put_name(reader->scratch, &reader->files, shared, shared);
    }
    return shared;
}

Location read_location(Reader *reader, Element *element, const char *outer_file) {
    const char *file = outer_file ? find_attribute(element, "file") : read_attribute(reader, element, "file");
    Location loc = {.file = file ? shared_file_name(reader, file) : outer_file};
    loc.line = (int)read_number(reader, element, "lineno", INT_MAX);
    loc.column = (int)read_number(reader, element, "column", INT_MAX);
    return loc;
}

void reject_unread(Reader *reader, const Element *element) {
    LIST_FOR (attribute, element->attributes)
        if (!attribute.is_read)
            reader_fail(reader, element, "unexpected attribute '%s'", attribute.name);
    if (!element->is_text_read && strspn(element->text, " \t\r\n") < element->text_length)
        reader_fail(reader, element, "unexpected text");
    if (element->children_read < element->children.count)
        reader_fail(reader, element->children.items[element->children_read], "not expected in <%s>", element->name);
    LIST_FOR (child, element->children)
        reject_unread(reader, child);
}
