/* The tree of loops, and what the translator says of a region around each. */
#include "frontend/driver/support/words.h"
#include "frontend/tune/space/data/globals.h"
#include "frontend/tune/space/detail.h"

#include <limits.h>
#include <string.h>

typedef LIST(TuneLoop *) LoopList;

static const char sequential_remark[] = "loop runs in order: ";

/* A do concurrent loop needs no analysis, so only its mapping is remarked on. */
static bool has_parallel_loop(const Verdict *verdict, int first_line, int last_line) {
    StringList remarks = WORDS("loop is parallel", "loop runs on ", "a lane for each iteration");
    LIST_FOR (words, remarks)
        if (verdict_find(verdict, first_line, last_line, words))
            return true;
    return false;
}

/* The runtime infers the section of a plain pointer, but not that of a member or of a table's rows. */
static const char *missing_extent(Sketch *sketch, const Step *step) {
    VariableList unknown = sections_for_region(sketch->arena, sketch, run_of(step)).unknown;
    LIST_FOR (pointer, unknown)
        if (pointer->parent || pointer->open_dimensions > 1)
            return arena_format(sketch->arena, "neither its subscripts nor an allocation tell the extent of '%s'",
                                pointer->name);
    return NULL;
}

static const char *exclusion_of(const Space *space, const Step *step) {
    Sketch *sketch = &space->detail->sketch;
    Arena *arena = sketch->arena;
    const Procedure *procedure = step->procedure;
    const Step *host_step = summary_of(sketch, step)->host_step;
    const Jump *jump = run_find_crossing_jump(run_of(step));
    if (step_compute_construct(step))
        return "it is in a compute construct already";
    if (space->detail->manages_data)
        return "the file's own directives decide where its data is";
    if (step->crowding)
        return step->crowding;
    if (procedure->restriction || procedure->is_routine)
        return arena_format(arena, "'%s' %s", procedure->name,
                            procedure->is_routine ? "is a routine" : procedure->restriction);
    if (step_forbids_directives(step))
        return "it is in a do concurrent loop";
    if (step->parent->kind == STEP_DIRECTIVE)
        return "it has a directive already";
    if (jump)
        return arena_format(arena, "line %d jumps %s it", jump->from->line,
                            run_holds(run_of(step), jump->from) ? "out of" : "into");
    if (host_step && host_step->line)
        return arena_format(arena, "line %d has %s", host_step->line, host_step->host_work);
    return host_step ? arena_format(arena, "an included file has %s", host_step->host_work)
                     : missing_extent(sketch, step);
}

static const char *caveat_of(Sketch *sketch, const Step *step) {
    Arena *arena = sketch->arena;
    VariableList unknown = sections_for_region(arena, sketch, run_of(step)).unknown;
    if (unknown.count)
        return arena_format(arena, "no clause names the data of '%s', whose extent only the run can tell",
                            unknown.items[0]->name);
    const Variable *global = find_undeclarable_global(sketch, step);
    return global ? arena_format(arena, "a routine uses the global '%s', which has no declare directive", global->name)
                  : NULL;
}

static void add_loop(Space *space, Step *step) {
    SpaceDetail *detail = space->detail;
    Arena *arena = detail->sketch.arena;
    const Step *outer = step->parent;
    while (outer && !loop_of_step(space, outer))
        outer = outer->parent;
    TuneLoop *loop = ARENA_NEW(arena, TuneLoop);
    *loop = (TuneLoop){.index = space->loops.count,
                       .function = step->procedure->name,
                       .header = step->line ? line_trimmed(arena, listing_line(&detail->sketch.source.file, step->line))
                                            : "(included)",
                       .first_line = step->shown_line,
                       .last_line = step->last_line > step->shown_line ? step->last_line : step->shown_line,
                       .parent = loop_of_step(space, outer),
                       .has_directives = step_compute_construct(step) != NULL,
                       .exclusion = exclusion_of(space, step)};
    if (loop->parent)
        LIST_PUSH(arena, loop->parent->children, loop);
    LIST_PUSH(arena, space->loops, loop);
    LIST_PUSH(arena, detail->loop_steps, step);
    detail->facts[step->index].loop = loop;
}

static bool is_scalar_of(const Summary *summary, const char *name) {
    LIST_FOR (touch, summary->touches)
        if (strcmp(touch.variable->name, name) == 0)
            return !variable_is_data(touch.variable) && !touch.variable->parent;
    return false;
}

/* From "implicit reduction(+:sum), ...". Fortran spells the logical and bit operators otherwise, so they stay implicit.
 */
