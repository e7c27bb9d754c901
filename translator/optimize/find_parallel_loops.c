/* Makes parallel loops of the counted ones under kernels and auto, from the outside in. Where that rests on something
 * that only the run can tell, the outermost such nest gets a test and a second version, which takes nothing for
 * granted. for (i) a[i] = b[i];   =>   if (a and b are apart or equal) loop (i) a[i] = b[i]; else for (i) a[i] = b[i];
 */
#include "translator/ir/clone.h"
#include "translator/kernel/passes.h"
#include "translator/optimize/parallel_passes.h"
#include "translator/optimize/parallelising.h"
#include "translator/optimize/tidy.h"

#include <string.h>

enum { MAX_PERMUTED_DEPTH = 6 };

static bool is_candidate(const IrStmt *statement) {
    return statement->kind == IR_FOR && statement->loop->written.is_auto;
}

static void note_candidate(IrStmt *statement, void *found) {
    *(bool *)found |= is_candidate(statement);
}

static bool holds_candidate(IrStmt *statement) {
    bool found = false;
    ir_walk_statement(statement, note_candidate, &found);
    return found;
}

static void note_obstacle(Version *version, const IrStmt *loop, const char *obstacle) {
    keep_note(version, loop->loc, "loop runs in order: %s", obstacle);
    version->notes.items[version->notes.count - 1].is_obstacle = true;
}

static void rewrite_inside(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop);

static const char *try_as_it_is(Version *version, IrStmt *statement, const Scope *outside, bool is_permuted) {
    Remedies remedies;
    const char *obstacle = find_obstacle(version, statement, outside, is_permuted, &remedies);
    if (!obstacle)
        rewrite_inside(version, make_parallel(version, statement, &remedies), outside, true);
    return obstacle;
}

/* Each thread then walks the sequential loop on its own, in place of a launch or a barrier for each iteration. */
static bool try_permuted(Version *version, IrStmt *statement, const Scope *outside) {
    const Translation *translation = version->translation;
    if (translation->target->max_threads == 1 || !may_optimise(translation, "outer-parallel"))
        return false;
    IrStmt original = *statement;
    for (int depth = 1; depth <= MAX_PERMUTED_DEPTH; depth++) {
        if (!permute_nest(version, statement, depth))
            continue;
        Mark mark = mark_of(version);
        IrStmt *moved = statement->body->statements.items[0];
        keep_note(version, moved->loc, "loop is moved outside the one at line %d", original.loc.line);
        if (!try_as_it_is(version, moved, outside, true))
            return true;
        go_back_to(version, mark);
        *statement = original;
    }
    return false;
}

/* It pays if a whole nest becomes parallel, or everything does. */
static bool try_distributed(Version *version, IrStmt *statement, const Scope *outside) {
    IrStmt original = *statement;
    Mark mark = mark_of(version);
    if (!version->region->may_split || !may_optimise(version->translation, "distribute") ||
        !distribute_loop(version, statement, outside))
        return false;
    keep_note(version, original.loc, "loop is split into %d loops", statement->body->statements.count);
    bool is_all_parallel = true, has_parallel_nest = false;
    LIST_FOR (piece, statement->body->statements) {
        bool is_nest = usage_of_block(version->translation->arena, piece->body).has_loop;
        const char *obstacle = try_as_it_is(version, piece, outside, false);
        bool is_parallel = !obstacle || try_permuted(version, piece, outside);
        if (!is_parallel) {
            note_obstacle(version, piece, obstacle);
            rewrite_inside(version, piece, outside, false);
        }
        is_all_parallel &= is_parallel;
        has_parallel_nest |= is_parallel && is_nest;
    }
    if (is_all_parallel || has_parallel_nest)
        return true;
    go_back_to(version, mark);
    *statement = original;
    return false;
}

/* Returns false, with a note, if the loop stays as it is. */
static bool try_everything(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop) {
    const char *obstacle = try_as_it_is(version, statement, outside, false);
    if (!obstacle || try_permuted(version, statement, outside) ||
        (!is_in_parallel_loop && try_distributed(version, statement, outside)))
        return true;
    note_obstacle(version, statement, obstacle);
    return false;
}

static void rewrite_loop(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop) {
    if (!is_candidate(statement) || !try_everything(version, statement, outside, is_in_parallel_loop))
        rewrite_inside(version, statement, outside, is_in_parallel_loop);
}

