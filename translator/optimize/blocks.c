#include "translator/optimize/blocks.h"

/* A block that holds its jumps' label can be treated as a whole, and one with an array bounds its life. */
static bool needs_braces(const IrBlock *block) {
    bool has_loop = false;
    LIST_FOR (variable, block->variables)
        if (variable->length || variable->type->kind == IR_ARRAY)
            return true;
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_LABEL)
            return true;
        has_loop |= statement->loop != NULL;
    }
    return block->variables.count && !has_loop;
}

static void flatten_block(IrBuilder b, IrStmt *statement, void *wherever_possible) {
    if ((*(const bool *)wherever_possible ? ir_has_variable_length : needs_braces)(statement->body))
        ir_append(b, statement);
    else
        ir_merge_block(b, statement->body);
}

void flatten_blocks(IrBuilder b) {
    ir_rewrite(b, IR_BLOCK, flatten_block, &(bool){false});
}

void flatten_all_blocks(IrBuilder b) {
    ir_rewrite(b, IR_BLOCK, flatten_block, &(bool){true});
}

static void drop_unused(const Usage *usage, IrBlock *block, const IrLoop *loop) {
    if (!block)
        return;
    int kept = 0;
    LIST_FOR (variable, block->variables) {
        bool is_used = uses_of(usage, variable) != USE_DECLARE;
        if (loop)
            LIST_FOR (dimension, loop->dimensions)
                is_used |= dimension->index == variable;
        if (is_used)
            block->variables.items[kept++] = variable;
    }
    block->variables.count = kept;
    LIST_FOR (statement, block->statements) {
        drop_unused(usage, statement->body, statement->loop);
        drop_unused(usage, statement->other, NULL);
    }
}

static void mention(IrExpr **size, IrAccess access, void *mentions) {
    (void)access;
    ir_emit(*(const IrBuilder *)mentions, IR_RETURN)->value = *size;
}

/* These are no operands of their loop, but the variables in them must stay. */
static void mention_sizes(IrStmt *statement, void *mentions) {
    if (!statement->loop)
        return;
    ir_visit_sizes(statement->loop, mention, mentions);
    if (statement->loop->chunk)
        mention(&statement->loop->chunk, ACCESS_READ, mentions);
}

Usage usage_in_sizes(IrBuilder b) {
    IrBuilder mentions = ir_detached(b);
    ir_walk(b.block, mention_sizes, &mentions);
    return usage_of_block(b.module->arena, mentions.block);
}

void drop_unused_variables(IrBuilder b) {
    IrBuilder mentions = ir_detached(b);
    ir_emit(mentions, IR_BLOCK)->body = b.block;
    ir_walk(b.block, mention_sizes, &mentions);
    Usage usage = usage_of_block(b.module->arena, mentions.block);
    drop_unused(&usage, b.block, NULL);
}

void splice_statements(IrBuilder b, int first, int count, const IrBlock *replacement) {
    IrBlock old = ir_take_statements(b);
    for (int i = 0; i < first; i++)
        ir_append(b, old.statements.items[i]);
    ir_append_all(b, replacement);
    for (int i = first + count; i < old.statements.count; i++)
        ir_append(b, old.statements.items[i]);
    LIST_FOR (variable, replacement->variables)
        ir_declare(b, variable);
}

IrStmt *wrap_in_block(IrBuilder b, IrStmt *statement) {
    IrBuilder block = ir_detached(b);
    IrStmt *moved = ir_emit(block, statement->kind);
    *moved = *statement;
    *statement = (IrStmt){.kind = IR_BLOCK, .loc = moved->loc, .body = block.block};
    return moved;
}
