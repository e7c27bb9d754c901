/* Other clauses for the directives that a file has already. None says that a loop is independent where the user did
 * not. */
#include "frontend/driver/support/words.h"
#include "frontend/tune/space/detail.h"
#include "frontend/tune/space/sketch/user_directive.h"

#include <stdlib.h>
#include <string.h>

#define LEVEL_CLAUSES "gang", "worker", "vector"

static UserDirective read_directive(const Space *space, const Step *step) {
    const Sketch *sketch = &space->detail->sketch;
    return step ? user_directive_read(sketch->arena, &sketch->source, step) : (UserDirective){0};
}

static const Step *directive_of(const Step *loop) {
    const Step *parent = loop->parent;
    return parent->kind == STEP_DIRECTIVE && directive_is_loop(parent->directive) ? parent : NULL;
}

static Amendment dropping(Arena *arena, const Step *directive, StringList names) {
    Amendment amendment = {.part = AMEND_DIRECTIVE, .step = directive};
    words_add(arena, &amendment.dropped, names);
    return amendment;
}

/* Every gang runs what stands outside the loops of a parallel construct, so their number is part of its meaning. */
static bool may_set_gangs(const Step *construct) {
    const Step *only = construct->steps.count == 1 ? construct->steps.items[0] : NULL;
    return construct->directive != DIRECTIVE_PARALLEL ||
           (only && only->kind == STEP_DIRECTIVE && only->directive == DIRECTIVE_LOOP);
}

static void add_launch_genes(Space *space, const TuneLoop *loop, const Step *construct) {
    UserDirective directive = read_directive(space, construct);
    StringList written = {0};
    LIST_FOR (word, directive.words)
        LIST_PUSH(space->detail->sketch.arena, written, word.name);
    if (written.count && construct->directive != DIRECTIVE_SERIAL && construct->directive != DIRECTIVE_SERIAL_LOOP)
        add_size_genes(space, loop, (Amendment){.part = AMEND_DIRECTIVE, .step = construct}, written,
                       may_set_gangs(construct) && !words_contain(written, "firstprivate"));
}

/* How many loops the directive joins; 0 if it is not plain to see. */
static int joined_depth(const UserDirective *directive) {
    const UserWord *clause = user_directive_find(directive, WORDS("collapse", "tile"));
    if (!directive->words.count || user_directive_find(directive, WORDS("seq", "device_type", "dtype")))
        return 0;
    if (!clause || !clause->operands)
        return 1;
    if (strcmp(clause->name, "collapse") == 0)
        return (int)strtol(clause->operands, NULL, 10);
    int depth = 1;
    for (const char *at = clause->operands; (at = strchr(at, ',')); at++)
        depth++;
    return depth;
}

static bool has_word(const UserDirective *directive, const char *text) {
    LIST_FOR (word, directive->words)
        if (strcmp(word.text, text) == 0)
            return true;
    return false;
}

/* Whether the outer directive can speak for the inner one too, which says no more and no less than it does. */
static bool can_absorb(const UserDirective *outer, const UserDirective *inner, bool is_in_kernels) {
    LIST_FOR (word, inner->words)
        if (!words_contain(WORDS("loop", LEVEL_CLAUSES), word.name) && !has_word(outer, word.text))
            return false;
    bool needs_promise = is_in_kernels && has_word(outer, "independent");
    return joined_depth(inner) == 1 && !user_directive_find(inner, WORDS("collapse", "tile")) &&
           (!needs_promise || has_word(inner, "independent"));
}

static void add_free_levels(Space *space, VariantList *variants, const Step *directive) {
    const Sketch *sketch = &space->detail->sketch;
    Variant variant = {.title = "no gang, worker or vector"};
    for (int i = directive->index; i <= directive->last_index; i++) {
        const Step *step = sketch->steps.items[i];
        UserDirective written = read_directive(space, step->kind == STEP_DIRECTIVE ? step : NULL);
        if (user_directive_find(&written, WORDS(LEVEL_CLAUSES)))
            LIST_PUSH(sketch->arena, variant.amendments, dropping(sketch->arena, step, WORDS(LEVEL_CLAUSES)));
    }
    if (variant.amendments.count)
        LIST_PUSH(sketch->arena, *variants, variant);
}

