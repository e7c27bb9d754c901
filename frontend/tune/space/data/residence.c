#include "frontend/tune/space/data/residence.h"

#include "frontend/tune/space/data/globals.h"

typedef struct Gathering {
    Draft *draft;
    const Placement *placement;
    Run run;
    Summary all, regions;
    FamilyList families;
} Gathering;

static bool holds(VariableList variables, const Variable *wanted) {
    LIST_FOR (variable, variables)
        if (variables_are_allies(variable, wanted))
            return true;
    return false;
}

static bool is_taken(const Gathering *gathering, const Variable *variable) {
    LIST_FOR (family, gathering->families)
        if (holds(family->owners, variable))
            return true;
    LIST_FOR (outer, gathering->draft->residences)
        if (run_holds(outer.run, gathering->run.first) && holds(outer.variables, variable))
            return true;
    return false;
}

static const char *section_of(const Gathering *gathering, Variable *owner) {
    return section_text(gathering->draft->arena, gathering->draft->sketch, gathering->run, owner, SECTION_AS_ALLOCATED);
}

/* Regions in a procedure that unknown code calls would have no updates around them. */
static bool may_call_hidden_regions(const Gathering *gathering) {
    LIST_FOR (procedure, gathering->draft->sketch->procedures)
        if (procedure->is_passed && placement_summary(gathering->placement, procedure->body))
            return gathering->all.calls_other_files;
    return false;
}

/* A pointer that is alone in the run speaks for itself. Otherwise the owners of the memory speak for their allies. */
static Family *gather_family(const Gathering *gathering, Variable *variable) {
    Arena *arena = gathering->draft->arena;
    Family *family = ARENA_NEW(arena, Family);
    bool is_alone = !(summary_access(&gathering->all, variable) & REDIRECTS);
    LIST_FOR (touch, gathering->all.touches) {
        bool is_ally = variables_are_allies(variable, touch.variable);
        is_alone &= !is_ally || touch.variable == variable;
        family->is_refused |= is_ally && (touch.variable->is_pinned || (touch.access & REBINDS));
    }
    if (is_alone)
        LIST_PUSH(arena, family->owners, variable);
    else
        family->owners = owners_among_allies(arena, gathering->draft->sketch, variable);
    LIST_FOR (owner, family->owners)
        family->is_refused |= owner->is_pinned || (summary_access(&gathering->all, owner) & (REBINDS | SHIFTS)) ||
                              !section_of(gathering, owner);
    family->is_refused |=
        !family->owners.count || may_call_hidden_regions(gathering) || will_be_declared(gathering->placement, variable);
    return family;
}

static int count_refused(FamilyList families) {
    int count = 0;
    LIST_FOR (family, families)
        count += family->is_refused;
    return count;
}

static bool may_use(const Summary *summary, const Variable *array) {
    return (summary_access(summary, array) & (READS | WRITES)) || (summary->calls_other_files && !array->owner);
}

/* Which ways the values of a temporary array must go, given the rest of its procedure. */
static int needed_directions(const Gathering *gathering, const Variable *array) {
    Sketch *sketch = gathering->draft->sketch;
    const Step *first = gathering->run.first, *last = gathering->run.last;
    bool is_in_sight = array->owner ? array->owner == first->procedure : first->procedure->is_main;
    if (!array->is_temporary || !is_in_sight || array->ally != array)
        return GOES_IN | COMES_OUT;
    int directions = 0;
    LIST_FOR (jump, first->procedure->jumps)
        if (jump.to && jump.to->is_jump_target && !run_holds(gathering->run, jump.to))
            directions = GOES_IN | COMES_OUT;
    for (; first->parent; first = last = first->parent) {
        if (first->parent->kind == STEP_LOOP || first->parent->invocations.count || first->parent->calls_other_files)
            directions = GOES_IN | COMES_OUT;
        LIST_FOR (other, first->parent->steps)
            if (!run_holds((Run){first, last}, other) && may_use(summary_of(sketch, other), array))
                directions |= other->index < first->index ? GOES_IN : COMES_OUT;
    }
    return directions;
}

static void add_family(const Gathering *gathering, Residence *residence, const Family *family) {
    Arena *arena = gathering->draft->arena;
    LIST_FOR (owner, family->owners) {
        bool is_written = summary_access_of_allies(&gathering->regions, owner) & WRITES;
        int directions = is_written ? needed_directions(gathering, owner) : GOES_IN;
        LIST_PUSH(arena, residence->sections.by_direction[directions], section_of(gathering, owner));
        LIST_PUSH(arena, residence->variables, owner);
    }
}

bool draft_residence(Draft *draft, const Placement *placement, Run run, StepList *costly) {
    Arena *arena = draft->arena;
    Gathering gathering = {draft, placement, run, .all = summary_of_run(arena, draft->sketch, run)};
    StepList steps = run_steps(run);
    LIST_FOR (step, steps)
        if (placement_summary(placement, step))
            summary_add(arena, &gathering.regions, placement_summary(placement, step));
    LIST_FOR (touch, gathering.regions.touches)
        if (variable_is_data(touch.variable) && (touch.access & (READS | WRITES)) &&
            !is_taken(&gathering, touch.variable))
            LIST_PUSH(arena, gathering.families, gather_family(&gathering, touch.variable));
    UpdatePlan plan = {0};
    for (int refused = -1; refused != count_refused(gathering.families);) {
        refused = count_refused(gathering.families);
        plan = plan_updates(placement, run, gathering.families);
        LIST_FOR (assignment, plan.costly_assignments)
            LIST_PUSH(arena, *costly, assignment);
    }
    Residence residence = {.run = run};
    LIST_FOR (family, gathering.families)
        if (!family->is_refused)
            add_family(&gathering, &residence, family);
    if (!residence.variables.count)
        return false;
    LIST_PUSH(arena, draft->residences, residence);
    LIST_FOR (transfer, plan.transfers)
        LIST_PUSH(arena, draft->transfers, transfer);
    return true;
}
