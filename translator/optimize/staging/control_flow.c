#include "translator/optimize/staging/control_flow.h"

#include "translator/analysis/usage.h"
#include "translator/ir/clone.h"
#include "translator/ir/values.h"

static IrStmt *only_statement(const IrBlock *block) {
    if (block->statements.count != 1 || block->variables.count)
        return NULL;
    IrStmt *statement = block->statements.items[0];
    return statement->kind == IR_BLOCK ? only_statement(statement->body) : statement;
}

/* The one statement of an if that has no else. */
static IrStmt *guarded_statement(const IrStmt *statement, IrStmtKind kind) {
    IrStmt *guarded = statement->kind == IR_IF && !statement->other ? only_statement(statement->body) : NULL;
    return guarded && guarded->kind == kind ? guarded : NULL;
}

static bool merge_assignments(IrBuilder b, IrStmt *first, const IrStmt *next) {
    const IrStmt *second = guarded_statement(next, IR_ASSIGN);
    if (!second || first->kind != IR_ASSIGN || first->target->kind != IR_VARIABLE ||
        !ir_is_variable(second->target, first->target->variable) || !ir_is_integer(first->target->type) ||
        first->target->variable->is_shared || usage_of_expression(b.module->arena, next->value).reads_memory ||
        usage_of_expression(b.module->arena, second->value).reads_memory)
        return false;
    Map value = {0};
    map_put(b.module->arena, &value, first->target->variable, first->value);
    first->value =
        ir_select(b, ir_substitute(b, next->value, &value), ir_substitute(b, second->value, &value), first->value);
    return true;
}

/* `after` is the label that the end of the block leads straight to, if any. */
static void expose_in_block(IrBuilder b, IrLabel *after) {
    IrBlock old = ir_take_statements(b);
    IrStmt **statements = old.statements.items;
    int count = old.statements.count;
    IrLabel *end = count && statements[count - 1]->kind == IR_LABEL ? statements[--count]->label : NULL;
    after = end ? end : after;
    IrBuilder rest = b;
    for (int i = 0; i < count; i++) {
        IrStmt *statement = statements[i];
        const IrStmt *jump = guarded_statement(statement, IR_GOTO);
        rest.loc = statement->loc;
        if (after && jump && jump->label == after) {
            jump->label->jump_count--;
            rest = ir_open_if(rest, ir_unary(b, IR_NOT, statement->value));
            continue;
        }
        if (i + 1 < count && merge_assignments(b, statement, statements[i + 1]))
            i++;
        bool is_last = i + 1 == count && (statement->kind == IR_BLOCK || statement->kind == IR_IF);
        if (statement->body)
            expose_in_block(ir_within(b, statement->body), is_last ? after : NULL);
        if (statement->other)
            expose_in_block(ir_within(b, statement->other), is_last ? after : NULL);
        ir_append(rest, statement);
    }
    if (end)
        ir_place_label_if_used(b, end);
}

void expose_bounds(IrBuilder b) {
    expose_in_block(b, NULL);
}

static bool has_label_entered_from_outside(Arena *arena, const IrBlock *part, IrStmtList gotos) {
    IrStmtList labels = ir_find_all(arena, part, IR_LABEL);
    LIST_FOR (label, labels) {
        int from_inside = 0;
        LIST_FOR (jump, gotos)
            from_inside += jump->label == label->label;
        if (from_inside != label->label->jump_count)
            return true;
    }
    return false;
}

int statements_before_entry(Arena *arena, const IrBlock *block, int first) {
    int count = block->statements.count - first;
    for (bool has_shrunk = true; has_shrunk;) {
        IrBlock all = ir_statements_between(block, first, first + count);
        IrStmtList gotos = ir_find_all(arena, &all, IR_GOTO);
        has_shrunk = false;
        for (int i = 0; i < count && !has_shrunk; i++) {
            IrBlock one = ir_statements_between(block, first + i, first + i + 1);
            has_shrunk = has_label_entered_from_outside(arena, &one, gotos);
            count = has_shrunk ? i : count;
        }
    }
    return count;
}

/* An idle thread adds the identity to the target, so that must be its own. */
static bool reduces_privately(const IrLoop *loop) {
    LIST_FOR (reduction, loop->reductions)
        if (reduction->target->kind != IR_VARIABLE || reduction->target->variable->is_shared ||
            reduction->accumulator->length)
            return false;
    return true;
}

static bool can_be_entered_in_step(Arena *arena, const IrStmt *statement) {
    if (statement->kind == IR_REPEAT || (statement->kind == IR_LOOP && !reduces_privately(statement->loop)))
        return false;
    return (!statement->body || can_run_in_step(arena, statement->body)) &&
           (!statement->other || can_run_in_step(arena, statement->other));
}

bool can_run_in_step(Arena *arena, const IrBlock *block) {
    int first = 0, count = block->statements.count;
    for (int i = 0; i <= count; i++) {
        if (i < count && !ir_holds(block->statements.items[i], IR_CACHE))
            continue;
        IrBlock run = ir_statements_between(block, first, i);
        if (!is_self_contained(arena, &(IrStmt){.kind = IR_BLOCK, .body = &run}) ||
            (i < count && !can_be_entered_in_step(arena, block->statements.items[i])))
            return false;
        first = i + 1;
    }
    return !ir_has_variable_length(block);
}

typedef struct CodeSearch {
    const Map *common_code;
    bool is_found;
} CodeSearch;

static void note_common_code(IrStmt *statement, void *state) {
    CodeSearch *search = state;
    search->is_found |= map_get(search->common_code, statement) != NULL;
}

static void enter_in_step(IrBuilder b, IrStmt *statement, IrExpr *is_active, const Map *common_code) {
    if (statement->kind == IR_CACHE) {
        ir_merge_block(b, map_get(common_code, statement));
        ir_append(b, statement);
    } else if (statement->kind == IR_IF) {
        IrExpr *is_taken = ir_temporary(b, "is_active", ir_binary(b, IR_AND, is_active, ir_truth(b, statement->value)));
        run_in_step(ir_open_block(b), statement->body, is_taken, common_code);
        if (statement->other)
            run_in_step(ir_open_block(b), statement->other,
                        ir_binary(b, IR_AND, is_active, ir_unary(b, IR_NOT, is_taken)), common_code);
    } else {
        const IrBlock *body = statement->body;
        statement->body = ir_detached(b).block;
        run_in_step(ir_within(b, statement->body), body, is_active, common_code);
        ir_append(b, statement);
    }
}

void run_in_step(IrBuilder b, const IrBlock *block, IrExpr *is_active, const Map *common_code) {
    IrBuilder guarded = {0};
    LIST_FOR (variable, block->variables)
        ir_declare(b, variable);
    LIST_FOR (statement, block->statements) {
        CodeSearch search = {common_code, false};
        ir_walk_statement(statement, note_common_code, &search);
        b.loc = statement->loc;
        if (search.is_found) {
            guarded.block = NULL;
            enter_in_step(b, statement, is_active, common_code);
        } else {
            guarded = guarded.block ? guarded : ir_open_if(b, is_active);
            ir_append(guarded, statement);
        }
    }
}
