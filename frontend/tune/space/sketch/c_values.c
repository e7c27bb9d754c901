/* The variables and formulas that C's expressions stand for. */
#include "frontend/tune/space/sketch/c_reader.h"
#include "translator/acc/access.h"

#include <ctype.h>
#include <string.h>

static bool holds_pointer(const Type *type) {
    if (type->kind == TYPE_RECORD)
        LIST_FOR (member, type->record->members)
            if (holds_pointer(member->type))
                return true;
    return type->kind == TYPE_POINTER || (type->kind == TYPE_ARRAY && holds_pointer(type->base));
}

static const Formula *size_formula(CReader *reader, const Type *type) {
    if (type_size(type) >= 0)
        return formula_number(reader->arena, type_size(type));
    if (type->kind != TYPE_ARRAY)
        return NULL;
    const Formula *length = type->length_expression ? c_formula(reader, type->length_expression)
                            : type->length >= 0     ? formula_number(reader->arena, type->length)
                                                    : NULL;
    return formula_multiply(reader->arena, length, size_formula(reader, type->base));
}

/* Updating memory that holds pointers would mix the host's with the device's. */
static Variable variable_of_type(CReader *reader, const Type *type) {
    Variable model = {.kind = type->kind == TYPE_ARRAY ? VARIABLE_ARRAY : VARIABLE_SCALAR};
    const Type *element = type;
    if (type->kind == TYPE_POINTER && type->base->kind != TYPE_FUNCTION) {
        model.kind = VARIABLE_POINTER;
        for (; element->kind == TYPE_POINTER && model.open_dimensions < MOST_OPEN_DIMENSIONS; element = element->base)
            model.open_dimensions++;
        model.element_size = size_formula(reader, element);
    }
    model.is_pinned = holds_pointer(element) || (element->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)) ||
                      element->kind == TYPE_VOID || (type->kind == TYPE_ARRAY && !size_formula(reader, type));
    return model;
}

Variable *c_variable(CReader *reader, const Symbol *symbol) {
    Variable *variable = map_get(&reader->variables, symbol);
    if (variable || symbol->kind != SYMBOL_VARIABLE)
        return variable;
    Variable model = variable_of_type(reader, symbol->type);
    model.name = symbol->name;
    model.declared = symbol;
    model.is_parameter = symbol->storage == STORAGE_PARAMETER;
    model.is_external = symbol->storage == STORAGE_EXTERNAL;
    model.owner = model.is_parameter || symbol->storage == STORAGE_AUTOMATIC ? reader->procedure : NULL;
    model.is_constant = type_is_const(symbol->type);
    model.declare_line = symbol->is_file_scope && reader->procedure ? reader->procedure->routine_line : 0;
    model.is_temporary = model.kind == VARIABLE_ARRAY && symbol->storage == STORAGE_AUTOMATIC;
    variable = sketch_add_variable(reader->sketch, model);
    map_put(reader->arena, &reader->variables, symbol, variable);
    return variable;
}

Variable *c_unnamed_pointer(CReader *reader, const Type *type) {
    Variable model = variable_of_type(reader, type_decayed(reader->arena, type));
    model.name = "";
    model.owner = reader->procedure;
    model.is_alias = true;
    return sketch_add_variable(reader->sketch, model);
}

Variable *c_path(CReader *reader, const Node *node) {
    if (node->kind == NODE_VAR)
        return c_variable(reader, node->symbol);
    if (node->kind != NODE_MEMBER || !node->member->name)
        return NULL;
    const Node *record = node->kids[0];
    Variable *parent = c_path(reader, record->kind == NODE_DEREFERENCE ? record->kids[0] : record);
    if (!parent || parent->kind == VARIABLE_ARRAY)
        return NULL;
    Variable model = variable_of_type(reader, node->type);
    model.member_name = node->member->name;
    model.declared = node->member;
    model.is_pinned |= model.kind == VARIABLE_ARRAY;
    return sketch_member(reader->sketch, parent, model);
}

static const char *text_of(const CReader *reader, const Node *node) {
    bool is_spelt = node->has_exact_range && node->end > node->begin;
    return is_spelt ? arena_copy(reader->arena, reader->unit->text + node->begin, node->end - node->begin) : NULL;
}

