/* Most regions give the same result for any number of gangs, and so run as one. A region that names a number and counts
 * its gangs, by a reduction or an atomic outside its gang loops, gets a lane for each.
 *     num_gangs(g) { s += 1; loop (i: 0, 1, n) A }   =>   loop (gang: 0, 1, g) { s += 1; loop (i: gang, g, ...) A } */
#include "translator/analysis/usage.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/lockstep/passes.h"

typedef struct Gangs {
    IrRegion *region;
    Arena *arena;
    bool is_counted, has_auto_loop;
    IrExpr *counts[GANG_DIMENSIONS], *numbers[GANG_DIMENSIONS];
} Gangs;

static bool holds_gang_clause(Arena *arena, const IrStmt *loop) {
    IrStmtList inner = ir_find_all(arena, loop->body, IR_LOOP);
    LIST_FOR (statement, inner)
        if (statement->loop->requested_levels & LEVEL_GANG)
            return true;
    return false;
}

/* As on other targets, a loop takes the gangs unasked if no loop inside asks for them. `free` counts dimensions. */
static bool takes_gangs(Arena *arena, const IrStmt *statement, int free) {
    const IrLoop *loop = statement->loop;
    return loop && statement->kind == IR_LOOP && loop->dimensions.count && (loop->allowed_levels & LEVEL_GANG) &&
           loop->gang_dimension < free &&
           ((loop->requested_levels & LEVEL_GANG) || !holds_gang_clause(arena, statement));
}

static bool is_accumulator_of(const IrRegion *region, const IrExpr *place) {
    LIST_FOR (reduction, region->reductions)
        if (ir_place_root(place) == reduction->accumulator)
            return true;
    return false;
}

static void survey(Gangs *gangs, const IrBlock *block, int free) {
    if (!block || free == 0)
        return;
    LIST_FOR (statement, block->statements) {
        gangs->is_counted |= (statement->kind == IR_ATOMIC && statement->value) ||
                             (statement->kind == IR_ASSIGN && is_accumulator_of(gangs->region, statement->target));
        /* Only an auto loop with a directive has a depth. */
        if (statement->kind == IR_REPEAT && statement->loop && statement->loop->written.depth)
            gangs->has_auto_loop |= (statement->loop->allowed_levels & LEVEL_GANG) != 0;
        const IrLoop *dealt = takes_gangs(gangs->arena, statement, free) ? statement->loop : NULL;
        survey(gangs, statement->body, dealt ? dealt->gang_dimension : free);
        survey(gangs, statement->other, free);
    }
}

static void deal_in_turn(IrBuilder b, IrDimension *dimension, IrExpr *gang, IrExpr *count) {
    IrExpr *left = ir_max(b, ir_binary(b, IR_SUBTRACT, dimension->count, gang), ir_i64(b, 0));
    dimension->first = ir_index_value(b, dimension, gang);
    dimension->step = ir_binary(b, IR_MULTIPLY, dimension->step, count);
    dimension->count = ir_divide_up(b, left, count);
}

static void deal_in_chunks(IrBuilder body, IrLoop *loop, IrExpr *gang, IrExpr *count) {
    IrDimension *dimension = loop->dimensions.items[0], written = *dimension;
    IrBlock work = ir_take_statements(body);
    IrExpr *position = ir_replace_dimension(body, dimension, "position", written.count);
    ir_assign(body, ir_variable(body, written.index), ir_index_value(body, &written, position));
    IrExpr *owner = ir_binary(body, IR_REMAINDER, ir_binary(body, IR_DIVIDE, position, loop->chunk), count);
    ir_append_all(ir_open_if(body, ir_binary(body, IR_EQUAL, owner, gang)), &work);
}

static void deal_loops(const Gangs *gangs, IrBuilder b, int free) {
    if (!b.block)
        return;
    LIST_FOR (statement, b.block->statements) {
        IrLoop *loop = statement->loop;
        bool is_dealt = takes_gangs(gangs->arena, statement, free);
        int dimension = is_dealt ? loop->gang_dimension : free;
        deal_loops(gangs, ir_within(b, statement->body), dimension);
        deal_loops(gangs, ir_within(b, statement->other), free);
        if (!is_dealt || !gangs->counts[dimension])
            continue;
        if (loop->chunk)
            deal_in_chunks(ir_within(b, statement->body), loop, gangs->numbers[dimension], gangs->counts[dimension]);
        else
            deal_in_turn(b, loop->dimensions.items[0], gangs->numbers[dimension], gangs->counts[dimension]);
    }
}

/* The lanes' results are gathered where the region's own variables have ended. */
static bool has_outer_targets(Arena *arena, const IrRegion *region) {
    Usage inside = usage_of_block(arena, region->body);
    LIST_FOR (reduction, region->reductions) {
        Usage target = usage_of_expression(arena, reduction->target);
        LIST_FOR (variable, target.variables)
            if (uses_of(&inside, variable) & USE_DECLARE)
                return false;
    }
    return true;
}

static void wrap_in_lanes(Gangs *gangs, IrBuilder b) {
    IrRegion *region = gangs->region;
    IrBlock work = *region->body;
    *region->body = (IrBlock){0};
    IrLoop *loop = ARENA_NEW(gangs->arena, IrLoop);
    *loop = (IrLoop){.reductions = region->reductions, .allowed_levels = ALL_LEVELS};
    for (int i = 0; i < GANG_DIMENSIONS && region->sizes.gangs[i]; i++)
        gangs->counts[i] = ir_snapshot(b, "gangs", ir_max(b, region->sizes.gangs[i], ir_i64(b, 1)));
    IrBuilder body = ir_open_loop(b, loop);
    for (int i = 0; i < GANG_DIMENSIONS && gangs->counts[i]; i++)
        gangs->numbers[i] = ir_add_dimension(body, loop, "gang", gangs->counts[i]);
    ir_merge_block(ir_open_block(body), &work);
    deal_loops(gangs, body, GANG_DIMENSIONS);
    region->reductions = (IrReductionList){0};
    region->sizes = (IrSizes){0};
}

void give_gangs_lanes(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        Gangs gangs = {.region = region, .arena = translation->arena};
        IrExpr *const *sizes = region->sizes.gangs;
        if (!region->is_gang_redundant || !sizes[0] || (ir_is_constant(sizes[0], 1) && !sizes[1]))
            continue;
        survey(&gangs, region->body, GANG_DIMENSIONS);
        if (!gangs.is_counted || gangs.has_auto_loop || !has_outer_targets(gangs.arena, region))
            continue;
        report_info(translation, region->loc, "each gang is one lane, since the result depends on their number");
        wrap_in_lanes(&gangs, builder_for(translation, region->body, region->loc));
    }
}
