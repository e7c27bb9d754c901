/* Joins neighbouring parallel nests that have the same iterations, where each iteration of the second needs only the
 * same iteration of the first. That saves a launch, and often a trip through memory.
 *     loop (i) b[i] = a[i];  s = 0;  loop (k) s += b[k];   =>   s = 0;  loop (i) { b[i] = a[i]; s += b[i]; } */
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/parallelising.h"

/* A larger body would need too many registers. */
enum { MAX_FUSED_ACCESSES = 120 };

/* Parallel loops, each all of the body of the one before. */
typedef struct Nest {
    IrStmtList loops;
    LIST(IrDimension *) dimensions;
    IrBlock *body;
} Nest;

static bool only_continues_reductions(const IrLoop *inner, const IrLoop *outer) {
    LIST_FOR (reduction, inner->reductions) {
        bool is_continued = false;
        LIST_FOR (around, outer->reductions)
            is_continued |= ir_is_variable(reduction->target, around->accumulator);
        if (!is_continued)
            return false;
    }
    return true;
}

static Nest nest_at(Arena *arena, IrStmt *loop) {
    Nest nest = {0};
    for (;;) {
        LIST_PUSH(arena, nest.loops, loop);
        LIST_FOR (dimension, loop->loop->dimensions)
            LIST_PUSH(arena, nest.dimensions, dimension);
        nest.body = loop->body;
        IrStmt *inner = nest.body->statements.count == 1 ? nest.body->statements.items[0] : NULL;
        if (!inner || inner->kind != IR_LOOP || !only_continues_reductions(inner->loop, loop->loop))
            return nest;
        loop = inner;
    }
}

static bool is_same_or_absent(const IrExpr *a, const IrExpr *b) {
    return a && b ? ir_same_expression(a, b) : a == b;
}

static bool have_same_clauses(const IrLoop *a, const IrLoop *b) {
    for (int i = 0; i < GANG_DIMENSIONS; i++)
        if (!is_same_or_absent(a->sizes.gangs[i], b->sizes.gangs[i]))
            return false;
    return !a->written.tiles && !b->written.tiles && a->levels_are_hints && b->levels_are_hints &&
           a->dimensions.count == b->dimensions.count && a->requested_levels == b->requested_levels &&
           a->allowed_levels == b->allowed_levels && a->gang_dimension == b->gang_dimension &&
           is_same_or_absent(a->chunk, b->chunk) && is_same_or_absent(a->sizes.workers, b->sizes.workers) &&
           is_same_or_absent(a->sizes.lanes, b->sizes.lanes);
}

static bool is_extent(const IrExpr *count) {
    const IrExpr *limit = count->kind == IR_SELECT ? count->operands[1] : count;
    return limit->kind == IR_VARIABLE && limit->variable->is_array_bound;
}

bool may_be_same_count(const IrExpr *a, const IrExpr *b) {
    return ir_same_expression(a, b) || (is_extent(a) && is_extent(b));
}

/* Fortran arrays in neighbouring statements usually have one shape, but only the run can tell. */
static bool require_same_count(Version *version, IrExpr *a, IrExpr *b) {
    Forecast *forecast = version->guard ? &version->guard->forecast : NULL;
    if (ir_same_expression(a, b))
        return true;
    if (!forecast || !may_be_same_count(a, b) || !is_foreseeable(forecast, a) || !is_foreseeable(forecast, b))
        return false;
    require_condition(version->guard, ir_binary(forecast->b, IR_EQUAL, foreseen(forecast, a), foreseen(forecast, b)),
                      true);
    return true;
}

static bool is_plain_dimension(const Stretch *stretch, const IrDimension *dimension) {
    return ir_is_integer(dimension->index->type) && !dimension->tile &&
           !(uses_of(&stretch->effects.usage, dimension->index) & (USE_WRITE | USE_ADDRESS));
}

static bool have_same_iterations(Version *version, const Stretch *stretch, const Nest *a, const Nest *b) {
    if (a->loops.count != b->loops.count)
        return false;
    LIST_FOR (loop, a->loops) {
        const IrLoop *other = b->loops.items[loop_index]->loop;
        if (!have_same_clauses(loop->loop, other) || !has_steady_bounds(&stretch->effects, loop->loop) ||
            !has_steady_bounds(&stretch->effects, other))
            return false;
    }
    LIST_FOR (dimension, a->dimensions) {
        const IrDimension *other = b->dimensions.items[dimension_index];
        if (!is_plain_dimension(stretch, dimension) || !is_plain_dimension(stretch, other) ||
            !require_same_count(version, dimension->count, other->count))
            return false;
    }
    return true;
}

typedef struct Touched {
    GroupList in_body, results;
    int count;
} Touched;

static Touched touched_by(const Stretch *stretch, const Nest *nest) {
    Arena *arena = stretch->b.module->arena;
    AccessList all = accesses_in_statement(arena, nest->loops.items[0], stretch->outside), inside = {0}, results = {0};
    const IrVar *innermost = nest->dimensions.items[nest->dimensions.count - 1]->index;
    LIST_FOR (access, all) {
        AccessList *part = scope_of_index(access->scope, innermost) ? &inside : &results;
        LIST_PUSH(arena, *part, access);
    }
    return (Touched){group_accesses(arena, inside, &stretch->effects.usage),
                     group_accesses(arena, results, &stretch->effects.usage), inside.count};
}

