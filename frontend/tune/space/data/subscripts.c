/* The range of a pointer's subscripts, from the bounds of the loops around them.
 *     for (i = 0; i < n; i++) for (j = 0; j < m; j++) a[i * m + j]     =>     0 to m*n-1
 * A section must not reach past the object, so only accesses that are sure to get to their ends can set its length. */
#include "frontend/tune/space/data/extents.h"

enum { MOST_VISITS = 100000, DEEPEST_DEFINITION = 8 };

/* What stands around an access: a loop, a branch or a call. */
typedef struct Surrounding {
    const struct Surrounding *outer;
    const Step *step;
    const Invocation *call;
} Surrounding;

typedef struct Reach {
    const Formula *lowest, *highest;
    bool is_sure;
} Reach;

typedef struct Survey {
    Arena *arena;
    Sketch *sketch;
    int dimension;
    LIST(Reach) reaches;
    int visits;
    bool has_failed;
} Survey;

typedef struct Expansion {
    const Survey *survey;
    const Summary *within;
    int depth;
} Expansion;

/* A scalar that only one statement sets, such as `int at = i * n + j`, stands for its value. */
static const Formula *expand_temporary(Variable *variable, void *state) {
    Expansion inner = *(const Expansion *)state;
    Arena *arena = inner.survey->arena;
    if (variable->definition_count != 1 || !variable->definition || variable->is_parameter || variable->parent ||
        !(summary_access(inner.within, variable) & WRITES) || ++inner.depth > DEEPEST_DEFINITION)
        return variable_formula(arena, variable);
    return formula_substitute(arena, variable->definition, expand_temporary, &inner);
}

static Reach expand(const Survey *survey, const Summary *within, Reach reach) {
    Expansion expansion = {survey, within, 0};
    reach.lowest = formula_substitute(survey->arena, reach.lowest, expand_temporary, &expansion);
    reach.highest = formula_substitute(survey->arena, reach.highest, expand_temporary, &expansion);
    return reach;
}

static bool depends_on(Arena *arena, const Formula *formula, const Variable *variable) {
    const Formula *slope, *rest;
    return formula && (!formula_split(arena, formula, variable, &slope, &rest) || slope->summands.count);
}

static const Formula *extreme(Arena *arena, const Formula *formula, Counting counting, bool is_highest) {
    const Formula *slope, *rest, *zero = formula_number(arena, 0);
    if (!formula || !formula_split(arena, formula, counting.index, &slope, &rest))
        return NULL;
    if (!slope->summands.count)
        return formula;
    bool rises = formula_is_at_least(arena, slope, zero);
    if (!rises && !formula_is_at_least(arena, zero, slope))
        return NULL;
    return formula_add(arena, rest,
                       formula_multiply(arena, slope, rises == is_highest ? counting.highest : counting.lowest));
}

static bool is_counted(const Survey *survey, const Step *loop) {
    LIST_FOR (inner, loop->steps)
        if (summary_access(summary_of(survey->sketch, inner), loop->counting.index) & WRITES)
            return false;
    return loop->counting.index != NULL;
}

static bool tests_subscript(const Survey *survey, const Step *branch, const Summary *within, Reach reach) {
    LIST_FOR (mention, branch->mentions) {
        const Formula *own = mention.access & TESTS ? variable_formula(survey->arena, mention.variable) : NULL;
        VariableList tested = formula_variables(survey->arena, expand(survey, within, (Reach){.highest = own}).highest);
        LIST_FOR (variable, tested)
            if (depends_on(survey->arena, reach.highest, variable))
                return true;
    }
    return false;
}

/* A test of the subscript that leads to a jump, as in `if (i == n - 1) continue`, guards the whole loop. */
static bool is_guarded_by_jump(const Survey *survey, const Step *loop, Reach reach) {
    LIST_FOR (jump, loop->procedure->jumps)
        for (const Step *step = jump.from; step != loop && run_holds(run_of(loop), step); step = step->parent)
            if (step->kind == STEP_BRANCH && tests_subscript(survey, step, summary_of(survey->sketch, loop), reach))
                return true;
    return false;
}

static Reach leave_loop(const Survey *survey, const Step *loop, Reach reach) {
    reach = expand(survey, summary_of(survey->sketch, loop), reach);
    if (!is_counted(survey, loop))
        return reach;
    reach.is_sure &= !(loop->counting.skips && depends_on(survey->arena, reach.highest, loop->counting.index)) &&
                     !is_guarded_by_jump(survey, loop, reach);
    reach.lowest = extreme(survey->arena, reach.lowest, loop->counting, false);
    reach.highest = extreme(survey->arena, reach.highest, loop->counting, true);
    return reach;
}

static Reach leave_call(const Survey *survey, const Invocation *call, Reach reach) {
    reach = expand(survey, summary_of(survey->sketch, call->callee->body), reach);
    reach.lowest = formula_in_caller(survey->arena, survey->sketch, call, reach.lowest);
    reach.highest = formula_in_caller(survey->arena, survey->sketch, call, reach.highest);
    return reach;
}

