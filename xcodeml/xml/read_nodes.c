/* Nodes: their form and their place. Whether their types agree is left to check_nodes.c. */
#include "xcodeml/xml/reader.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static NodeKind read_kind(Reader *reader, const Element *element, unsigned roles) {
    if (!reader->node_kinds.count) {
        for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++) {
            NodeKind *entry = ARENA_NEW(reader->scratch, NodeKind);
            *entry = kind;
            map_put_name(reader->scratch, &reader->node_kinds, node_tag(kind), entry);
        }
    }
    const NodeKind *kind = map_get_name(&reader->node_kinds, element->name);
    if (!kind || !(roles_of(*kind) & roles))
        reader_fail(reader, element, "not expected in <%s>", element->parent->name);
    return *kind;
}

static void read_range(Reader *reader, Element *element, Node *node) {
    node->end = (size_t)read_number(reader, element, "end", (int64_t)reader->unit->text_length);
    node->begin = (size_t)read_number(reader, element, "begin", (int64_t)node->end);
    node->has_exact_range = read_flag(reader, element, "has_exact_range");
}

static void read_constant(Reader *reader, Element *element, Node *node) {
    const char *text = element->text;
    char *end;
    element->is_text_read = true;
    errno = 0;
    if (node->kind == NODE_REAL)
        node->real = strtold(text, &end);
    else if (type_is_unsigned(node->type) && *text != '-')
        node->integer = strtoumax(text, &end, 10);
    else
        node->integer = (uint64_t)strtoimax(text, &end, 10);
    /* A subnormal number sets errno although it is exact. */
    if (end == text || end != text + element->text_length || (errno && node->kind != NODE_REAL))
        reader_fail(reader, element, "'%s' is not a number of this type", text);
}

static const Member *read_member_reference(Reader *reader, Element *element, const Type *type) {
    if (type->kind != TYPE_RECORD || !type->record->members.count)
        reader_fail(reader, element, "the type has no members");
    read_attribute(reader, element, "member_index");
    const Record *record = type->record;
    const Member *member =
        record->members.items[read_number(reader, element, "member_index", record->members.count - 1)];
    if (member->name && strcmp(member->name, read_attribute(reader, element, "member")) != 0)
        reader_fail(reader, element, "the member at this index is '%s'", member->name);
    return member;
}

static void read_designator(Reader *reader, Element *element, Node *node, const Type *whole) {
    assert(whole);
    if (whole->kind != TYPE_ARRAY) {
        node->member = read_member_reference(reader, element, whole);
        return;
    }
    node->integer = (uint64_t)read_number(reader, element, "index", INT64_MAX);
    if (whole->length != LENGTH_UNKNOWN && node->integer >= (uint64_t)whole->length)
        reader_fail(reader, element, "the index is outside the array");
}

static void read_name(Reader *reader, Element *element, Node *node) {
    node->symbol = read_symbol_reference(reader, read_child(reader, element, "name"));
    if (!read_flag(reader, element, "is_definition"))
        return;
    if (node->symbol->definition)
        reader_fail(reader, element, "'%s' has two definitions", node->symbol->name);
    node->symbol->definition = node;
}

InsertionPoints *read_insertion_points(Reader *reader, Element *element) {
    if (!element)
        return NULL;
    InsertionPoints *points = ARENA_NEW(reader->unit->arena, InsertionPoints);
    points->body_end = (size_t)read_number(reader, element, "body_end", (int64_t)reader->unit->text_length);
    points->executable_begin = (size_t)read_number(reader, element, "executable_begin", (int64_t)points->body_end);
    points->header_end = (size_t)read_number(reader, element, "header_end", (int64_t)points->executable_begin);
    return points;
}

/* What a kind of node has before its children. */
static void read_payload(Reader *reader, Element *element, Node *node, const Type *parent_type) {
    if (has_name_child(node->kind))
        read_name(reader, element, node);
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_REAL:
        read_constant(reader, element, node);
        break;
    case NODE_STRING:
    case NODE_OPAQUE:
        node->text = read_text(reader, element);
        node->text_length = element->text_length;
        break;
    case NODE_VAR:
        node->symbol = read_symbol_reference(reader, element);
        break;
    case NODE_SIZEOF:
        node->operand_type = read_type(reader, element, "operand_type");
        break;
    case NODE_DESIGNATED:
        read_designator(reader, element, node, parent_type);
        break;
    case NODE_FUNCTION: /* Its symbols were read with the global ones. */
        read_child(reader, element, "symbols");
        node->insertion_points = read_insertion_points(reader, find_child(element, "insertionPoints"));
        break;
    default:
        break;
    }
}

