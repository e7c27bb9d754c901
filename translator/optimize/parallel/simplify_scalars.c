/* Spells out subscripts in terms of loop indices, in regions that have loops to analyse.
 *     row = i * n; a[row + j]              =>   a[i * n + j]
 *     for (i: 0, n) { a[k] = 0; k += 2; }  =>   for (i: 0, n) a[k + i * 2] = 0;  k += n * 2; */
#include "translator/analysis/flow.h"
#include "translator/ir/loops.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/passes.h"

enum { LARGEST_VALUE = 80, MAX_STATEMENTS = 4000 };

typedef struct Simplifier {
    Translation *translation;
    Aliasing aliasing;
    IrFunction whole;
    Map effects; /* Of statements. Substitution changes none that matter. */
} Simplifier;

typedef struct Definition {
    IrExpr *variable, *value;
    IrBuilder b;
} Definition;

static bool is_subscript_variable(const IrExpr *place) {
    return place->kind == IR_VARIABLE && !place->variable->length && !place->variable->is_pointed_to &&
           (ir_is_integer(place->type) || place->type->kind == IR_POINTER);
}

/* A pointer may be moved past the row that it was set to. */
static IrExpr *without_rows(IrBuilder b, IrExpr *pointer) {
    if (pointer->kind != IR_OFFSET)
        return pointer;
    return ir_offset(b, without_rows(b, pointer->operands[0]), pointer->operands[1]);
}

static const Effects *effects_in(Simplifier *simplifier, IrStmt *statement) {
    Effects *effects = map_get(&simplifier->effects, statement);
    if (!effects) {
        effects = ARENA_NEW(simplifier->translation->arena, Effects);
        *effects = effects_of(&simplifier->aliasing, statement);
        map_put(simplifier->translation->arena, &simplifier->effects, statement, effects);
    }
    return effects;
}

static void substitute_operand(IrExpr **slot, IrAccess access, void *state) {
    const Definition *definition = state;
    if (access == ACCESS_READ || (*slot)->kind != IR_VARIABLE)
        *slot = ir_replace_parts(definition->b, *slot, definition->variable, definition->value);
}

static void substitute_in_statement(IrStmt *statement, void *definition) {
    ir_visit_operands(statement, substitute_operand, definition);
}

static bool may_be_entered(Arena *arena, IrStmt *statement) {
    return ir_holds(statement, IR_LABEL) && !is_self_contained(arena, statement);
}

/* From statement `first` on, for as long as the definition holds. */
static void substitute_forwards(Simplifier *simplifier, Definition *definition, const IrBlock *block, int first) {
    for (int i = first; block && i < block->statements.count; i++) {
        IrStmt *statement = block->statements.items[i];
        const Effects *effects = effects_in(simplifier, statement);
        if (statement->kind == IR_LABEL ||
            (statement->body && may_be_entered(simplifier->translation->arena, statement)))
            return;
        if (is_unchanged_by(effects, definition->variable) && is_unchanged_by(effects, definition->value)) {
            ir_walk_statement(statement, substitute_in_statement, definition);
            continue;
        }
        if (statement->kind != IR_REPEAT && statement->kind != IR_ATOMIC && statement->kind != IR_LOOP)
            substitute_in_statement(statement, definition);
        if (statement->kind == IR_IF || statement->kind == IR_BLOCK) {
            substitute_forwards(simplifier, definition, statement->body, 0);
            substitute_forwards(simplifier, definition, statement->other, 0);
        }
        return;
    }
}

/* A load is not repeated at each use, unless it gives a row of a table, which the analysis has to see. */
static bool is_worth_substituting(IrExpr *value) {
    if (value->kind == IR_ADDRESS || value->kind == IR_FIELD || value->kind == IR_ELEMENT ||
        value->kind == IR_DEREFERENCE)
        return value->type->kind == IR_POINTER;
    for (int i = 0; i < value->operand_count; i++)
        if (!is_worth_substituting(value->operands[i]))
            return false;
    return value->kind != IR_MATH && value->kind != IR_BUILTIN;
}

