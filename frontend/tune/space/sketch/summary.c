#include "frontend/tune/space/sketch/summary.h"

static void add_touch(Arena *arena, Summary *summary, Touch touch) {
    LIST_FOR (own, summary->touches) {
        if (own.variable == touch.variable) {
            summary->touches.items[own_index].access |= touch.access;
            return;
        }
    }
    if (touch.variable && touch.access)
        LIST_PUSH(arena, summary->touches, touch);
}

bool summary_calls(const Summary *summary, const Procedure *procedure) {
    LIST_FOR (callee, summary->callees)
        if (callee == procedure)
            return true;
    return false;
}

static void add_callee(Arena *arena, Summary *summary, Procedure *callee) {
    if (!summary_calls(summary, callee))
        LIST_PUSH(arena, summary->callees, callee);
}

static void add_all_but_touches(Arena *arena, Summary *summary, const Summary *more) {
    LIST_FOR (callee, more->callees)
        add_callee(arena, summary, callee);
    summary->host_step = summary->host_step ? summary->host_step : more->host_step;
    summary->calls_other_files |= more->calls_other_files;
}

void summary_add(Arena *arena, Summary *summary, const Summary *more) {
    LIST_FOR (touch, more->touches)
        add_touch(arena, summary, touch);
    add_all_but_touches(arena, summary, more);
}

void summary_add_call(Arena *arena, Sketch *sketch, Summary *summary, const Invocation *call, const Summary *callee) {
    add_callee(arena, summary, call->callee);
    add_all_but_touches(arena, summary, callee);
    LIST_FOR (touch, callee->touches) {
        const Variable *own = touch.variable;
        bool is_copy = sketch->source.form == FORM_C && own->owner == call->callee && !own->parent;
        /* What a local pointer touches is its allies' memory. */
        Variable *ally = touch.variable;
        do {
            unsigned access = is_copy || ally != own ? touch.access & (READS | WRITES) : touch.access;
            if (ally == own || (own->owner == call->callee && (touch.access & (READS | WRITES))))
                add_touch(arena, summary, (Touch){sketch_variable_of_caller(sketch, call, ally), access});
            ally = ally->ally;
        } while (ally != own);
    }
}

/* A call that closes a recursion counts as one of unknown code, which may call back. */
void summary_add_whole_call(Arena *arena, Sketch *sketch, Summary *summary, const Invocation *call) {
    Procedure *callee = call->callee;
    if (!callee->is_being_summarised) {
        callee->is_being_summarised = true;
        summary_add_call(arena, sketch, summary, call, summary_of(sketch, callee->body));
        callee->is_being_summarised = false;
        return;
    }
    add_callee(arena, summary, callee);
    summary->calls_other_files = callee->is_passed = true;
    LIST_FOR (actual, call->actuals)
        add_touch(arena, summary, (Touch){actual.variable, READS | WRITES});
}

Summary summary_of_mentions(Arena *arena, const Step *step) {
    Summary summary = {.host_step = step->host_work ? step : NULL, .calls_other_files = step->calls_other_files};
    LIST_FOR (mention, step->mentions)
        add_touch(arena, &summary, (Touch){mention.variable, mention.access});
    return summary;
}

const Summary *summary_of(Sketch *sketch, const Step *step) {
    if (step->summary)
        return step->summary;
    Summary *summary = ARENA_NEW(sketch->arena, Summary);
    *summary = summary_of_mentions(sketch->arena, step);
    LIST_FOR (call, step->invocations)
        summary_add_whole_call(sketch->arena, sketch, summary, call);
    LIST_FOR (inner, step->steps)
        summary_add(sketch->arena, summary, summary_of(sketch, inner));
    return sketch->steps.items[step->index]->summary = summary;
}

Summary summary_of_run(Arena *arena, Sketch *sketch, Run run) {
    Summary summary = {0};
    StepList steps = run_steps(run);
    LIST_FOR (step, steps)
        summary_add(arena, &summary, summary_of(sketch, step));
    return summary;
}

unsigned summary_access(const Summary *summary, const Variable *variable) {
    unsigned access = 0;
    LIST_FOR (touch, summary->touches) {
        if (touch.variable == variable)
            access |= touch.access;
        else if (variable_is_part_of(variable, touch.variable))
            access |= touch.access & ~(unsigned)(READS | TESTS) ? READS | WRITES | REBINDS : READS;
    }
    return access;
}

unsigned summary_access_of_allies(const Summary *summary, const Variable *variable) {
    unsigned access = summary_access(summary, variable);
    for (const Variable *ally = variable->ally; ally != variable; ally = ally->ally)
        access |= summary_access(summary, ally);
    return access;
}

bool summary_changes(Arena *arena, const Summary *summary, const Formula *formula) {
    VariableList variables = formula_variables(arena, formula);
    LIST_FOR (variable, variables)
        if (summary_access(summary, variable) & WRITES)
            return true;
    return false;
}

typedef struct Return {
    Arena *arena;
    Sketch *sketch;
    const Invocation *call;
} Return;

static const Formula *value_in_caller(Variable *variable, void *state) {
    const Return *back = state;
    if (variable->owner != back->call->callee || variable->parent)
        return variable_formula(back->arena, sketch_variable_of_caller(back->sketch, back->call, variable));
    const Actual *actual = invocation_actual(back->call, variable);
    return actual ? actual->value : NULL;
}

const Formula *formula_in_caller(Arena *arena, Sketch *sketch, const Invocation *call, const Formula *formula) {
    if (summary_changes(arena, summary_of(sketch, call->callee->body), formula))
        return NULL;
    return formula_substitute(arena, formula, value_in_caller, &(Return){arena, sketch, call});
}
