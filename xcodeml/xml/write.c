/* A unit and its nodes as XcodeML. */
#include "xcodeml/xml.h"
#include "xcodeml/xml/writer.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

/* An excerpt has no text for its offsets to point into. */
static void write_offset(Writer *writer, Element *element, const char *name, size_t offset) {
    if (writer->unit->text_length)
        write_number(writer, element, name, (int64_t)offset);
}

static void write_operand(Writer *writer, Element *parent, const Operand *operand, const char *file) {
    Element *element = write_element(writer, parent, "list");
    write_location(writer, element, operand->loc, file);
    if (operand->role != OPERAND_PLAIN)
        write_string(writer, element, "role", role_words[operand->role]);
    write_number(writer, element, "rank", operand->rank);
    if (operand->word)
        write_text_element(writer, element, "string", operand->word);
    if (operand->expression)
        write_node(writer, element, operand->expression, operand->loc.file);
}

static void write_clause(Writer *writer, Element *parent, const Clause *clause, const char *file) {
    Element *element = write_element(writer, parent, "list");
    write_location(writer, element, clause->loc, file);
    write_bits(writer, element, modifier_attributes, clause->modifiers);
    write_number(writer, element, "is_device_specific", clause->device_type != NULL);
    if (clause->kind == CLAUSE_REDUCTION)
        write_string(writer, element, "operator", reduction_words[clause->reduction]);
    write_text_element(writer, element, "string", clause_words[clause->kind]);
    LIST_FOR (operand, clause->operands)
        write_operand(writer, element, operand, clause->loc.file);
}

static void write_directive(Writer *writer, Element *element, const Node *node) {
    write_offset(writer, element, "text_end", node->directive->text_end);
    write_offset(writer, element, "closing_begin", node->directive->closing_begin);
    write_offset(writer, element, "closing_end", node->directive->closing_end);
    write_text_element(writer, element, "string", directive_words[node->directive->kind]);
    Element *clauses = write_element(writer, element, "list");
    LIST_FOR (clause, node->directive->clauses)
        write_clause(writer, clauses, clause, node->loc.file);
}

void write_insertion_points(Writer *writer, Element *parent, const InsertionPoints *points) {
    if (!points)
        return;
    Element *element = write_element(writer, parent, "insertionPoints");
    write_offset(writer, element, "header_end", points->header_end);
    write_offset(writer, element, "executable_begin", points->executable_begin);
    write_offset(writer, element, "body_end", points->body_end);
}

static const char *number_text(Arena *arena, const Node *node) {
    if (node->kind == NODE_REAL)
        return arena_format(arena, "%.*Lg", LDBL_DECIMAL_DIG, node->real);
    return type_is_unsigned(node->type) ? arena_format(arena, "%" PRIu64, node->integer)
                                        : arena_format(arena, "%" PRId64, (int64_t)node->integer);
}

/* What a kind of node has besides its children. */
static void write_payload(Writer *writer, Element *element, const Node *node) {
    if (has_name_child(node->kind)) {
        write_number(writer, element, "is_definition", node->symbol->definition == node);
        write_symbol_reference(writer, write_element(writer, element, "name"), node->symbol);
    }
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_REAL:
        element->text = number_text(writer->arena, node);
        element->text_length = strlen(element->text);
        break;
    case NODE_STRING:
        element->text = node->text;
        element->text_length = node->text_length;
        break;
    case NODE_OPAQUE:
        element->text = node->text;
        element->text_length = strlen(node->text);
        break;
    case NODE_VAR:
        write_symbol_reference(writer, element, node->symbol);
        break;
    case NODE_SIZEOF:
        write_type(writer, element, "operand_type", node->operand_type);
        break;
    case NODE_DESIGNATED:
        write_number(writer, element, "index", node->member ? 0 : (int64_t)node->integer);
        break;
    case NODE_DIRECTIVE:
        write_directive(writer, element, node);
        break;
    case NODE_FUNCTION:
        writer->local_symbols = write_element(writer, element, "symbols");
        write_insertion_points(writer, element, node->insertion_points);
        break;
    default:
        break;
    }
}

static void write_kids(Writer *writer, Element *element, const Node *node) {
    const Slot *slots = slots_of(node->kind);
    int slot_count = 0, next = 0;
    while (slots[slot_count].roles)
        slot_count++;
    for (const Slot *slot = slots; slot->roles; slot++) {
        if (slot->arity != ARITY_MANY && !node->kids[next]) {
            next++;
            continue;
        }
        Element *parent = slot->wrapper ? write_element(writer, element, slot->wrapper) : element;
        for (int left = slot->arity == ARITY_MANY ? node->kid_count - slot_count + 1 : 1; left > 0; left--)
            write_node(writer, parent, node->kids[next++], node->loc.file);
    }
}

void write_node(Writer *writer, Element *parent, const Node *node, const char *outer_file) {
    Element *element = write_element(writer, parent, node_tag(node->kind));
    write_type(writer, element, "type", node->type);
    write_location(writer, element, node->loc, outer_file);
    write_offset(writer, element, "begin", node->begin);
    write_offset(writer, element, "end", node->end);
    write_offset(writer, element, "has_exact_range", node->has_exact_range);
    write_string(writer, element, "spelling", node->spelling);
    write_payload(writer, element, node);
    write_kids(writer, element, node);
    /* Members get their indices when their record is entered, which the type of the child or the parent has done. */
    if (node->member)
        write_member_reference(writer, element, node->member);
}

void xcodeml_write(const Unit *unit, Buffer *out) {
    Arena scratch = {0};
    Writer *writer = &(Writer){.arena = &scratch, .unit = unit};
    Element *root = write_element(writer, NULL, "XcodeProgram");
    write_string(writer, root, "version", XCODEML_VERSION);
    write_string(writer, root, "compiler-info", "accc " ACCC_VERSION);
    write_string(writer, root, "language", language_words[unit->language]);
    write_string(writer, root, "source", unit->path);
    write_string(writer, root, "id", unit->id);
    writer->type_table = write_element(writer, root, "typeTable");
    writer->global_symbols = write_element(writer, root, "globalSymbols");
    Element *declarations = write_element(writer, root, "globalDeclarations");
    LIST_FOR (declaration, unit->declarations) {
        write_node(writer, declarations, declaration, NULL);
        write_pending_types(writer);
        writer->local_symbols = NULL;
    }
    if (unit->text_length) {
        write_host_flow(writer, root);
        Element *text = write_element(writer, root, "sourceText");
        write_string(writer, text, "flavor", unit->text_flavor);
        text->text = unit->text;
        text->text_length = unit->text_length;
    }
    element_print(root, out);
    arena_free(&scratch);
}
