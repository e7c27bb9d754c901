/* Computes each loop's bounds once, before any thread starts on an iteration that could change what they were read
 * from.
 *
 *     loop (i: row[r] .. row[r + 1])   =>   first = row[r]; count = row[r + 1] - row[r]; loop (i: first, count) */
#include "translator/analysis/usage.h"
#include "translator/kernel/passes.h"

/* The index is set by every thread of a team, so it must not be a variable that they share. */
static void protect_index(IrBuilder body, IrDimension *dimension) {
    IrVar *visible = dimension->index;
    IrExpr *index = ir_local(body, "index", visible->type);
    IrBlock rest = ir_take_statements(body);
    ir_assign(body, ir_variable(body, visible), index);
    ir_append_all(body, &rest);
    dimension->index = index->variable;
}

static void hoist_from_loop(IrBuilder b, IrStmt *statement, void *unused) {
    (void)unused;
    IrLoop *loop = statement->loop;
    Usage usage = usage_of_block(b.module->arena, statement->body);
    LIST_FOR (dimension, loop->dimensions) {
        dimension->first = ir_snapshot(b, "first", dimension->first);
        dimension->step = ir_snapshot(b, "step", dimension->step);
        dimension->count = ir_snapshot(b, "count", dimension->count);
        if (uses_of(&usage, dimension->index) & (USE_ADDRESS | USE_WRITE))
            protect_index(ir_within(b, statement->body), dimension);
    }
    if (loop->chunk)
        loop->chunk = ir_snapshot(b, "chunk", ir_max(b, loop->chunk, ir_i64(b, 1)));
    ir_append(b, statement);
}

void hoist_bounds(Translation *translation, IrFunction *kernel) {
    ir_rewrite(builder_for_body(translation, kernel), IR_LOOP, hoist_from_loop, NULL);
}
