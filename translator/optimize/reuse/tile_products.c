/* Tiles a nest in the shape of a matrix product (products.h) twice. A gang takes a block of rows and columns, and
 * brings the operands through its local memory, a slice of the sum at a time. Each thread keeps the sums of several
 * rows and columns in registers, so that one load from local memory serves several of them. The terms of a sum stay in
 * order.
 *
 *     loop (block of i, block of j, thread) {
 *         for (own points) before;
 *         for (slice of k) { load a and b; barrier; for (k in slice) for (own points) term; barrier; }
 *         for (own points) after; } */
#include "translator/analysis/launch_values.h"
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/optimize/drafts.h"
#include "translator/optimize/reuse/passes.h"
#include "translator/optimize/reuse/products.h"

enum { SIDE_THREADS = 16, MOST_POINTS = 32, LONGEST_SLICE = 16, SHORTEST_SLICE = 4 };
/* Rows of local memory are this much longer than they need be, which keeps wide loads aligned and spreads the banks. */
enum { ROW_PADDING_BYTES = 16 };
/* Room for the gang's reductions. */
enum { SPARE_LOCAL_BYTES = 4096 };
/* A smaller product leaves most threads with padding, or most of the device with no block. */
enum { SHORTEST_SIDE = 48, FEWEST_TERMS = 8, POINTS_PER_UNIT = 1024 };

typedef struct Tiler {
    Product product;
    IrDimension sides[SIDE_COUNT], terms; /* As the user wrote them. */
    int threads[SIDE_COUNT], points[SIDE_COUNT], slice;
    IrExpr *block[SIDE_COUNT], *thread;
    IrExprList stages; /* For each operand, [term][row or column]. */
    IrVarList expanded;
    IrExprList arrays; /* For each of those, its value at each of the thread's points. */
} Tiler;

/* The thread's point that an unrolled loop is at. */
typedef struct Point {
    IrBuilder b;
    IrExpr *number, *in_block[SIDE_COUNT];
} Point;

static int block_size(const Tiler *tiler, Side side) {
    return tiler->threads[side] * tiler->points[side];
}

static int threads_of(const Tiler *tiler) {
    return tiler->threads[SIDE_ROWS] * tiler->threads[SIDE_COLUMNS];
}

static const IrType *stage_type(const Tiler *tiler, const ProductOperand *operand) {
    Arena *arena = tiler->product.nest.b.module->arena;
    const IrType *element = operand->touch.place->type;
    int64_t length = block_size(tiler, operand->side) + ROW_PADDING_BYTES / element->size;
    return ir_array_type(arena, ir_array_type(arena, element, length), tiler->slice);
}

static bool choose_sizes(Tiler *tiler, const TargetFacts *target) {
    bool is_light = tiler->product.carried_bytes <= 8 && tiler->product.operands.count == 2;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        int64_t asked = tiler->product.sides[side]->tile;
        int64_t size = asked > 0 ? asked : SIDE_THREADS * (side == SIDE_ROWS && is_light ? 8 : 4);
        tiler->threads[side] = size < SIDE_THREADS ? (int)size : SIDE_THREADS;
        if (size % tiler->threads[side] || size > (int64_t)SIDE_THREADS * MOST_POINTS)
            return false;
        tiler->points[side] = (int)size / tiler->threads[side];
    }
    if (tiler->points[SIDE_ROWS] * tiler->points[SIDE_COLUMNS] > MOST_POINTS || threads_of(tiler) > target->max_threads)
        return false;
    for (tiler->slice = LONGEST_SLICE; tiler->slice >= SHORTEST_SLICE; tiler->slice /= 2) {
        int64_t bytes = SPARE_LOCAL_BYTES;
        LIST_FOR (operand, tiler->product.operands)
            bytes += stage_type(tiler, &operand)->size;
        if (bytes <= target->local_memory_size)
            return true;
    }
    return false;
}

/* A thread's rows are adjacent, so that it loads them from local memory together. Its columns alternate with those of
 * its neighbours, so that they store together. */
static Point open_points(const Tiler *tiler, IrBuilder b) {
    int rows = tiler->points[SIDE_ROWS], columns = tiler->points[SIDE_COLUMNS], width = tiler->threads[SIDE_COLUMNS];
    Point point;
    point.b = open_count(b, "point", ir_i32(b, 0), ir_i32(b, (int64_t)rows * columns), 1, &point.number);
    IrExpr *first_row = ir_binary_number(b, IR_MULTIPLY, ir_binary_number(b, IR_DIVIDE, tiler->thread, width), rows);
    IrExpr *round = ir_binary_number(b, IR_MULTIPLY, ir_binary_number(b, IR_REMAINDER, point.number, columns), width);
    point.in_block[SIDE_ROWS] = ir_binary(b, IR_ADD, first_row, ir_binary_number(b, IR_DIVIDE, point.number, columns));
    point.in_block[SIDE_COLUMNS] = ir_binary(b, IR_ADD, ir_binary_number(b, IR_REMAINDER, tiler->thread, width), round);
    return point;
}

