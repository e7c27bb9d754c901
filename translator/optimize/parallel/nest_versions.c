/* Rewrites one version of a loop nest, from the outside in. A loop that is not parallel as it stands may be with an
 * inner loop moved outside it, or once it is split. */
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/parallelising.h"

enum { MAX_PERMUTED_DEPTH = 6 };

bool is_candidate(const IrStmt *statement) {
    return statement->kind == IR_FOR && statement->loop->written.is_auto;
}

static void note_candidate(IrStmt *statement, void *found) {
    *(bool *)found |= is_candidate(statement);
}

bool holds_candidate(IrStmt *statement) {
    bool found = false;
    ir_walk_statement(statement, note_candidate, &found);
    return found;
}

static void note_obstacle(Version *version, const IrStmt *loop, const char *obstacle) {
    keep_note(version, loop->loc, "loop runs in order: %s", obstacle);
    version->notes.items[version->notes.count - 1].is_obstacle = true;
}

const char *try_as_it_is(Version *version, IrStmt *statement, const Scope *outside, bool is_permuted) {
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

bool try_everything(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop) {
    const char *obstacle = try_as_it_is(version, statement, outside, false);
    if (!obstacle || try_permuted(version, statement, outside) ||
        (!is_in_parallel_loop && try_distributed(version, statement, outside)))
        return true;
    note_obstacle(version, statement, obstacle);
    return false;
}

void rewrite_loop(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop) {
    if (!is_candidate(statement) || !try_everything(version, statement, outside, is_in_parallel_loop))
        rewrite_inside(version, statement, outside, is_in_parallel_loop);
}

void rewrite_inside(Version *version, IrStmt *statement, const Scope *outside, bool is_in_parallel_loop) {
    IrBlock *parts[] = {statement->body, statement->other};
    bool may_use_gangs = version->may_use_gangs;
    version->may_use_gangs &= version->region->may_split;
    is_in_parallel_loop |= statement->kind == IR_LOOP;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i] || !holds_candidate(&(IrStmt){.kind = IR_BLOCK, .body = parts[i]}))
            continue;
        const Scope *inside = scope_within(version, outside, statement, i == 0);
        LIST_FOR (inner, parts[i]->statements)
            rewrite_loop(version, inner, inside, is_in_parallel_loop);
        flatten_blocks(builder_at(version, statement, parts[i]));
        if (is_in_parallel_loop)
            fuse_neighbours(version, parts[i], inside, true);
    }
    version->may_use_gangs = may_use_gangs;
}
