/* The type table and the symbol tables. Entries come in the order of first use, so the text depends on no address. */
#include "xcodeml/xml/writer.h"

#include <inttypes.h>
#include <string.h>

static const char *type_name(Writer *writer, const Type *type);

static const char *name_of_entry(const Element *entry) {
    return entry->attributes.items[0].value;
}

static Element *add_entry(Writer *writer, const char *tag, char prefix) {
    const char *name = arena_format(writer->arena, "%c%d", prefix, writer->type_table->children.count);
    Element *entry = write_element(writer, writer->type_table, tag);
    write_string(writer, entry, "type", name);
    return entry;
}

static void remember(Writer *writer, Map *map, const void *address, const char *text) {
    map_put(writer->arena, map, address, (void *)text);
}

static const char *record_name(Writer *writer, const Type *type) {
    const Record *record = type->record;
    const char *known = map_get(&writer->type_names, record);
    if (known)
        return known;
    Element *entry = record->is_union ? add_entry(writer, "unionType", 'U') : add_entry(writer, "structType", 'S');
    write_string(writer, entry, "tag", record->tag);
    write_flags(writer, entry, record_flags, record);
    write_number(writer, entry, "size", record->size);
    write_number(writer, entry, "alignment", record->alignment);
    LIST_FOR (member, record->members)
        remember(writer, &writer->member_indices, member, arena_format(writer->arena, "%d", member_index));
    remember(writer, &writer->type_names, record, name_of_entry(entry));
    LIST_PUSH(writer->arena, writer->pending, ((PendingType){type, entry}));
    return name_of_entry(entry);
}

/* The name of the type without its qualifiers and alignment, for the kinds that are not derived from another type. */
static const char *plain_name(Writer *writer, const Type *type) {
    if (type->kind == TYPE_RECORD)
        return record_name(writer, type);
    if (type->kind == TYPE_COMPLEX)
        return complex_type_words[type->base->basic];
    return type->kind <= TYPE_FLOAT ? basic_type_words[type->basic] : NULL;
}

static void fill_array(Writer *writer, Element *entry, const Type *type) {
    write_type(writer, entry, "element_type", type->base);
    if (type->length != LENGTH_UNKNOWN)
        write_string(writer, entry, "array_size", arena_format(writer->arena, "%" PRId64, type->length));
    if (!type->length_expression)
        return;
    write_string(writer, entry, "array_size", "*");
    const char *owner = map_get(&writer->length_owners, type->length_expression);
    write_string(writer, entry, "same_size_as", owner);
    if (owner)
        return;
    remember(writer, &writer->length_owners, type->length_expression, name_of_entry(entry));
    LIST_PUSH(writer->arena, writer->pending, ((PendingType){type, entry}));
}

static void fill_function(Writer *writer, Element *entry, const Type *type) {
    write_type(writer, entry, "return_type", type->base);
    write_number(writer, entry, "has_prototype", type->has_prototype);
    Element *parameters = write_element(writer, entry, "params");
    LIST_FOR (parameter, type->parameters)
        write_type(writer, write_element(writer, parameters, "name"), "type", parameter);
    if (type->is_variadic)
        write_element(writer, parameters, "ellipsis");
}

static Element *add_type(Writer *writer, const Type *type) {
    Element *entry;
    switch (type->kind) {
    case TYPE_POINTER:
        entry = add_entry(writer, "pointerType", 'P');
        write_type(writer, entry, "ref", type->base);
        break;
    case TYPE_ARRAY:
        entry = add_entry(writer, "arrayType", 'A');
        fill_array(writer, entry, type);
        break;
    case TYPE_FUNCTION:
        entry = add_entry(writer, "functionType", 'F');
        fill_function(writer, entry, type);
        break;
    case TYPE_OPAQUE:
        entry = add_entry(writer, "opaqueType", 'O');
        write_string(writer, entry, "name", type->name);
        write_number(writer, entry, "size", type->opaque_size);
        break;
    default:
        entry = add_entry(writer, "basicType", 'B');
        write_string(writer, entry, "name", plain_name(writer, type));
    }
    write_bits(writer, entry, qualifier_attributes, type->qualifiers);
    write_number(writer, entry, "align", type->user_alignment);
    return entry;
}

/* Text that is the same for two types just when their entries would be. It also enters the types that they are made of,
 * which therefore come first in the table. */
