/* Saves the launches of the scalar code around a reduction. The gang that adds up the results runs it.
 *     launch { s = 0; }  launch { loop reduction(+:s) }  launch { x = 1 / s; }
 *         =>   launch { loop; in the end: s = 0; s += the results; x = 1 / s; } */
#include "translator/analysis/accesses.h"
#include "translator/ir/clone.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/overheads/passes.h"

typedef struct Folder {
    Translation *translation;
    Aliasing aliasing;
} Folder;

static void note_unless_simple(IrStmt *statement, void *is_simple) {
    *(bool *)is_simple &= statement->kind == IR_ASSIGN || statement->kind == IR_IF || statement->kind == IR_BLOCK;
}

/* What a kernel needs of its launcher would not move with its code. */
static bool is_scalar_launch(const IrStmt *statement) {
    const IrKernel *kernel = statement->kind == IR_LAUNCH ? statement->callee->kernel : NULL;
    bool is_simple = kernel && kernel->is_one_gang && kernel->setup->statements.count == 0;
    if (is_simple)
        ir_walk(statement->callee->body, note_unless_simple, &is_simple);
    return is_simple;
}

static bool reduces_scalars_across_gangs(const IrFunction *kernel, const IrStmt *loop) {
    if (loop->kind != IR_LOOP || !(loop->loop->levels & LEVEL_GANG) || kernel->kernel->is_one_gang)
        return false;
    LIST_FOR (reduction, loop->loop->reductions)
        if (reduction->target->kind != IR_VARIABLE || reduction->target->variable->owner != TEAM_DEVICE ||
            reduction->accumulator->length || !ir_is_scalar(reduction->target->type))
            return false;
    return loop->loop->reductions.count > 0;
}

/* Whether the kernel ends by adding up results, and nothing else in it meets the code. */
static bool can_take(const Folder *folder, const IrFunction *kernel, AccessList code) {
    bool has_results = false;
    AccessList accesses = accesses_in_block(folder->translation->arena, kernel->body, NULL);
    LIST_FOR (access, accesses) {
        bool is_result = false;
        if (!access->scope && reduces_scalars_across_gangs(kernel, access->statement))
            LIST_FOR (reduction, access->statement->loop->reductions)
                is_result |= reduction->target == access->place;
        has_results |= is_result;
        LIST_FOR (other, code)
            if (!is_result && (access->is_store || other->is_store) &&
                (!access->place || may_overlap(&folder->aliasing, access->place, other->place)))
                return false;
    }
    return has_results;
}

static bool reads_device(Arena *arena, IrExpr *value) {
    return usage_of_expression(arena, value).reads_memory;
}

/* Adds the kernels of which exactly one runs. Returns false unless the rest only chooses among them. */
static bool collect_alternatives(Arena *arena, IrStmt *const *statements, int count, const Usage *code,
                                 FunctionList *kernels) {
    int choices = 0;
    for (int i = 0; i < count; i++) {
        const IrStmt *statement = statements[i];
        if (statement->value && reads_device(arena, statement->value))
            return false;
        if (statement->kind == IR_ASSIGN && !uses_of(code, ir_place_variable(statement->target)))
            continue;
        choices++;
        if (statement->kind == IR_LAUNCH) {
            LIST_PUSH(arena, *kernels, statement->callee);
            continue;
        }
        const IrBlock *parts[] = {statement->body, statement->kind == IR_IF ? statement->other : statement->body};
        if (statement->kind != IR_IF && statement->kind != IR_BLOCK)
            return false;
        for (int part = 0; part < (statement->kind == IR_IF ? 2 : 1); part++)
            if (!parts[part] || !collect_alternatives(arena, parts[part]->statements.items,
                                                      parts[part]->statements.count, code, kernels))
                return false;
    }
    return choices == 1;
}

static const IrBlock *joined(IrBuilder b, const IrBlock *first, const IrBlock *second) {
    IrBuilder both = ir_detached(b);
    if (first)
        ir_clone_block(both, first, &(Map){0});
    if (second)
        ir_clone_block(both, second, &(Map){0});
    return both.block;
}

/* `direction` is -1 to fold the launch at `at` into the kernels before it, and 1 for those after it. */
static bool fold_into_neighbours(Folder *folder, IrBuilder b, int at, int direction) {
    Arena *arena = b.module->arena;
    IrStmt **items = b.block->statements.items;
    const IrFunction *scalar = items[at]->callee;
    int neighbour = at + direction;
    while (neighbour >= 0 && neighbour < b.block->statements.count && items[neighbour]->kind == IR_ASSIGN)
        neighbour += direction;
    if (neighbour < 0 || neighbour == b.block->statements.count)
        return false;
    Usage usage = usage_of_block(arena, scalar->body);
    FunctionList kernels = {0};
    if (!collect_alternatives(arena, items + (direction > 0 ? at + 1 : neighbour), (neighbour - at) * direction, &usage,
                              &kernels))
        return false;
    AccessList code = accesses_in_block(arena, scalar->body, NULL);
    LIST_FOR (kernel, kernels)
        if (!can_take(folder, kernel, code))
            return false;
    LIST_FOR (function, kernels) {
        IrKernel *kernel = function->kernel;
        if (direction > 0)
            kernel->before_results = joined(b, scalar->body, kernel->before_results);
        else
            kernel->after_results = joined(b, kernel->after_results, scalar->body);
    }
    report_info(folder->translation, items[at]->loc,
                "this code needs no launch: it runs at the end of the reduction at line %d",
                kernels.items[0]->loc.line);
    return true;
}

static void fold_in_block(Folder *folder, IrBuilder b) {
    for (int at = 0; b.block && at < b.block->statements.count; at++) {
        IrStmt *statement = b.block->statements.items[at];
        fold_in_block(folder, ir_within(b, statement->body));
        fold_in_block(folder, ir_within(b, statement->other));
        if (is_scalar_launch(statement) &&
            (fold_into_neighbours(folder, b, at, -1) || fold_into_neighbours(folder, b, at, 1)))
            splice_statements(b, at--, 1, &(IrBlock){0});
    }
}

void fold_scalar_kernels(Translation *translation) {
    Folder folder = {translation,
                     {.arena = translation->arena, .trusts_types = may_optimise(translation, "strict-aliasing")}};
    LIST_FOR (region, translation->module->regions)
        fold_in_block(&folder, builder_for(translation, region->body, region->loc));
    drop_unlaunched_kernels(translation);
}