static IrExpr *position_of(const Tiler *tiler, IrBuilder b, Side side, IrExpr *in_block) {
    IrExpr *start = ir_binary_number(b, IR_MULTIPLY, tiler->block[side], block_size(tiler, side));
    return ir_binary(b, IR_ADD, start, ir_convert(b, start->type, in_block));
}

static IrExpr *copy_at_point(IrBuilder b, IrVar *variable, void *copies) {
    (void)b;
    return map_get(copies, variable);
}

/* Makes the builder's block speak of the point's own variables and indices. */
static void localise(const Tiler *tiler, const Point *point, IrBuilder b) {
    Arena *arena = b.module->arena;
    Map copies = {0};
    LIST_FOR (variable, tiler->expanded)
        map_put(arena, &copies, variable,
                ir_convert(b, variable->type, ir_element(b, tiler->arrays.items[variable_index], point->number)));
    for (Side side = 0; side < SIDE_COUNT; side++)
        map_put(arena, &copies, tiler->sides[side].index,
                ir_index_value(b, &tiler->sides[side], position_of(tiler, b, side, point->in_block[side])));
    ir_replace_in_block(b, copy_at_point, &copies);
}

static void run_at_real_points(const Tiler *tiler, IrBuilder b, const IrBlock *statements) {
    if (!statements->statements.count)
        return;
    Point point = open_points(tiler, b);
    IrExpr *exists[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        exists[side] =
            ir_binary(b, IR_LESS, position_of(tiler, b, side, point.in_block[side]), tiler->sides[side].count);
    b = ir_open_if(point.b, ir_binary(b, IR_AND, exists[SIDE_ROWS], exists[SIDE_COLUMNS]));
    ir_append_all(b, statements);
    localise(tiler, &point, b);
}

static IrExpr *staged(IrBuilder b, IrExpr *stage, IrExpr *term, IrExpr *in_block) {
    return ir_element(b, ir_element(b, stage, term), in_block);
}

/* The element of an operand's slice that an unrolled loop over the thread's share is at. */
typedef struct Share {
    IrBuilder b;
    IrExpr *round, *term, *in_block;
} Share;

static int rounds_for(const Tiler *tiler, const ProductOperand *operand) {
    return (block_size(tiler, operand->side) * tiler->slice + threads_of(tiler) - 1) / threads_of(tiler);
}

/* Neighbouring threads load what lies side by side, whichever way that is. */
static Share open_share(const Tiler *tiler, IrBuilder b, const ProductOperand *operand) {
    int size = block_size(tiler, operand->side), elements = size * tiler->slice, threads = threads_of(tiler);
    Share share;
    share.b = open_count(b, "round", ir_i32(b, 0), ir_i32(b, rounds_for(tiler, operand)), 1, &share.round);
    bool runs_along_terms = movement_along(b, &operand->touch, &tiler->sides[operand->side]) >= MOVES_FAR;
    int run = runs_along_terms ? tiler->slice : size;
    IrExpr *element = ir_binary(b, IR_ADD, ir_binary_number(b, IR_MULTIPLY, share.round, threads), tiler->thread);
    if (elements % threads)
        share.b = ir_open_if(share.b, ir_binary_number(b, IR_LESS, element, elements));
    IrExpr *along = ir_binary_number(b, IR_REMAINDER, element, run),
           *across = ir_binary_number(b, IR_DIVIDE, element, run);
    /* The same, in a form that shows the device compiler how little differs between rounds. */
    if (threads % run == 0) {
        along = ir_binary_number(b, IR_REMAINDER, tiler->thread, run);
        across = ir_binary(b, IR_ADD, ir_binary_number(b, IR_DIVIDE, tiler->thread, run),
                           ir_binary_number(b, IR_MULTIPLY, share.round, threads / run));
    }
    share.term = runs_along_terms ? along : across;
    share.in_block = runs_along_terms ? across : along;
    return share;
}

/* Into registers, so that the loads are under way while the slice before is summed. */
static void fetch_slice(const Tiler *tiler, IrBuilder b, IrExprList fetched, IrExpr *first_term) {
    LIST_FOR (operand, tiler->product.operands) {
        const IrDimension *side = &tiler->sides[operand.side];
        Share share = open_share(tiler, b, &operand);
        IrExpr *position = position_of(tiler, b, operand.side, share.in_block);
        IrExpr *depth = ir_binary(b, IR_ADD, first_term, ir_convert(b, first_term->type, share.term));
        Map indices = {0};
        map_put(b.module->arena, &indices, side->index, ir_index_value(b, side, position));
        map_put(b.module->arena, &indices, tiler->terms.index, ir_index_value(b, &tiler->terms, depth));
        IrExpr *exists = ir_binary(b, IR_AND, ir_binary(b, IR_LESS, position, side->count),
                                   ir_binary(b, IR_LESS, depth, tiler->terms.count));
        IrExpr *load = ir_substitute(b, operand.touch.resolved, &indices);
        ir_assign(share.b, ir_element(b, fetched.items[operand_index], share.round),
                  ir_select(b, exists, load, ir_number(b, load->type, 0)));
    }
}

static void stage_slice(const Tiler *tiler, IrBuilder b, IrExprList fetched) {
    LIST_FOR (operand, tiler->product.operands) {
        Share share = open_share(tiler, b, &operand);
        ir_assign(share.b, staged(b, tiler->stages.items[operand_index], share.term, share.in_block),
                  ir_element(b, fetched.items[operand_index], share.round));
    }
}

static void add_terms(const Tiler *tiler, IrBuilder b, IrExpr *first_term, IrExpr *count) {
    IrExpr *term;
    Point point = open_points(tiler, open_count(b, "term", ir_i32(b, 0), count, 1, &term));
    IrBuilder body = ir_detached(b);
    IrExpr *depth = ir_binary(b, IR_ADD, first_term, ir_convert(b, first_term->type, term));
    ir_assign(body, ir_variable(b, tiler->terms.index), ir_index_value(b, &tiler->terms, depth));
    ir_append_all(body, tiler->product.sum->body);
    body.block->variables = tiler->product.sum->body->variables;
    Map copies = {0};
    ir_clone_block(point.b, body.block, &copies);
    IrExprList places = {0};
    LIST_FOR (operand, tiler->product.operands)
        LIST_PUSH(b.module->arena, places, ir_substitute(b, operand.touch.place, &copies));
    LIST_FOR (operand, tiler->product.operands) {
        IrExpr *place = places.items[operand_index];
        IrExpr *copy = staged(b, tiler->stages.items[operand_index], term, point.in_block[operand.side]);
        ir_replace_loads_in_block(point.b, place, copy);
        /* It may be in the subscript of another. */
        for (int i = operand_index + 1; i < places.count; i++)
            places.items[i] = ir_replace_loads(b, places.items[i], place, copy);
    }
    localise(tiler, &point, point.b);
}

static void run_sum(const Tiler *tiler, IrBuilder b) {
    Arena *arena = b.module->arena;
    IrExprList fetched = {0};
    LIST_FOR (operand, tiler->product.operands)
        LIST_PUSH(arena, fetched,
                  ir_local(b, "fetched", ir_array_type(arena, operand.touch.place->type, rounds_for(tiler, &operand))));
    /* A point may have stored to its own operands. */
    ir_barrier(b, TEAM_GANG);
    fetch_slice(tiler, b, fetched, ir_i64(b, 0));
    IrExpr *first_term;
    b = open_count(b, "slice", ir_i64(b, 0), tiler->terms.count, tiler->slice, &first_term);
    ir_barrier(b, TEAM_GANG);
    stage_slice(tiler, b, fetched);
    ir_barrier(b, TEAM_GANG);
    fetch_slice(tiler, b, fetched, ir_binary_number(b, IR_ADD, first_term, tiler->slice));
    IrExpr *left = ir_binary(b, IR_SUBTRACT, tiler->terms.count, first_term);
    add_terms(tiler, ir_open_if(b, ir_binary_number(b, IR_GREATER_EQUAL, left, tiler->slice)), first_term,
              ir_i32(b, tiler->slice));
    add_terms(tiler, ir_open_other(b), first_term, ir_convert(b, ir_type(IR_I32), left));
    /* The last slice is short only once, so more code for it would not pay. */
    ir_last_statement(ir_within(b, ir_last_statement(b)->other))->runs_once = true;
}

static void expand_variables(Tiler *tiler, IrBuilder b) {
    Arena *arena = b.module->arena;
    IrVarList variables = b.block->variables;
    b.block->variables = (IrVarList){0};
    Point point = open_points(tiler, b);
    LIST_FOR (variable, variables) {
        bool is_index = ir_dimension_of_index(tiler->product.nest.loop, variable);
        if (is_index)
            ir_declare(b, variable);
        if (is_index || variable == tiler->sides[SIDE_ROWS].index || variable == tiler->sides[SIDE_COLUMNS].index)
            continue;
        const IrType *element =
            variable->type->kind == IR_POINTER ? ir_pointer_type(arena, ir_type(IR_VOID)) : variable->type;
        IrExpr *array =
            ir_local(b, variable->name,
                     ir_array_type(arena, element, (int64_t)tiler->points[SIDE_ROWS] * tiler->points[SIDE_COLUMNS]));
        ir_clear(point.b, ir_element(b, array, point.number));
        LIST_PUSH(arena, tiler->expanded, variable);
        LIST_PUSH(arena, tiler->arrays, array);
    }
}

static void tile(Tiler *tiler) {
    const Nest *nest = &tiler->product.nest;
    IrBuilder b = nest->b;
    Arena *arena = b.module->arena;
    name_bounds(nest);
    tiler->terms = *tiler->product.sum->loop->dimensions.items[0];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        tiler->sides[side] = *tiler->product.sides[side];
        tiler->block[side] =
            ir_replace_dimension(b, tiler->product.sides[side], "block",
                                 ir_divide_up(b, tiler->sides[side].count, ir_i64(b, block_size(tiler, side))));
    }
    tiler->thread = add_thread_dimension(nest, threads_of(tiler));
    LIST_FOR (operand, tiler->product.operands)
        LIST_PUSH(arena, tiler->stages, new_gang_array(nest, "stage", stage_type(tiler, &operand)));
    IrBlock old = ir_take_statements(b), parts[2] = {0};
    bool is_after = false;
    LIST_FOR (statement, old.statements) {
        is_after |= statement == tiler->product.sum;
        if (statement != tiler->product.sum)
            LIST_PUSH(arena, parts[is_after].statements, statement);
    }
    expand_variables(tiler, b);
    run_at_real_points(tiler, b, &parts[0]);
    run_sum(tiler, b);
    run_at_real_points(tiler, b, &parts[1]);
}

