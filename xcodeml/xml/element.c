#include "xcodeml/xml/element.h"

Element *element_add(Arena *arena, Element *parent, const char *name) {
    Element *element = ARENA_NEW(arena, Element);
    *element = (Element){.name = name, .text = "", .parent = parent};
    if (parent)
        LIST_PUSH(arena, parent->children, element);
    return element;
}

void element_set(Arena *arena, Element *element, const char *name, const char *value) {
    LIST_PUSH(arena, element->attributes, ((Attribute){.name = name, .value = value}));
}