static Reach leave_condition(const Survey *survey, const Step *step, Reach reach) {
    const Summary *procedure = summary_of(survey->sketch, step->procedure->body);
    reach.is_sure &= !tests_subscript(survey, step, procedure, expand(survey, procedure, reach));
    return reach;
}

static void add_access(Survey *survey, const Step *step, Mention mention, const Surrounding *around) {
    Reach reach = {mention.subscripts[survey->dimension], mention.subscripts[survey->dimension], true};
    if (mention.is_conditional)
        reach = leave_condition(survey, step, reach);
    for (; around; around = around->outer) {
        if (around->call)
            reach = leave_call(survey, around->call, reach);
        else if (around->step->kind == STEP_BRANCH)
            reach = leave_condition(survey, around->step, reach);
        else if (around->step->kind == STEP_LOOP)
            reach = leave_loop(survey, around->step, reach);
    }
    LIST_PUSH(survey->arena, survey->reaches, reach);
}

/* Whether a subscript means the same for both. Rows of a variable length are taken on trust. */
static bool are_indexed_alike(Arena *arena, const Variable *a, const Variable *b) {
    if (a->kind != b->kind || a->fixed_rank || b->fixed_rank)
        return false;
    return !a->element_size || formula_variables(arena, a->element_size).count ||
           formula_equal(arena, a->element_size, b->element_size);
}

static bool stands_for(const Variable *variable, const Variable *pointer, bool with_allies) {
    return variable && (variable == pointer || (with_allies && variables_are_allies(pointer, variable)));
}

static void survey_run(Survey *survey, Run run, const Variable *pointer, const Surrounding *around);

static void survey_call(Survey *survey, const Invocation *call, const Variable *pointer, bool with_allies,
                        const Surrounding *around) {
    Sketch *sketch = survey->sketch;
    for (const Surrounding *outer = around; outer; outer = outer->outer)
        survey->has_failed |= outer->call && outer->call->callee == call->callee;
    const Summary *callee = summary_of(sketch, call->callee->body);
    LIST_FOR (variable, sketch->variables) {
        bool is_foreign = variable->owner != call->callee;
        if (survey->has_failed || !variable_is_data(variable) || !(is_foreign || variable->is_parameter) ||
            !summary_access_of_allies(callee, variable) ||
            !stands_for(sketch_variable_of_caller(sketch, call, variable), pointer, with_allies))
            continue;
        if (variable != pointer)
            survey->has_failed |= !are_indexed_alike(survey->arena, pointer, variable) ||
                                  (!is_foreign && invocation_actual(call, variable)->is_part);
        survey_run(survey, run_of_body(call->callee), variable, &(Surrounding){around, call->step, call});
    }
}

static void survey_step(Survey *survey, const Step *step, const Variable *pointer, bool with_allies,
                        const Surrounding *around) {
    survey->has_failed |= ++survey->visits > MOST_VISITS;
    if (survey->has_failed || !summary_access_of_allies(summary_of(survey->sketch, step), pointer))
        return;
    LIST_FOR (mention, step->mentions)
        if ((mention.access & (READS | WRITES)) && stands_for(mention.variable, pointer, with_allies))
            add_access(survey, step, mention, around);
    LIST_FOR (call, step->invocations)
        survey_call(survey, call, pointer, with_allies, around);
    LIST_FOR (inner, step->steps)
        survey_step(survey, inner, pointer, with_allies, &(Surrounding){around, step, NULL});
}

/* Pointers that change places in the run share their subscripts. */
static void survey_run(Survey *survey, Run run, const Variable *pointer, const Surrounding *around) {
    Summary summary = summary_of_run(survey->arena, survey->sketch, run);
    unsigned access = summary_access_of_allies(&summary, pointer);
    survey->has_failed |= (access & (REBINDS | SHIFTS)) != 0;
    StepList steps = run_steps(run);
    LIST_FOR (step, steps)
        survey_step(survey, step, pointer, access & REDIRECTS, around);
}

static bool covers_all(const Survey *survey, const Formula *highest) {
    LIST_FOR (reach, survey->reaches)
        if (!formula_is_at_least(survey->arena, highest, reach.highest))
            return false;
    return true;
}

const Formula *highest_subscript(Arena *arena, Sketch *sketch, Run run, const Variable *pointer, int dimension) {
    Survey survey = {.arena = arena, .sketch = sketch, .dimension = dimension};
    survey_run(&survey, run, pointer, NULL);
    Summary summary = summary_of_run(arena, sketch, run);
    LIST_FOR (found, survey.reaches) {
        Reach reach = survey.reaches.items[found_index] = expand(&survey, &summary, found);
        survey.has_failed |= summary_changes(arena, &summary, reach.highest);
        /* A section in C starts at 0. */
        survey.has_failed |= sketch->source.form == FORM_C && reach.is_sure &&
                             !formula_is_at_least(arena, reach.lowest, formula_number(arena, 0));
    }
    LIST_FOR (reach, survey.reaches)
        if (!survey.has_failed && reach.is_sure && covers_all(&survey, reach.highest))
            return reach.highest;
    return NULL;
}