static Crossing cross_all(Version *version, const Stretch *stretch, GroupList first, GroupList second, Order order) {
    LIST_FOR (a, first) {
        LIST_FOR (b, second) {
            Crossing crossing = find_crossing(version, stretch, a, b, order);
            if (crossing.first)
                return crossing;
        }
    }
    return (Crossing){0};
}

static Crossing find_tie(Version *version, const Stretch *stretch, const Nest *a, const Nest *b, Touched first,
                         Touched second) {
    Order any = {IN_ANY_ITERATIONS, NULL, NULL};
    GroupList pairs[][2] = {
        {first.results, second.in_body}, {first.in_body, second.results}, {first.results, second.results}};
    Crossing crossing = {0};
    for (int i = 0; i < COUNT_OF(pairs) && !crossing.first; i++)
        crossing = cross_all(version, stretch, pairs[i][0], pairs[i][1], any);
    for (int i = 0; i < a->dimensions.count && !crossing.first; i++)
        crossing = cross_all(version, stretch, first.in_body, second.in_body,
                             (Order){IN_OTHER_ITERATIONS, a->dimensions.items[i], b->dimensions.items[i]});
    return crossing;
}

static void join(IrBuilder b, const Nest *first, const Nest *second) {
    IrBuilder body = ir_within(b, first->body);
    LIST_FOR (dimension, second->dimensions) {
        const IrDimension *own = first->dimensions.items[dimension_index];
        bool is_same =
            ir_same_expression(own->first, dimension->first) && ir_same_expression(own->step, dimension->step);
        ir_replace_parts_in_block(ir_within(b, second->body), ir_variable(b, dimension->index),
                                  is_same ? ir_variable(b, own->index)
                                          : ir_index_value(b, dimension, ir_position_in(b, own)));
    }
    LIST_FOR (loop, second->loops) {
        IrStmt *into = first->loops.items[loop_index];
        LIST_FOR (reduction, loop->loop->reductions)
            LIST_PUSH(b.module->arena, into->loop->reductions, reduction);
        LIST_FOR (variable, loop->body->variables)
            ir_declare(ir_within(b, into->body), variable);
    }
    ir_append_all(body, second->body);
}

/* A nest with sums inside is mapped to the device by its shape, which more work would hide. Inside a parallel loop the
 * gain is a perfect nest. */
static bool is_worth_fusing(Arena *arena, const Nest *a, const Nest *b, bool is_in_parallel_loop) {
    int with_loops = usage_of_block(arena, a->body).has_loop + usage_of_block(arena, b->body).has_loop;
    return a->dimensions.count && with_loops <= is_in_parallel_loop;
}

static bool fuse_pair(Version *version, IrBuilder b, IrStmt *first, IrStmt *second, const Scope *outside,
                      bool is_in_parallel_loop) {
    Arena *arena = b.module->arena;
    Nest a = nest_at(arena, first), c = nest_at(arena, second);
    if (!is_worth_fusing(arena, &a, &c, is_in_parallel_loop))
        return false;
    IrStmt *both[] = {first, second};
    IrStmt pair = {.kind = IR_BLOCK, .loc = second->loc, .body = &(IrBlock){.statements = {both, 2, 2}}};
    Stretch stretch = stretch_of(version, &pair, outside);
    Mark mark = mark_of(version);
    bool may_fuse = have_same_iterations(version, &stretch, &a, &c);
    Touched in_first = may_fuse ? touched_by(&stretch, &a) : (Touched){0};
    Touched in_second = may_fuse ? touched_by(&stretch, &c) : (Touched){0};
    may_fuse &= in_first.count + in_second.count <= MAX_FUSED_ACCESSES;
    Crossing tie = may_fuse ? find_tie(version, &stretch, &a, &c, in_first, in_second) : (Crossing){0};
    if (!may_fuse || tie.first) {
        go_back_to(version, mark);
        if (tie.first)
            keep_note(version, second->loc, "loop is not merged with the one at line %d: %s", first->loc.line,
                      describe_crossing(arena, tie));
        return false;
    }
    join(b, &a, &c);
    keep_note(version, second->loc, "loop is merged with the one at line %d", first->loc.line);
    return true;
}

bool may_move_before(const Aliasing *aliasing, IrStmt *assignment, IrStmt *statement) {
    if (assignment->kind != IR_ASSIGN || assignment->target->kind != IR_VARIABLE)
        return false;
    const IrVar *variable = assignment->target->variable;
    Effects effects = effects_of(aliasing, statement);
    return !is_reachable(variable) && !uses_of(&effects.usage, variable) &&
           is_unchanged_by(&effects, assignment->value);
}

int fuse_neighbours(Version *version, IrBlock *block, const Scope *outside, bool is_in_parallel_loop) {
    int fused = 0;
    if (!may_optimise(version->translation, "merge"))
        return 0;
    for (int at = 0; at < block->statements.count;) {
        IrStmt **items = block->statements.items, *first = items[at];
        int next = at + 1;
        while (first->kind == IR_LOOP && next < block->statements.count &&
               may_move_before(version->aliasing, items[next], first))
            next++;
        IrBuilder b = builder_at(version, first, block);
        if (first->kind != IR_LOOP || next == block->statements.count || items[next]->kind != IR_LOOP ||
            !fuse_pair(version, b, first, items[next], outside, is_in_parallel_loop)) {
            at = next;
            continue;
        }
        for (; at + 1 < next; at++)
            items[at] = items[at + 1];
        items[at] = first;
        splice_statements(b, next, 1, &(IrBlock){0});
        fused++;
    }
    return fused;
}
