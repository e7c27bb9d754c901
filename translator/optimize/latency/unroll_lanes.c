/* Gives a lane several of its iterations at once, in their order, so that it can have all their loads under way.
 *     loop vector (k) { A(k) }
 *         =>   each lane { k = lane; for (; k + 8 < n; k += 16) { A(k) A(k + 8) }  for (; k < n; k += 8) A(k) } */
#include "translator/analysis/strides.h"
#include "translator/ir/clone.h"
#include "translator/ir/values.h"
#include "translator/optimize/latency/passes.h"

enum { MOST_ROUNDS = 4, LARGEST_BODY = 16 };

int rounds_at_once(IrBuilder body, const IrStmt *statement) {
    const IrLoop *loop = statement->kind == IR_LOOP ? statement->loop : NULL;
    if (!loop || loop->team == TEAM_THREAD || (loop->levels & LEVEL_GANG) || loop->dimensions.count != 1 ||
        body.block->statements.count > LARGEST_BODY)
        return 1;
    LIST_FOR (step, body.block->statements)
        if (step->kind != IR_ASSIGN)
            return 1;
    Temporaries temporaries = temporaries_of(body, body.block);
    int loads = touches_in(body, &temporaries, body.block).count, rounds = MOST_ROUNDS;
    while (rounds > 1 && rounds * loads > MOST_LOADS_AT_ONCE)
        rounds /= 2;
    return loads && !temporaries.usage.writes_memory ? rounds : 1;
}

static void append_round(IrBuilder b, const IrDimension *dimension, IrExpr *position, const IrBlock *work) {
    Map copies = {0};
    IrExpr *index = ir_temporary(b, dimension->index->name, ir_index_value(b, dimension, position));
    map_put(b.module->arena, &copies, dimension->index, index);
    ir_clone_block(b, work, &copies);
}

static IrBlock *append_loop(IrBuilder b, const IrDimension *dimension, IrExpr *position, const IrBlock *work,
                            int64_t lanes, int rounds) {
    IrExpr *last = ir_binary_number(b, IR_ADD, position, (rounds - 1) * lanes);
    IrBuilder body = ir_open_repeat(b, ir_binary(b, IR_LESS, last, dimension->count));
    ir_assign(ir_open_other(b), position, ir_binary_number(b, IR_ADD, position, rounds * lanes));
    for (int round = 0; round < rounds; round++)
        append_round(body, dimension, ir_binary_number(b, IR_ADD, position, round * lanes), work);
    return body.block;
}

UnrolledLoop unroll_lanes(IrBuilder body, const IrKernel *kernel, IrLoop *loop, int rounds) {
    const IrDimension *dimension = loop->dimensions.items[0];
    IrBlock work = *body.block;
    *body.block = (IrBlock){0};
    loop->dimensions.count = 0;
    IrExpr *position = ir_temporary(body, "k", ir_convert(body, ir_type(IR_I64), ir_variable(body, kernel->lane)));
    IrBlock *together = append_loop(body, dimension, position, &work, kernel->lanes->integer, rounds);
    return (UnrolledLoop){together, append_loop(body, dimension, position, &work, kernel->lanes->integer, 1)};
}
