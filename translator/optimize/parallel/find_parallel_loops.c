/* Makes parallel loops of the counted ones under kernels and auto, from the outside in. Where that rests on something
 * that only the run can tell, the outermost such nest gets a test and a second version, which takes nothing for
 * granted.
 *
 *     for (i) a[i] = b[i];   =>   if (a and b are apart or equal) loop (i) a[i] = b[i]; else for (i) a[i] = b[i]; */
#include "translator/ir/clone.h"
#include "translator/kernel/kernel_loops.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/parallelising.h"
#include "translator/optimize/parallel/passes.h"

#include <string.h>

enum { LONGEST_RUN = 12 };

typedef struct Finder {
    Version model;
    bool has_own_gang_loop; /* The user has spread a loop of this parallel region over its gangs. */
    bool is_unmerged;       /* This is the code that runs where merged loops may not. */
} Finder;

static bool has_same_note(const Version *version, int at) {
    const Note *note = &version->notes.items[at];
    for (int i = 0; i < at; i++)
        if (version->notes.items[i].loc.line == note->loc.line &&
            version->notes.items[i].loc.column == note->loc.column &&
            strcmp(version->notes.items[i].text, note->text) == 0)
            return true;
    return false;
}

static void report_notes(const Version *version) {
    LIST_FOR (note, version->notes)
        if (!has_same_note(version, note_index))
            report_info(version->translation, note.loc, "%s", note.text);
}

static void report_fallback(const Version *safe, const Version *fast) {
    LIST_FOR (note, safe->notes) {
        bool is_new = note.is_obstacle && !has_same_note(safe, note_index);
        LIST_FOR (other, fast->notes)
            is_new &= !(other.is_obstacle && other.loc.line == note.loc.line && other.loc.column == note.loc.column);
        if (is_new)
            report_info(safe->translation, note.loc, "if that test fails, this %s", note.text);
    }
}

static void mark_as_fallback(IrStmt *statement, void *unused) {
    (void)unused;
    if (statement->loop)
        statement->loop->written.is_fallback = true;
}

/* Under parallel, all gangs run what is outside the gang loops. */
static void leave_to_one_gang(IrBuilder b, IrStmt *statement) {
    wrap_in_block(b, statement);
    statement->kind = IR_LOOP;
    statement->loop = ARENA_NEW(b.module->arena, IrLoop);
    *statement->loop = (IrLoop){.requested_levels = LEVEL_GANG, .allowed_levels = ALL_LEVELS};
    ir_add_dimension(ir_within(b, statement->body), statement->loop, "once", ir_i64(b, 1));
}

static bool has_gang_loop(Arena *arena, const IrBlock *block) {
    IrStmtList loops = ir_find_all(arena, block, IR_LOOP);
    return loops.count && (loops.items[0]->loop->allowed_levels & LEVEL_GANG);
}

static void add_safe_version(const Version *fast, IrStmt *choice, const IrStmt *original, const Scope *outside) {
    Version safe = {fast->translation, fast->region, fast->aliasing, fast->solver, NULL, fast->region->may_split, {0}};
    IrBuilder other = ir_detached(builder_at(fast, choice, NULL));
    IrStmt *statement = ir_emit(other, original->kind);
    *statement = *original;
    choice->other = other.block;
    rewrite_loop(&safe, statement, outside, false);
    ir_walk(other.block, mark_as_fallback, NULL);
    if (!fast->region->may_split && original->kind == IR_FOR && has_gang_loop(fast->translation->arena, choice->body))
        leave_to_one_gang(other, statement);
    report_info(fast->translation, original->loc, "two versions: a test at run time checks that %s",
                describe_guard(fast->guard));
    report_fallback(&safe, fast);
}

/* Puts the guard's code before the statement. Returns the test that chooses it, which has no other branch yet, or NULL
 * if there is nothing to test. */
static IrStmt *put_under_guard(const Version *fast, IrStmt *statement) {
    IrBuilder code = ir_detached(builder_at(fast, statement, NULL));
    IrExpr *test = emit_guard(code, fast->guard, statement);
    IrStmt *choice = wrap_in_block(code, statement);
    ir_prepend(ir_within(code, statement->body), code.block);
    if (!fast->guard->requirements.count)
        return NULL;
    wrap_in_block(code, choice);
    choice->kind = IR_IF;
    choice->value = test;
    return choice;
}

/* Its pointers may be null where a nest does not run. */
static void test_only_if_running(const Version *fast, IrStmt *guarded, const IrStmt *original) {
    const IrLoop *loop = original->loop;
    bool has_guard = guarded->body->statements.count > 1 || fast->guard->requirements.count;
    if (!has_guard || !fast->guard->forecast.reads_memory || loop->dimensions.count != 1 || loop->reductions.count)
        return;
    guarded->kind = IR_IF;
    guarded->value = ir_binary_number(builder_at(fast, guarded, NULL), IR_GREATER, loop->dimensions.items[0]->count, 0);
}

