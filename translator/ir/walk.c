#include "translator/ir/walk.h"

void ir_walk_statement(IrStmt *statement, void (*visit)(IrStmt *statement, void *state), void *state) {
    visit(statement, state);
    if (statement->body)
        ir_walk(statement->body, visit, state);
    if (statement->other)
        ir_walk(statement->other, visit, state);
}

void ir_walk(const IrBlock *block, void (*visit)(IrStmt *statement, void *state), void *state) {
    LIST_FOR (statement, block->statements)
        ir_walk_statement(statement, visit, state);
}

typedef struct Search {
    Arena *arena;
    IrStmtKind kind;
    IrStmtList statements;
    IrVarList variables;
} Search;

static void keep_if_of_kind(IrStmt *statement, void *state) {
    Search *search = state;
    if (statement->kind == search->kind)
        LIST_PUSH(search->arena, search->statements, statement);
}

IrStmtList ir_find_all(Arena *arena, const IrBlock *block, IrStmtKind kind) {
    Search search = {.arena = arena, .kind = kind};
    ir_walk(block, keep_if_of_kind, &search);
    return search.statements;
}

static void keep_variables(Search *search, const IrBlock *block) {
    if (block)
        LIST_FOR (variable, block->variables)
            LIST_PUSH(search->arena, search->variables, variable);
}

static void keep_inner_variables(IrStmt *statement, void *search) {
    keep_variables(search, statement->body);
    keep_variables(search, statement->other);
}

IrVarList ir_declared_variables(Arena *arena, const IrBlock *block) {
    Search search = {.arena = arena};
    keep_variables(&search, block);
    ir_walk(block, keep_inner_variables, &search);
    return search.variables;
}

typedef void OperandVisitor(IrExpr **slot, IrAccess access, void *state);

static void visit_if_set(IrExpr **slot, IrAccess access, OperandVisitor *visit, void *state) {
    if (*slot)
        visit(slot, access, state);
}

static void visit_loop_operands(IrLoop *loop, OperandVisitor *visit, void *state) {
    LIST_FOR (dimension, loop->dimensions) {
        visit(&dimension->first, ACCESS_READ, state);
        visit(&dimension->step, ACCESS_READ, state);
        visit(&dimension->count, ACCESS_READ, state);
    }
    visit_if_set(&loop->chunk, ACCESS_READ, visit, state);
    LIST_FOR (reduction, loop->reductions)
        visit_if_set(&reduction->accumulator->length, ACCESS_READ, visit, state);
    LIST_FOR (reduction, loop->reductions)
        visit_if_set(&reduction->target, ACCESS_UPDATE, visit, state);
}

void ir_visit_operands(IrStmt *statement, OperandVisitor *visit, void *state) {
    if (statement->kind == IR_ATOMIC) {
        visit(&statement->target, ACCESS_UPDATE, state);
        visit(&statement->arguments.items[0], ACCESS_WRITE, state);
        visit_if_set(&statement->value, ACCESS_WRITE, visit, state);
        return;
    }
    if (statement->body)
        LIST_FOR (variable, statement->body->variables)
            visit_if_set(&variable->length, ACCESS_READ, visit, state);
    visit_if_set(&statement->value, ACCESS_READ, visit, state);
    for (int i = 0; i < statement->arguments.count; i++)
        visit(&statement->arguments.items[i], ACCESS_READ, state);
    if (statement->kind == IR_LOOP || statement->kind == IR_FOR)
        visit_loop_operands(statement->loop, visit, state);
    visit_if_set(&statement->target, ACCESS_WRITE, visit, state);
}

IrExpr *ir_replace_variables(IrBuilder b, IrExpr *expression, IrReplacer *replace, void *state) {
    if (expression->kind == IR_VARIABLE) {
        IrExpr *replacement = replace(b, expression->variable, state);
        return replacement ? replacement : expression;
    }
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    bool has_changed = false;
    for (int i = 0; i < expression->operand_count; i++) {
        operands[i] = ir_replace_variables(b, expression->operands[i], replace, state);
        has_changed |= operands[i] != expression->operands[i];
    }
    return has_changed ? ir_rebuild(b, expression, operands) : expression;
}

typedef struct Replacement {
    IrBuilder b;
    IrReplacer *replace;
    void *state;
} Replacement;

static void replace_in_operand(IrExpr **slot, IrAccess access, void *state) {
    (void)access;
    const Replacement *replacement = state;
    *slot = ir_replace_variables(replacement->b, *slot, replacement->replace, replacement->state);
}

