/* Tiles a loop whose iterations all reduce over the same long range, as all pairs of particles do. A gang takes a few
 * neighbouring iterations, two to a thread, and splits the range among its rows of threads. What the iterations all
 * load comes through local memory, and what each loads for itself lies side by side.
 *
 *     loop (i) { before; loop (j) reduction(s) { term } after; }
 *         =>   loop (block of i, thread) {
 *                  before;
 *                  for (slice of j) { barrier; load; barrier; for (this row's j) term; }
 *                  add up the rows; if (first row) after; } */
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/optimize/drafts.h"
#include "translator/optimize/reuse/passes.h"
#include "translator/optimize/reuse/tiled_kernels.h"

enum { COLUMNS = 16, ROWS = 16, THREADS = COLUMNS * ROWS, POINTS = 2, BLOCK = COLUMNS * POINTS };
enum { LONGEST_SLICE = 2 * THREADS, STAGE_BYTES = 1 << 14 };
enum { FEWEST_TERMS = 128, POINTS_PER_UNIT = 16, MOST_SUMS = 8, LIGHT_TERM_VARIABLES = 16 };

typedef struct Tiler {
    Nest nest;
    IrBlock before, after;
    IrStmt *sum;
    IrDimension side, terms; /* As the user wrote them. */
    TouchList staged;
    Map stages; /* By the name of their type. */
    int slice;
    IrExpr *thread, *row, *exists[POINTS];
    Map copies[POINTS];
} Tiler;

/* Every row repeats what changes variables, and the first alone stores. */
static bool can_precede(const Usage *body, IrStmt *statement) {
    Usage usage = usage_of_statement(body->arena, statement);
    LIST_FOR (variable, usage.variables)
        if ((uses_of(&usage, variable) & USE_WRITE) &&
            (usage.writes_memory || !(uses_of(body, variable) & USE_DECLARE)))
            return false;
    return !usage.has_ordered_effects;
}

static bool split_body(Tiler *tiler, const Usage *body) {
    LIST_FOR (statement, tiler->nest.b.block->statements) {
        if (statement->kind == IR_LOOP && !tiler->sum)
            tiler->sum = statement;
        else if (usage_of_statement(body->arena, statement).needs_team || !is_self_contained(body->arena, statement) ||
                 (!tiler->sum && !can_precede(body, statement)))
            return false;
        else
            LIST_PUSH(body->arena, (tiler->sum ? &tiler->after : &tiler->before)->statements, statement);
    }
    return tiler->sum != NULL;
}

static bool only_reduces(const Tiler *tiler, const Usage *body) {
    const IrLoop *loop = tiler->sum->loop;
    Usage term = usage_of_block(body->arena, tiler->sum->body);
    if (term.writes_memory || term.needs_team || loop->dimensions.count != 1 || !loop->reductions.count ||
        loop->reductions.count > MOST_SUMS || (uses_of(&term, loop->dimensions.items[0]->index) & USE_WRITE))
        return false;
    LIST_FOR (reduction, loop->reductions)
        if (reduction->accumulator->type->kind >= IR_F80)
            return false;
    LIST_FOR (variable, body->variables) {
        bool is_own = uses_of(&term, variable) & USE_DECLARE;
        LIST_FOR (reduction, loop->reductions)
            is_own |= reduction->accumulator == variable;
        if (variable->length || (uses_of(body, variable) & USE_ADDRESS) ||
            (!is_own && (uses_of(&term, variable) & USE_WRITE)))
            return false;
    }
    return true;
}

static bool is_staged(const Tiler *tiler, const Touch *touch) {
    LIST_FOR (staged, tiler->staged)
        if (ir_same_expression(staged.place, touch->place))
            return true;
    return false;
}

static bool choose_staged_loads(Tiler *tiler, const Temporaries *temporaries) {
    IrBuilder b = tiler->nest.b;
    const IrDimension *side = ir_inner_dimension(tiler->nest.loop, 0), *terms = tiler->sum->loop->dimensions.items[0];
    TouchList touches = touches_in(b, temporaries, tiler->sum->body);
    int64_t bytes = 0;
    bool gains = false;
    LIST_FOR (touch, touches) {
        if (!mentions_variable(touch.resolved, terms->index))
            continue;
        /* A warp for each iteration suits those better. */
        if (movement_along(b, &touch, side) >= MOVES_FAR)
            return false;
        gains = true;
        int64_t size = touch.place->type->size;
        if (!mentions_variable(touch.resolved, side->index) && !touch.is_conditional && !touch.loops.count &&
            touch.place->type->kind < IR_F80 &&
            follows_indices(temporaries, tiler->nest.loop, terms->index, touch.resolved) && !is_staged(tiler, &touch) &&
            (bytes + size) * THREADS <= STAGE_BYTES) {
            LIST_PUSH(b.module->arena, tiler->staged, touch);
            bytes += size;
        }
    }
    tiler->slice = bytes * LONGEST_SLICE <= STAGE_BYTES ? LONGEST_SLICE : THREADS;
    return gains;
}

