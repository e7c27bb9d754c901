/* Reshapes a nest whose outermost loop is sequential.
 *     for (k) { t = a[k]; for (j) { A } }   =>   for (j) for (k) { t = a[k]; A }
 *     for (i) { A; for (j) { B; C } }       =>   for (i) A;  for (i) for (j) B;  for (i) for (j) C */
#include "translator/analysis/flow.h"
#include "translator/ir/clone.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/parallelising.h"

enum { MAX_PIECES = 24 };

static bool is_reshapable(const IrStmt *statement) {
    if (statement->kind != IR_FOR)
        return false;
    const IrWrittenLoop *written = &statement->loop->written;
    return written->is_auto && !written->reductions.count && !written->tiles;
}

/* It is examined anew in its new place. */
static bool is_movable(const IrStmt *statement) {
    const IrLoop *loop = statement->loop;
    if (statement->kind != IR_LOOP)
        return is_reshapable(statement);
    return loop->levels_are_hints && loop->dimensions.count == 1 && !loop->reductions.count &&
           !loop->dimensions.items[0]->tile && ir_is_integer(loop->dimensions.items[0]->index->type);
}

static bool has_only_scalars(IrVarList variables) {
    LIST_FOR (variable, variables)
        if (variable->length || variable->is_pointed_to || !ir_is_scalar(variable->type))
            return false;
    return true;
}

/* The loop that ends the body, if all before it only sets variables that it just reads. */
static IrStmt *closing_loop(const Version *version, IrStmt *outer) {
    const IrBlock *body = outer->body;
    IrStmt *inner = body->statements.count ? body->statements.items[body->statements.count - 1] : NULL;
    if (outer->kind != IR_FOR || !inner || !is_movable(inner) || !has_only_scalars(body->variables))
        return NULL;
    Usage usage = usage_of_statement(version->translation->arena, inner);
    LIST_FOR (statement, body->statements) {
        const IrVar *set =
            statement->kind == IR_ASSIGN && statement->target->kind == IR_VARIABLE ? statement->target->variable : NULL;
        if (statement != inner &&
            (!set || set->is_pointed_to || (uses_of(&usage, set) & USE_WRITE) || is_needed_after(version, outer, set) ||
             is_read_before_set(version->translation->arena, body, set)))
            return NULL;
    }
    return inner;
}

static bool is_safe_to_evaluate(const IrExpr *value) {
    bool may_divide_by_zero =
        (value->kind == IR_DIVIDE || value->kind == IR_REMAINDER) && value->operands[1]->kind != IR_CONSTANT;
    for (int i = 0; i < value->operand_count; i++)
        if (!is_safe_to_evaluate(value->operands[i]))
            return false;
    return !may_divide_by_zero && value->kind != IR_DEREFERENCE;
}

/* Whether a variable that the body of `outer` declares carries a value from one iteration of `inner` to another. */
static bool carries_value(Arena *arena, const IrStmt *outer, IrStmt *inner) {
    Usage usage = usage_of_statement(arena, inner);
    LIST_FOR (variable, outer->body->variables)
        if ((uses_of(&usage, variable) & USE_WRITE) && is_read_before_set(arena, inner->body, variable))
            return true;
    return false;
}

bool permute_nest(Version *version, IrStmt *statement, int depth) {
    Arena *arena = version->translation->arena;
    IrStmtList chain = {0};
    for (IrStmt *loop = is_reshapable(statement) ? statement : NULL; loop && chain.count <= depth;
         loop = closing_loop(version, loop))
        LIST_PUSH(arena, chain, loop);
    if (!chain.count || chain.count <= depth)
        return false;
    IrStmt *moved = chain.items[depth];
    const IrDimension *dimension = moved->loop->dimensions.items[0];
    Effects effects = effects_of(version->aliasing, statement);
    if (!is_self_contained(arena, moved) || !has_steady_bounds(&effects, moved->loop) ||
        (uses_of(&effects.usage, dimension->index) & (USE_WRITE | USE_ADDRESS)) ||
        !is_safe_to_evaluate(dimension->count) || !is_safe_to_evaluate(dimension->first) ||
        !has_only_scalars(moved->body->variables))
        return false;
    IrBuilder top = ir_detached(builder_at(version, moved, NULL)), b = ir_detached(top);
    *ir_emit(top, IR_FOR) = (IrStmt){.kind = IR_FOR, .loc = moved->loc, .loop = moved->loop, .body = b.block};
    ir_declare(b, dimension->index);
    for (int i = 0; i < depth; i++) {
        const IrStmt *loop = chain.items[i];
        IrBuilder body = ir_detached(b);
        if (carries_value(arena, loop, moved) || (loop->loop->written.depth > 1 && loop->loop->written.privates.count))
            return false;
        LIST_FOR (variable, loop->body->variables)
            ir_declare(body, variable);
        for (int at = 0; at + 1 < loop->body->statements.count; at++)
            ir_append(body, loop->body->statements.items[at]);
        *ir_emit(b, IR_FOR) = (IrStmt){.kind = IR_FOR, .loc = loop->loc, .loop = loop->loop, .body = body.block};
        b = body;
    }
    LIST_FOR (variable, moved->body->variables)
        if (variable != dimension->index)
            ir_declare(b, variable);
    ir_append_all(b, moved->body);
    IrBuilder copy = ir_detached(top);
    ir_clone_block(copy, top.block, &(Map){0});
    *statement = (IrStmt){.kind = IR_BLOCK, .loc = statement->loc, .body = copy.block};
    return true;
}

