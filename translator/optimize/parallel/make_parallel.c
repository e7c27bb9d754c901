/* Turns a counted loop whose iterations were found independent into a parallel one, with its clauses. */
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/parallelising.h"

typedef struct Renaming {
    const IrVar *original;
    IrVar *copy;
} Renaming;

static void rename_in_clauses(IrStmt *statement, void *state) {
    const Renaming *renaming = state;
    if (!statement->loop)
        return;
    IrWrittenLoop *written = &statement->loop->written;
    LIST_FOR (reduction, written->reductions)
        if (reduction->accumulator == renaming->original)
            reduction->accumulator = renaming->copy;
    LIST_FOR (variable, written->privates)
        if (variable == renaming->original)
            written->privates.items[variable_index] = renaming->copy;
}

void pass_clauses_on(const IrBlock *block, const IrVar *original, IrVar *copy) {
    ir_walk(block, rename_in_clauses, &(Renaming){original, copy});
}

static void add_reduction(Version *version, IrStmt *loop, Reduced reduced) {
    IrBuilder body = builder_at(version, loop, loop->body);
    Base base = base_of(reduced.place);
    const IrVar *named = base.object ? base.object : base.pointer->kind == IR_VARIABLE ? base.pointer->variable : NULL;
    const IrVar *whole = reduced.place->kind == IR_VARIABLE ? base.object : NULL;
    IrVar *accumulator = ir_new_variable(body, named ? named->name : "total", reduced.place->type, SOURCE_ASSIGNED);
    accumulator->spelling = reduced.place->spelling ? reduced.place->spelling : named ? named->spelling : NULL;
    accumulator->touch = reduced.touch;
    accumulator->length = whole ? whole->length : NULL;
    accumulator->is_pointed_to = whole && whole->is_pointed_to;
    ir_replace_parts_in_block(body, reduced.place, ir_variable(body, accumulator));
    pass_clauses_on(loop->body, whole, accumulator);
    ir_add_reduction(body, &loop->loop->reductions, (IrReduction){reduced.operation, accumulator, reduced.place});
    bool rounds = ir_is_float(accumulator->type->kind == IR_ARRAY ? accumulator->type->base : accumulator->type) &&
                  (reduced.operation == REDUCTION_ADD || reduced.operation == REDUCTION_MULTIPLY);
    if (!reduced.is_declared)
        keep_note(version, loop->loc, "implicit reduction(%s:%s)%s", reduction_name(reduced.operation),
                  accumulator->spelling ? accumulator->spelling : accumulator->name,
                  rounds ? ", which may reorder floating-point operations" : "");
}

/* One gang could otherwise change a bound before another has read it. */
static void hold_bounds(const Version *version, IrBuilder before, IrStmt *loop) {
    Effects effects = effects_of(version->aliasing, loop);
    IrDimension *dimension = loop->loop->dimensions.items[0];
    IrExpr **bounds[] = {&dimension->first, &dimension->step, &dimension->count};
    for (int i = 0; i < COUNT_OF(bounds); i++)
        if (!is_unchanged_by(&effects, *bounds[i]))
            *bounds[i] = ir_temporary(before, "bound", *bounds[i]);
}

/* The loops of a collapse clause share its other clauses. */
static void extend_clauses(Arena *arena, const IrStmt *loop) {
    const IrWrittenLoop *written = &loop->loop->written;
    for (int depth = 1; depth < written->depth && loop->body->statements.count == 1; depth++) {
        loop = loop->body->statements.items[0];
        if (loop->kind != IR_FOR)
            return;
        loop->loop->written.is_auto = true;
        LIST_FOR (variable, written->privates)
            LIST_PUSH(arena, loop->loop->written.privates, variable);
        LIST_FOR (reduction, written->reductions) {
            IrReduction *copy = ARENA_NEW(arena, IrReduction);
            *copy = *reduction;
            LIST_PUSH(arena, loop->loop->written.reductions, copy);
        }
    }
}

