/* From choices to directives. A choice that turns out to change nothing is set to 0 on the way. */
#include "frontend/tune/space/data/globals.h"
#include "frontend/tune/space/data/residence.h"
#include "frontend/tune/space/detail.h"

#include <stdlib.h>

/* A run whose data is to stay on the device, and the genes that ask for it. */
typedef struct Stay {
    Run run;
    LIST(int) genes;
} Stay;

typedef struct Candidate {
    const Space *space;
    Arena *arena;
    Sketch *sketch;
    int *choices;
    Placement placement;
    bool *continues_region; /* By step: it is in one construct with the step before it. */
    LIST(Stay) stays;
    Draft draft;
} Candidate;

/* The gene's loop, if the gene is of that kind and is chosen. */
static const Step *chosen_step(const Candidate *candidate, int index, GeneKind kind) {
    Gene gene = candidate->space->genes.items[index];
    return gene.kind == kind && candidate->choices[index] ? step_of_loop(candidate->space, gene.loop) : NULL;
}

static const Step *previous_step(const Step *step) {
    return step->position ? step->parent->steps.items[step->position - 1] : NULL;
}

/* The step that is on the device, and that this one is or is in; or NULL. */
static const Step *device_step_around(const Candidate *candidate, const Step *step) {
    while (step && !candidate->placement.is_on_device[step->index])
        step = step->parent;
    return step;
}

static bool is_called_by_region(const Candidate *candidate, const Procedure *procedure) {
    for (int i = 0; i < candidate->space->genes.count; i++) {
        const Step *region = chosen_step(candidate, i, GENE_REGION);
        if (region && summary_calls(summary_of(candidate->sketch, region), procedure))
            return true;
    }
    return false;
}

static void place_regions(Candidate *candidate) {
    for (int i = 0; i < candidate->space->genes.count; i++) {
        const Step *step = chosen_step(candidate, i, GENE_REGION);
        if (step && (device_step_around(candidate, step) || is_called_by_region(candidate, step->procedure)))
            candidate->choices[i] = 0;
        else if (step)
            placement_add(&candidate->placement, step);
    }
}

static bool is_new_region(const Candidate *candidate, const Step *step) {
    return candidate->placement.is_on_device[step->index] && step->kind != STEP_DIRECTIVE;
}

/* One construct can hold two regions and the assignments between them. In C that would take braces. */
static bool join_constructs(Candidate *candidate, Run run) {
    StepList steps = run_steps(run);
    if (candidate->sketch->source.form == FORM_C || !is_new_region(candidate, run.first) ||
        !is_new_region(candidate, run.last))
        return false;
    LIST_FOR (step, steps)
        if (!is_new_region(candidate, step) && !assignment_is_movable(candidate->space, step))
            return false;
    LIST_FOR (step, steps) {
        placement_add(&candidate->placement, step);
        candidate->continues_region[step->index] |= step != run.first;
    }
    return true;
}

static void add_stay(Candidate *candidate, Run run, int gene) {
    Stay stay = {.run = run};
    LIST_PUSH(candidate->arena, stay.genes, gene);
    LIST_PUSH(candidate->arena, candidate->stays, stay);
}

/* The stay of several steps that ends with this one, or NULL. */
static Stay *stay_ending_at(const Candidate *candidate, const Step *step) {
    LIST_FOR (stay, candidate->stays)
        if (stay.run.last == step && stay.run.first != step)
            return &candidate->stays.items[stay_index];
    return NULL;
}

static bool join(Candidate *candidate, const Step *step, int gene) {
    const Step *neighbour = previous_step(step);
    while (neighbour && !placement_summary(&candidate->placement, neighbour))
        neighbour = previous_step(neighbour);
    Run run = {neighbour, step};
    if (!neighbour || !placement_summary(&candidate->placement, step) || run_find_crossing_jump(run))
        return false;
    Stay *earlier = stay_ending_at(candidate, neighbour);
    bool is_one_construct = join_constructs(candidate, run);
    if (earlier) {
        earlier->run.last = step;
        if (!is_one_construct)
            LIST_PUSH(candidate->arena, earlier->genes, gene);
    }
    if (earlier || is_one_construct)
        return true;
    while (candidate->continues_region[run.first->index])
        run.first = previous_step(run.first);
    if (run.first->has_room_before)
        add_stay(candidate, run, gene);
    return run.first->has_room_before;
}

static int compare_stays(const void *left, const void *right) {
    Run a = ((const Stay *)left)->run, b = ((const Stay *)right)->run;
    return a.first != b.first ? a.first->index - b.first->index : b.last->index - a.last->index;
}

static void find_stays(Candidate *candidate) {
    for (int i = 0; i < candidate->space->genes.count; i++) {
        const Step *joined = chosen_step(candidate, i, GENE_JOIN), *held = chosen_step(candidate, i, GENE_DATA);
        if (joined && !join(candidate, joined, i))
            candidate->choices[i] = 0;
        if (held && (device_step_around(candidate, held) || !placement_summary(&candidate->placement, held)))
            candidate->choices[i] = 0;
        else if (held)
            add_stay(candidate, run_with_exits(held), i);
    }
    if (candidate->stays.count)
        qsort(candidate->stays.items, (size_t)candidate->stays.count, sizeof(Stay), compare_stays);
}

/* An assignment to resident data costs less as a region than the updates around it would. */
static bool move_assignments(Candidate *candidate, StepList costly) {
    bool has_moved = false;
    LIST_FOR (step, costly) {
        if (candidate->placement.is_on_device[step->index] || !assignment_is_movable(candidate->space, step))
            continue;
        placement_add(&candidate->placement, step);
        has_moved = true;
    }
    return has_moved;
}