/* A temporary that both parts use is no tie between them. */
static bool is_separable(const Version *version, const IrStmt *loop, const IrBlock *early, const IrBlock *late,
                         const IrVar *variable) {
    Arena *arena = version->translation->arena;
    return ir_is_scalar(variable->type) && !variable->length && !is_reachable(variable) &&
           !is_read_before_set(arena, early, variable) && !is_read_before_set(arena, late, variable) &&
           (is_always_set(arena, late, variable) || !is_needed_after(version, loop, variable));
}

static GroupList groups_of_part(const Stretch *stretch, const IrBlock *part, const Scope *scope, const Map *left_out) {
    Arena *arena = stretch->b.module->arena;
    AccessList all = accesses_in_block(arena, part, scope), kept_ones = {0};
    LIST_FOR (access, all)
        if (!access->base.object || !map_get(left_out, access->base.object))
            LIST_PUSH(arena, kept_ones, access);
    return group_accesses(arena, kept_ones, &stretch->effects.usage);
}

static bool is_declared_private(const IrLoop *loop, const IrVar *variable) {
    LIST_FOR (declared, loop->written.privates)
        if (declared == variable)
            return true;
    return false;
}

/* Whether all iterations may run the statements before `cut` first. */
static bool can_cut(Version *version, const Stretch *stretch, IrStmt *loop, int cut) {
    Arena *arena = version->translation->arena;
    IrBlock early = ir_statements_between(loop->body, 0, cut),
            late = ir_statements_between(loop->body, cut, loop->body->statements.count);
    Usage in_early = usage_of_block(arena, &early), in_late = usage_of_block(arena, &late);
    Map separable = {0};
    LIST_FOR (variable, in_early.variables) {
        unsigned first = uses_of(&in_early, variable), second = uses_of(&in_late, variable);
        bool is_own = uses_of(&stretch->effects.usage, variable) & USE_DECLARE;
        if ((is_own || is_declared_private(loop->loop, variable)) && variable->is_pointed_to && !(first & USE_DECLARE))
            return false;
        if (!second || !((first | second) & USE_WRITE))
            continue;
        if (is_separable(version, loop, &early, &late, variable))
            map_put(arena, &separable, variable, variable);
        else if (is_own || is_declared_private(loop->loop, variable))
            return false;
    }
    const IrDimension *dimension = loop->loop->dimensions.items[0];
    const Scope *scope = scope_in_loop(arena, stretch->outside, loop->loop);
    GroupList first = groups_of_part(stretch, &early, scope, &separable);
    GroupList second = groups_of_part(stretch, &late, scope, &separable);
    Mark mark = mark_of(version);
    LIST_FOR (a, first) {
        LIST_FOR (b, second) {
            if (find_crossing(version, stretch, a, b, (Order){FIRST_IN_LATER_ITERATION, dimension, dimension}).first) {
                go_back_to(version, mark);
                return false;
            }
        }
    }
    return true;
}

static bool has_jumps_between_statements(Arena *arena, const IrBlock *block) {
    LIST_FOR (statement, block->statements)
        if (statement->kind == IR_LABEL || !is_self_contained(arena, statement))
            return true;
    return false;
}

static void distribute_inner_loops(Version *version, IrStmt *loop, const Scope *outside) {
    IrBuilder body = builder_at(version, loop, loop->body);
    const Scope *inside = scope_within(version, outside, loop, true);
    LIST_FOR (statement, loop->body->statements)
        distribute_loop(version, statement, inside);
    flatten_blocks(body);
}

static bool cut_loop(Version *version, IrStmt *statement, const Scope *outside) {
    Stretch stretch = stretch_of(version, statement, outside);
    int count = statement->body->statements.count, first = 0;
    IrBuilder pieces = ir_detached(stretch.b);
    if (count > MAX_PIECES || !has_steady_bounds(&stretch.effects, statement->loop))
        return false;
    for (int cut = 1; cut <= count; cut++) {
        if (cut < count ? !can_cut(version, &stretch, statement, cut) : !first)
            continue;
        IrStmt piece = *statement;
        IrBlock part = ir_statements_between(statement->body, first, cut);
        part.variables = statement->body->variables;
        piece.body = &part;
        ir_clone_statement(pieces, &piece, &(Map){0});
        first = cut;
    }
    if (first)
        *statement = (IrStmt){.kind = IR_BLOCK, .loc = statement->loc, .body = pieces.block};
    return first > 0;
}

bool distribute_loop(Version *version, IrStmt *statement, const Scope *outside) {
    if (!is_reshapable(statement) || has_jumps_between_statements(version->translation->arena, statement->body))
        return false;
    IrStmt original = *statement;
    Mark mark = mark_of(version);
    *statement = *ir_clone_statement(ir_detached(builder_at(version, statement, NULL)), statement, &(Map){0});
    distribute_inner_loops(version, statement, outside);
    if (cut_loop(version, statement, outside))
        return true;
    *statement = original;
    go_back_to(version, mark);
    return false;
}
