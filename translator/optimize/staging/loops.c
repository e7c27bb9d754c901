/* Stages data for a loop whose iterations the threads of a gang share out. The loop is cut into tiles, and a stage
 * holds what all iterations of one read. It is filled before the tile or, if the directive moves with a sequential loop
 * in the body, each time that all threads together reach it.
 *
 *     loop vector (i) { for (k) { cache(b[k:32]); B } }
 *         =>   loop (tiles) { each thread { for (k) { barrier; loads; barrier; if (inside) B } } } */
#include "translator/ir/loops.h"
#include "translator/optimize/staging/control_flow.h"
#include "translator/optimize/staging/stager.h"

enum {
    GANG_LOOP_THREADS = 256,
    INNER_LOOP_THREADS = 128,
    LANE_SIDE = 32,
    MIDDLE_SIDE = 4,
    SHORTEST_LANE_SIDE = 8,
    ELEMENTS_PER_THREAD = 4, /* Where the body is short, so that the barriers and the halo cost less. */
    LARGEST_TILE = 1 << 20,
};

/* Stages that are filled in the body. */
typedef struct InnerStages {
    IrStmt *cache;
    Survey *survey;
    StageList stages;
} InnerStages;

typedef struct LoopPlan {
    Plan plan;
    Tiling *tiling;
    Survey *survey;
    Lifetime lifetime;
    bool can_run_in_step;
    StageList stages;
    LIST(InnerStages) inner;
} LoopPlan;

static bool moves_with_loops(const LoopPlan *plan, const CacheGroup *group, IrStmtList loops) {
    LIST_FOR (cache, group->caches)
        LIST_FOR (argument, cache->arguments)
            LIST_FOR (loop, loops)
                LIST_FOR (dimension, loop->loop->dimensions)
                    if (mentions_variable(resolve_temporaries(&plan->survey->kernel->temporaries, argument),
                                          dimension->index))
                        return true;
    return false;
}

/* Idle threads will compute the bounds too, whatever the conditions around the loop. */
static bool have_common_bounds(const Survey *survey) {
    LIST_FOR (statement, survey->common_loops) {
        bool is_conditional = false;
        for (const Route *route = map_get(&survey->routes, statement); route; route = route->outer)
            is_conditional |= !route->counter;
        LIST_FOR (dimension, statement->loop->dimensions) {
            IrExpr *bounds[] = {dimension->first, dimension->step, dimension->count};
            for (int i = 0; i < COUNT_OF(bounds); i++) {
                IrExpr *bound = surveyed_value(survey, bounds[i]);
                if (!is_uniform(survey, bound) || (is_conditional && !is_harmless(bound)))
                    return false;
            }
        }
    }
    return true;
}

static void plan_cache_group(LoopPlan *plan, const CacheGroup *group, IrStmtList loops) {
    Survey *outer = plan->survey;
    bool moves = moves_with_loops(plan, group, loops);
    InnerStages inner = {.cache = group->caches.items[0]};
    if (moves && plan->can_run_in_step)
        inner.survey = survey_of(outer->b, outer->kernel, plan->tiling->loop->body, plan->tiling, loops);
    if (!inner.survey || !have_common_bounds(inner.survey)) {
        plan->plan.obstacle = moves ? "the threads of a gang do not go through the loops around it in step" : NULL;
        plan_sections(&plan->plan, outer, group, &plan->lifetime, &plan->stages);
        plan->plan.obstacle = NULL;
        return;
    }
    Lifetime lifetime = lifetime_of(inner.survey, &group->scope);
    plan_sections(&plan->plan, inner.survey, group, &lifetime, &inner.stages);
    if (inner.stages.count)
        LIST_PUSH(outer->b.module->arena, plan->inner, inner);
}

static void plan_caches(LoopPlan *plan, const IrBlock *block, IrStmtList loops) {
    Arena *arena = plan->survey->b.module->arena;
    for (int at = 0; block && at < block->statements.count; at++) {
        IrStmt *statement = block->statements.items[at];
        if (statement->kind == IR_CACHE) {
            CacheGroup group = cache_group_at(arena, block, at);
            plan_cache_group(plan, &group, loops);
            at += group.caches.count - 1;
            continue;
        }
        IrStmtList deeper = {0};
        LIST_FOR (loop, loops)
            LIST_PUSH(arena, deeper, loop);
        if (statement->kind == IR_FOR || statement->kind == IR_LOOP)
            LIST_PUSH(arena, deeper, statement);
        plan_caches(plan, statement->body, deeper);
        plan_caches(plan, statement->other, deeper);
    }
}