static bool match(const Translation *translation, IrFunction *draft, Tiler *tiler) {
    tiler->nest = main_nest(translation, draft);
    flatten_blocks(tiler->nest.b);
    Temporaries temporaries = temporaries_of(tiler->nest.b, tiler->nest.b.block);
    LIST_FOR (dimension, tiler->nest.loop->dimensions)
        if (uses_of(&temporaries.usage, dimension->index) & USE_WRITE)
            return false;
    return split_body(tiler, &temporaries.usage) && only_reduces(tiler, &temporaries.usage) &&
           resolve_fixed_bounds(&temporaries, tiler->sum->loop->dimensions.items[0]) &&
           choose_staged_loads(tiler, &temporaries);
}

static IrBuilder open_for_leader(const Tiler *tiler, IrBuilder b, int point) {
    return ir_open_if(b, ir_binary(b, IR_AND, ir_binary_number(b, IR_EQUAL, tiler->row, 0), tiler->exists[point]));
}

/* A point past the edge repeats the last one, which can load nothing that the loop would not. */
static void start_points(Tiler *tiler, IrBuilder b, IrExpr *block, IrVarList variables) {
    Arena *arena = b.module->arena;
    IrExpr *column = ir_convert(b, block->type, ir_binary_number(b, IR_REMAINDER, tiler->thread, COLUMNS));
    IrExpr *first = ir_binary(b, IR_ADD, ir_binary_number(b, IR_MULTIPLY, block, BLOCK), column);
    for (int point = 0; point < POINTS; point++) {
        Map *copies = &tiler->copies[point];
        IrExpr *position = ir_binary_number(b, IR_ADD, first, (int64_t)point * COLUMNS);
        tiler->exists[point] = ir_binary(b, IR_LESS, position, tiler->side.count);
        LIST_FOR (variable, variables)
            if (!ir_dimension_of_index(tiler->nest.loop, variable))
                map_put(arena, copies, variable, ir_local(b, variable->name, variable->type));
        position = ir_min(b, position, ir_binary_number(b, IR_SUBTRACT, tiler->side.count, 1));
        ir_assign(b, map_get(copies, tiler->side.index), ir_index_value(b, &tiler->side, position));
        LIST_FOR (reduction, tiler->sum->loop->reductions) {
            const IrVar *own = reduction->accumulator;
            map_put(arena, copies, own, ir_temporary(b, own->name, ir_identity(b, reduction->operation, own->type)));
        }
    }
    LIST_FOR (statement, tiler->before.statements) {
        bool stores = usage_of_statement(arena, statement).writes_memory;
        if (stores)
            ir_barrier(b, TEAM_GANG);
        for (int point = 0; point < POINTS; point++)
            ir_clone_statement(stores ? open_for_leader(tiler, b, point) : b, statement, &tiler->copies[point]);
        if (stores)
            ir_barrier(b, TEAM_GANG);
    }
}

static IrExpr *term_index(const Tiler *tiler, IrBuilder b, IrExpr *first_term, IrExpr *term) {
    return ir_index_value(b, &tiler->terms, ir_binary(b, IR_ADD, first_term, ir_convert(b, first_term->type, term)));
}

/* A term's loads of one type lie side by side, so that they share an address and come several at a time. */
static IrExpr *staged_place(Tiler *tiler, int load, IrExpr *term) {
    IrBuilder b = tiler->nest.b;
    Arena *arena = b.module->arena;
    const IrType *type = tiler->staged.items[load].place->type;
    int before = 0, alike = 0;
    LIST_FOR (touch, tiler->staged) {
        alike += ir_same_type(touch.place->type, type);
        before += ir_same_type(touch.place->type, type) && touch_index < load;
    }
    IrExpr *stage = map_get_name(&tiler->stages, type->name);
    if (!stage) {
        stage = new_gang_array(&tiler->nest, "stage",
                               ir_array_type(arena, ir_array_type(arena, type, alike), tiler->slice));
        map_put_name(arena, &tiler->stages, type->name, stage);
    }
    return ir_element(b, ir_element(b, stage, term), ir_i32(b, before));
}

static void run_slices(Tiler *tiler, IrBuilder b) {
    Arena *arena = b.module->arena;
    IrExpr *first_term, *term, *round;
    b = open_count(b, "slice", ir_i64(b, 0), tiler->terms.count, tiler->slice, &first_term);
    IrExpr *left = ir_min(b, ir_binary(b, IR_SUBTRACT, tiler->terms.count, first_term), ir_i64(b, tiler->slice));
    IrExpr *terms = ir_temporary(b, "terms", ir_convert(b, ir_type(IR_I32), left));
    if (tiler->staged.count) {
        ir_barrier(b, TEAM_GANG);
        IrBuilder load = open_count(b, "round", ir_i32(b, 0), ir_i32(b, tiler->slice / THREADS), 1, &round);
        term = ir_binary(b, IR_ADD, ir_binary_number(b, IR_MULTIPLY, round, THREADS), tiler->thread);
        load = ir_open_if(load, ir_binary(b, IR_LESS, term, terms));
        Map index = {0};
        map_put(arena, &index, tiler->terms.index, term_index(tiler, b, first_term, term));
        LIST_FOR (touch, tiler->staged)
            ir_assign(load, staged_place(tiler, touch_index, term), ir_substitute(b, touch.resolved, &index));
        ir_barrier(b, TEAM_GANG);
    }
    b = open_count(b, "term", tiler->row, terms, ROWS, &term);
    /* Backwards, so that a load is replaced before those in its subscripts are. */
    for (int i = tiler->staged.count - 1; i >= 0; i--)
        ir_replace_loads_in_block(ir_within(b, tiler->sum->body), tiler->staged.items[i].place,
                                  staged_place(tiler, i, term));
    IrExpr *index = ir_temporary(b, tiler->terms.index->name, term_index(tiler, b, first_term, term));
    for (int point = 0; point < POINTS; point++) {
        map_put(arena, &tiler->copies[point], tiler->terms.index, index);
        ir_clone_block(ir_open_block(b), tiler->sum->body, &tiler->copies[point]);
    }
}