static void rewrite_inside(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop) {
    const IrBlock *parts[] = {statement->body, statement->other};
    bool may_use_gangs = version->may_use_gangs;
    version->may_use_gangs &= version->region->may_split;
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            LIST_FOR (inner, parts[i]->statements)
                if (holds_candidate(inner))
                    rewrite_loop(version, inner, scope_within(version, outside, statement, i == 0),
                                 is_in_parallel_loop || statement->kind == IR_LOOP);
    version->may_use_gangs = may_use_gangs;
}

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

static void finish_nest(Version *fast, IrStmt *statement, const IrStmt *original, const Scope *outside) {
    Guard *guard = fast->guard;
    IrBuilder code = ir_detached(builder_at(fast, statement, NULL));
    IrExpr *test = emit_guard(code, guard, statement);
    report_notes(fast);
    if (!guard->requirements.count && !code.block->statements.count)
        return;
    IrStmt *choice = wrap_in_block(code, statement);
    splice_statements(ir_within(code, statement->body), 0, 0, code.block);
    if (guard->requirements.count) {
        wrap_in_block(code, choice);
        choice->kind = IR_IF;
        choice->value = test;
        add_safe_version(fast, choice, original, outside);
    }
    /* The pointers of a nest that does not run may be null. */
    if (guard->forecast.reads_memory && original->loop->dimensions.count == 1 && !original->loop->reductions.count) {
        statement->kind = IR_IF;
        statement->value = ir_binary_number(code, IR_GREATER, original->loop->dimensions.items[0]->count, 0);
    }
}

typedef struct Finder {
    Version model;
    bool has_own_gang_loop; /* The user has spread a loop of this parallel region over its gangs. */
} Finder;

/* Gangs cannot wait for each other within a kernel, so nothing may depend on a loop that is given to them unasked. */
static bool may_take_gangs(const Finder *finder, const IrStmt *loop) {
    const IrRegion *region = finder->model.region;
    if (region->may_split || finder->has_own_gang_loop || (loop->loop->requested_levels & LEVEL_GANG))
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
    IrBuilder b = builder_at(&fast, statement, NULL);
    IrStmt *original = ARENA_NEW(b.module->arena, IrStmt);
    *original = *statement;
    Guard guard = {.forecast = forecast_for(b, fast.aliasing, original, outside),
                   .is_in_launcher =
                       fast.region->may_split && is_worth_a_kernel(b.module->arena, statement, repetition)};
    fast.guard = may_optimise(fast.translation, "versions") ? &guard : NULL;
    fast.may_use_gangs = may_take_gangs(finder, statement);
    *statement = *ir_clone_statement(ir_detached(b), original, &(Map){0});
    if (statement->kind == IR_LOOP) {
        rewrite_inside(&fast, statement, outside, true);
    } else if (!try_everything(&fast, statement, outside, false)) {
        *statement = *original;
        report_notes(&fast);
        return false;
    }
    fast.guard = &guard;
    finish_nest(&fast, statement, original, outside);
    return true;
}

static void find_in_block(const Finder *finder, const IrBlock *block, const Scope *outside, const Repetition *around) {
    LIST_FOR (statement, block->statements) {
        bool is_nest = is_candidate(statement) || statement->kind == IR_LOOP;
        if (!holds_candidate(statement) || (is_nest && rewrite_nest(finder, statement, outside, around)))
            continue;
        Repetition repetition = {around, statement};
        bool repeats = statement->kind == IR_FOR || statement->kind == IR_REPEAT;
        const IrBlock *parts[] = {statement->body, statement->other};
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
    bool found = false;
    ir_walk(region->body, note_candidate, &found);
    return found;
}

void find_parallel_loops(Translation *translation) {
    Solver solver = {.arena = translation->arena};
    LIST_FOR (region, translation->module->regions) {
        if (!may_optimise(translation, "dependence")) {
            ir_walk(region->body, report_unexamined, translation);
            continue;
        }
        if (!has_auto_loops(region))
            continue;
        IrBuilder b = builder_for(translation, region->body, region->loc);
        Aliasing aliasing = aliasing_in(translation, region);
        Finder finder = {{translation, region, &aliasing, &solver, NULL, false, {0}},
                         has_gang_loop(translation->arena, region->body)};
        find_in_block(&finder, region->body, NULL, NULL);
        drop_unused_variables(b);
        flatten_blocks(b);
        collapse_as_written(translation, &aliasing, b);
    }
    solver_free(&solver);
}