/* Stores cannot be staged, so the lanes go along the side that keeps those together. */
static int choose_lane_side(IrBuilder b, const KernelFacts *facts, const IrStmt *statement) {
    const IrLoop *loop = statement->loop;
    TouchList touches = touches_in(b, &facts->temporaries, statement->body);
    int best = loop->dimensions.count - 1, most = 0;
    for (int side = best; side >= 0; side--) {
        const IrDimension *dimension = loop->dimensions.items[side];
        int stores = 0;
        LIST_FOR (touch, touches)
            stores += touch.is_store && movement_along(b, &touch, dimension) == MOVES_TO_NEIGHBOUR;
        bool is_long = dimension->tile <= 0 || dimension->tile >= SHORTEST_LANE_SIDE;
        if (stores > most && (is_long || side == best)) {
            best = side;
            most = stores;
        }
    }
    return best;
}

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Sizes that the user left open make up about so many elements. Returns false if the user's are out of all bounds. */
static bool choose_sizes(const IrLoop *loop, int lane_side, int64_t elements, int64_t *sizes) {
    int open_sides = 0, count = loop->dimensions.count;
    double given = 1;
    LIST_FOR (dimension, loop->dimensions) {
        sizes[dimension_index] = dimension->tile;
        open_sides += dimension->tile <= 0;
        given *= dimension->tile > 0 ? (double)dimension->tile : 1;
    }
    elements = (int64_t)((double)elements / given);
    for (int i = count; i >= 0; i--) {
        int side = i == count ? lane_side : i;
        if (sizes[side] > 0)
            continue;
        const IrExpr *iterations = loop->dimensions.items[side]->count;
        int64_t size = --open_sides == 0 ? elements : smaller(elements, i == count ? LANE_SIDE : MIDDLE_SIDE);
        size = iterations->kind == IR_CONSTANT ? smaller(size, iterations->integer) : size;
        sizes[side] = size < 1 ? 1 : size;
        elements /= sizes[side];
    }
    return given <= LARGEST_TILE;
}

static LoopPlan *plan_loop(const Stager *stager, const KernelFacts *facts, IrStmt *loop, int64_t elements) {
    Arena *arena = stager->translation->arena;
    IrBuilder b = builder_for(stager->translation, loop->body, loop->loc);
    int64_t *sizes = arena_alloc(arena, (size_t)loop->loop->dimensions.count * sizeof *sizes);
    int lane_side = choose_lane_side(b, facts, loop);
    if (!choose_sizes(loop->loop, lane_side, elements, sizes))
        return NULL;
    LoopPlan *plan = ARENA_NEW(arena, LoopPlan);
    plan->plan.bytes_left = stager->bytes_left;
    plan->tiling = plan_tiling(b, loop, sizes, lane_side);
    plan->survey = survey_of(b, facts, loop->body, plan->tiling, (IrStmtList){0});
    plan->lifetime = lifetime_of(plan->survey, loop->body);
    plan->can_run_in_step = can_run_in_step(arena, loop->body);
    plan_caches(plan, loop->body, (IrStmtList){0});
    if (is_tiled(loop) && may_optimise(stager->translation, "tile"))
        plan_reused_reads(&plan->plan, plan->survey, plan->tiling, &plan->lifetime, &plan->stages);
    return plan;
}

static IrBlock *code_in_step(IrBuilder b, const StageCode *code) {
    b = ir_detached(b);
    ir_merge_block(b, code->ranges.block);
    ir_merge_block(b, code->flags.block);
    ir_barrier(b, TEAM_GANG);
    ir_merge_block(b, code->loads.block);
    ir_barrier(b, TEAM_GANG);
    return b.block;
}

/* Idle threads skip the temporaries that the bounds were written with. */
static void spell_out_bounds(const Survey *survey, Map *spelt) {
    LIST_FOR (statement, survey->common_loops)
        LIST_FOR (dimension, statement->loop->dimensions) {
            IrDimension *copy = ARENA_NEW(survey->b.module->arena, IrDimension);
            *copy = *dimension;
            copy->first = surveyed_value(survey, dimension->first);
            copy->step = surveyed_value(survey, dimension->step);
            copy->count = surveyed_value(survey, dimension->count);
            map_put(survey->b.module->arena, spelt, dimension, copy);
        }
}

static void settle_inner_loop(IrStmt *statement, void *spelt) {
    if (statement->kind != IR_LOOP && statement->kind != IR_FOR)
        return;
    statement->loop->requested_levels = statement->loop->allowed_levels = 0;
    LIST_FOR (dimension, statement->loop->dimensions)
        if (map_get(spelt, dimension))
            *dimension = *(const IrDimension *)map_get(spelt, dimension);
}

