#include "translator/acc/deferral.h"

#include "translator/acc/optimisations.h"

enum { MANY_LAUNCHES = 2, DEEPEST_ANALYSIS = 2000 };

typedef struct Effects {
    const char *observer;
    bool computes, returns;
    bool stops_deferring; /* It calls a function that observes behind marks of its own. */
    int launches;
} Effects;

typedef struct StepFacts {
    Effects own, whole;
    bool is_open; /* Marks go among its steps. Otherwise one before it stands for all that it does. */
} StepFacts;

typedef struct FunctionFacts {
    bool is_started, is_known, is_reached;
    bool takes_marks;
    Effects of_call;
} FunctionFacts;

/* Whether the thread may be deferring, and whether it may not be. */
typedef struct State {
    bool may_be_on, may_be_off;
} State;

typedef struct Planner {
    const Unit *unit;
    bool uses_graphs;
    Map steps;
    FunctionFacts *functions;
    int depth;
    DeferPlan *plan;
    int loop_depth;
    bool owes_poll; /* To the next step that has a place. */
} Planner;

static Effects combine(Effects a, Effects b) {
    return (Effects){.observer = a.observer ? a.observer : b.observer,
                     .computes = a.computes || b.computes,
                     .returns = a.returns || b.returns,
                     .stops_deferring = a.stops_deferring || b.stops_deferring,
                     .launches = a.launches + b.launches > MANY_LAUNCHES ? MANY_LAUNCHES : a.launches + b.launches};
}

static bool needs_mark(Effects effects) {
    return effects.observer || effects.computes || effects.returns;
}

static const StepFacts *study_step(Planner *planner, const FlowStep *step);

static Effects effects_of_call(Planner *planner, int index) {
    FunctionFacts *facts = &planner->functions[index];
    const FlowFunction *function = planner->unit->host_flow.items[index];
    if (facts->is_known)
        return facts->of_call;
    const char *call = arena_format(planner->unit->arena, "a call of '%s'", function->name);
    if (facts->is_started || planner->depth > DEEPEST_ANALYSIS)
        return (Effects){.observer = call};
    facts->is_started = true;
    const StepFacts *body = study_step(planner, function->body);
    Effects whole = body->whole;
    facts->takes_marks =
        whole.launches && function->body->place != FLOW_NO_PLACE && body->is_open && !needs_mark(body->own);
    if (facts->takes_marks)
        facts->of_call =
            (Effects){.stops_deferring = needs_mark(whole) || whole.stops_deferring, .launches = whole.launches};
    else
        facts->of_call =
            (Effects){whole.observer ? call : NULL, whole.computes, false, whole.stops_deferring, whole.launches};
    facts->is_known = true;
    return facts->of_call;
}

static bool can_be_marked(const FlowStep *step, const StepFacts *facts) {
    return step->place != FLOW_NO_PLACE || !needs_mark(facts->is_open ? facts->own : facts->whole);
}

/* A loop without launches stays closed, so that no mark slows it. */
static const StepFacts *study_step(Planner *planner, const FlowStep *step) {
    StepFacts *facts = ARENA_NEW(planner->unit->arena, StepFacts);
    map_put(planner->unit->arena, &planner->steps, step, facts);
    planner->depth++;
    facts->own = (Effects){step->observer, step->computes, step->kind == FLOW_RETURN, false, step->launches};
    LIST_FOR (callee, step->calls)
        facts->own = combine(facts->own, effects_of_call(planner, callee));
    facts->whole = facts->own;
    facts->is_open = step->kind >= FLOW_SEQUENCE;
    LIST_FOR (inner, step->steps) {
        const StepFacts *inner_facts = study_step(planner, inner);
        facts->whole = combine(facts->whole, inner_facts->whole);
        facts->is_open &= can_be_marked(inner, inner_facts);
    }
    if (step->kind == FLOW_LOOP) {
        facts->is_open &= facts->whole.launches && !needs_mark(facts->own);
        facts->whole.launches = facts->whole.launches ? MANY_LAUNCHES : 0;
        facts->whole.computes |= !facts->is_open;
    }
    planner->depth--;
    return facts;
}

static int with_graph_choice(const Planner *planner, DeferStep step) {
    return (int)step + (planner->uses_graphs ? 0 : DEFER_WITHOUT_GRAPHS);
}

/* Nothing can be done between the launches and the long work of one step, so the thread stops deferring for it. */
static int mark_for(const Planner *planner, const FlowStep *step, Effects effects, State state) {
    bool has_scope = planner->plan->has_scope;
    if (step->kind == FLOW_RETURN)
        return has_scope && state.may_be_on ? DEFER_END : -1;
    if (effects.observer || (effects.returns && has_scope) || (effects.computes && effects.launches))
        return state.may_be_on ? DEFER_OBSERVE : -1;
    if (effects.computes)
        return state.may_be_on && planner->uses_graphs ? DEFER_SUBMIT : -1;
    return effects.launches && has_scope && state.may_be_off ? DEFER_RESUME : -1;
}