static void substitute_in_block(Simplifier *simplifier, IrBuilder b, bool is_in_loop) {
    LIST_FOR (statement, b.block->statements) {
        if (statement->kind != IR_ASSIGN || !is_subscript_variable(statement->target) ||
            ir_expression_size(statement->value, LARGEST_VALUE) > LARGEST_VALUE ||
            !is_worth_substituting(statement->value) ||
            mentions_variable(statement->value, statement->target->variable) ||
            (!is_in_loop && usage_of_expression(b.module->arena, statement->value).reads_memory))
            continue;
        Definition definition = {statement->target, without_rows(b, statement->value), b};
        if (is_unchanged_by(effects_in(simplifier, statement), definition.value))
            substitute_forwards(simplifier, &definition, b.block, statement_index + 1);
    }
}

/* What the statement adds to the variable, in that one's type (or as elements), or NULL. */
static IrExpr *increase_by(IrBuilder b, const IrStmt *statement, const IrVar *variable) {
    if (statement->kind != IR_ASSIGN || !ir_is_variable(statement->target, variable) || variable->type->size < 4)
        return NULL;
    const IrExpr *sum = statement->value;
    if (sum->kind != IR_ADD && sum->kind != IR_SUBTRACT && sum->kind != IR_OFFSET)
        return NULL;
    int side = sum->kind == IR_ADD && !ir_is_variable(sum->operands[0], variable);
    if (!ir_is_variable(sum->operands[side], variable))
        return NULL;
    IrExpr *increase = sum->kind == IR_OFFSET ? ir_convert(b, ir_type(IR_I64), sum->operands[1]) : sum->operands[!side];
    return sum->kind == IR_SUBTRACT ? ir_unary(b, IR_NEGATE, increase) : increase;
}

static IrExpr *increase_per_iteration(Simplifier *simplifier, IrBuilder body, const Effects *loop,
                                      const IrVar *variable) {
    IrExpr *total = NULL;
    bool may_be_skipped = false;
    LIST_FOR (statement, body.block->statements) {
        may_be_skipped |= statement->kind == IR_LABEL || !is_self_contained(body.module->arena, statement);
        if (!(uses_of(&effects_in(simplifier, statement)->usage, variable) & USE_WRITE))
            continue;
        IrExpr *increase = increase_by(body, statement, variable);
        if (!increase || may_be_skipped || !is_unchanged_by(loop, increase) ||
            usage_of_expression(body.module->arena, increase).reads_memory)
            return NULL;
        total = total ? ir_binary(body, IR_ADD, total, increase) : increase;
    }
    return total;
}

static IrExpr *advanced(IrBuilder b, IrExpr *start, IrExpr *distance) {
    return start->type->kind == IR_POINTER ? ir_offset(b, start, distance) : ir_binary(b, IR_ADD, start, distance);
}

static IrExpr *position_as(IrBuilder b, const IrType *type, const IrDimension *dimension) {
    if (ir_same_type(type, dimension->index->type) && ir_is_constant(dimension->step, 1))
        return ir_binary(b, IR_SUBTRACT, ir_variable(b, dimension->index), dimension->first);
    return ir_convert(b, type, ir_position_in(b, dimension));
}

static void replace_induction(IrBuilder body, const IrDimension *dimension, IrExpr *use, IrExpr *increase) {
    IrExpr *passed = ir_binary(body, IR_MULTIPLY, position_as(body, increase->type, dimension), increase);
    Definition now = {use, advanced(body, use, passed), body};
    IrBlock old = ir_take_statements(body);
    LIST_FOR (statement, old.statements) {
        IrExpr *step = increase_by(body, statement, use->variable);
        if (step) {
            now.value = advanced(body, now.value, step);
        } else {
            ir_walk_statement(statement, substitute_in_statement, &now);
            ir_append(body, statement);
        }
    }
}

static bool is_evaluable_early(const IrExpr *value) {
    for (int i = 0; i < value->operand_count; i++)
        if (!is_evaluable_early(value->operands[i]))
            return false;
    return (value->kind != IR_DIVIDE && value->kind != IR_REMAINDER) || value->operands[1]->kind == IR_CONSTANT;
}

