/* A unit from XcodeML. */
#include "xcodeml/xml.h"
#include "xcodeml/xml/reader.h"

#include <string.h>

enum { ID_LENGTH = 16 };

static void read_header(Reader *reader, Element *root) {
    Unit *unit = reader->unit;
    if (strcmp(root->name, "XcodeProgram") != 0)
        reader_fail(reader, root, "the root must be <XcodeProgram>");
    const char *version = read_attribute(reader, root, "version");
    if (strcmp(version, XCODEML_VERSION) != 0)
        reader_fail(reader, root, "this is version '%s' of the format, and accc reads version %s", version,
                    XCODEML_VERSION);
    find_attribute(root, "compiler-info");
    unit->language = read_word(reader, root, read_attribute(reader, root, "language"), language_words);
    unit->path = arena_strdup(unit->arena, read_attribute(reader, root, "source"));
    unit->id = arena_strdup(unit->arena, read_attribute(reader, root, "id"));
    if (strlen(unit->id) != ID_LENGTH || strspn(unit->id, "0123456789abcdef") != ID_LENGTH)
        reader_fail(reader, root, "'id' must be %d hexadecimal digits", ID_LENGTH);
}

static void read_source_text(Reader *reader, Element *element) {
    Unit *unit = reader->unit;
    const char *flavor = read_attribute(reader, element, "flavor");
    unit->text_flavor = flavor_words[read_word(reader, element, flavor, flavor_words)];
    unit->text = read_text(reader, element);
    unit->text_length = element->text_length;
}

/* The variable lengths in the type table name these, so they cannot wait until their function is read. */
static void read_local_symbols(Reader *reader, const Element *declarations) {
    LIST_FOR (declaration, declarations->children)
        LIST_FOR (child, declaration->children)
            if (strcmp(child->name, "symbols") == 0)
                read_symbol_table(reader, child);
}

static void read_unit(Reader *reader, Element *root) {
    Unit *unit = reader->unit;
    read_header(reader, root);
    read_type_table(reader, read_child(reader, root, "typeTable"));
    read_symbol_table(reader, read_child(reader, root, "globalSymbols"));
    Element *declarations = read_child(reader, root, "globalDeclarations"), *flow = find_child(root, "hostFlow");
    Element *text = find_child(root, "sourceText");
    if (text)
        read_source_text(reader, text);
    if (flow)
        read_host_flow(reader, flow);
    read_local_symbols(reader, declarations);
    read_variable_lengths(reader);
    Context file_scope = {.text_ceiling = unit->text_length};
    for (Element *element; (element = find_child(declarations, NULL));)
        LIST_PUSH(unit->arena, unit->declarations, read_node(reader, element, ROLE_FILE_SCOPE, file_scope));
    reject_unread(reader, root);
    check_types(reader);
    check_nodes(reader);
    check_scopes(reader);
}

static bool try_read_unit(Reader *reader, Element *root) {
    if (setjmp(reader->on_error))
        return false;
    read_unit(reader, root);
    return true;
}

Unit *xcodeml_read(Arena *arena, Diagnostics *diagnostics, const char *path, const char *xml, size_t length) {
    Arena scratch = {0};
    Reader reader = {.unit = ARENA_NEW(arena, Unit), .scratch = &scratch};
    *reader.unit = (Unit){.arena = arena, .diagnostics = diagnostics};
    Element *root = element_parse(&scratch, diagnostics, path, xml, length);
    Unit *unit = root && try_read_unit(&reader, root) ? reader.unit : NULL;
    arena_free(&scratch);
    return unit;
}