static State mark_step(Planner *planner, const FlowStep *step, Effects effects, State state) {
    Arena *arena = planner->unit->arena;
    DeferMark mark = {step, {0}};
    int action = mark_for(planner, step, effects, state);
    if (step->place == FLOW_NO_PLACE)
        return state;
    if (planner->owes_poll && step->kind != FLOW_SEQUENCE && !step->condition) {
        if (state.may_be_on && step->kind != FLOW_REGION && action != DEFER_SUBMIT && action != DEFER_OBSERVE)
            LIST_PUSH(arena, mark.arguments, DEFER_POLL);
        planner->owes_poll = false;
    }
    if (action >= 0)
        LIST_PUSH(arena, mark.arguments, action == DEFER_RESUME ? with_graph_choice(planner, DEFER_RESUME) : action);
    if (mark.arguments.count)
        LIST_PUSH(arena, planner->plan->marks, mark);
    if (action == DEFER_OBSERVE && planner->loop_depth && effects.observer)
        diag_info(planner->unit->diagnostics, step->loc, "the host waits for the device here, because of %s",
                  effects.observer);
    if (action == DEFER_RESUME)
        return (State){true, false};
    return action == DEFER_OBSERVE ? (State){false, true} : state;
}

/* At any point in a step, or after it. */
static State widen(const Planner *planner, State state, Effects effects) {
    return (State){state.may_be_on || (effects.launches && planner->plan->has_scope),
                   state.may_be_off || needs_mark(effects) || effects.stops_deferring};
}

static State plan_step(Planner *planner, const FlowStep *step, State state) {
    const StepFacts *facts = map_get(&planner->steps, step);
    Effects effects = facts->is_open ? facts->own : facts->whole;
    state = mark_step(planner, step, effects, state);
    state.may_be_off |= effects.stops_deferring;
    if (!facts->is_open)
        return state;
    bool is_loop = step->kind == FLOW_LOOP;
    State widened = widen(planner, state, facts->whole);
    planner->loop_depth += is_loop;
    planner->owes_poll |= is_loop && planner->uses_graphs;
    LIST_FOR (inner, step->steps) {
        if (step->kind == FLOW_SEQUENCE)
            state = plan_step(planner, inner, state);
        else
            plan_step(planner, inner, is_loop ? widened : state);
    }
    planner->owes_poll &= !is_loop;
    planner->loop_depth -= is_loop;
    return step->kind == FLOW_SEQUENCE ? state : widened;
}

static DeferPlan *plan_function(Planner *planner, int index) {
    const FlowFunction *function = planner->unit->host_flow.items[index];
    DeferPlan *plan = planner->plan = ARENA_NEW(planner->unit->arena, DeferPlan);
    *plan = (DeferPlan){.function = function,
                        .has_scope = planner->functions[index].of_call.launches == MANY_LAUNCHES,
                        .begin_argument = with_graph_choice(planner, DEFER_BEGIN)};
    if (plan->has_scope)
        diag_info(planner->unit->diagnostics, function->body->loc,
                  "in '%s', waits for the device are put off until the host can tell%s", function->name,
                  planner->uses_graphs ? ", and a GPU may replay repeated launches as graphs" : "");
    State state = {true, !plan->has_scope};
    LIST_FOR (step, function->body->steps)
        state = plan_step(planner, step, state);
    return plan;
}

static void explain_refusal(const Planner *planner, const FlowFunction *function) {
    const StepFacts *body = map_get(&planner->steps, function->body);
    diag_info(planner->unit->diagnostics, function->body->loc,
              "in '%s', waits for the device are not put off, because of %s", function->name,
              body->own.observer ? body->own.observer : "a macro or a pragma that leaves no place for a wait");
}

typedef LIST(int) IndexList;

static void reach(Planner *planner, int index, IndexList *pending) {
    if (!planner->functions[index].is_reached)
        LIST_PUSH(planner->unit->arena, *pending, index);
    planner->functions[index].is_reached = true;
}

static void reach_callees(Planner *planner, const FlowStep *step, IndexList *pending) {
    LIST_FOR (callee, step->calls)
        reach(planner, callee, pending);
    LIST_FOR (inner, step->steps)
        reach_callees(planner, inner, pending);
}

/* Finds the functions that may run while the thread defers. */
static void reach_from_scopes(Planner *planner) {
    IndexList pending = {0};
    LIST_FOR (function, planner->unit->host_flow) {
        bool repeats = effects_of_call(planner, function_index).launches == MANY_LAUNCHES;
        if (repeats && planner->functions[function_index].takes_marks)
            reach(planner, function_index, &pending);
        else if (repeats)
            explain_refusal(planner, function);
    }
    while (pending.count)
        reach_callees(planner, planner->unit->host_flow.items[pending.items[--pending.count]]->body, &pending);
}

DeferPlanList plan_deferral(const Unit *unit, StringList disabled) {
    DeferPlanList plans = {0};
    if (!is_optimisation_on(disabled, "defer"))
        return plans;
    Planner planner = {.unit = unit,
                       .uses_graphs = is_optimisation_on(disabled, "graph"),
                       .functions = arena_alloc(unit->arena, (size_t)unit->host_flow.count * sizeof(FunctionFacts))};
    reach_from_scopes(&planner);
    for (int i = 0; i < unit->host_flow.count; i++) {
        DeferPlan *plan =
            planner.functions[i].is_reached && planner.functions[i].takes_marks ? plan_function(&planner, i) : NULL;
        if (plan && (plan->has_scope || plan->marks.count))
            LIST_PUSH(unit->arena, plans, plan);
    }
    return plans;
}
