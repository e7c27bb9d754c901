/* The operands of clauses. The grammar leaves a placeholder for each, since what it becomes depends on its clause. */
#include "frontend/fortran/lower/directives/section_bounds.h"
#include "frontend/fortran/lower/program.h"

#include <string.h>

static Node *spelt(FLowering *l, const Node *node, const FExpr *expression) {
    Node *copy = ARENA_NEW(l->arena, Node);
    *copy = *node;
    copy->spelling = expression->spelling;
    copy->loc = expression->loc;
    return copy;
}

static const FExpr *without_section(const FExpr *designator) {
    while (designator->kind == FX_SUBSCRIPTS || designator->kind == FX_SUBSTRING)
        designator = designator->operands[0];
    return designator;
}

Node *fl_whole_variable(Node *place) {
    return place->kind == NODE_SUBSCRIPT && place->kids[0]->kind == NODE_VAR && place->kids[0]->symbol->spelling
               ? place->kids[0]
               : place;
}

static Node *member_reference(FLowering *l, const FExpr *component) {
    const FExpr *parent = component->operands[0];
    const Member *member = fl_component_member(l, parent->type, component->entity);
    if (parent->rank)
        fl_error(l, component->loc, "a clause cannot name a component of every element of an array");
    if (!member)
        return fl_host_record(l, component);
    bool is_plain = parent->kind == FX_NAME || (parent->kind == FX_COMPONENT && !entity_is_indirect(parent->entity));
    return fl_member(l, is_plain ? fl_data_reference(l, parent) : spelt(l, fl_host_record(l, parent), parent), member);
}

Node *fl_data_reference(FLowering *l, const FExpr *resolved) {
    const FExpr *holder = without_section(resolved);
    if (holder->kind == FX_COMPONENT)
        return spelt(l, member_reference(l, holder), resolved);
    /* Only a declare directive stands in a module, and it is about the variable itself, allocated or not. */
    if (l->frame->unit->kind == FU_MODULE && fl_is_global(holder->entity))
        return spelt(l, fl_symbol(l, fl_global_symbol(l, holder->entity)), resolved);
    return spelt(l, fl_whole_variable(fl_object(l, holder).place), resolved);
}

static Node *section_of(FLowering *l, const FObject *array, Node *start, Node *length) {
    return fl_node(l, NODE_SECTION, array->place->type->base, array->place, start, length);
}

/* From the lowest element of a strided array to its highest, so that a copy takes the same subscripts. */
static Node *span_of(FLowering *l, const FObject *array) {
    Node *zero = fl_index(l, 0), *one = fl_index(l, 1), *lowest = zero, *highest = zero, *has_elements = NULL;
    for (int i = 0; i < array->rank; i++) {
        const FDimension *dimension = &array->dimensions[i];
        Node *reach =
            fl_binary(l, NODE_MULTIPLY, fl_binary(l, NODE_SUBTRACT, dimension->extent, one), dimension->stride);
        Node *descends = fl_binary(l, NODE_LESS, reach, zero);
        lowest = fl_binary(l, NODE_ADD, lowest, fl_select(l, descends, reach, zero));
        highest = fl_binary(l, NODE_ADD, highest, fl_select(l, descends, zero, reach));
        Node *is_filled = fl_binary(l, NODE_GREATER, dimension->extent, zero);
        has_elements = has_elements ? fl_binary(l, NODE_AND, has_elements, is_filled) : is_filled;
    }
    Node *length = fl_binary(l, NODE_ADD, fl_binary(l, NODE_SUBTRACT, highest, lowest), one);
    return section_of(l, array, lowest, fl_select(l, has_elements, length, zero));
}

static Node *offset_in(FLowering *l, const FDimension *dimension, const FExpr *subscript) {
    return fl_binary(l, NODE_SUBTRACT, fl_as_index(l, fl_value(l, subscript)), dimension->lower);
}