IrStmt *make_parallel(Version *version, IrStmt *statement, const Remedies *remedies) {
    Arena *arena = version->translation->arena;
    IrStmt *loop = wrap_in_block(builder_at(version, statement, NULL), statement);
    IrBuilder block = builder_at(version, statement, statement->body);
    IrBuilder before = ir_detached(block), after = ir_detached(block);
    keep_note(version, loop->loc, "loop is parallel: its iterations are independent");
    hold_bounds(version, before, loop);
    extend_clauses(arena, loop);
    LIST_FOR (copy, remedies->privates) {
        give_private_copy(version, before, loop, after, copy);
        if (!copy.is_whole || copy.last_value != LAST_VALUE_UNUSED)
            keep_note(version, loop->loc, "each iteration has its own %s%s", title_of_base(arena, copy.base),
                      copy.last_value != LAST_VALUE_UNUSED ? ", and the last value is kept" : "");
    }
    bool needs_one_team = before.block->statements.count > 0;
    LIST_FOR (reduced, remedies->reductions) {
        const IrVar *whole = reduced.place->kind == IR_VARIABLE ? reduced.place->variable : NULL;
        needs_one_team |= whole ? !whole->is_shared && !whole->is_accumulator : reduced.touch == TOUCH_IF_CHANGED;
        add_reduction(version, loop, reduced);
    }
    loop->kind = IR_LOOP;
    /* Only under kernels can code before and after a loop wait for all its gangs. */
    if (!version->may_use_gangs || (needs_one_team && !version->region->may_split))
        loop->loop->allowed_levels &= ~(unsigned)LEVEL_GANG;
    ir_prepend(block, before.block);
    ir_merge_block(block, after.block);
    return loop;
}

static IrReduction *reduction_into(const IrLoop *loop, const IrExpr *target) {
    LIST_FOR (reduction, loop->reductions)
        if (ir_is_variable(target, reduction->accumulator))
            return reduction;
    return NULL;
}

static bool absorb_inner_loop(const Aliasing *aliasing, IrBuilder b, IrStmt *outer) {
    IrStmt *inner = outer->body->statements.count == 1 ? outer->body->statements.items[0] : NULL;
    Effects effects = effects_of(aliasing, outer);
    if (!inner || inner->kind != IR_LOOP || !inner->loop->written.is_auto || !has_steady_bounds(&effects, inner->loop))
        return false;
    LIST_FOR (reduction, inner->loop->reductions)
        if (!reduction_into(outer->loop, reduction->target))
            return false;
    LIST_FOR (reduction, inner->loop->reductions)
        ir_rename_in_block(ir_within(b, inner->body), reduction->accumulator, reduction->target->variable);
    LIST_FOR (dimension, inner->loop->dimensions)
        LIST_PUSH(b.module->arena, outer->loop->dimensions, dimension);
    splice_statements(ir_within(b, outer->body), 0, 1, inner->body);
    return true;
}

void collapse_as_written(Translation *translation, const Aliasing *aliasing, IrBuilder b) {
    LIST_FOR (statement, b.block->statements) {
        const IrWrittenLoop *written = statement->loop ? &statement->loop->written : NULL;
        if (written && (written->depth > 1 || written->tiles)) {
            IrLoop *loop = statement->loop;
            while (statement->kind == IR_LOOP && loop->dimensions.count < written->depth &&
                   absorb_inner_loop(aliasing, b, statement))
                continue;
            bool is_whole = statement->kind == IR_LOOP && loop->dimensions.count == written->depth;
            if (is_whole && written->tiles)
                LIST_FOR (dimension, loop->dimensions)
                    dimension->tile = written->tiles[dimension_index];
            if (!is_whole && !written->is_fallback)
                report_info(translation, statement->loc,
                            "the %s clause is not applied: its loops are not one parallel nest",
                            written->tiles ? "tile" : "collapse");
        }
        if (statement->body)
            collapse_as_written(translation, aliasing, ir_within(b, statement->body));
        if (statement->other)
            collapse_as_written(translation, aliasing, ir_within(b, statement->other));
    }
}
