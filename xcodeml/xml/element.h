/* An XML document as elements in an arena. Text and attribute values hold any bytes: in the file, a backslash is
 * doubled, and a byte that XML cannot carry is written \xHH. */
#ifndef ACCC_XCODEML_XML_ELEMENT_H
#define ACCC_XCODEML_XML_ELEMENT_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

typedef struct Attribute {
    const char *name, *value;
    bool is_read;
} Attribute;

typedef struct Element Element;
struct Element {
    const char *name;
    LIST(Attribute) attributes;
    LIST(Element *) children;
    const char *text; /* Only where there are no children. Ends in a NUL that the length does not count. */
    size_t text_length;
    Element *parent;
    /* For reading. What is never read was not understood. */
    Location loc;
    int children_read;
    bool is_text_read;
};

/* `parent` is NULL for the root. These keep the strings that they are given. */
Element *element_add(Arena *arena, Element *parent, const char *name);
void element_set(Arena *arena, Element *element, const char *name, const char *value);

void element_print(const Element *root, Buffer *out);

/* Returns NULL after reporting an error. Loads nothing: a document type declaration is an error. */
Element *element_parse(Arena *arena, Diagnostics *diagnostics, const char *path, const char *xml, size_t length);

#endif
