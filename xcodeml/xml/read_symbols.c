/* Symbol tables. A name and an instance identify a symbol throughout the document, so there are no scopes to search. */
#include "xcodeml/xml/reader.h"

#include <ctype.h>
#include <limits.h>

enum { HIGHEST_RANK = 15 };

static const char *read_key(Reader *reader, Element *name) {
    name->is_text_read = true;
    return arena_format(reader->scratch, "%d %s", (int)read_number(reader, name, "instance", INT_MAX), name->text);
}

/* Host code uses the names of C, and the spellings of Fortran. Extended characters pass unchecked. */
static bool is_identifier(const Element *name) {
    for (size_t i = 0; i < name->text_length; i++) {
        unsigned char byte = (unsigned char)name->text[i];
        if (isascii(byte) && !isalnum(byte) && byte != '_' && byte != '$' && byte != '\\')
            return false;
    }
    return true;
}

static bool has_fitting_type(const Symbol *symbol) {
    if (symbol->written_type && (symbol->written_type->kind != TYPE_ARRAY || symbol->storage != STORAGE_PARAMETER))
        return false;
    if (symbol->kind == SYMBOL_LABEL || !symbol->type)
        return symbol->kind == SYMBOL_LABEL;
    if (symbol->kind == SYMBOL_TYPEDEF || symbol->type->kind == TYPE_OPAQUE)
        return true;
    return (symbol->kind == SYMBOL_FUNCTION) == (symbol->type->kind == TYPE_FUNCTION);
}

static void read_symbol(Reader *reader, Element *id) {
    Symbol *symbol = ARENA_NEW(reader->unit->arena, Symbol);
    Element *name = read_child(reader, id, "name");
    if (reader->unit->language == LANGUAGE_C && !is_identifier(name))
        reader_fail(reader, name, "not an identifier");
    symbol->name = read_text(reader, name);
    symbol->kind = read_word(reader, id, read_attribute(reader, id, "kind"), symbol_kind_words);
    symbol->storage = read_word(reader, id, read_attribute(reader, id, "sclass"), storage_words);
    symbol->type = find_type(reader, id, "type");
    symbol->written_type = find_type(reader, id, "written_type");
    symbol->spelling = find_string(reader, id, "spelling");
    symbol->guard = find_string(reader, id, "guard");
    symbol->type_spelling = find_string(reader, id, "type_spelling");
    symbol->lower_bounds = find_string(reader, id, "lower_bounds");
    symbol->rank = (int)read_number(reader, id, "rank", HIGHEST_RANK);
    symbol->assembler_name = find_string(reader, id, "assembler_name");
    read_flags(reader, id, symbol_flags, symbol);
    if (!symbol->is_builtin || find_attribute(id, "file"))
        symbol->loc = read_location(reader, id, NULL);
    if (symbol->is_host_value && !symbol->spelling)
        reader_fail(reader, id, "the host value '%s' has no spelling", symbol->name);
    if (!has_fitting_type(symbol))
        reader_fail(reader, id, "'%s' has no type that fits a %s", symbol->name, symbol_kind_words[symbol->kind]);

    const char *key = read_key(reader, name);
    if (map_get_name(&reader->symbols, key))
        reader_fail(reader, name, "the symbol '%s' is defined twice", symbol->name);
    map_put_name(reader->scratch, &reader->symbols, key, symbol);
}

void read_symbol_table(Reader *reader, Element *table) {
    for (Element *id; (id = find_child(table, "id"));)
        read_symbol(reader, id);
}

Symbol *read_symbol_reference(Reader *reader, Element *element) {
    Symbol *symbol = map_get_name(&reader->symbols, read_key(reader, element));
    if (!symbol)
        reader_fail(reader, element, "unknown symbol '%s'", element->text);
    return symbol;
}
