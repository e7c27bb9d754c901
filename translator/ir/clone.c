#include "translator/ir/clone.h"

#include "translator/ir/walk.h"

typedef struct Cloner {
    IrBuilder b;
    Arena *arena;
    Map *replacements;
    Map labels;
} Cloner;

static IrExpr *look_up(IrBuilder b, IrVar *variable, void *replacements) {
    (void)b;
    return map_get(replacements, variable);
}

IrExpr *ir_substitute(IrBuilder b, IrExpr *expression, const Map *replacements) {
    Map view = *replacements;
    return expression ? ir_replace_variables(b, expression, look_up, &view) : NULL;
}

static IrExpr *clone_expression(const Cloner *cloner, IrExpr *expression) {
    return ir_substitute(cloner->b, expression, cloner->replacements);
}

static IrVar *counterpart(const Cloner *cloner, IrVar *variable) {
    const IrExpr *replacement = map_get(cloner->replacements, variable);
    return replacement && replacement->kind == IR_VARIABLE ? replacement->variable : variable;
}

static IrVar *fresh_variable(Cloner *cloner, IrVar *variable) {
    IrVar *copy = ARENA_NEW(cloner->arena, IrVar);
    *copy = *variable;
    copy->id = ++cloner->b.module->last_id;
    copy->length = clone_expression(cloner, variable->length);
    map_put(cloner->arena, cloner->replacements, variable, ir_variable(cloner->b, copy));
    return copy;
}

static void clone_statement(Cloner *cloner, IrBuilder b, const IrStmt *statement);

static void clone_block(Cloner *cloner, IrBuilder b, const IrBlock *block) {
    LIST_FOR (variable, block->variables) {
        if (map_get(cloner->replacements, variable))
            continue;
        IrVar *copy = fresh_variable(cloner, variable);
        if (copy->points_into)
            copy->points_into = counterpart(cloner, copy->points_into);
        ir_declare(b, copy);
    }
    LIST_FOR (statement, block->statements)
        clone_statement(cloner, b, statement);
}

static IrBlock *clone_part(Cloner *cloner, const IrBlock *block) {
    if (!block)
        return NULL;
    IrBuilder part = ir_detached(cloner->b);
    clone_block(cloner, part, block);
    return part.block;
}

static IrReductionList clone_reductions(Cloner *cloner, IrReductionList reductions, bool declares_accumulators) {
    IrReductionList copies = {0};
    LIST_FOR (reduction, reductions) {
        IrReduction *copy = ARENA_NEW(cloner->arena, IrReduction);
        *copy = *reduction;
        copy->target = clone_expression(cloner, reduction->target);
        copy->accumulator = declares_accumulators && copy->target ? fresh_variable(cloner, reduction->accumulator)
                                                                  : counterpart(cloner, reduction->accumulator);
        LIST_PUSH(cloner->arena, copies, copy);
    }
    return copies;
}

/* The indices are left to be set once the body has declared them. */
static IrLoop *clone_loop(Cloner *cloner, const IrLoop *loop) {
    IrLoop *copy = ARENA_NEW(cloner->arena, IrLoop);
    *copy = *loop;
    copy->dimensions = (IrLoop){0}.dimensions;
    LIST_FOR (original, loop->dimensions) {
        IrDimension *dimension = ARENA_NEW(cloner->arena, IrDimension);
        *dimension = *original;
        dimension->first = clone_expression(cloner, original->first);
        dimension->step = clone_expression(cloner, original->step);
        dimension->count = clone_expression(cloner, original->count);
        LIST_PUSH(cloner->arena, copy->dimensions, dimension);
    }
    copy->reductions = clone_reductions(cloner, loop->reductions, true);
    copy->written.reductions = clone_reductions(cloner, loop->written.reductions, false);
    copy->written.privates = (IrVarList){0};
    LIST_FOR (variable, loop->written.privates)
        LIST_PUSH(cloner->arena, copy->written.privates, counterpart(cloner, variable));
    copy->chunk = clone_expression(cloner, loop->chunk);
    for (int i = 0; i < GANG_DIMENSIONS; i++)
        copy->sizes.gangs[i] = clone_expression(cloner, loop->sizes.gangs[i]);
    copy->sizes.workers = clone_expression(cloner, loop->sizes.workers);
    copy->sizes.lanes = clone_expression(cloner, loop->sizes.lanes);
    return copy;
}

static void clone_statement(Cloner *cloner, IrBuilder b, const IrStmt *statement) {
    IrStmt *copy = ir_emit(b, statement->kind);
    *copy = *statement;
    copy->target = clone_expression(cloner, statement->target);
    copy->value = clone_expression(cloner, statement->value);
    copy->arguments = (IrExprList){0};
    LIST_FOR (argument, statement->arguments)
        LIST_PUSH(cloner->arena, copy->arguments, clone_expression(cloner, argument));
    if (statement->label && map_get(&cloner->labels, statement->label))
        copy->label = map_get(&cloner->labels, statement->label);
    if (statement->kind == IR_GOTO && copy->label)
        copy->label->jump_count++;
    if (statement->cache && statement->cache->variable) {
        copy->cache = ARENA_NEW(cloner->arena, IrCache);
        *copy->cache = *statement->cache;
        copy->cache->variable = counterpart(cloner, statement->cache->variable);
    }
    if (statement->loop)
        copy->loop = clone_loop(cloner, statement->loop);
    copy->body = clone_part(cloner, statement->body);
    copy->other = clone_part(cloner, statement->other);
    if (copy->loop)
        LIST_FOR (dimension, copy->loop->dimensions)
            dimension->index = counterpart(cloner, dimension->index);
}

static void renew_label(IrStmt *statement, void *state) {
    Cloner *cloner = state;
    if (statement->kind == IR_LABEL)
        map_put(cloner->arena, &cloner->labels, statement->label, ir_new_label(cloner->b));
}

void ir_clone_block(IrBuilder b, const IrBlock *block, Map *replacements) {
    Cloner cloner = {b, b.module->arena, replacements, {0}};
    ir_walk(block, renew_label, &cloner);
    clone_block(&cloner, b, block);
}

IrStmt *ir_clone_statement(IrBuilder b, IrStmt *statement, Map *replacements) {
    ir_clone_block(b, &(IrBlock){.statements = {&statement, 1, 1}}, replacements);
    return ir_last_statement(b);
}