static IrExpr *surely_has_two(const Nest *nest, const IrDimension *side) {
    IrExpr *count = exact_launch_value(nest->b, nest->kernel, side->count);
    return count ? ir_binary_number(nest->b, IR_GREATER_EQUAL, count, 2) : ir_i32(nest->b, 0);
}

static IrExpr *is_large_enough(const Product *product, bool is_asked_for) {
    const Nest *nest = &product->nest;
    IrBuilder b = nest->b;
    IrExpr *condition = ir_i32(b, 1);
    if (!is_asked_for)
        condition = ir_both(b, fills_device(nest, POINTS_PER_UNIT),
                            is_expected_to_reach(nest, product->sum->loop->dimensions.items[0]->count, FEWEST_TERMS));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!is_asked_for)
            condition = ir_both(b, condition, is_expected_to_reach(nest, product->sides[side]->count, SHORTEST_SIDE));
        if (product->needs_two_on_each_side)
            condition = ir_both(b, condition, surely_has_two(nest, product->sides[side]));
    }
    return condition;
}

static bool may_be_product(const Translation *translation, const Nest *nest) {
    if (!nest->statement || nest->loop->dimensions.count < 2 || ir_holds(nest->statement, IR_CACHE) ||
        !usage_of_block(translation->arena, nest->statement->body).has_loop)
        return false;
    const IrSizes *sizes = &nest->kernel->kernel->sizes;
    IrStmtList inner = ir_find_all(translation->arena, nest->statement->body, IR_LOOP);
    LIST_FOR (statement, inner)
        if (statement->loop->requested_levels)
            return false;
    unsigned levels = nest->loop->requested_levels;
    return nest->loop->levels_are_hints || nest->loop->dimensions.items[0]->tile ||
           (!sizes->lanes && !sizes->workers && (!levels || (levels & LEVEL_VECTOR) || !inner.count));
}