static void add_up_rows(Tiler *tiler, IrBuilder b) {
    Arena *arena = b.module->arena;
    Map exchanges = {0};
    LIST_FOR (reduction, tiler->sum->loop->reductions) {
        const IrType *type = reduction->accumulator->type;
        IrExpr *exchange = map_get_name(&exchanges, type->name);
        if (!exchange) {
            exchange = new_gang_array(&tiler->nest, "exchange", ir_array_type(arena, type, THREADS));
            map_put_name(arena, &exchanges, type->name, exchange);
        }
        for (int point = 0; point < POINTS; point++) {
            IrExpr *own = map_get(&tiler->copies[point], reduction->accumulator), *other;
            ir_barrier(b, TEAM_GANG);
            ir_assign(b, ir_element(b, exchange, tiler->thread), own);
            ir_barrier(b, TEAM_GANG);
            IrBuilder leader = open_for_leader(tiler, b, point);
            IrBuilder each = open_count(leader, "other", ir_binary_number(b, IR_ADD, tiler->thread, COLUMNS),
                                        ir_i32(b, THREADS), COLUMNS, &other);
            ir_accumulate(each, reduction->operation, own, ir_element(b, exchange, other));
            ir_accumulate(leader, reduction->operation, ir_substitute(b, reduction->target, &tiler->copies[point]),
                          own);
        }
    }
}

static void tile(Tiler *tiler) {
    const Nest *nest = &tiler->nest;
    IrBuilder b = nest->b;
    name_bounds(nest);
    tiler->terms = *tiler->sum->loop->dimensions.items[0];
    tiler->side = *ir_inner_dimension(nest->loop, 0);
    if (usage_of_block(b.module->arena, tiler->sum->body).variables.count <= 2 * LIGHT_TERM_VARIABLES)
        nest->kernel->kernel->gangs_per_unit = 3;
    IrVarList variables = b.block->variables;
    ir_take_statements(b);
    IrExpr *block = ir_replace_dimension(b, ir_inner_dimension(nest->loop, 0), "block",
                                         ir_divide_up(b, tiler->side.count, ir_i64(b, BLOCK)));
    tiler->thread = add_thread_dimension(nest, THREADS);
    tiler->row = ir_binary_number(b, IR_DIVIDE, tiler->thread, COLUMNS);
    start_points(tiler, b, block, variables);
    run_slices(tiler, b);
    add_up_rows(tiler, b);
    for (int point = 0; point < POINTS; point++)
        ir_clone_block(open_for_leader(tiler, b, point), &tiler->after, &tiler->copies[point]);
}

static void tile_in_kernel(IrBuilder launcher, IrStmt *launch, void *state) {
    Translation *translation = state;
    Nest nest = main_nest(translation, launch->callee);
    Tiler tiler = {0};
    IrFunction *draft = !launch->callee->kernel->is_fallback && has_free_inner_loops(&nest)
                            ? draft_version(translation, launch->callee)
                            : NULL;
    if (draft && match(translation, draft, &tiler)) {
        IrBuilder b = tiler.nest.b;
        IrExpr *condition =
            ir_both(b, is_expected_to_reach(&tiler.nest, tiler.sum->loop->dimensions.items[0]->count, FEWEST_TERMS),
                    is_expected_to_reach(&tiler.nest, ir_inner_dimension(tiler.nest.loop, 0)->count, BLOCK));
        condition = ir_both(b, condition, fills_device(&tiler.nest, POINTS_PER_UNIT));
        if (!ir_is_constant(condition, 0)) {
            report_info(
                translation, nest.statement->loc,
                "if it is large enough, %d iterations share a gang, which splits the loop at line %d and stages "
                "%d of its loads in local memory",
                BLOCK, tiler.sum->loc.line, tiler.staged.count);
            tile(&tiler);
            launch_tiled_if(&launcher, condition, draft, launch->callee);
        }
    }
    ir_append(launcher, launch);
}

void tile_sums(Translation *translation) {
    if (can_tile_for(translation->target))
        rewrite_launches(translation, tile_in_kernel);
}