/* The translator decides whether a loop with no directive can join the nest. */
static void add_automatic_inner_loops(Space *space, VariantList *variants, const Step *innermost) {
    Arena *arena = space->detail->sketch.arena;
    Variant variant = {.title = "inner loops auto"};
    for (const Step *inner = innermost; (inner = tightly_nested_loop(innermost, inner));)
        if (!directive_of(inner) && !inner->crowding)
            LIST_PUSH(arena, variant.amendments, ((Amendment){AMEND_LOOP, inner, .added = "auto"}));
    if (variant.amendments.count)
        LIST_PUSH(arena, *variants, variant);
}

static void add_joinings(Space *space, VariantList *variants, const Step *directive, int depth,
                         AmendmentList absorbed) {
    Arena *arena = space->detail->sketch.arena;
    Amendment model = dropping(arena, directive, WORDS("collapse", "tile", LEVEL_CLAUSES));
    int first = variants->count;
    add_tile_variants(arena, variants, depth, model);
    model.added = arena_format(arena, "collapse(%d)", depth);
    add_variant(arena, variants, model.added, model);
    for (int i = first; i < variants->count; i++)
        LIST_FOR (amendment, absorbed)
            LIST_PUSH(arena, variants->items[i].amendments, amendment);
}

static void add_nest_gene(Space *space, const TuneLoop *loop, const Step *construct) {
    Arena *arena = space->detail->sketch.arena;
    const Step *first = step_of_loop(space, loop), *last = first, *directive = directive_of(first);
    UserDirective outer = read_directive(space, directive);
    bool is_in_kernels = construct->directive == DIRECTIVE_KERNELS || construct->directive == DIRECTIVE_KERNELS_LOOP;
    int written_depth = joined_depth(&outer), depth = 1;
    AmendmentList absorbed = {0};
    for (const Step *inner; written_depth && (inner = tightly_nested_loop(first, last)); last = inner, depth++) {
        UserDirective own = read_directive(space, directive_of(inner));
        if (depth < written_depth)
            continue;
        if (!can_absorb(&outer, &own, is_in_kernels))
            break;
        LIST_PUSH(arena, absorbed, ((Amendment){AMEND_DIRECTIVE, directive_of(inner), .drops_directive = true}));
    }
    if (!written_depth || depth < written_depth)
        return;
    VariantList variants = {0};
    add_free_levels(space, &variants, directive);
    if (depth > 1)
        add_joinings(space, &variants, directive, depth, absorbed);
    if (!is_in_kernels)
        add_automatic_inner_loops(space, &variants, last);
    add_clause_gene(space, loop, variants);
}

static bool is_first_loop_in(const Space *space, const TuneLoop *loop, const Step *construct) {
    return !loop->index || !run_holds(run_of(construct), step_of_loop(space, space->loops.items[loop->index - 1]));
}

static bool is_in_parallel_loop(const Space *space, const Step *loop, const Step *construct) {
    for (const Step *outer = loop->parent; outer != construct; outer = outer->parent) {
        UserDirective written = read_directive(space, outer->kind == STEP_LOOP ? directive_of(outer) : NULL);
        if (outer->kind == STEP_LOOP && directive_of(outer) && !has_word(&written, "seq"))
            return true;
    }
    return false;
}

void add_retuning_genes(Space *space, const TuneLoop *loop) {
    const Step *step = step_of_loop(space, loop), *construct = step_compute_construct(step);
    if (is_first_loop_in(space, loop, construct))
        add_launch_genes(space, loop, construct);
    if (directive_of(step) && !is_in_parallel_loop(space, step, construct))
        add_nest_gene(space, loop, construct);
}
