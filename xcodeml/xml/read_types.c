/* The type table. Entries may name later ones, so all are allocated before any is filled. */
#include "xcodeml/xml/reader.h"

#include <limits.h>
#include <string.h>

enum { LARGEST_ALIGNMENT = 1 << 28, WIDEST_BIT_FIELD = 128 };

const Type *find_type(Reader *reader, Element *element, const char *name) {
    const char *type_name = find_attribute(element, name);
    const Type *type = type_name ? map_get_name(&reader->types, type_name) : NULL;
    if (type_name && !type)
        reader_fail(reader, element, "unknown type '%s'", type_name);
    return type;
}

const Type *read_type(Reader *reader, Element *element, const char *name) {
    read_attribute(reader, element, name);
    return find_type(reader, element, name);
}

static void define(Reader *reader, const char *name, const Type *type) {
    map_put_name(reader->scratch, &reader->types, name, (void *)type);
}

static void define_built_in_types(Reader *reader) {
    for (BasicType basic = 0; basic < BASIC_TYPE_COUNT; basic++) {
        define(reader, basic_type_words[basic], type_basic(basic));
        if (basic > BASIC_BOOL)
            define(reader, complex_type_words[basic], type_complex(reader->unit->arena, type_basic(basic)));
    }
}

static bool is_named(const Element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

static void declare(Reader *reader, Element *element) {
    const char *name = read_attribute(reader, element, "type");
    if (map_get_name(&reader->types, name))
        reader_fail(reader, element, "the type '%s' is defined twice", name);
    Type *type = ARENA_NEW(reader->unit->arena, Type);
    /* Until it is filled, an entry is of a kind that no basicType can copy. A record's type is already whole. */
    type->kind = TYPE_OPAQUE;
    if (is_named(element, "structType") || is_named(element, "unionType")) {
        type->kind = TYPE_RECORD;
        type->record = ARENA_NEW(reader->unit->arena, Record);
    }
    define(reader, name, type);
    LIST_PUSH(reader->scratch, reader->type_entries, ((TypeEntry){type, element}));
}

static int64_t read_alignment(Reader *reader, Element *element, const char *name) {
    int64_t alignment = read_number(reader, element, name, LARGEST_ALIGNMENT);
    if (alignment & (alignment - 1))
        reader_fail(reader, element, "'%s' must be a power of two", name);
    return alignment;
}

static Member *read_member(Reader *reader, Element *id) {
    Member *member = ARENA_NEW(reader->unit->arena, Member);
    Element *name = find_child(id, "name");
    member->name = name ? read_text(reader, name) : NULL;
    member->type = read_type(reader, id, "type");
    member->offset = read_number(reader, id, "offset", INT64_MAX);
    member->bit_offset = (int)read_number(reader, id, "bit_offset", CHAR_BIT - 1);
    member->bit_width = (int)read_number(reader, id, "bit_field", WIDEST_BIT_FIELD);
    member->lower_bounds = find_string(reader, id, "lower_bounds");
    return member;
}

static void fill_record(Reader *reader, Element *element, Record *record) {
    record->is_union = is_named(element, "unionType");
    record->tag = find_string(reader, element, "tag");
    read_flags(reader, element, record_flags, record);
    record->size = read_number(reader, element, "size", INT64_MAX);
    record->alignment = read_alignment(reader, element, "alignment");
    Element *members = read_child(reader, element, "symbols");
    for (Element *id; (id = find_child(members, "id"));)
        LIST_PUSH(reader->unit->arena, record->members, read_member(reader, id));
}

static void fill_copy(Reader *reader, Element *element, Type *type) {
    const Type *original = read_type(reader, element, "name");
    if (original->kind > TYPE_COMPLEX && original->kind != TYPE_RECORD)
        reader_fail(reader, element, "'name' must be a built-in type, a struct or a union");
    *type = *original;
}

static bool has_variable_length(Element *element) {
    const char *size = is_named(element, "arrayType") ? find_attribute(element, "array_size") : NULL;
    return size && strcmp(size, "*") == 0;
}

static void fill_array(Reader *reader, Element *element, Type *type) {
    type->kind = TYPE_ARRAY;
    type->base = read_type(reader, element, "element_type");
    bool is_constant = find_attribute(element, "array_size") && !has_variable_length(element);
    type->length = is_constant ? read_number(reader, element, "array_size", INT64_MAX) : LENGTH_UNKNOWN;
}

static void fill_function(Reader *reader, Element *element, Type *type) {
    type->kind = TYPE_FUNCTION;
    type->base = read_type(reader, element, "return_type");
    type->has_prototype = read_flag(reader, element, "has_prototype");
    Element *parameters = read_child(reader, element, "params");
    for (Element *parameter; (parameter = find_child(parameters, "name"));)
        LIST_PUSH(reader->unit->arena, type->parameters, read_type(reader, parameter, "type"));
    type->is_variadic = find_child(parameters, "ellipsis");
}

static void fill(Reader *reader, Element *element, Type *type) {
    if (type->kind == TYPE_RECORD) {
        fill_record(reader, element, type->record);
        return;
    }
    if (is_named(element, "basicType")) {
        fill_copy(reader, element, type);
    } else if (is_named(element, "pointerType")) {
        type->kind = TYPE_POINTER;
        type->base = read_type(reader, element, "ref");
    } else if (is_named(element, "arrayType")) {
        fill_array(reader, element, type);
    } else if (is_named(element, "functionType")) {
        fill_function(reader, element, type);
    } else if (is_named(element, "opaqueType")) {
        type->name = arena_strdup(reader->unit->arena, read_attribute(reader, element, "name"));
        type->opaque_size = read_number(reader, element, "size", INT64_MAX);
    } else {
        reader_fail(reader, element, "not a kind of type");
    }
    if (type->kind != TYPE_ARRAY)
        type->qualifiers = read_bits(reader, element, qualifier_attributes);
    type->user_alignment = read_alignment(reader, element, "align");
}

void read_type_table(Reader *reader, Element *table) {
    define_built_in_types(reader);
    for (Element *element; (element = find_child(table, NULL));)
        declare(reader, element);
    LIST_FOR (entry, reader->type_entries)
        fill(reader, entry.element, entry.type);
}

static Node *read_variable_length(Reader *reader, Element *element) {
    const Type *owner = find_type(reader, element, "same_size_as");
    if (owner && !owner->length_expression)
        reader_fail(reader, element, "'same_size_as' must name an earlier array of variable length");
    if (owner)
        return owner->length_expression;
    Element *expression = read_child(reader, read_child(reader, element, "arraySize"), NULL);
    return read_node(reader, expression, ROLE_EXPRESSION, (Context){0});
}

void read_variable_lengths(Reader *reader) {
    LIST_FOR (entry, reader->type_entries)
        if (has_variable_length(entry.element))
            entry.type->length_expression = read_variable_length(reader, entry.element);
}