/* What a range in the last dimension selects of an array that is not strided. NULL if there is no such range. */
static Node *last_range_of(FLowering *l, const FObject *array, const FExpr *resolved) {
    const FExpr *range = resolved->kind == FX_SUBSCRIPTS ? resolved->arguments.items[array->rank - 1] : NULL;
    const FDimension *last = &array->dimensions[array->rank - 1];
    if (!range || range->kind != FX_RANGE || range->operands[2] || last->stride ||
        (!range->operands[1] && !last->extent))
        return NULL;
    Node *start = range->operands[0] ? offset_in(l, last, range->operands[0]) : fl_index(l, 0);
    Node *end = range->operands[1] ? fl_binary(l, NODE_ADD, offset_in(l, last, range->operands[1]), fl_index(l, 1))
                                   : last->extent;
    return section_of(l, array, start, fl_binary(l, NODE_SUBTRACT, end, start));
}

static Node *private_reference(FLowering *l, const FExpr *resolved) {
    const FExpr *holder = without_section(resolved);
    FObject object = fl_object(l, holder);
    if (object.rank && !object.dimensions[object.rank - 1].extent) {
        Node *section = last_range_of(l, &object, resolved);
        if (!section)
            fl_error(l, resolved->loc, "a copy of the assumed-size array '%s' needs a section with an upper bound",
                     holder->spelling);
        return spelt(l, section, resolved);
    }
    return spelt(l, object.dimensions[0].stride ? span_of(l, &object) : fl_whole_variable(object.place), holder);
}

/* Elements that a copy has beyond the section are combined with the identity, which leaves them as they are. */
static Node *reduction_reference(FLowering *l, const FExpr *resolved) {
    if (resolved->kind != FX_SUBSCRIPTS)
        return private_reference(l, resolved);
    if (!resolved->rank)
        return spelt(l, fl_object(l, resolved).place, resolved);
    FObject array = fl_object(l, resolved->operands[0]);
    Node *section = array.rank == 1 ? last_range_of(l, &array, resolved) : NULL;
    return section ? spelt(l, section, resolved) : private_reference(l, resolved);
}

/* Only gfortran evaluates it, so it may be anything. */
static Node *host_expression(FLowering *l, const FExpr *written) {
    FFault fault;
    const FExpr *resolved = resolve_expression(l->scope, written, &fault);
    if (resolved && resolved->kind == FX_CONSTANT && !resolved->rank && resolved->type->base == F_INTEGER)
        return spelt(l, fl_value(l, resolved), written);
    return spelt(l, fl_host_value(l, written->spelling), written);
}

static bool lists_variables(ClauseKind kind) {
    return (kind >= CLAUSE_COPY && kind <= CLAUSE_DEVICE) || (kind >= CLAUSE_PRIVATE && kind <= CLAUSE_REDUCTION);
}

static Node *lower_operand(FLowering *l, ClauseKind kind, const FExpr *written) {
    l->loc = written->loc;
    if (kind < CLAUSE_COPY)
        return host_expression(l, written);
    FExpr *resolved = fl_resolve(l, written);
    resolved->spelling = written->spelling;
    if (!lists_variables(kind))
        return spelt(l, fl_value(l, resolved), written);
    const FExpr *root = designator_root(resolved);
    /* Device code has the value of a named constant already. */
    if (root->kind == FX_CONSTANT || (root->kind == FX_NAME && entity_has(root->entity, F_PARAMETER)))
        return NULL;
    if (root->kind != FX_NAME)
        fl_error(l, resolved->loc, "'%s' is not a variable", resolved->spelling);
    if (kind == CLAUSE_REDUCTION)
        return reduction_reference(l, resolved);
    /* The host code needs the type and rank of a component, which it has as a variable of its own. */
    if (kind == CLAUSE_USE_DEVICE && without_section(resolved)->kind == FX_COMPONENT)
        return spelt(l, fl_whole_variable(fl_object(l, without_section(resolved)).place), resolved);
    return kind >= CLAUSE_PRIVATE ? private_reference(l, resolved) : fl_data_reference(l, resolved);
}