/* A pointer variable that moves into memory becomes a void pointer there. */
static void replace_in_statement(IrStmt *statement, void *state) {
    const Replacement *replacement = state;
    ir_visit_operands(statement, replace_in_operand, state);
    if (!statement->target)
        return;
    if (statement->target->kind == IR_CONVERT)
        statement->target = statement->target->operands[0];
    if (statement->kind == IR_ASSIGN)
        statement->value = ir_convert(replacement->b, statement->target->type, statement->value);
}

void ir_replace_in_block(IrBuilder b, IrReplacer *replace, void *state) {
    ir_walk(b.block, replace_in_statement, &(Replacement){b, replace, state});
}

static IrExpr *rename_variable(IrBuilder b, IrVar *variable, void *state) {
    IrVar **names = state;
    return variable == names[0] ? ir_variable(b, names[1]) : NULL;
}

/* The sizes in a loop's clauses are no operands. */
static void replace_in_sizes(IrStmt *statement, void *replacement) {
    if (statement->kind != IR_LOOP)
        return;
    IrSizes *sizes = &statement->loop->sizes;
    for (int i = 0; i < GANG_DIMENSIONS; i++)
        visit_if_set(&sizes->gangs[i], ACCESS_READ, replace_in_operand, replacement);
    visit_if_set(&sizes->workers, ACCESS_READ, replace_in_operand, replacement);
    visit_if_set(&sizes->lanes, ACCESS_READ, replace_in_operand, replacement);
}

void ir_rename_in_block(IrBuilder b, IrVar *variable, IrVar *replacement) {
    IrVar *names[] = {variable, replacement};
    ir_replace_in_block(b, rename_variable, names);
    ir_walk(b.block, replace_in_sizes, &(Replacement){b, rename_variable, names});
}

IrExpr *ir_replace_loads(IrBuilder b, IrExpr *expression, const IrExpr *place, IrExpr *replacement) {
    if (ir_same_expression(expression, place))
        return replacement;
    if (expression->kind == IR_ADDRESS && ir_same_expression(expression->operands[0], place))
        return expression;
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    bool has_changed = false;
    for (int i = 0; i < expression->operand_count; i++) {
        operands[i] = ir_replace_loads(b, expression->operands[i], place, replacement);
        has_changed |= operands[i] != expression->operands[i];
    }
    return has_changed ? ir_rebuild(b, expression, operands) : expression;
}

typedef struct PlaceReplacement {
    IrBuilder b;
    const IrExpr *place;
    IrExpr *replacement;
} PlaceReplacement;

static void replace_place_in_operand(IrExpr **slot, IrAccess access, void *state) {
    (void)access;
    const PlaceReplacement *change = state;
    *slot = ir_replace_loads(change->b, *slot, change->place, change->replacement);
}

static void replace_place_in_statement(IrStmt *statement, void *change) {
    ir_visit_operands(statement, replace_place_in_operand, change);
}

void ir_replace_loads_in_block(IrBuilder b, const IrExpr *place, IrExpr *replacement) {
    ir_walk(b.block, replace_place_in_statement, &(PlaceReplacement){b, place, replacement});
}

void ir_rewrite(IrBuilder b, IrStmtKind kind, void (*rewrite)(IrBuilder b, IrStmt *statement, void *state),
                void *state) {
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        b.loc = statement->loc;
        if (statement->body)
            ir_rewrite(ir_within(b, statement->body), kind, rewrite, state);
        if (statement->other)
            ir_rewrite(ir_within(b, statement->other), kind, rewrite, state);
        if (statement->kind == kind)
            rewrite(b, statement, state);
        else
            ir_append(b, statement);
    }
}

static const IrExpr *outermost_object(const IrExpr *place) {
    while (place->kind == IR_FIELD || place->kind == IR_ELEMENT)
        place = place->operands[0];
    return place;
}

IrVar *ir_place_variable(const IrExpr *place) {
    place = outermost_object(place);
    return place->kind == IR_VARIABLE ? place->variable : NULL;
}

IrVar *ir_place_root(const IrExpr *place) {
    place = outermost_object(place);
    if (place->kind != IR_DEREFERENCE)
        return ir_place_variable(place);
    const IrExpr *pointer = place->operands[0];
    while (pointer->kind == IR_OFFSET || pointer->kind == IR_CONVERT)
        pointer = pointer->operands[0];
    if (pointer->kind == IR_ADDRESS)
        return ir_place_root(pointer->operands[0]);
    return pointer->kind == IR_VARIABLE ? pointer->variable->points_into : NULL;
}
