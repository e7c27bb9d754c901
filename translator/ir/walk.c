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

static bool block_holds(const IrBlock *block, IrStmtKind kind) {
    for (int i = 0; block && i < block->statements.count; i++)
        if (ir_holds(block->statements.items[i], kind))
            return true;
    return false;
}

bool ir_holds(const IrStmt *statement, IrStmtKind kind) {
    return statement->kind == kind || block_holds(statement->body, kind) || block_holds(statement->other, kind);
}

static void count_statement(IrStmt *statement, void *count) {
    (void)statement;
    ++*(int *)count;
}

int ir_statement_count(const IrBlock *block) {
    int count = 0;
    ir_walk(block, count_statement, &count);
    return count;
}

int ir_expression_size(const IrExpr *expression, int limit) {
    int size = 1;
    for (int i = 0; i < expression->operand_count && size <= limit; i++)
        size += ir_expression_size(expression->operands[i], limit);
    return size;
}

IrBlock ir_statements_between(const IrBlock *block, int first, int end) {
    return (IrBlock){.statements = {block->statements.items + first, end - first, end - first}};
}

bool ir_has_variable_length(const IrBlock *block) {
    if (block)
        LIST_FOR (variable, block->variables)
            if (variable->length)
                return true;
    return false;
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

void ir_visit_sizes(IrLoop *loop, OperandVisitor *visit, void *state) {
    for (int i = 0; i < GANG_DIMENSIONS; i++)
        visit_if_set(&loop->sizes.gangs[i], ACCESS_READ, visit, state);
    visit_if_set(&loop->sizes.workers, ACCESS_READ, visit, state);
    visit_if_set(&loop->sizes.lanes, ACCESS_READ, visit, state);
}

typedef struct Replacement {
    IrBuilder b;
    /* Gives what stands for a part of an expression, or NULL to look into its operands. */
    IrExpr *(*whole)(const struct Replacement *replacement, IrExpr *part);
    IrReplacer *replace; /* With `state`, for variables. */
    void *state;
    const IrExpr *pattern; /* With `value`, for parts that are written alike. */
    IrExpr *value;
} Replacement;

static IrExpr *replaced(const Replacement *replacement, IrExpr *expression) {
    IrExpr *whole = replacement->whole(replacement, expression);
    if (whole)
        return whole;
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    bool has_changed = false;
    for (int i = 0; i < expression->operand_count; i++) {
        operands[i] = replaced(replacement, expression->operands[i]);
        has_changed |= operands[i] != expression->operands[i];
    }
    return has_changed ? ir_rebuild(replacement->b, expression, operands) : expression;
}

static void replace_in_operand(IrExpr **slot, IrAccess access, void *replacement) {
    (void)access;
    *slot = replaced(replacement, *slot);
}

static void replace_in_operands(IrStmt *statement, void *replacement) {
    ir_visit_operands(statement, replace_in_operand, replacement);
}

static IrExpr *for_variable(const Replacement *replacement, IrExpr *part) {
    return part->kind == IR_VARIABLE ? replacement->replace(replacement->b, part->variable, replacement->state) : NULL;
}

IrExpr *ir_replace_variables(IrBuilder b, IrExpr *expression, IrReplacer *replace, void *state) {
    return replaced(&(Replacement){b, for_variable, replace, .state = state}, expression);
}

/* A pointer variable that moves into memory becomes a void pointer there. */
static void replace_in_statement(IrStmt *statement, void *state) {
    const Replacement *replacement = state;
    replace_in_operands(statement, state);
    if (!statement->target)
        return;
    if (statement->target->kind == IR_CONVERT)
        statement->target = statement->target->operands[0];
    if (statement->kind == IR_ASSIGN)
        statement->value = ir_convert(replacement->b, statement->target->type, statement->value);
}

void ir_replace_in_block(IrBuilder b, IrReplacer *replace, void *state) {
    ir_walk(b.block, replace_in_statement, &(Replacement){b, for_variable, replace, .state = state});
}

static IrExpr *rename_variable(IrBuilder b, IrVar *variable, void *state) {
    IrVar **names = state;
    return variable == names[0] ? ir_variable(b, names[1]) : NULL;
}

static void replace_in_sizes(IrStmt *statement, void *replacement) {
    if (statement->kind == IR_LOOP)
        ir_visit_sizes(statement->loop, replace_in_operand, replacement);
}

void ir_rename_in_block(IrBuilder b, IrVar *variable, IrVar *replacement) {
    IrVar *names[] = {variable, replacement};
    ir_replace_in_block(b, rename_variable, names);
    ir_walk(b.block, replace_in_sizes, &(Replacement){b, for_variable, rename_variable, .state = names});
}

static IrExpr *for_part(const Replacement *replacement, IrExpr *part) {
    return ir_same_expression(part, replacement->pattern) ? replacement->value : NULL;
}

IrExpr *ir_replace_parts(IrBuilder b, IrExpr *expression, const IrExpr *pattern, IrExpr *replacement) {
    return replaced(&(Replacement){b, for_part, .pattern = pattern, .value = replacement}, expression);
}

void ir_replace_parts_in_block(IrBuilder b, const IrExpr *pattern, IrExpr *replacement) {
    ir_walk(b.block, replace_in_operands, &(Replacement){b, for_part, .pattern = pattern, .value = replacement});
}

static IrExpr *for_load(const Replacement *replacement, IrExpr *part) {
    bool takes_address = part->kind == IR_ADDRESS && ir_same_expression(part->operands[0], replacement->pattern);
    return takes_address ? part : for_part(replacement, part);
}

IrExpr *ir_replace_loads(IrBuilder b, IrExpr *expression, const IrExpr *place, IrExpr *replacement) {
    return replaced(&(Replacement){b, for_load, .pattern = place, .value = replacement}, expression);
}

void ir_replace_loads_in_block(IrBuilder b, const IrExpr *place, IrExpr *replacement) {
    ir_walk(b.block, replace_in_operands, &(Replacement){b, for_load, .pattern = place, .value = replacement});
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
