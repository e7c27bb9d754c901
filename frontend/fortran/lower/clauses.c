/* The operands of clauses. The grammar leaves a placeholder for each, since what it becomes depends on its clause. */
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

/* A shared scalar is the one element of an array, and the clause is about that array. */
static Node *whole_variable(Node *place) {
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
    bool is_plain = parent->kind == FX_NAME || (parent->kind == FX_COMPONENT && !fl_is_indirect(parent->entity));
    return fl_member(l, is_plain ? fl_data_reference(l, parent) : spelt(l, fl_host_record(l, parent), parent), member);
}

Node *fl_data_reference(FLowering *l, const FExpr *resolved) {
    const FExpr *holder = without_section(resolved);
    if (holder->kind == FX_COMPONENT)
        return spelt(l, member_reference(l, holder), resolved);
    if (holder->kind != FX_NAME)
        fl_error(l, resolved->loc, "'%s' is not a variable", resolved->spelling);
    /* Only a declare directive stands in a module, and it is about the variable itself, allocated or not. */
    if (l->frame->unit->kind == FU_MODULE && fl_is_global(holder->entity))
        return spelt(l, fl_symbol(l, fl_global_symbol(l, holder->entity)), resolved);
    return spelt(l, whole_variable(fl_object(l, holder).place), resolved);
}

static Node *private_reference(FLowering *l, const FExpr *resolved) {
    const FExpr *holder = without_section(resolved);
    if (holder->kind != FX_NAME && holder->kind != FX_COMPONENT)
        fl_error(l, resolved->loc, "'%s' is not a variable", resolved->spelling);
    FObject object = fl_object(l, holder);
    if (object.rank && (object.dimensions[0].stride || !object.dimensions[object.rank - 1].extent))
        fl_error(l, resolved->loc, "a copy of '%s' needs it to be contiguous and of known size", holder->spelling);
    return spelt(l, whole_variable(object.place), holder);
}

/* Elements outside a section of higher rank are combined with the identity, which leaves them as they are. */
static Node *reduction_reference(FLowering *l, const FExpr *resolved) {
    if (resolved->kind != FX_SUBSCRIPTS)
        return private_reference(l, resolved);
    if (!resolved->rank)
        return spelt(l, fl_object(l, resolved).place, resolved);
    const FExpr *range = resolved->arguments.items[0];
    if (resolved->arguments.count > 1 || range->kind != FX_RANGE || range->operands[2])
        return private_reference(l, resolved);
    FObject array = fl_object(l, resolved->operands[0]);
    if (array.dimensions[0].stride || (!range->operands[1] && !array.dimensions[0].extent))
        return private_reference(l, resolved);
    Node *lower = array.dimensions[0].lower;
    Node *start = range->operands[0]
                      ? fl_binary(l, NODE_SUBTRACT, fl_as_index(l, fl_value(l, range->operands[0])), lower)
                      : fl_index(l, 0);
    Node *end = array.dimensions[0].extent;
    if (range->operands[1])
        end =
            fl_binary(l, NODE_ADD, fl_binary(l, NODE_SUBTRACT, fl_as_index(l, fl_value(l, range->operands[1])), lower),
                      fl_index(l, 1));
    return spelt(
        l,
        fl_node(l, NODE_SECTION, array.place->type->base, array.place, start, fl_binary(l, NODE_SUBTRACT, end, start)),
        resolved);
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
    return (kind >= CLAUSE_COPY && kind <= CLAUSE_DEVICE) || (kind >= CLAUSE_PRIVATE && kind <= CLAUSE_REDUCTION) ||
           kind == CLAUSE_CACHE;
}

static Node *lower_operand(FLowering *l, ClauseKind kind, const FExpr *written) {
    l->loc = written->loc;
    if (kind < CLAUSE_COPY)
        return host_expression(l, written);
    FExpr *resolved = fl_resolve(l, written);
    resolved->spelling = written->spelling;
    if (!lists_variables(kind))
        return spelt(l, fl_value(l, resolved), written);
    /* Device code has the value of a named constant already. */
    if (resolved->kind == FX_CONSTANT ||
        (without_section(resolved)->entity && (without_section(resolved)->entity->attributes & F_BIT(F_PARAMETER))))
        return NULL;
    if (kind == CLAUSE_REDUCTION)
        return reduction_reference(l, resolved);
    /* The host code needs the type and rank of a component, which it has as a variable of its own. */
    if (kind == CLAUSE_USE_DEVICE && without_section(resolved)->kind == FX_COMPONENT)
        return spelt(l, whole_variable(fl_object(l, without_section(resolved)).place), resolved);
    if (kind == CLAUSE_CACHE)
        return fl_object(l, without_section(resolved)).place->kind == NODE_VAR ? fl_data_reference(l, resolved) : NULL;
    return kind >= CLAUSE_PRIVATE ? private_reference(l, resolved) : fl_data_reference(l, resolved);
}

static void add_lowered(FLowering *l, Clause *clause, Operand model, const FExpr *written) {
    Operand *operand = ARENA_NEW(l->arena, Operand);
    *operand = model;
    operand->expression = lower_operand(l, clause->kind, written);
    if (operand->expression)
        LIST_PUSH(l->arena, clause->operands, operand);
}

static void add_common_block(FLowering *l, Clause *clause, Operand model, const FExpr *written) {
    FEntityList members = common_block_members(l->scope, written->text);
    if (!members.count)
        fl_error(l, written->loc, "there is no common block /%s/ here", written->text);
    LIST_FOR (member, members)
        add_lowered(l, clause, model,
                    &(FExpr){.kind = FX_NAME, .loc = written->loc, .text = member->name, .spelling = member->name});
}

void fl_drop_emptied_clauses(Directive *directive) {
    int kept = 0;
    LIST_FOR (clause, directive->clauses)
        if (clause->operands.count || !lists_variables(clause->kind) || clause->kind == CLAUSE_CACHE)
            directive->clauses.items[kept++] = clause;
    directive->clauses.count = kept;
}

void fl_lower_operands(FLowering *l, Directive *directive, const Map *written_of) {
    LIST_FOR (clause, directive->clauses) {
        Clause old = *clause;
        memset(&clause->operands, 0, sizeof clause->operands);
        LIST_FOR (operand, old.operands) {
            const FExpr *written = operand->expression ? map_get(written_of, operand->expression) : NULL;
            if (!written)
                LIST_PUSH(l->arena, clause->operands, operand);
            else if (written->kind == FX_COMMON_BLOCK)
                add_common_block(l, clause, *operand, written);
            else
                add_lowered(l, clause, *operand, written);
        }
    }
    fl_drop_emptied_clauses(directive);
}
