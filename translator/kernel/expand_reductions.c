/* Spells out the reductions within a gang. Each team that runs the loop's body has an accumulator of its own.
 *     loop vector reduction(+:s) { A }   =>   own = 0; loop vector { A } total = combine(+, own); s += total; */
#include "translator/ir/values.h"
#include "translator/ir/walk.h"
#include "translator/kernel/passes.h"

typedef struct Merge {
    const IrLoop *loop;
    ReductionOperator operation;
} Merge;

static void merge_leaf(IrBuilder b, IrExpr *target, IrExpr *own, const void *state) {
    const Merge *merge = state;
    if (merge->loop->team != merge->loop->body_team) {
        IrStmt *combine = ir_emit(b, IR_COMBINE);
        combine->value = own;
        combine->target = own = ir_local(b, "total", own->type);
        combine->operation = merge->operation;
        combine->team = merge->loop->team;
        combine->body_team = merge->loop->body_team;
    }
    ir_accumulate(b, merge->operation, target, own);
}

/* Where each team that runs the loop's body runs once. */
static IrBuilder open_for_each_team(IrBuilder b, const IrLoop *loop) {
    if (loop->team == loop->body_team)
        return b;
    IrLoop *once = ARENA_NEW(b.module->arena, IrLoop);
    *once = (IrLoop){.team = loop->team, .body_team = loop->body_team};
    return ir_open_loop(b, once);
}

static void expand_in_loop(IrBuilder b, IrStmt *statement, void *unused) {
    (void)unused;
    const IrLoop *loop = statement->loop;
    if (!loop->reductions.count) {
        ir_append(b, statement);
        return;
    }
    b = ir_open_block(b);
    IrBuilder each = open_for_each_team(b, loop);
    LIST_FOR (reduction, loop->reductions) {
        IrVar *own = reduction->accumulator;
        own->owner = loop->body_team;
        ir_declare(b, own);
        ir_set_to_identity(each, reduction->operation, ir_variable(b, own), own->length);
    }
    ir_append(b, statement);
    LIST_FOR (reduction, loop->reductions) {
        IrVar *own = reduction->accumulator;
        ir_for_each_leaf(b, reduction->target, ir_variable(b, own), own->length, merge_leaf,
                         &(Merge){loop, reduction->operation});
        reduction->target = NULL;
    }
}

void expand_reductions(Translation *translation, IrFunction *kernel) {
    ir_rewrite(builder_for_body(translation, kernel), IR_LOOP, expand_in_loop, NULL);
}
