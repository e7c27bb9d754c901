/* The launch shapes and loop clauses that are offered for new regions. The translator collapses a whole parallel nest
 * by itself, so the other schedules are those that leave inner loops to each thread, or that work in tiles. */
#include "frontend/driver/support/words.h"
#include "frontend/tune/space/detail.h"

#include <string.h>

static void add_size_gene(Space *space, const TuneLoop *loop, Amendment model, const char *clause, StringList sizes,
                          bool is_written) {
    Arena *arena = space->detail->sketch.arena;
    VariantList variants = {0};
    model.dropped = (StringList){0};
    LIST_PUSH(arena, model.dropped, clause);
    if (is_written)
        add_variant(arena, &variants, arena_format(arena, "no %s", clause), model);
    LIST_FOR (size, sizes) {
        model.added = arena_format(arena, "%s(%s)", clause, size);
        add_variant(arena, &variants, model.added, model);
    }
    add_clause_gene(space, loop, variants);
}

void add_size_genes(Space *space, const TuneLoop *loop, Amendment model, StringList written, bool may_set_gangs) {
    const TargetFacts *target = space->detail->translator.backend->schedules[0];
    if (target->is_lockstep)
        return;
    if (target->max_threads > 1 && !target->has_fixed_threads) {
        add_size_gene(space, loop, model, "vector_length", WORDS("32", "64", "128", "512"),
                      words_contain(written, "vector_length"));
        if (words_contain(written, "num_workers"))
            add_size_gene(space, loop, model, "num_workers", WORDS("2", "4", "8"), true);
    }
    if (may_set_gangs)
        add_size_gene(space, loop, model, "num_gangs",
                      target->max_threads > 1 ? WORDS("256", "1024", "4096") : WORDS("16", "256"),
                      words_contain(written, "num_gangs"));
}

void add_tile_variants(Arena *arena, VariantList *variants, int depth, Amendment model) {
    StringList tiles = depth == 2   ? WORDS("32, 4", "32, 32", "128, 8")
                       : depth == 3 ? WORDS("32, 4, 2", "128, 4, 4")
                                    : (StringList){0};
    LIST_FOR (tile, tiles) {
        model.added = arena_format(arena, "tile(%s)", tile);
        add_variant(arena, variants, model.added, model);
    }
}

const Step *tightly_nested_loop(const Step *outermost, const Step *loop) {
    const Step *inner = loop->steps.count ? loop->steps.items[0] : NULL;
    /* A labelled `continue` is the end of its loop. */
    LIST_FOR (other, loop->steps)
        if (other != inner &&
            (other->kind != STEP_PLAIN || other->mentions.count || other->invocations.count || other->host_work))
            return NULL;
    if (inner && inner->kind == STEP_DIRECTIVE && inner->directive == DIRECTIVE_LOOP)
        inner = inner->steps.items[0];
    if (!inner || !inner->counting.index || !loop->counting.index || inner->holds_only_device_code)
        return NULL;
    LIST_FOR (mention, inner->mentions)
        for (const Step *outer = loop; outer != outermost->parent; outer = outer->parent)
            if (mention.variable == outer->counting.index)
                return NULL;
    return inner;
}

/* Not every compiler takes a loop directive on do concurrent. */
static bool takes_schedule(const Space *space, const Step *step) {
    return loop_of_step(space, step) && loop_of_step(space, step)->is_parallel && !step->holds_only_device_code;
}

/* The nest's first `depth` loops are shared out, down to `last`, and each thread runs what is inside in order. */
static void add_partial_collapse(Space *space, VariantList *variants, const Step *first, const Step *last, int depth) {
    Sketch *sketch = &space->detail->sketch;
    Variant variant = {.title = "inner loops seq"};
    for (int i = last->index + 1; i <= last->last_index; i++)
        if (takes_schedule(space, sketch->steps.items[i]))
            LIST_PUSH(sketch->arena, variant.amendments,
                      ((Amendment){AMEND_LOOP, sketch->steps.items[i], .added = "seq"}));
    if (depth > 1) {
        const char *collapse = arena_format(sketch->arena, "collapse(%d)", depth);
        variant.title =
            variant.amendments.count ? arena_format(sketch->arena, "%s, %s", collapse, variant.title) : collapse;
        LIST_PUSH(sketch->arena, variant.amendments, ((Amendment){AMEND_LOOP, first, .added = collapse}));
    }
    if (variant.amendments.count)
        LIST_PUSH(sketch->arena, *variants, variant);
}

void add_schedule_genes(Space *space, const TuneLoop *loop) {
    const Step *first = step_of_loop(space, loop);
    VariantList variants = {0};
    int depth = 0;
    for (const Step *last = first; takes_schedule(space, last); last = tightly_nested_loop(first, last))
        add_partial_collapse(space, &variants, first, last, ++depth);
    add_tile_variants(space->detail->sketch.arena, &variants, depth, (Amendment){.part = AMEND_LOOP, .step = first});
    add_clause_gene(space, loop, variants);
    add_size_genes(space, loop, (Amendment){.part = AMEND_REGION, .step = first}, (StringList){0}, true);
}