static bool is_identifier(const char *text) {
    const char *at = text;
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return !*at && !isdigit((unsigned char)*text);
}

static char operator_symbol(NodeKind kind) {
    return kind == NODE_ADD        ? '+'
           : kind == NODE_SUBTRACT ? '-'
           : kind == NODE_MULTIPLY ? '*'
           : kind == NODE_DIVIDE   ? '/'
                                   : 0;
}

const Formula *c_formula(CReader *reader, const Node *node) {
    Arena *arena = reader->arena;
    if (!node || !node->type || !type_is_integer(node->type))
        return NULL;
    int64_t value;
    bool is_constant = node_constant_integer(node, &value);
    const char *name = is_constant ? text_of(reader, node) : NULL;
    /* A macro's own text may lack the parentheses. */
    if (name && is_identifier(name))
        return formula_factor(arena, (Factor){.text = node->kid_count ? arena_format(arena, "(%s)", name) : name});
    if (node->kind == NODE_CAST)
        return c_formula(reader, node->kids[0]);
    if (node->kind == NODE_SIZEOF)
        return size_formula(reader, node->operand_type);
    if (node->kind == NODE_NEGATE)
        return formula_subtract(arena, formula_number(arena, 0), c_formula(reader, node->kids[0]));
    if (operator_symbol(node->kind))
        return formula_combine(arena, operator_symbol(node->kind), c_formula(reader, node->kids[0]),
                               c_formula(reader, node->kids[1]));
    return node->kind == NODE_INTEGER ? formula_number(arena, value) : variable_formula(arena, c_path(reader, node));
}

static bool is_unrepeatable(const Node *node, const void *unused) {
    (void)unused;
    return node_stores(node->kind) || selects_element(node) || node->kind == NODE_CALL || node->kind == NODE_OPAQUE ||
           node->kind == NODE_STATEMENT_EXPRESSION || node->kind == NODE_COMMA || node->kind == NODE_CONDITIONAL;
}

const char *c_repeatable_text(const CReader *reader, const Node *node) {
    const char *text = node_search(node, is_unrepeatable, NULL) ? NULL : text_of(reader, node);
    return text && !strpbrk(text, "\n'\"") && !strstr(text, "/*") ? text : NULL;
}

static const Formula *first_value(CReader *reader, const Node *start, const Symbol *index) {
    if (start && start->kind == NODE_DECLARATION)
        return start->symbol == index ? c_formula(reader, start->kids[0]) : NULL;
    const Node *assignment = start && start->kind == NODE_EXPRESSION_STATEMENT ? start->kids[0] : NULL;
    bool sets_index = assignment && assignment->kind == NODE_ASSIGN && assignment->kids[0]->symbol == index;
    return sets_index ? c_formula(reader, assignment->kids[1]) : NULL;
}

Counting c_counting(CReader *reader, const Node *loop) {
    Arena *arena = reader->arena;
    const Node *test = loop->kids[1], *step = loop->kids[2];
    if (!test || !step || !node_stores(step->kind) || step->kids[0]->kind != NODE_VAR || test->kind < NODE_LESS ||
        test->kind > NODE_GREATER_EQUAL || !node_equal(test->kids[0], step->kids[0]))
        return (Counting){0};
    bool rises = test->kind == NODE_LESS || test->kind == NODE_LESS_EQUAL;
    if (node_applied_operator(step->kind) != (rises ? NODE_ADD : NODE_SUBTRACT))
        return (Counting){0};
    const Symbol *index = step->kids[0]->symbol;
    int gap = test->kind == NODE_LESS ? -1 : test->kind == NODE_GREATER;
    const Formula *first = first_value(reader, loop->kids[0], index);
    const Formula *last = formula_add(arena, c_formula(reader, test->kids[1]), formula_number(arena, gap));
    int64_t stride = 1;
    bool skips = step->kid_count == 2 && (!node_constant_integer(step->kids[1], &stride) || stride != 1);
    return (Counting){c_variable(reader, index), rises ? first : last, rises ? last : first, skips};
}