static void read_slot(Reader *reader, Element *element, const Slot *slot, Context context, NodeList *kids) {
    Element *parent = element;
    if (slot->wrapper)
        parent = slot->arity == ARITY_OPTIONAL ? find_child(element, slot->wrapper)
                                               : read_child(reader, element, slot->wrapper);
    if (slot->arity == ARITY_MANY) {
        for (Element *child; (child = find_child(parent, NULL));)
            LIST_PUSH(reader->scratch, *kids, read_node(reader, child, slot->roles, context));
        return;
    }
    bool is_absent =
        !parent || (slot->arity == ARITY_OPTIONAL && !slot->wrapper && parent->children_read == parent->children.count);
    Node *kid = is_absent ? NULL : read_node(reader, read_child(reader, parent, NULL), slot->roles, context);
    LIST_PUSH(reader->scratch, *kids, kid);
}

static void read_kids(Reader *reader, Element *element, Node *node, Context context) {
    NodeList kids = {0};
    for (const Slot *slot = slots_of(node->kind); slot->roles; slot++)
        read_slot(reader, element, slot, context, &kids);
    node->kid_count = kids.count;
    node->kids = arena_alloc(reader->unit->arena, (size_t)kids.count * sizeof(Node *));
    LIST_FOR (kid, kids)
        node->kids[kid_index] = kid;
}

static bool is_in_place(NodeKind kind, Context context) {
    switch (kind) {
    case NODE_SECTION:
        return context.is_in_directive;
    case NODE_BREAK:
        return context.is_in_loop || context.is_in_switch;
    case NODE_CONTINUE:
        return context.is_in_loop;
    case NODE_CASE:
    case NODE_DEFAULT:
        return context.is_in_switch;
    default:
        return true;
    }
}

static Context context_under(const Node *node, Context context) {
    context.parent = node;
    context.file = node->loc.file;
    context.depth++;
    context.is_in_loop |= node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
    context.is_in_switch |= node->kind == NODE_SWITCH;
    return context;
}

/* The host code is the text with edits at functions and directives, so their ranges must nest and come in order. */
static void begin_edited_range(Reader *reader, const Element *element, const Node *node, Context *context) {
    if (node->begin < reader->text_floor || node->end > context->text_ceiling)
        reader_fail(reader, element, "its range overlaps that of another function or directive");
    context->text_ceiling = node->end;
    reader->text_floor = node->directive ? node->directive->text_end : node->begin;
}

static void read_edited_node(Reader *reader, Element *element, Node *node, Context context) {
    if (node->kind == NODE_DIRECTIVE) {
        node->directive = read_acc_directive(reader, element, context);
        reader->unit->directive_count++;
    }
    /* Lowering Fortran makes nodes that stand nowhere in the text, and takes procedures out of those that contain them.
     */
    bool is_fortran = reader->unit->language == LANGUAGE_FORTRAN, is_in_text = node->end || !is_fortran;
    if (is_fortran && context.depth == 1)
        reader->text_floor = 0;
    if (is_in_text)
        begin_edited_range(reader, element, node, &context);
    read_kids(reader, element, node, context);
    /* The functions that one macro defines share its range. */
    if (is_in_text && (node->directive || node->has_exact_range))
        reader->text_floor = node->end;
}

Node *read_node(Reader *reader, Element *element, unsigned roles, Context context) {
    if (context.depth >= TREE_DEPTH_LIMIT)
        reader_fail(reader, element, "nested more than %d deep", TREE_DEPTH_LIMIT);
    Node *node = ARENA_NEW(reader->unit->arena, Node);
    node->kind = read_kind(reader, element, roles);
    if (!is_in_place(node->kind, context))
        reader_fail(reader, element, "it cannot stand here");
    node->loc = read_location(reader, element, context.file);
    bool needs_type = roles & (ROLE_EXPRESSION | ROLE_INITIALIZER_LIST);
    node->type = needs_type ? read_type(reader, element, "type") : find_type(reader, element, "type");
    read_range(reader, element, node);
    node->spelling = find_string(reader, element, "spelling");
    read_payload(reader, element, node, context.parent ? context.parent->type : NULL);
    if (node->kind == NODE_FUNCTION || node->kind == NODE_DIRECTIVE)
        read_edited_node(reader, element, node, context_under(node, context));
    else
        read_kids(reader, element, node, context_under(node, context));
    if (node->kind == NODE_MEMBER)
        node->member = read_member_reference(reader, element, node->kids[0]->type);
    LIST_PUSH(reader->scratch, reader->nodes, ((ReadNode){node, context.parent, element}));
    return node;
}