static void add_operand(FLowering *l, Clause *clause, Operand model, Node *expression) {
    Operand *operand = ARENA_NEW(l->arena, Operand);
    *operand = model;
    operand->expression = expression;
    LIST_PUSH(l->arena, clause->operands, operand);
}

static void add_lowered(FLowering *l, Clause *clause, Operand model, const FExpr *written) {
    if (clause->kind == CLAUSE_CACHE) {
        fl_add_cached_section(l, clause, written);
        return;
    }
    Node *expression = lower_operand(l, clause->kind, written);
    if (expression)
        add_operand(l, clause, model, expression);
}

static void add_mapped(FLowering *l, const FStmt *construct, Clause *clause, Operand model, const FExpr *written) {
    Node *expression = lower_operand(l, clause->kind, written);
    if (!expression)
        return;
    model.bounds = fl_section_bounds(l, construct, fl_resolve(l, written));
    add_operand(l, clause, model, expression);
}

static void add_private(FLowering *l, const FStmt *construct, Clause *clause, Operand model, const FExpr *written) {
    NodeList parts = fl_private_pointer(l, written, construct);
    LIST_FOR (part, parts)
        add_operand(l, clause, model, spelt(l, part, written));
    if (!parts.count)
        add_lowered(l, clause, model, written);
}

static void add_common_block(FLowering *l, Clause *clause, Operand model, const FExpr *written) {
    FEntityList members = common_block_members(l->scope, written->text);
    if (!members.count)
        fl_error(l, written->loc, "there is no common block /%s/ here", written->text);
    LIST_FOR (member, members)
        add_lowered(l, clause, model,
                    &(FExpr){.kind = FX_NAME, .loc = written->loc, .text = member->name, .spelling = member->name});
}

/* No code uses the array on account of the clause, so only its name stays. */
static void add_reflected(FLowering *l, Clause *clause, Operand model, const FExpr *written) {
    if (!fl_resolve(l, written)->rank)
        fl_error(l, written->loc, "'%s' in 'reflect' is not an array", written->spelling);
    model.word = written->spelling;
    add_operand(l, clause, model, NULL);
}

void fl_drop_emptied_clauses(Directive *directive) {
    int kept = 0;
    LIST_FOR (clause, directive->clauses)
        if (clause->operands.count || !lists_variables(clause->kind))
            directive->clauses.items[kept++] = clause;
    directive->clauses.count = kept;
}

void fl_lower_operands(FLowering *l, const FStmt *statement, Directive *directive, const Map *written_of) {
    bool has_layout = directive_has_layout(directive);
    LIST_FOR (clause, directive->clauses) {
        Clause old = *clause;
        memset(&clause->operands, 0, sizeof clause->operands);
        LIST_FOR (operand, old.operands) {
            const FExpr *written = operand->expression ? map_get(written_of, operand->expression) : NULL;
            if (written && written->kind != FX_COMMON_BLOCK && lists_variables(clause->kind) && has_layout)
                operand->rank = fl_resolve(l, written)->rank;
            if (!written)
                LIST_PUSH(l->arena, clause->operands, operand);
            else if (written->kind == FX_COMMON_BLOCK && clause->kind < CLAUSE_L2)
                add_common_block(l, clause, *operand, written);
            else if (clause->kind == CLAUSE_REFLECT)
                add_reflected(l, clause, *operand, written);
            else if (clause->kind == CLAUSE_PRIVATE)
                add_private(l, statement, clause, *operand, written);
            else if (clause->kind >= CLAUSE_COPY && clause->kind <= CLAUSE_CREATE)
                add_mapped(l, statement, clause, *operand, written);
            else
                add_lowered(l, clause, *operand, written);
        }
    }
    fl_drop_emptied_clauses(directive);
}