/* Leaves a copy of the statement in its place, and returns the original. */
static IrStmt *begin_version(Version *fast, Guard *guard, IrStmt *statement, const Scope *outside,
                             bool is_in_launcher) {
    IrBuilder b = builder_at(fast, statement, NULL);
    IrStmt *original = ARENA_NEW(b.module->arena, IrStmt);
    *original = *statement;
    *guard = (Guard){.forecast = forecast_for(b, fast->aliasing, original, outside), .is_in_launcher = is_in_launcher};
    fast->guard = may_optimise(fast->translation, "versions") ? guard : NULL;
    *statement = *ir_clone_statement(ir_detached(b), original, &(Map){0});
    return original;
}

static bool fills_data_of_gang(Arena *arena, IrStmt *loop) {
    Usage usage = usage_of_statement(arena, loop);
    LIST_FOR (variable, usage.variables) {
        unsigned uses = uses_of(&usage, variable);
        bool is_array = !ir_is_scalar(variable->type) || variable->length;
        if (is_array && !variable->is_shared && !(uses & USE_DECLARE) && (uses & (USE_WRITE | USE_ADDRESS)))
            return true;
    }
    return false;
}

/* Gangs cannot wait for each other within a kernel, so nothing may depend on a loop that is given to them unasked. */
static bool may_take_gangs(const Finder *finder, IrStmt *loop) {
    const IrRegion *region = finder->model.region;
    if (region->may_split || (loop->loop->requested_levels & LEVEL_GANG) ||
        (finder->has_own_gang_loop && !fills_data_of_gang(finder->model.translation->arena, loop)))
        return true;
    LIST_FOR (statement, region->body->statements) {
        const IrVar *set = statement->kind == IR_ASSIGN ? ir_place_variable(statement->target) : NULL;
        if (statement != loop && (!set || set->is_shared || set->is_accumulator))
            return false;
    }
    return true;
}

/* Returns false if it is a loop that stays sequential, so that those inside it are the ones to get tests. */
static bool rewrite_nest(const Finder *finder, IrStmt *statement, const Scope *outside, const Repetition *repetition) {
    Version fast = finder->model;
    Guard guard;
    fast.may_use_gangs = may_take_gangs(finder, statement);
    bool is_in_launcher = fast.region->may_split && is_worth_a_kernel(fast.translation->arena, statement, repetition);
    const IrStmt *original = begin_version(&fast, &guard, statement, outside, is_in_launcher);
    if (statement->kind == IR_LOOP) {
        rewrite_inside(&fast, statement, outside, true);
    } else if (!try_everything(&fast, statement, outside, false)) {
        *statement = *original;
        report_notes(&fast);
        return false;
    }
    if (!finder->is_unmerged)
        report_notes(&fast);
    fast.guard = &guard;
    IrStmt *choice = put_under_guard(&fast, statement);
    if (choice)
        add_safe_version(&fast, choice, original, outside);
    test_only_if_running(&fast, statement, original);
    return true;
}

/* Whether it is a perfect nest that may be parallel, with no other loop inside. */
static bool may_be_merged(Arena *arena, IrStmt *statement, const Repetition *around) {
    if (statement->kind == IR_LOOP ? !statement->loop->levels_are_hints : !is_candidate(statement))
        return false;
    const IrBlock *body = statement->body;
    while (body->statements.count == 1 && body->statements.items[0]->loop)
        body = body->statements.items[0]->body;
    return !usage_of_block(arena, body).has_loop && is_worth_a_kernel(arena, statement, around);
}

/* Past the last of the neighbouring nests from `first` on that may have the same iterations. */
static int end_of_run(const Finder *finder, const IrBlock *block, int first, const Repetition *around) {
    const Version *model = &finder->model;
    Arena *arena = model->translation->arena;
    IrStmt **items = block->statements.items;
    int end = first + 1, loops = 1;
    if (finder->is_unmerged || !model->region->may_split || !may_optimise(model->translation, "merge") ||
        !may_be_merged(arena, items[first], around))
        return end;
    for (int at = end; at < block->statements.count && loops < LONGEST_RUN; at++) {
        if (may_move_before(model->aliasing, items[at], items[end - 1]))
            continue;
        if (!may_be_merged(arena, items[at], around) ||
            !may_be_same_count(items[first]->loop->dimensions.items[0]->count,
                               items[at]->loop->dimensions.items[0]->count))
            break;
        end = at + 1;
        loops++;
    }
    return end;
}

static void find_in_block(const Finder *finder, IrBlock *block, const Scope *outside, const Repetition *around);