/* Returns false, having cleared its genes, if a stay keeps nothing. */
static bool draft_stays(Candidate *candidate) {
    bool *is_empty = arena_alloc(candidate->arena, (size_t)candidate->stays.count * sizeof *is_empty);
    StepList costly;
    do {
        costly = (StepList){0};
        candidate->draft = (Draft){.arena = candidate->arena, .sketch = candidate->sketch};
        LIST_FOR (stay, candidate->stays)
            is_empty[stay_index] = !draft_residence(&candidate->draft, &candidate->placement, stay.run, &costly);
    } while (move_assignments(candidate, costly));
    LIST_FOR (stay, candidate->stays)
        LIST_FOR (gene, stay.genes)
            candidate->choices[gene] = !is_empty[stay_index];
    return candidate->draft.residences.count == candidate->stays.count;
}

static void draft_regions(Candidate *candidate) {
    RunList *regions = &candidate->draft.regions;
    LIST_FOR (step, candidate->sketch->steps) {
        if (!is_new_region(candidate, step))
            continue;
        const Step *previous = previous_step(step);
        bool follows_assignment = previous && previous->kind == STEP_ASSIGNMENT && step->kind == STEP_ASSIGNMENT &&
                                  is_new_region(candidate, previous) && candidate->sketch->source.form != FORM_C;
        if (regions->count && (candidate->continues_region[step->index] || follows_assignment))
            regions->items[regions->count - 1].last = step;
        else
            LIST_PUSH(candidate->arena, *regions, run_of(step));
    }
}

/* Whether the loop is the outermost parallel one of a new region. */
static bool heads_nest(const Candidate *candidate, const TuneLoop *loop) {
    const Step *region = device_step_around(candidate, step_of_loop(candidate->space, loop));
    for (const TuneLoop *outer = loop->parent; region && outer; outer = outer->parent)
        if (outer->is_parallel && run_holds(run_of(region), step_of_loop(candidate->space, outer)))
            return false;
    return region && loop->is_parallel;
}

static bool is_applicable(const Candidate *candidate, const TuneLoop *loop, const Variant *variant) {
    const Step *step = step_of_loop(candidate->space, loop);
    if (loop->has_directives)
        return true;
    if (variant->amendments.items[0].part == AMEND_LOOP)
        return heads_nest(candidate, loop);
    return is_new_region(candidate, step) && !candidate->continues_region[step->index];
}

static void draft_reductions(const Space *space, Draft *draft, const Step *step) {
    const char *reductions = space->detail->facts[step->index].reductions;
    if (reductions)
        LIST_PUSH(draft->arena, draft->amendments, ((Amendment){AMEND_LOOP, step, .added = reductions}));
}

static const Variant *tried_variant(const Space *space, int gene, int choice) {
    Variant *variant = &space->detail->variants.items[gene].items[choice];
    const TuneLoop *loop = space->genes.items[gene].loop;
    if (variant->is_tried)
        return variant;
    Arena scratch = {0};
    Draft draft = {.arena = &scratch, .sketch = &space->detail->sketch, .amendments = variant->amendments};
    if (!loop->has_directives)
        LIST_PUSH(&scratch, draft.regions, run_of(step_of_loop(space, loop)));
    Verdict verdict = trial_run(&space->detail->translator, &draft);
    variant->is_tried = true;
    variant->is_refused = verdict.error != NULL;
    variant->kernels = verdict.kernels;
    arena_free(&scratch);
    return variant;
}

/* The first choice that gives the same kernels. */
static int effective_choice(const Space *space, int gene, int choice) {
    const Variant *variant = tried_variant(space, gene, choice);
    int first = 0;
    while (!variant->is_refused && tried_variant(space, gene, first)->kernels != variant->kernels)
        first++;
    return first;
}

static void draft_clauses(Candidate *candidate) {
    const Space *space = candidate->space;
    Draft *draft = &candidate->draft;
    bool *has_directive = arena_alloc(candidate->arena, (size_t)candidate->sketch->steps.count * sizeof(bool));
    LIST_FOR (gene, space->genes) {
        int *choice = &candidate->choices[gene_index];
        if (gene.kind != GENE_CLAUSE || !*choice)
            continue;
        const Variant *variants = space->detail->variants.items[gene_index].items;
        *choice =
            is_applicable(candidate, gene.loop, &variants[*choice]) ? effective_choice(space, gene_index, *choice) : 0;
        LIST_FOR (amendment, variants[*choice].amendments) {
            LIST_PUSH(draft->arena, draft->amendments, amendment);
            has_directive[amendment.step->index] |= amendment.part == AMEND_LOOP;
        }
    }
    LIST_FOR (loop, space->loops) {
        const Step *step = step_of_loop(space, loop);
        if (has_directive[step->index] || heads_nest(candidate, loop))
            draft_reductions(space, draft, step);
    }
}

Draft draft_candidate(Arena *arena, const Space *space, int *choices) {
    Sketch *sketch = &space->detail->sketch;
    Candidate candidate;
    do {
        candidate = (Candidate){space,
                                arena,
                                sketch,
                                choices,
                                placement_new(arena, sketch),
                                .continues_region = arena_alloc(arena, (size_t)sketch->steps.count * sizeof(bool))};
        place_regions(&candidate);
        find_stays(&candidate);
    } while (!draft_stays(&candidate));
    draft_regions(&candidate);
    draft_declarations(&candidate.draft);
    draft_clauses(&candidate);
    return candidate.draft;
}
