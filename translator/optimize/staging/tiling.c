/*     loop gang vector (i, j) { A }
 *         =>   loop gang (tiles) { prologue  each thread { for (rounds) { if (inside) A } } }
 * The rounds make it right for any number of threads, which is only settled later. */
#include "translator/optimize/staging/tiling.h"

#include "translator/ir/values.h"

static IrExpr *undeclared(IrBuilder b, const char *name, IrTypeKind type) {
    return ir_variable(b, ir_new_variable(b, name, ir_type(type), SOURCE_ASSIGNED));
}

Tiling *plan_tiling(IrBuilder b, IrStmt *loop, const int64_t *sizes, int lane_side) {
    Tiling *tiling = ARENA_NEW(b.module->arena, Tiling);
    b = ir_detached(b);
    b.loc = loop->loc;
    *tiling = (Tiling){loop, b, .lane_side = lane_side, .elements = 1};
    LIST_FOR (dimension, loop->loop->dimensions) {
        TileSide *side = ARENA_NEW(b.module->arena, TileSide);
        *side = (TileSide){*dimension,
                           *dimension,
                           sizes[dimension_index],
                           undeclared(b, "start", IR_I64),
                           undeclared(b, "extent", IR_I32),
                           undeclared(b, "element", IR_I32)};
        side->dimension.first = ir_snapshot(b, "first", dimension->first);
        side->dimension.step = ir_snapshot(b, "step", dimension->step);
        side->dimension.count = ir_snapshot(b, "count", dimension->count);
        LIST_PUSH(b.module->arena, tiling->sides, side);
        tiling->elements *= side->size;
    }
    return tiling;
}

IrBuilder open_for_each_thread(IrBuilder b) {
    IrLoop *loop = ARENA_NEW(b.module->arena, IrLoop);
    *loop = (IrLoop){.requested_levels = LEVEL_VECTOR,
                     .allowed_levels = LEVEL_VECTOR,
                     .is_unreported = true,
                     .team = TEAM_GANG,
                     .body_team = TEAM_THREAD};
    return ir_open_loop(b, loop);
}

IrBuilder open_rounds(IrBuilder b, const IrKernel *kernel, int64_t count, IrExpr **number) {
    IrExpr *threads = ir_variable(b, kernel->threads), *round;
    IrBuilder body = ir_open_range(b, ir_divide_up(b, ir_i32(b, count), threads), &round);
    IrExpr *own = ir_binary(b, IR_ADD, ir_binary(b, IR_MULTIPLY, round, threads), ir_variable(b, kernel->thread));
    *number = ir_temporary(body, "number", ir_convert(b, ir_type(IR_U32), own));
    return body;
}

static void define(IrBuilder b, IrExpr *variable, IrExpr *value) {
    ir_declare(b, variable->variable);
    ir_assign(b, variable, value);
}

static IrBuilder open_tiles(const Tiling *tiling, IrBuilder b, IrLoop *tiles) {
    IrBuilder body = ir_open_loop(b, tiles);
    LIST_FOR (side, tiling->sides) {
        IrExpr *size = ir_i64(b, side->size), *count = side->dimension.count;
        IrExpr *tile = ir_add_dimension(body, tiles, "tile", ir_divide_up(b, count, size));
        define(body, side->start, ir_binary(b, IR_MULTIPLY, tile, size));
        define(body, side->extent, ir_min(b, ir_binary(b, IR_SUBTRACT, count, side->start), size));
    }
    return body;
}

/* Each thread keeps its accumulators through all its tiles, so that they are combined only once. */
static void start_reductions(IrBuilder b, IrReductionList reductions) {
    LIST_FOR (reduction, reductions) {
        ir_declare(b, reduction->accumulator);
        ir_set_to_identity(b, reduction->operation, ir_variable(b, reduction->accumulator), NULL);
    }
}

static void finish_reductions(IrBuilder b, IrReductionList reductions, const IrLoop *tiles) {
    if (!reductions.count)
        return;
    IrBuilder each = open_for_each_thread(b);
    IrLoop *threads = ir_last_statement(b)->loop;
    threads->requested_levels = threads->allowed_levels = LEVEL_VECTOR | tiles->allowed_levels;
    threads->gang_dimension = tiles->gang_dimension;
    LIST_FOR (reduction, reductions) {
        IrVar *own = reduction->accumulator, *total = ir_new_variable(b, own->name, own->type, SOURCE_ASSIGNED);
        ir_add_reduction(b, &threads->reductions, (IrReduction){reduction->operation, total, reduction->target});
        ir_accumulate_all(each, reduction->operation, ir_variable(b, total), ir_variable(b, own), NULL);
    }
}

/* Returns whether the thread has an iteration. */
static IrExpr *place_thread(const Tiling *tiling, IrBuilder b, IrExpr *number) {
    IrExpr *is_inside = ir_binary_number(b, IR_LESS, number, tiling->elements);
    for (int i = tiling->sides.count; i >= 0; i--) {
        if (i == tiling->lane_side)
            continue;
        const TileSide *side = tiling->sides.items[i == tiling->sides.count ? tiling->lane_side : i];
        define(b, side->element, ir_binary_number(b, IR_REMAINDER, number, side->size));
        number = ir_binary_number(b, IR_DIVIDE, number, side->size);
        is_inside = ir_binary(b, IR_AND, is_inside, ir_binary(b, IR_LESS, side->element, side->extent));
    }
    LIST_FOR (side, tiling->sides) {
        IrExpr *position = ir_binary(b, IR_ADD, side->start, ir_convert(b, side->start->type, side->element));
        ir_assign(b, ir_variable(b, side->dimension.index), ir_index_value(b, &side->dimension, position));
    }
    return ir_temporary(b, "is_inside", is_inside);
}

TileCode apply_tiling(const Tiling *tiling, const IrKernel *kernel, int64_t lanes, const IrBlock *prologue) {
    IrBuilder b = tiling->snapshots;
    IrStmt original = *tiling->loop;
    IrLoop *tiles = ARENA_NEW(b.module->arena, IrLoop);
    const IrLoop *loop = original.loop;
    *tiles = (IrLoop){.requested_levels = loop->levels & LEVEL_GANG,
                      .allowed_levels = loop->levels & LEVEL_GANG,
                      .gang_dimension = loop->gang_dimension,
                      .chunk = loop->chunk,
                      .sizes = loop->sizes,
                      .is_unreported = !(loop->levels & LEVEL_GANG)};
    tiles->sizes.lanes = tiles->sizes.lanes || !lanes ? tiles->sizes.lanes : ir_i64(b, lanes);

    start_reductions(b, loop->reductions);
    IrBuilder tile = open_tiles(tiling, b, tiles);
    ir_merge_block(tile, prologue);
    IrExpr *number;
    TileCode code = {.element = open_rounds(open_for_each_thread(tile), kernel, tiling->elements, &number)};
    finish_reductions(b, loop->reductions, tiles);
    LIST_FOR (variable, original.body->variables)
        ir_declare(code.element, variable);
    code.is_inside = place_thread(tiling, code.element, number);
    code.work = (IrBlock){.statements = original.body->statements};
    *tiling->loop = (IrStmt){.kind = IR_BLOCK, .loc = original.loc, .body = b.block};
    return code;
}
