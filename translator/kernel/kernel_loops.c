#include "translator/kernel/kernel_loops.h"

#include "translator/analysis/usage.h"

/* A nest this small is done by one gang in less time than a launch takes. */
enum { FEW_ITERATIONS = 1024 };

typedef struct NestSize {
    int depth;
    int64_t iterations; /* More than a few, if it is not known. */
} NestSize;

static NestSize size_of_nest(const IrStmt *statement) {
    NestSize size = {0, 1};
    const IrBlock *blocks[] = {statement->body, statement->other};
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        for (int at = 0; blocks[i] && at < blocks[i]->statements.count; at++) {
            NestSize inner = size_of_nest(blocks[i]->statements.items[at]);
            size.depth = inner.depth > size.depth ? inner.depth : size.depth;
            size.iterations = inner.iterations > size.iterations ? inner.iterations : size.iterations;
        }
    }
    if (statement->kind == IR_REPEAT || statement->kind == IR_CALL)
        size.iterations = FEW_ITERATIONS + 1;
    for (int i = 0; statement->loop && i < statement->loop->dimensions.count; i++) {
        const IrExpr *count = statement->loop->dimensions.items[i]->count;
        bool is_few =
            count->kind == IR_CONSTANT && count->integer <= FEW_ITERATIONS && size.iterations <= FEW_ITERATIONS;
        size.iterations = is_few ? size.iterations * count->integer : FEW_ITERATIONS + 1;
        size.depth++;
    }
    return size;
}

/* A loop around it that picks the data, unlike one that steps through time, leaves it a smaller share of the work. With
 * more of those than it has dimensions, the launches cost more than its gangs are likely to gain. */
bool is_worth_a_kernel(Arena *arena, IrStmt *loop, const Repetition *around) {
    unsigned requested = loop->loop->requested_levels;
    if (!around || (requested & LEVEL_GANG))
        return true;
    Usage usage = usage_of_statement(arena, loop);
    NestSize size = size_of_nest(loop);
    int pickers = 0;
    for (; around; around = around->outer)
        pickers += around->loop->kind == IR_FOR && uses_of(&usage, around->loop->loop->dimensions.items[0]->index);
    return size.iterations > FEW_ITERATIONS && pickers <= (requested ? 0 : size.depth);
}

bool holds_gang_loop(Arena *arena, IrStmt *statement, const Repetition *around) {
    if (statement->kind == IR_LOOP)
        return (statement->loop->allowed_levels & LEVEL_GANG) && is_worth_a_kernel(arena, statement, around);
    Repetition repetition = {around, statement};
    const IrBlock *blocks[] = {statement->body, statement->other};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        if (blocks[i])
            LIST_FOR (inner, blocks[i]->statements)
                if (holds_gang_loop(arena, inner,
                                    statement->kind == IR_REPEAT || statement->kind == IR_FOR ? &repetition : around))
                    return true;
    return statement->is_in_launcher;
}