/* Appends to `after` what the loop would have left in the variables. */
static void replace_inductions(Simplifier *simplifier, IrStmt *loop, IrBuilder after) {
    IrBuilder body = ir_within(after, loop->body);
    const IrDimension *dimension = loop->loop->dimensions.items[0];
    Effects effects = effects_of(&simplifier->aliasing, loop);
    if (!has_steady_bounds(&effects, loop->loop) || dimension->step->kind != IR_CONSTANT)
        return;
    LIST_FOR (variable, effects.usage.variables) {
        IrExpr *use = ir_variable(after, variable);
        bool is_seen_by_others = is_reachable(variable) && (effects.has_call || !variable->home);
        if (uses_of(&effects.usage, variable) != (USE_READ | USE_WRITE) || !is_subscript_variable(use) ||
            is_seen_by_others)
            continue;
        IrExpr *increase = increase_per_iteration(simplifier, body, &effects, variable);
        if (!increase || !is_evaluable_early(increase))
            continue;
        replace_induction(body, dimension, use, increase);
        IrExpr *count = ir_convert(after, increase->type, dimension->count);
        ir_assign(after, use, advanced(after, use, ir_binary(after, IR_MULTIPLY, count, increase)));
    }
}

static void simplify_block(Simplifier *simplifier, IrBuilder b, bool is_in_loop) {
    if (!b.block)
        return;
    for (int at = 0; at < b.block->statements.count; at++) {
        IrStmt *statement = b.block->statements.items[at];
        b.loc = statement->loc;
        simplify_block(simplifier, ir_within(b, statement->body), is_in_loop || statement->loop);
        simplify_block(simplifier, ir_within(b, statement->other), is_in_loop);
        if (statement->kind != IR_FOR || !statement->loop->written.is_auto)
            continue;
        IrBuilder after = ir_detached(b);
        replace_inductions(simplifier, statement, after);
        if (!after.block->statements.count)
            continue;
        substitute_in_block(simplifier, ir_within(b, statement->body), true);
        splice_statements(b, at + 1, 0, after.block);
    }
    substitute_in_block(simplifier, b, is_in_loop);
}

static void substitute_from_outside(Simplifier *simplifier, IrBuilder b, bool is_in_loop) {
    if (!b.block)
        return;
    substitute_in_block(simplifier, b, is_in_loop);
    LIST_FOR (statement, b.block->statements) {
        substitute_from_outside(simplifier, ir_within(b, statement->body), is_in_loop || statement->loop);
        substitute_from_outside(simplifier, ir_within(b, statement->other), is_in_loop);
    }
}

static void drop_dead_assignments(const Simplifier *simplifier, IrBuilder b, const Usage *in_sizes) {
    for (int at = b.block ? b.block->statements.count - 1 : -1; at >= 0; at--) {
        const IrStmt *statement = b.block->statements.items[at];
        /* What its body sets is what it stores, though nothing later reads that. */
        if (statement->kind == IR_ATOMIC)
            continue;
        drop_dead_assignments(simplifier, ir_within(b, statement->other), in_sizes);
        drop_dead_assignments(simplifier, ir_within(b, statement->body), in_sizes);
        const IrVar *set = statement->kind == IR_ASSIGN && is_subscript_variable(statement->target)
                               ? statement->target->variable
                               : NULL;
        if (set && !set->is_accumulator && !uses_of(in_sizes, set) &&
            !is_live_after(b.module->arena, &simplifier->whole, statement, set))
            splice_statements(b, at, 1, &(IrBlock){0});
    }
}

void simplify_scalars(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        if (!region->may_split && !has_auto_loops(region))
            continue;
        if (ir_statement_count(region->body) > MAX_STATEMENTS) {
            report_info(translation, region->loc,
                        "the analysis gave up on the temporaries of this region, which is too large");
            continue;
        }
        IrBuilder b = builder_for(translation, region->body, region->loc);
        Simplifier simplifier = {translation, aliasing_in(translation, region), {.body = region->body}, {0}};
        substitute_from_outside(&simplifier, b, false);
        Usage in_sizes = usage_in_sizes(b);
        drop_dead_assignments(&simplifier, b, &in_sizes);
        /* Variables that were reached through pointers may be plain ones now. */
        simplifier = (Simplifier){translation, aliasing_in(translation, region), {.body = region->body}, {0}};
        simplify_block(&simplifier, b, false);
        drop_dead_assignments(&simplifier, b, &in_sizes);
        drop_unused_variables(b);
        flatten_blocks(b);
    }
}