static void tile_in_kernel(IrBuilder launcher, IrStmt *launch, void *state) {
    Translation *translation = state;
    Nest nest = main_nest(translation, launch->callee);
    Tiler tiler = {0};
    IrFunction *draft = may_be_product(translation, &nest) ? draft_version(translation, launch->callee) : NULL;
    bool fits = draft && match_product(translation, draft, &tiler.product) && choose_sizes(&tiler, translation->target);
    IrExpr *condition = fits ? is_large_enough(&tiler.product, tiler.product.sides[SIDE_ROWS]->tile) : NULL;
    if (fits && !ir_is_constant(condition, 0)) {
        report_info(
            translation, nest.statement->loc,
            "%sthe nest is tiled as a product: %d x %d through local memory, and %d x %d in each thread's registers",
            condition->kind == IR_CONSTANT ? "" : "if it is large enough, ", block_size(&tiler, SIDE_ROWS),
            block_size(&tiler, SIDE_COLUMNS), tiler.points[SIDE_ROWS], tiler.points[SIDE_COLUMNS]);
        tile(&tiler);
        launch_tiled_if(&launcher, condition, draft, launch->callee);
    }
    ir_append(launcher, launch);
}

void tile_products(Translation *translation) {
    if (can_tile_for(translation->target))
        rewrite_launches(translation, tile_in_kernel);
}
