/* Tiles a nest in the shape of a matrix product (products.h) twice. A gang takes a block of rows and columns, and
 * brings the operands through its local memory, a slice of the sum at a time. Each thread keeps the sums of several
 * rows and columns in registers, so that one load from local memory serves several of them. The terms of a sum stay in
 * order. loop (block of i, block of j, thread) { for (own points) before; for (slice of k) { load a and b; barrier; for
 * (k in slice) for (own points) term; barrier; } for (own points) after; } */
#include "translator/analysis/launch_values.h"
#include "translator/ir/clone.h"
#include "translator/ir/values.h"
#include "translator/optimize/mapping_passes.h"
#include "translator/optimize/products.h"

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

static IrBuilder open_count(IrBuilder b, const char *name, IrExpr *end, int step, IrExpr **counter) {
    IrBuilder body = ir_detached(b);
    IrStmt *count = ir_emit(b, IR_COUNT);
    count->body = body.block;
    count->unrolls = end->kind == IR_CONSTANT && step == 1;
    *counter = count->target = ir_local(b, name, end->type);
    IrExpr *arguments[] = {ir_number(b, end->type, 0), end, ir_number(b, end->type, step)};
    for (int i = 0; i < COUNT_OF(arguments); i++)
        LIST_PUSH(b.module->arena, count->arguments, arguments[i]);
    return body;
}

/* A thread's rows are adjacent, so that it loads them from local memory together. Its columns alternate with those of
 * its neighbours, so that they store together. */
