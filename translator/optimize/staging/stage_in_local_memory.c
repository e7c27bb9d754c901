/* Copies what a cache directive names, and what the iterations of a tile share, to the gang's local memory.
 *     loop gang { cache(a[k:32]); A }   =>   loop gang { each thread { stage[x] = a[k + x]; } A, reading stage }
 * Here the gang meets the directive as one. loops.c has the case that each thread meets it by itself. */
#include "translator/kernel/passes.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/staging/control_flow.h"
#include "translator/optimize/staging/passes.h"
#include "translator/optimize/staging/stager.h"

void adopt_plan(Stager *stager, const Plan *plan) {
    stager->bytes_left = plan->bytes_left;
    LIST_FOR (note, plan->notes) {
        report_info(stager->translation, note.about->loc, "%s", note.text);
        map_put(stager->translation->arena, &stager->settled, note.about, stager);
    }
}

/* Returns how many statements now stand for the group. */
static int stage_for_gang(Stager *stager, IrBuilder b, int first) {
    CacheGroup group = cache_group_at(b.module->arena, b.block, first);
    Survey *survey =
        survey_of(b, facts_of_kernel(stager->translation, stager->function), &group.scope, NULL, (IrStmtList){0});
    Lifetime lifetime = lifetime_of(survey, &group.scope);
    Plan plan = {.bytes_left = stager->bytes_left};
    StageList stages = {0};
    plan_sections(&plan, survey, &group, &lifetime, &stages);
    adopt_plan(stager, &plan);
    if (!stages.count)
        return group.caches.count;
    Redirections redirections = {0};
    StageCode code = emit_stages(b, stager->function->kernel, stages, &redirections);
    redirect_reads(b, &redirections);
    ir_merge_block(code.arrays, code.ranges.block);
    ir_merge_block(code.arrays, code.flags.block);
    ir_merge_block(open_for_each_thread(code.arrays), code.loads.block);
    splice_statements(b, first, 0, code.arrays.block);
    stager->changes++;
    return code.arrays.block->statements.count + group.caches.count;
}

static void stage_in_block(Stager *stager, IrBuilder b) {
    for (int at = 0; b.block && at < b.block->statements.count; at++) {
        IrStmt *statement = b.block->statements.items[at];
        IrLoop *loop = statement->kind == IR_LOOP ? statement->loop : NULL;
        int changes = stager->changes;
        b.loc = statement->loc;
        if (statement->kind == IR_CACHE) {
            at += stage_for_gang(stager, b, at) - 1;
        } else if (!loop || loop->body_team == TEAM_GANG) {
            stage_in_block(stager, ir_within(b, statement->body));
            stage_in_block(stager, ir_within(b, statement->other));
            /* The loops that are new inside it must not change its levels. */
            if (loop && stager->changes != changes)
                loop->allowed_levels = loop->levels;
        } else if (loop->body_team == TEAM_THREAD && (is_tiled(statement) || ir_holds(statement, IR_CACHE))) {
            stage_for_loop(stager, statement);
        }
    }
}

static void note_owners(Arena *arena, const IrBlock *block, Map *of_gang) {
    if (!block)
        return;
    LIST_FOR (variable, block->variables)
        map_put(arena, of_gang, variable, variable);
    LIST_FOR (statement, block->statements) {
        if (statement->kind != IR_LOOP || statement->loop->body_team == TEAM_GANG) {
            note_owners(arena, statement->body, of_gang);
            note_owners(arena, statement->other, of_gang);
        }
    }
}

/* A private array has no other copy, so it simply lives in local memory, and may be written. */
static void keep_private_arrays(Stager *stager, IrStmtList caches) {
    Arena *arena = stager->translation->arena;
    Map of_gang = {0};
    note_owners(arena, stager->function->body, &of_gang);
    Plan plan = {.bytes_left = stager->bytes_left};
    LIST_FOR (cache, caches) {
        IrVar *variable = cache->cache->variable;
        if (!variable)
            continue;
        double bytes = variable->is_cached ? 0 : (double)(variable->type->size + variable->type->alignment);
        const char *reason = !map_get(&of_gang, variable) ? "it is private, and not to a gang"
                             : variable->length           ? "its size is not known at compile time"
                             : bytes > plan.bytes_left    ? describe_shortage(arena, &plan, bytes)
                                                          : NULL;
        if (reason) {
            add_note(&plan, arena, cache, "'%s' is not cached: %s", cache->cache->text, reason);
            continue;
        }
        variable->is_cached = true;
        plan.bytes_left -= bytes;
        add_note(&plan, arena, cache, "'%s' is private to the gang, and is kept in %lld bytes of local memory",
                 cache->cache->text, (long long)variable->type->size);
    }
    adopt_plan(stager, &plan);
}