static const char *shape_of(Writer *writer, const Type *type, const char *plain) {
    const char *core = plain ? plain : type->base ? type_name(writer, type->base) : type->name;
    Buffer shape = buffer_new(writer->arena);
    buffer_printf(&shape, "%d %u %" PRId64 " %" PRId64 " %" PRId64 " %p %d %d %s", type->kind, type->qualifiers,
                  type->user_alignment, type->length, type->opaque_size, (void *)type->length_expression,
                  type->has_prototype, type->is_variadic, core);
    LIST_FOR (parameter, type->parameters)
        buffer_printf(&shape, " %s", type_name(writer, parameter));
    return shape.bytes;
}

static const char *type_name(Writer *writer, const Type *type) {
    const char *name = map_get(&writer->type_names, type);
    if (name)
        return name;
    const char *plain = plain_name(writer, type);
    if (plain && !type->qualifiers && !type->user_alignment)
        return plain;
    const char *shape = shape_of(writer, type, plain);
    name = map_get_name(&writer->names_by_shape, shape);
    if (!name) {
        name = name_of_entry(add_type(writer, type));
        map_put_name(writer->arena, &writer->names_by_shape, shape, (void *)name);
    }
    remember(writer, &writer->type_names, type, name);
    return name;
}

void write_type(Writer *writer, Element *element, const char *name, const Type *type) {
    if (type)
        write_string(writer, element, name, type_name(writer, type));
}

static void write_members(Writer *writer, Element *entry, const Record *record) {
    Element *members = write_element(writer, entry, "symbols");
    LIST_FOR (member, record->members) {
        Element *id = write_element(writer, members, "id");
        write_type(writer, id, "type", member->type);
        write_number(writer, id, "offset", member->offset);
        write_number(writer, id, "bit_offset", member->bit_offset);
        write_number(writer, id, "bit_field", member->bit_width);
        write_string(writer, id, "lower_bounds", member->lower_bounds);
        if (member->name)
            write_text_element(writer, id, "name", member->name);
    }
}

void write_pending_types(Writer *writer) {
    while (writer->pending_done < writer->pending.count) {
        PendingType next = writer->pending.items[writer->pending_done++];
        if (next.type->kind == TYPE_RECORD)
            write_members(writer, next.entry, next.type->record);
        else
            write_node(writer, write_element(writer, next.entry, "arraySize"), next.type->length_expression, NULL);
    }
}

void write_member_reference(Writer *writer, Element *element, const Member *member) {
    write_string(writer, element, "member", member->name);
    write_string(writer, element, "member_index", map_get(&writer->member_indices, member));
}

/* Symbols that share a name are told apart by their instance: how many of that name came before. */
static const int *add_symbol(Writer *writer, const Symbol *symbol, const char *name) {
    const int *last = map_get_name(&writer->last_instances, name);
    int *instance = ARENA_NEW(writer->arena, int);
    *instance = last ? *last + 1 : 0;
    map_put_name(writer->arena, &writer->last_instances, name, instance);
    map_put(writer->arena, &writer->symbol_instances, symbol, instance);

    bool is_local = writer->local_symbols && !symbol->is_file_scope;
    Element *id = write_element(writer, is_local ? writer->local_symbols : writer->global_symbols, "id");
    write_string(writer, id, "kind", symbol_kind_words[symbol->kind]);
    write_string(writer, id, "sclass", storage_words[symbol->storage]);
    write_type(writer, id, "type", symbol->type);
    write_type(writer, id, "written_type", symbol->written_type);
    write_string(writer, id, "spelling", symbol->spelling);
    write_string(writer, id, "guard", symbol->guard);
    write_string(writer, id, "type_spelling", symbol->type_spelling);
    write_string(writer, id, "lower_bounds", symbol->lower_bounds);
    write_number(writer, id, "rank", symbol->rank);
    write_string(writer, id, "assembler_name", symbol->assembler_name);
    write_flags(writer, id, symbol_flags, symbol);
    write_location(writer, id, symbol->loc, NULL);
    write_symbol_reference(writer, write_element(writer, id, "name"), symbol);
    return instance;
}

void write_symbol_reference(Writer *writer, Element *element, const Symbol *symbol) {
    element->text = symbol->name ? symbol->name : "";
    element->text_length = strlen(element->text);
    const int *instance = map_get(&writer->symbol_instances, symbol);
    write_number(writer, element, "instance", *(instance ? instance : add_symbol(writer, symbol, element->text)));
}
