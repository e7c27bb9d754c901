/* Changing bytes almost always gives malformed XML, which ends in libxml2. These changes keep a document well formed,
 * and mostly take their material from elsewhere in it or from the vocabulary, so that the reader's own checks decide.
 */
#include "xcodeml/xml/element.h"
#include "xcodeml/xml/vocabulary.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t largest);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t largest, unsigned seed);

typedef struct Mutator {
    Arena *arena;
    unsigned seed;
    LIST(Element *) elements; /* All but the root. */
} Mutator;

static int below(Mutator *mutator, int limit) {
    return rand_r(&mutator->seed) % limit;
}

static void gather(Mutator *mutator, const Element *element) {
    LIST_FOR (child, element->children) {
        LIST_PUSH(mutator->arena, mutator->elements, child);
        gather(mutator, child);
    }
}

static Element *any_element(Mutator *mutator) {
    return mutator->elements.items[below(mutator, mutator->elements.count)];
}

static Attribute *attribute_of(const Element *element, const char *name) {
    for (int i = 0; i < element->attributes.count; i++)
        if (strcmp(element->attributes.items[i].name, name) == 0)
            return &element->attributes.items[i];
    return NULL;
}

/* One that probably fits where this one stands: it has the same name, or both have a type or neither. */
static Element *similar_element(Mutator *mutator, const Element *element) {
    enum { TRIES = 30 };
    bool wants_same_name = below(mutator, 2);
    Element *other = any_element(mutator);
    for (int i = 0; i < TRIES; i++, other = any_element(mutator))
        if (wants_same_name ? strcmp(other->name, element->name) == 0
                            : !attribute_of(other, "type") == !attribute_of(element, "type") &&
                                  !attribute_of(other, "lineno") == !attribute_of(element, "lineno"))
            break;
    return other;
}

static const char *changed_text(Mutator *mutator, const char *text) {
    static const char *const edges[] = {"0", "1", "2", "64", "2147483647", "4294967296", "9223372036854775807", ""};
    enum { ROOM = 32 };
    if (below(mutator, 2))
        return edges[below(mutator, COUNT_OF(edges))];
    size_t length = strlen(text);
    char *copy = memcpy(arena_alloc(mutator->arena, length + ROOM + 1), text, length + 1);
    copy[LLVMFuzzerMutate((uint8_t *)copy, length, length + ROOM)] = '\0';
    return copy;
}

static void change_attribute(Mutator *mutator, Element *element) {
    const Element *source = below(mutator, 4) ? similar_element(mutator, element) : element;
    if (!source->attributes.count)
        return;
    Attribute taken = source->attributes.items[below(mutator, source->attributes.count)];
    Attribute *own = attribute_of(element, taken.name);
    if (!own)
        element_set(mutator->arena, element, taken.name, taken.value);
    else if (strcmp(own->value, taken.value) != 0)
        own->value = taken.value;
    else if (below(mutator, 2))
        own->value = changed_text(mutator, own->value);
    else
        *own = element->attributes.items[--element->attributes.count];
}

static void change_text(Mutator *mutator, Element *element) {
    if (element->children.count)
        return;
    element->text = below(mutator, 2) ? similar_element(mutator, element)->text : changed_text(mutator, element->text);
    element->text_length = strlen(element->text);
}

static const char *any_word(Mutator *mutator, const char *const *words) {
    int count = 1;
    while (words[count])
        count++;
    return words[below(mutator, count)];
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words;
}

static void change_word(Mutator *mutator, const char **word) {
    const char *const *lists[] = {basic_type_words, symbol_kind_words, storage_words, role_words,
                                  reduction_words,  directive_words,   clause_words};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        if (is_among(*word, lists[i])) {
            *word = any_word(mutator, lists[i]);
            return;
        }
    }
}

static void change_vocabulary(Mutator *mutator, Element *element) {
    Element *first = element->children.count ? element->children.items[0] : element;
    if (strcmp(first->name, "string") == 0) {
        change_word(mutator, &first->text);
        first->text_length = strlen(first->text);
    } else if (attribute_of(element, "sclass") && below(mutator, 2)) {
        int count = 1;
        while (symbol_flags[count].name)
            count++;
        element_set(mutator->arena, element, symbol_flags[below(mutator, count)].name, "1");
    } else if (element->attributes.count) {
        change_word(mutator, &element->attributes.items[below(mutator, element->attributes.count)].value);
    }
}

static Element *copy_of(Arena *arena, const Element *element, Element *parent) {
    Element *copy = element_add(arena, parent, element->name);
    copy->text = element->text;
    copy->text_length = element->text_length;
    LIST_FOR (attribute, element->attributes)
        element_set(arena, copy, attribute.name, attribute.value);
    LIST_FOR (child, element->children)
        copy_of(arena, child, copy);
    return copy;
}

static void remove_child(Element *element, int index) {
    element->children.count--;
    for (int i = index; i < element->children.count; i++)
        element->children.items[i] = element->children.items[i + 1];
}

static void change_child(Mutator *mutator, Element *element) {
    if (!element->children.count)
        return;
    int index = below(mutator, element->children.count);
    Element *other = copy_of(mutator->arena, similar_element(mutator, element->children.items[index]), NULL);
    if (below(mutator, 2))
        element->children.items[index] = other;
    else if (below(mutator, 2))
        LIST_PUSH(mutator->arena, element->children, other);
    else
        remove_child(element, index);
}

static void change_name(Mutator *mutator, Element *element) {
    bool is_node = attribute_of(element, "lineno") && below(mutator, 2);
    element->name =
        is_node ? node_tag((NodeKind)below(mutator, NODE_KIND_COUNT)) : similar_element(mutator, element)->name;
}

static bool change_document(Mutator *mutator, const Element *root) {
    static void (*const changes[])(Mutator *, Element *) = {change_attribute,  change_attribute, change_text,
                                                            change_child,      change_child,     change_name,
                                                            change_vocabulary, change_vocabulary};
    gather(mutator, root);
    if (!mutator->elements.count)
        return false;
    do
        changes[below(mutator, COUNT_OF(changes))](mutator, any_element(mutator));
    while (!below(mutator, 4));
    return true;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t largest, unsigned seed) {
    enum { BYTE_CHANGES_ONE_IN = 8 };
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Mutator mutator = {.arena = &arena, .seed = seed};
    Buffer xml = buffer_new(&arena);
    Element *root = below(&mutator, BYTE_CHANGES_ONE_IN)
                        ? element_parse(&arena, &diagnostics, "input.xml", (const char *)data, size)
                        : NULL;
    if (root && change_document(&mutator, root))
        element_print(root, &xml);
    bool is_changed = xml.length && xml.length <= largest;
    if (is_changed)
        memcpy(data, xml.bytes, xml.length);
    arena_free(&arena);
    return is_changed ? xml.length : LLVMFuzzerMutate(data, size, largest);
}
