/* Which genes each loop has. */
#include "frontend/tune/space/detail.h"

static void add_gene(Space *space, Gene gene, VariantList variants) {
    LIST_PUSH(space->detail->sketch.arena, space->genes, gene);
    LIST_PUSH(space->detail->sketch.arena, space->detail->variants, variants);
}

void add_clause_gene(Space *space, const TuneLoop *loop, VariantList variants) {
    VariantList all = {0};
    LIST_PUSH(space->detail->sketch.arena, all, (Variant){0});
    LIST_FOR (variant, variants)
        LIST_PUSH(space->detail->sketch.arena, all, variant);
    if (variants.count)
        add_gene(space, (Gene){GENE_CLAUSE, loop, all.count}, all);
}

Variant *add_variant(Arena *arena, VariantList *variants, const char *title, Amendment first) {
    Variant variant = {.title = title};
    LIST_PUSH(arena, variant.amendments, first);
    LIST_PUSH(arena, *variants, variant);
    return &variants->items[variants->count - 1];
}

static bool may_be_region(const Space *space, const Step *step) {
    const TuneLoop *loop = loop_of_step(space, step);
    return loop ? !loop->exclusion && !loop->obstacle : step_compute_construct(step) == step;
}

static bool has_region_between(const Space *space, int first, int last) {
    for (int i = first; i <= last; i++)
        if (may_be_region(space, space->detail->sketch.steps.items[i]))
            return true;
    return false;
}

static bool may_hold_region(const Space *space, const Step *step) {
    LIST_FOR (callee, summary_of(&space->detail->sketch, step)->callees)
        if (has_region_between(space, callee->body->index, callee->body->last_index))
            return true;
    return has_region_between(space, step->index + 1, step->last_index);
}

static bool has_earlier_neighbour(const Space *space, const Step *step) {
    LIST_FOR (earlier, step->parent->steps)
        if (earlier_index < step->position && (may_be_region(space, earlier) || may_hold_region(space, earlier)))
            return true;
    return false;
}

/* In C a construct around one statement needs no line after it. */
static bool can_enclose(const Space *space, Run run) {
    if (run.first->crowding || run_find_crossing_jump(run))
        return false;
    if (space->detail->sketch.source.form != FORM_C)
        return run.last->has_room_after;
    return run.first == run.last || (run.first->has_room_before && run.last->has_room_after);
}

static void add_data_genes(Space *space, const TuneLoop *loop) {
    const Step *step = step_of_loop(space, loop);
    if (step->procedure->restriction || step->parent->kind == STEP_DIRECTIVE)
        return;
    bool holds_region = may_hold_region(space, step);
    if ((holds_region || may_be_region(space, step)) && has_earlier_neighbour(space, step) && step->has_room_after &&
        can_enclose(space, run_of(step)))
        add_gene(space, (Gene){GENE_JOIN, loop, 2}, (VariantList){0});
    if (holds_region && can_enclose(space, run_with_exits(step)))
        add_gene(space, (Gene){GENE_DATA, loop, 2}, (VariantList){0});
}

void list_genes(Space *space) {
    LIST_FOR (loop, space->loops) {
        if (loop->has_directives) {
            add_retuning_genes(space, loop);
            continue;
        }
        if (!loop->exclusion)
            add_gene(space, (Gene){GENE_REGION, loop, 2}, (VariantList){0});
        if (!space->detail->manages_data)
            add_data_genes(space, loop);
        if (!loop->exclusion && !loop->obstacle)
            add_schedule_genes(space, loop);
    }
}
