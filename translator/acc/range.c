#include "translator/acc/range.h"

#include "translator/acc/access.h"

static bool cannot_be_repeated(const Node *node, const void *unused) {
    (void)unused;
    switch (node->kind) {
    case NODE_CALL:
    case NODE_SIZEOF:
    case NODE_STRING:
    case NODE_COMPOUND_LITERAL:
    case NODE_STATEMENT_EXPRESSION:
    case NODE_OPAQUE:
        return true;
    case NODE_CAST:
        return !type_is_integer(node->type);
    default:
        return node_stores(node->kind) || (node->type && node->type->kind == TYPE_COMPLEX);
    }
}

static const Type *with_extent(const Type *type) {
    bool has_extent = type && type->kind == TYPE_ARRAY && (type->length != LENGTH_UNKNOWN || type->length_expression);
    return has_extent ? type : NULL;
}

const Type *parameter_array(const Symbol *variable) {
    const Type *array = with_extent(variable->written_type);
    return array && !node_search(array->length_expression, cannot_be_repeated, NULL) ? array : NULL;
}

static const Type *array_of(const Node *base) {
    return base->kind == NODE_VAR && base->symbol->written_type ? parameter_array(base->symbol)
                                                                : with_extent(base->type);
}

static bool is_indexing(const Node *node) {
    return node->kind == NODE_SUBSCRIPT || node->kind == NODE_SECTION;
}

static bool has_section(const Node *node) {
    for (; is_indexing(node); node = node->kids[0])
        if (node->kind == NODE_SECTION)
            return true;
    return false;
}

static void add_dimension(Arena *arena, Range *range, Dimension value) {
    Dimension *dimension = ARENA_NEW(arena, Dimension);
    *dimension = value;
    LIST_PUSH(arena, range->dimensions, dimension);
}

/* In rows[i][0:n] the holder is rows[i] if that is a pointer, but rows if it is an array: then the range keeps the
 * base address that a region which uses `rows` has. */
static void split(Arena *arena, const Node *node, Range *range) {
    const Node *base = node->kids[0];
    bool is_pointer = base->type->kind == TYPE_POINTER;
    if (is_indexing(base) && (!is_pointer || has_section(base)))
        split(arena, base, range);
    else
        range->holder = base;
    bool is_single = node->kind == NODE_SUBSCRIPT;
    add_dimension(arena, range,
                  (Dimension){.lower = node->kids[1],
                              .length = is_single ? NULL : node->kids[2],
                              .is_single = is_single,
                              .array = array_of(base),
                              .is_indirect = is_pointer && range->dimensions.count > 0});
}

Range range_of_reference(Arena *arena, const Node *reference) {
    if (reference->kind == NODE_DEREFERENCE)
        return range_of_first_element(arena, reference->kids[0]);
    Range range = {.holder = reference, .element = reference->type};
    if (is_indexing(reference))
        split(arena, reference, &range);
    return range;
}

Range range_of_variable(Arena *arena, const Node *variable) {
    Range range = {.holder = variable, .element = variable->type};
    const Type *array = parameter_array(variable->symbol);
    if (array) {
        add_dimension(arena, &range, (Dimension){.array = array});
        range.element = array->base;
    }
    return range;
}

Range range_of_target(const Node *pointer) {
    return (Range){.holder = pointer, .is_target = true, .element = pointer->type->base};
}

Range range_of_first_element(Arena *arena, const Node *pointer) {
    Range range = {.holder = pointer, .element = pointer->type->base};
    add_dimension(arena, &range, (Dimension){.is_single = true, .array = array_of(pointer)});
    return range;
}

static bool is_declared_itself(const Outline *outline, const Naming *naming) {
    NamingList visible = visible_namings(outline, naming->construct, naming->variable);
    LIST_FOR (other, visible)
        if (other->construct->directive->kind == DIRECTIVE_DECLARE && other->reference->kind == NODE_VAR &&
            clause_maps(other->clause) && !clause_only_finds(other->clause))
            return true;
    return false;
}

static bool means_target(const Outline *outline, const Naming *naming) {
    const Node *reference = naming->reference;
    if (reference->type->kind != TYPE_POINTER || has_section(reference))
        return false;
    switch (naming->clause->kind) {
    case CLAUSE_PRESENT:
    case CLAUSE_NO_CREATE:
        return reference->kind != NODE_VAR || !is_declared_itself(outline, naming);
    case CLAUSE_USE_DEVICE:
    case CLAUSE_ATTACH:
    case CLAUSE_DETACH:
    case CLAUSE_DEVICEPTR:
        return true;
    default:
        return false;
    }
}

Range range_of_naming(const Outline *outline, const Naming *naming) {
    const Node *reference = naming->reference;
    /* The extent of a parameter is often a guess, and these clauses need no more than an address. */
    if (means_target(outline, naming))
        return range_of_target(reference);
    if (reference->kind == NODE_VAR && !clause_privatises(naming->clause))
        return range_of_variable(outline->unit->arena, reference);
    return range_of_reference(outline->unit->arena, reference);
}

bool range_is_behind_pointer(const Range *range) {
    return range->is_target || (range->dimensions.count > 0 && range->holder->type->kind == TYPE_POINTER);
}