static void add_unmerged_version(const Finder *finder, const Version *fast, IrStmt *choice, const IrStmt *original,
                                 const Scope *outside, const Repetition *around) {
    Finder unmerged = *finder;
    unmerged.is_unmerged = true;
    choice->other = original->body;
    report_info(fast->translation, original->loc,
                "the loops from here on stay unmerged unless a test at run time finds that %s",
                describe_guard(fast->guard));
    find_in_block(&unmerged, choice->other, outside, around);
}

/* The run is a block of nests and assignments. Returns how many of its statements can be tried again, or -1 once it is
 * rewritten. */
static int rewrite_run(const Finder *finder, IrStmt *run, const Scope *outside, const Repetition *around) {
    Version fast = finder->model;
    Guard guard;
    fast.may_use_gangs = true;
    const IrStmt *original = begin_version(&fast, &guard, run, outside, true);
    LIST_FOR (statement, run->body->statements) {
        if (statement->kind == IR_LOOP) {
            rewrite_inside(&fast, statement, outside, true);
        } else if (statement->kind == IR_FOR && try_as_it_is(&fast, statement, outside, false)) {
            *run = *original;
            return statement_index ? statement_index : 1;
        }
    }
    flatten_blocks(builder_at(&fast, run, run->body));
    int first_note = fast.notes.count;
    if (!fuse_neighbours(&fast, run->body, outside, false) || guard.forecast.reads_memory) {
        for (int i = first_note; i < fast.notes.count && !guard.forecast.reads_memory; i++)
            report_info(fast.translation, fast.notes.items[i].loc, "%s", fast.notes.items[i].text);
        *run = *original;
        return 0;
    }
    report_notes(&fast);
    fast.guard = &guard;
    IrStmt *choice = put_under_guard(&fast, run);
    if (choice)
        add_unmerged_version(finder, &fast, choice, original, outside, around);
    return -1;
}

/* Returns true if the statements from `first` on have been replaced by one that is finished. */
static bool merge_run(const Finder *finder, IrBlock *block, int first, int *end, const Scope *outside,
                      const Repetition *around) {
    while (*end - first > 1) {
        IrBuilder b = builder_at(&finder->model, block->statements.items[first], block), holder = ir_detached(b);
        IrBuilder run = ir_open_block(holder);
        for (int at = first; at < *end; at++)
            ir_append(run, block->statements.items[at]);
        splice_statements(b, first, *end - first, holder.block);
        int promising = rewrite_run(finder, block->statements.items[first], outside, around);
        if (promising < 0)
            return true;
        splice_statements(b, first, 1, run.block);
        if (!promising)
            return false;
        *end = first + promising;
    }
    return false;
}

static void find_in_block(const Finder *finder, IrBlock *block, const Scope *outside, const Repetition *around) {
    int end = 0;
    for (int at = 0; at < block->statements.count; at++) {
        if (at >= end) {
            end = end_of_run(finder, block, at, around);
            if (merge_run(finder, block, at, &end, outside, around)) {
                end = 0;
                continue;
            }
        }
        IrStmt *statement = block->statements.items[at];
        bool is_nest = is_candidate(statement) || statement->kind == IR_LOOP;
        if (!statement->body ||
            (is_nest && (!holds_candidate(statement) || rewrite_nest(finder, statement, outside, around))))
            continue;
        Repetition repetition = {around, statement};
        bool repeats = statement->kind == IR_FOR || statement->kind == IR_REPEAT;
        IrBlock *parts[] = {statement->body, statement->other};
        for (int i = 0; i < COUNT_OF(parts); i++)
            if (parts[i])
                find_in_block(finder, parts[i], scope_within(&finder->model, outside, statement, i == 0),
                              repeats ? &repetition : around);
    }
}

static void report_unexamined(IrStmt *statement, void *translation) {
    if (is_candidate(statement))
        report_info(translation, statement->loc, "loop runs in order: -fno-acc-dependence is given");
}

bool has_auto_loops(const IrRegion *region) {
    return holds_candidate(&(IrStmt){.kind = IR_BLOCK, .body = region->body});
}

void find_parallel_loops(Translation *translation) {
    Map *answers = translation->options->answers;
    Solver solver = {.arena = translation->arena, .answers = answers ? answers : &(Map){0}};
    LIST_FOR (region, translation->module->regions) {
        if (!may_optimise(translation, "dependence")) {
            ir_walk(region->body, report_unexamined, translation);
            continue;
        }
        if (!region->may_split && !has_auto_loops(region))
            continue;
        IrBuilder b = builder_for(translation, region->body, region->loc);
        Aliasing aliasing = aliasing_in(translation, region);
        aliasing.trusts_members = aliasing.trusts_types && region->may_split;
        solver.effort = 0;
        Finder finder = {{translation, region, &aliasing, &solver, NULL, false, {0}},
                         has_gang_loop(translation->arena, region->body),
                         false};
        find_in_block(&finder, region->body, NULL, NULL);
        drop_unused_variables(b);
        flatten_blocks(b);
        collapse_as_written(translation, &aliasing, b);
    }
    solver_free(&solver);
}