static void apply_plan(const Stager *stager, const LoopPlan *plan, int64_t lanes) {
    IrBuilder b = plan->survey->b;
    const IrKernel *kernel = stager->function->kernel;
    Redirections redirections = {0};
    Map common_code = {0}, spelt = {0};
    StageCode outer = emit_stages(b, kernel, plan->stages, &redirections);
    IrBuilder prologue = outer.arrays;
    LIST_FOR (inner, plan->inner) {
        StageCode code = emit_stages(b, kernel, inner.stages, &redirections);
        ir_merge_block(prologue, code.arrays.block);
        map_put(b.module->arena, &common_code, inner.cache, code_in_step(b, &code));
        spell_out_bounds(inner.survey, &spelt);
    }
    redirect_reads(b, &redirections);
    ir_walk(b.block, settle_inner_loop, &spelt);
    ir_merge_block(prologue, outer.ranges.block);
    if (plan->stages.count)
        ir_merge_block(open_for_each_thread(prologue), outer.loads.block);
    TileCode code = apply_tiling(plan->tiling, kernel, lanes, prologue.block);
    ir_merge_block(code.element, outer.flags.block);
    run_in_step(code.element, &code.work, code.is_inside, &common_code);
}

static int64_t constant_size(const IrExpr *of_kernel, const IrExpr *of_loop, int64_t otherwise) {
    const IrExpr *size = of_kernel ? of_kernel : of_loop;
    return size && size->kind == IR_CONSTANT && size->integer > 0 ? smaller(size->integer, LARGEST_TILE) : otherwise;
}

static const char *describe_tile(Arena *arena, const Tiling *tiling) {
    Buffer text = buffer_new(arena);
    LIST_FOR (side, tiling->sides)
        buffer_printf(&text, "%s%lld", side_index ? " x " : "", (long long)side->size);
    return text.bytes;
}

static void decline(Stager *stager, IrStmt *loop, const char *reason) {
    Arena *arena = stager->translation->arena;
    IrStmtList caches = ir_find_all(arena, loop->body, IR_CACHE);
    Plan plan = {.bytes_left = stager->bytes_left};
    LIST_FOR (cache, caches)
        if (!cache->cache->variable)
            add_note(&plan, arena, cache, "'%s' is not cached: %s", cache->cache->text, reason);
    if (is_tiled(loop))
        add_note(&plan, arena, loop, "tile: nothing is staged: %s", reason);
    adopt_plan(stager, &plan);
}

static bool suits_larger_tile(const Stager *stager, const LoopPlan *plan) {
    double bytes = stager->bytes_left - plan->plan.bytes_left;
    return plan->stages.count && !plan->survey->usage.has_loop && bytes * ELEMENTS_PER_THREAD <= stager->bytes_left;
}

void stage_for_loop(Stager *stager, IrStmt *loop) {
    Translation *translation = stager->translation;
    const IrSizes *of_kernel = &stager->function->kernel->sizes, *own = &loop->loop->sizes;
    if (ir_reduces_array(loop->loop->reductions) || ir_has_variable_length(loop->body)) {
        decline(stager, loop, "its loop reduces an array, or has a private one of variable length");
        return;
    }
    int64_t workers = constant_size(of_kernel->workers, own->workers, 1), most = translation->target->max_threads;
    int64_t usual = workers > 1 ? LANE_SIDE : loop->loop->levels & LEVEL_GANG ? GANG_LOOP_THREADS : INNER_LOOP_THREADS;
    int64_t threads = smaller(workers * constant_size(of_kernel->lanes, own->lanes, usual), most);
    const KernelFacts *facts = facts_of_kernel(translation, stager->function);
    LoopPlan *plan = plan_loop(stager, facts, loop, threads);
    if (!plan) {
        decline(stager, loop, "the tile is too large");
        return;
    }
    if (suits_larger_tile(stager, plan))
        plan = plan_loop(stager, facts, loop, threads * ELEMENTS_PER_THREAD);
    adopt_plan(stager, &plan->plan);
    if (!plan->stages.count && !plan->inner.count) {
        if (is_tiled(loop) && may_optimise(translation, "tile") && !plan->plan.notes.count)
            report_info(translation, loop->loc,
                        "tile: nothing is staged: no array that it only reads is reused or read across the lanes");
        return;
    }
    report_info(translation, loop->loc, "loop is cut into tiles of %s, whose iterations the threads of a gang share",
                describe_tile(translation->arena, plan->tiling));
    LIST_FOR (reduction, loop->loop->reductions)
        report_info(translation, loop->loc, "reduction(%s:%s)", reduction_name(reduction->operation),
                    reduction->accumulator->name);
    /* Each further round of a tile would fill the inner stages again. */
    int64_t lanes = (plan->tiling->elements + LANE_SIDE - 1) / LANE_SIDE * LANE_SIDE;
    bool has_workers = of_kernel->workers || own->workers;
    apply_plan(stager, plan, has_workers ? 0 : smaller(lanes, plan->inner.count ? most : threads));
    stager->changes++;
}