static Point open_points(const Tiler *tiler, IrBuilder b) {
    int rows = tiler->points[SIDE_ROWS], columns = tiler->points[SIDE_COLUMNS], width = tiler->threads[SIDE_COLUMNS];
    Point point;
    point.b = open_count(b, "point", ir_i32(b, (int64_t)rows * columns), 1, &point.number);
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

/* Neighbouring threads load what lies side by side, whichever way that is. */
static void load_slice(const Tiler *tiler, IrBuilder b, const ProductOperand *operand, IrExpr *stage,
                       IrExpr *first_term) {
    Arena *arena = b.module->arena;
    const IrDimension *side = &tiler->sides[operand->side];
    int size = block_size(tiler, operand->side), elements = size * tiler->slice, threads = threads_of(tiler);
    IrExpr *round;
    b = open_count(b, "round", ir_i32(b, (elements + threads - 1) / threads), 1, &round);
    IrExpr *element = ir_binary(b, IR_ADD, ir_binary_number(b, IR_MULTIPLY, round, threads), tiler->thread);
    if (elements % threads)
        b = ir_open_if(b, ir_binary_number(b, IR_LESS, element, elements));
    bool runs_along_terms = movement_along(b, &operand->touch, side) >= MOVES_FAR;
    IrExpr *term = runs_along_terms ? ir_binary_number(b, IR_REMAINDER, element, tiler->slice)
                                    : ir_binary_number(b, IR_DIVIDE, element, size);
    IrExpr *in_block = runs_along_terms ? ir_binary_number(b, IR_DIVIDE, element, tiler->slice)
                                        : ir_binary_number(b, IR_REMAINDER, element, size);
    IrExpr *position = position_of(tiler, b, operand->side, in_block);
    IrExpr *depth = ir_binary(b, IR_ADD, first_term, ir_convert(b, first_term->type, term));
    Map indices = {0};
    map_put(arena, &indices, side->index, ir_index_value(b, side, position));
    map_put(arena, &indices, tiler->terms.index, ir_index_value(b, &tiler->terms, depth));
    IrExpr *exists = ir_binary(b, IR_AND, ir_binary(b, IR_LESS, position, side->count),
                               ir_binary(b, IR_LESS, depth, tiler->terms.count));
    IrExpr *load = ir_substitute(b, operand->touch.resolved, &indices);
    ir_assign(b, staged(b, stage, term, in_block), ir_select(b, exists, load, ir_number(b, load->type, 0)));
}

static void meet(IrBuilder b) {
    ir_emit(b, IR_BARRIER)->team = TEAM_GANG;
}

static void run_sum(const Tiler *tiler, IrBuilder b) {
    IrExpr *first_term, *term;
    b = open_count(b, "slice", tiler->terms.count, tiler->slice, &first_term);
    /* Before the first slice, this also keeps the loads behind what the points have stored. */
    meet(b);
    LIST_FOR (operand, tiler->product.operands)
        load_slice(tiler, b, &operand, tiler->stages.items[operand_index], first_term);
    meet(b);
    IrExpr *left = ir_min(b, ir_binary(b, IR_SUBTRACT, tiler->terms.count, first_term), ir_i64(b, tiler->slice));
    b = open_count(b, "term", ir_temporary(b, "terms", ir_convert(b, ir_type(IR_I32), left)), 1, &term);
    Point point = open_points(tiler, b);
    IrBuilder body = ir_within(b, tiler->product.sum->body);
    LIST_FOR (operand, tiler->product.operands)
        ir_replace_loads_in_block(body, operand.touch.place,
                                  staged(b, tiler->stages.items[operand_index], term, point.in_block[operand.side]));
    IrBlock work = ir_take_statements(body);
    IrExpr *depth = ir_binary(b, IR_ADD, first_term, ir_convert(b, first_term->type, term));
    ir_assign(body, ir_variable(b, tiler->terms.index), ir_index_value(b, &tiler->terms, depth));
    ir_append_all(body, &work);
    localise(tiler, &point, body);
    ir_emit(point.b, IR_BLOCK)->body = body.block;
}

static void expand_variables(Tiler *tiler, IrBuilder b) {
    Arena *arena = b.module->arena;
    IrVarList variables = b.block->variables;
    b.block->variables = (IrVarList){0};
    Point point = open_points(tiler, b);
    LIST_FOR (variable, variables) {
        bool is_index = false;
        LIST_FOR (dimension, tiler->product.nest.loop->dimensions)
            is_index |= dimension->index == variable;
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
            replace_dimension(b, tiler->product.sides[side], "block",
                              ir_divide_up(b, tiler->sides[side].count, ir_i64(b, block_size(tiler, side))));
    }
    tiler->thread =
        ir_convert(b, ir_type(IR_I32), ir_add_dimension(b, nest->loop, "thread", ir_i64(b, threads_of(tiler))));
    LIST_FOR (dimension, nest->loop->dimensions)
        dimension->tile = 0;
    nest->loop->requested_levels = LEVEL_GANG | LEVEL_VECTOR;
    nest->loop->sizes = (IrSizes){0};
    nest->kernel->kernel->sizes.lanes = ir_i64(b, threads_of(tiler));
    nest->kernel->kernel->sizes.workers = NULL;
    LIST_FOR (operand, tiler->product.operands) {
        IrExpr *stage = ir_local(ir_within(b, nest->kernel->body), "stage", stage_type(tiler, &operand));
        stage->variable->owner = TEAM_GANG;
        stage->variable->is_shared = true;
        stage->variable->alignment = ROW_PADDING_BYTES;
        LIST_PUSH(arena, tiler->stages, stage);
    }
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

static IrExpr *is_at_least(const Product *product, IrExpr *count, int64_t least, bool is_exact) {
    IrBuilder b = product->nest.b;
    IrExpr *known = (is_exact ? exact_launch_value : estimated_launch_value)(b, product->nest.kernel, count);
    return known ? ir_binary_number(b, IR_GREATER_EQUAL, known, least) : ir_i32(b, 0);
}

static IrExpr *is_large_enough(const Product *product, bool is_asked_for) {
    IrBuilder b = product->nest.b;
    IrExpr *condition = ir_i32(b, 1);
    for (Side side = 0; side < SIDE_COUNT && (!is_asked_for || product->needs_two_on_each_side); side++)
        condition = both(b, condition,
                         is_at_least(product, product->sides[side]->count, is_asked_for ? 2 : SHORTEST_SIDE,
                                     product->needs_two_on_each_side));
    if (is_asked_for)
        return condition;
    condition =
        both(b, condition, is_at_least(product, product->sum->loop->dimensions.items[0]->count, FEWEST_TERMS, false));
    IrExpr *points = expected_value(&product->nest, iteration_count(b, product->nest.loop), 0);
    return both(b, condition, ir_binary(b, IR_GREATER_EQUAL, points, per_compute_unit(b, POINTS_PER_UNIT)));
}

static bool may_be_product(const Translation *translation, const Nest *nest) {
    if (!nest->statement || nest->loop->dimensions.count < 2 || has_cache_directive(nest->statement) ||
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
    IrExpr *condition =
        draft && match_product(translation, draft, &tiler.product) && choose_sizes(&tiler, translation->target)
            ? is_large_enough(&tiler.product, tiler.product.sides[SIDE_ROWS]->tile)
            : ir_i32(launcher, 0);
    if (!ir_is_constant(condition, 0)) {
        report_info(
            translation, nest.statement->loc,
            "%sthe nest is tiled as a product: %d x %d through local memory, and %d x %d in each thread's registers",
            condition->kind == IR_CONSTANT ? "" : "if it is large enough, ", block_size(&tiler, SIDE_ROWS),
            block_size(&tiler, SIDE_COLUMNS), tiler.points[SIDE_ROWS], tiler.points[SIDE_COLUMNS]);
        tile(&tiler);
        if (condition->kind == IR_CONSTANT)
            adopt_draft(launch->callee, draft);
        else
            launch_version_if(&launcher, condition, draft);
    }
    ir_append(launcher, launch);
}

void tile_products(Translation *translation) {
    if (!translation->target->local_memory_size || !translation->target->transaction_size)
        return;
    LIST_FOR (region, translation->module->regions)
        ir_rewrite(builder_for(translation, region->body, region->loc), IR_LAUNCH, tile_in_kernel, translation);
}