static const char *reductions_of(Sketch *sketch, const Step *step, const Verdict *verdict) {
    StringList clauses = {0};
    LIST_FOR (remark, verdict->remarks) {
        const char *clause = remark.line == step->line ? word_after(remark.text, "implicit ") : NULL;
        if (!clause ||
            !word_matches_any(clause, WORDS("reduction(+:*", "reduction(*:*", "reduction(max:*", "reduction(min:*")))
            continue;
        clause = arena_copy(sketch->arena, clause, strcspn(clause, ")") + 1);
        const char *name = strchr(clause, ':') + 1;
        if (is_scalar_of(summary_of(sketch, step), arena_copy(sketch->arena, name, strlen(name) - 1)) &&
            !words_contain(clauses, clause))
            LIST_PUSH(sketch->arena, clauses, clause);
    }
    return clauses.count ? words_join(sketch->arena, clauses, " ") : NULL;
}

static bool calls_procedures(const Space *space, const TuneLoop *loop) {
    return summary_of(&space->detail->sketch, step_of_loop(space, loop))->callees.count > 0;
}

static void take_verdict(Space *space, TuneLoop *loop, const Verdict *verdict) {
    Sketch *sketch = &space->detail->sketch;
    const Step *step = step_of_loop(space, loop);
    if (verdict->error) {
        loop->exclusion = arena_strdup(sketch->arena, verdict->error);
        return;
    }
    /* The loops of a procedure that is inlined have lines of their own. */
    bool calls = calls_procedures(space, loop);
    const char *reason = verdict_find(verdict, step->line, step->line, sequential_remark);
    if (!has_parallel_loop(verdict, calls ? 0 : step->line, calls ? INT_MAX : step->last_line))
        loop->obstacle = arena_strdup(sketch->arena, reason ? reason : "the translator finds nothing parallel in it");
    loop->is_parallel = !reason && has_parallel_loop(verdict, step->line, step->line) &&
                        !verdict_find(verdict, step->line, step->line, "loop is split");
    space->detail->facts[step->index].reductions =
        loop->is_parallel && !step->holds_only_device_code ? reductions_of(sketch, step, verdict) : NULL;
    loop->caveat = caveat_of(sketch, step);
}

/* Tries loops of which none holds another, all at once. After an error, halving finds whose it is. */
static void try_loops(Space *space, TuneLoop **loops, int count) {
    Arena scratch = {0};
    Draft draft = {.arena = &scratch, .sketch = &space->detail->sketch};
    for (int i = 0; i < count; i++)
        LIST_PUSH(&scratch, draft.regions, run_of(step_of_loop(space, loops[i])));
    Verdict verdict = trial_run(&space->detail->translator, &draft);
    if (verdict.error && count > 1) {
        try_loops(space, loops, count / 2);
        try_loops(space, loops + count / 2, count - count / 2);
    } else {
        for (int i = 0; i < count; i++)
            take_verdict(space, loops[i], &verdict);
    }
    arena_free(&scratch);
}

static void try_level(Space *space, LoopList level) {
    Arena *arena = space->detail->sketch.arena;
    LoopList together = {0}, next = {0};
    LIST_FOR (loop, level) {
        if (!loop->exclusion && calls_procedures(space, loop))
            try_loops(space, &loop, 1);
        else if (!loop->exclusion)
            LIST_PUSH(arena, together, loop);
        LIST_FOR (child, loop->children)
            LIST_PUSH(arena, next, child);
    }
    if (together.count)
        try_loops(space, together.items, together.count);
    if (next.count)
        try_level(space, next);
}

void list_loops(Space *space) {
    Sketch *sketch = &space->detail->sketch;
    space->detail->facts = arena_alloc(sketch->arena, (size_t)sketch->steps.count * sizeof(StepFacts));
    LIST_FOR (step, sketch->steps)
        if (step->kind == STEP_LOOP && step->procedure->is_in_file)
            add_loop(space, step);
    LoopList outermost = {0};
    LIST_FOR (loop, space->loops)
        if (!loop->parent)
            LIST_PUSH(sketch->arena, outermost, loop);
    try_level(space, outermost);
}

bool assignment_is_movable(const Space *space, const Step *step) {
    Sketch *sketch = &space->detail->sketch;
    StepFacts *facts = &space->detail->facts[step->index];
    if (facts->is_tried || step->kind != STEP_ASSIGNMENT)
        return facts->is_movable;
    facts->is_tried = true;
    if (exclusion_of(space, step) || summary_of(sketch, step)->callees.count ||
        (sketch->source.form != FORM_C && !step->has_room_after))
        return false;
    Arena scratch = {0};
    Draft draft = {.arena = &scratch, .sketch = sketch};
    LIST_PUSH(&scratch, draft.regions, run_of(step));
    Verdict verdict = trial_run(&space->detail->translator, &draft);
    facts->is_movable = !verdict.error && !verdict_find(&verdict, step->line, step->last_line, sequential_remark);
    arena_free(&scratch);
    return facts->is_movable;
}