/* Whether a directive names the same data for all iterations along some dimension of the loop. */
static bool shares_sections(Translation *translation, const IrStmt *loop) {
    Temporaries temporaries = temporaries_of(builder_for(translation, loop->body, loop->loc), loop->body);
    IrStmtList caches = ir_find_all(translation->arena, loop->body, IR_CACHE);
    LIST_FOR (cache, caches)
        LIST_FOR (dimension, loop->loop->dimensions)
            if (cache->arguments.count &&
                !mentions_variable(resolve_temporaries(&temporaries, cache->arguments.items[0]), dimension->index))
                return true;
    return false;
}

/* The levels that the user left open are narrowed so that the threads which share data are those of one gang. Sums over
 * shared data stay with the thread that needs them, as all inner loops of a tile do. */
static void narrow_levels(Translation *translation, IrStmt *statement) {
    IrLoop *loop = statement->loop;
    bool has_cache = ir_holds(statement, IR_CACHE), has_inner_levels = false, has_only_sums = true;
    if (has_cache && !(loop->requested_levels & LEVEL_WORKER))
        loop->allowed_levels &= ~(unsigned)LEVEL_WORKER;
    IrStmtList inner = ir_find_all(translation->arena, statement->body, IR_LOOP);
    LIST_FOR (other, inner) {
        has_inner_levels |= other->loop->requested_levels || is_tiled(other);
        has_only_sums &= other->loop->reductions.count > 0;
    }
    bool wants_threads = is_tiled(statement) ? may_optimise(translation, "tile")
                                             : has_cache && has_only_sums && shares_sections(translation, statement);
    if (wants_threads && !has_inner_levels && !loop->requested_levels)
        LIST_FOR (other, inner)
            other->loop->allowed_levels = 0;
}

/* Workers cannot wait for each other inside their loop. Joined with the loop inside, it is cut into tiles. */
static void prepare_loop(IrStmt *statement, void *translation) {
    if (statement->kind != IR_LOOP)
        return;
    while ((statement->loop->requested_levels & (LEVEL_WORKER | LEVEL_VECTOR)) && ir_holds(statement, IR_CACHE) &&
           collapse_with_levels(translation, statement))
        continue;
    narrow_levels(translation, statement);
}

static void drop_cache(IrBuilder b, IrStmt *cache, void *state) {
    Stager *stager = state;
    if (!map_get(&stager->settled, cache))
        report_info(stager->translation, b.loc, "'%s' is not cached: %s", cache->cache->text,
                    stager->function->kernel->has_lanes ? "the workers of a gang reach it separately"
                                                        : "each gang has only one thread");
}

void stage_in_local_memory(Translation *translation, IrFunction *kernel) {
    IrStmtList caches = ir_find_all(translation->arena, kernel->body, IR_CACHE);
    IrStmtList loops = ir_find_all(translation->arena, kernel->body, IR_LOOP);
    bool has_tiles = false;
    LIST_FOR (loop, loops)
        has_tiles |= is_tiled(loop) && may_optimise(translation, "tile");
    if (!translation->target->has_stages || (!caches.count && !has_tiles))
        return;
    IrBuilder b = builder_for_body(translation, kernel);
    expose_bounds(b);
    ir_walk(kernel->body, prepare_loop, translation);

    /* A trial tells which team runs each statement. */
    IrKernel untried = *kernel->kernel;
    assign_levels(translation, kernel);
    Stager stager = {translation, kernel, .bytes_left = (double)translation->target->local_memory_size};
    if (kernel->kernel->has_lanes) {
        keep_private_arrays(&stager, caches);
        stage_in_block(&stager, b);
    }
    ir_rewrite(b, IR_CACHE, drop_cache, &stager);
    untried.is_one_gang |= stager.changes && kernel->kernel->is_one_gang;
    *kernel->kernel = untried;
}
