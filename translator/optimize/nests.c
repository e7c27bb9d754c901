#include "translator/optimize/nests.h"

#include "translator/analysis/launch_values.h"
#include "translator/ir/loops.h"

Nest main_nest(const Translation *translation, IrFunction *kernel) {
    Arena *arena = translation->arena;
    flatten_blocks(builder_for(translation, kernel->body, kernel->loc));
    IrStmt *found = NULL;
    LIST_FOR (statement, kernel->body->statements) {
        if (statement->kind == IR_LOOP && !found)
            found = statement;
        else if (usage_of_statement(arena, statement).needs_team)
            return (Nest){0};
    }
    if (!found || kernel->kernel->is_one_gang)
        return (Nest){0};
    IrLoop *loop = found->loop;
    Usage whole = usage_of_block(arena, kernel->body);
    if (!loop->dimensions.count || !(loop->allowed_levels & LEVEL_GANG) || loop->gang_dimension || loop->chunk ||
        uses_work_space(&whole, found))
        return (Nest){0};
    return (Nest){found, loop, kernel, builder_for(translation, found->body, found->loc)};
}

bool is_tiled(const IrStmt *statement) {
    return statement->kind == IR_LOOP && statement->loop->dimensions.count &&
           statement->loop->dimensions.items[0]->tile;
}

static void note_tile(IrStmt *statement, void *is_found) {
    *(bool *)is_found |= is_tiled(statement);
}

bool has_tile_clause(const IrStmt *statement) {
    bool is_found = false;
    ir_walk_statement((IrStmt *)statement, note_tile, &is_found);
    return is_found;
}

bool is_staged_by_user(const IrStmt *loop) {
    return has_tile_clause(loop) || ir_holds(loop, IR_CACHE);
}

bool has_free_inner_loops(const Nest *nest) {
    if (!nest->statement || nest->loop->requested_levels || is_staged_by_user(nest->statement))
        return false;
    const IrSizes *sizes = &nest->kernel->kernel->sizes;
    IrStmtList inner = ir_find_all(nest->b.module->arena, nest->statement->body, IR_LOOP);
    LIST_FOR (statement, inner)
        if (statement->loop->requested_levels || !statement->loop->dimensions.count)
            return false;
    return inner.count && (nest->loop->levels_are_hints || (!sizes->lanes && !sizes->workers));
}

void name_bounds(const Nest *nest) {
    IrBuilder b = ir_within(nest->b, nest->kernel->body);
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        if (statement == nest->statement)
            ir_name_bounds(b, nest->loop);
        ir_append(b, statement);
    }
}

void drop_idle_reductions(Arena *arena, const IrBlock *body, IrReductionList *reductions) {
    Usage usage = usage_of_block(arena, body);
    IrReductionList used = {0};
    LIST_FOR (reduction, *reductions)
        if (uses_of(&usage, reduction->accumulator))
            LIST_PUSH(arena, used, reduction);
    *reductions = used;
}

IrExpr *expected_value(const Nest *nest, IrExpr *value, int64_t otherwise) {
    IrExpr *estimate = estimated_launch_value(nest->b, nest->kernel, value);
    return estimate ? estimate : ir_number(nest->b, value->type, otherwise);
}
