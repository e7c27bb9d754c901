#include "frontend/tune/space/data/updates.h"

enum { MOST_VISITS = 200000 };

/* Resident data, as the procedure at hand names it. */
typedef struct Slot {
    Variable *variable;
    Family *family;
    bool is_external, has_sibling;
    bool is_stale, is_stale_at_jump;
    const Step *unsent_since; /* The host has stored to it, and the update can wait until after this step. */
} Slot;

typedef struct Planner {
    const Placement *placement;
    Arena *arena;
    Sketch *sketch;
    UpdatePlan plan;
    int visits;
} Planner;

/* The run itself, or the body of a procedure that it calls. */
typedef struct Frame {
    Planner *planner;
    const struct Frame *caller;
    Run run;
    LIST(Slot *) slots;
} Frame;

static bool has_slot(const Frame *frame, const Variable *variable) {
    LIST_FOR (slot, frame->slots)
        if (slot->variable == variable)
            return true;
    return false;
}

static bool leads_to(const Frame *frame, const Variable *variable, const Slot *slot) {
    return variable && (variable == slot->variable ||
                        (variables_are_allies(slot->variable, variable) && !has_slot(frame, variable)));
}

static unsigned access_to(const Frame *frame, const Summary *summary, const Slot *slot) {
    if (!summary)
        return 0;
    unsigned access = summary_access(summary, slot->variable);
    LIST_FOR (touch, summary->touches)
        if (touch.variable != slot->variable && leads_to(frame, touch.variable, slot))
            access |= touch.access & (READS | WRITES);
    return access | (summary->calls_other_files && slot->is_external ? READS | WRITES : 0);
}

static void add_transfer(const Frame *frame, Slot *slot, Transfer transfer) {
    Planner *planner = frame->planner;
    const Step *step = transfer.step;
    if (!transfer.section && sketch_can_name(planner->sketch, step, slot->variable))
        transfer.section = section_text(planner->arena, planner->sketch, frame->run, slot->variable,
                                        frame->caller ? SECTION_AS_USED : SECTION_AS_ALLOCATED);
    transfer.may_be_absent = frame->caller != NULL;
    slot->family->is_refused |=
        !transfer.section || !(transfer.is_after ? step->has_room_after : step->has_room_before);
    LIST_PUSH(planner->arena, planner->plan.transfers, transfer);
}

static void send(const Frame *frame, Slot *slot) {
    if (slot->unsent_since)
        add_transfer(frame, slot, (Transfer){.step = slot->unsent_since, .is_after = true, .is_to_device = true});
    slot->unsent_since = NULL;
}

static void send_all(const Frame *frame) {
    LIST_FOR (slot, frame->slots)
        send(frame, slot);
}

static void spoil_family(const Frame *frame, const Family *family) {
    LIST_FOR (slot, frame->slots)
        slot->is_stale |= slot->family == family;
}

static void follow_regions(const Frame *frame, const Summary *regions) {
    LIST_FOR (slot, frame->slots)
        if (access_to(frame, regions, slot) & WRITES)
            spoil_family(frame, slot->family);
}

/* After a swap, either name may be that of the stale data. */
static void follow_pointers(const Frame *frame, const Summary *summary) {
    LIST_FOR (slot, frame->slots)
        if (slot->is_stale && (summary_access_of_allies(summary, slot->variable) & REDIRECTS))
            spoil_family(frame, slot->family);
}

/* The one statement of `if (test) statement`, or the step itself. */
static const Step *guarded_step(const Step *step) {
    const Step *block = step->condition && step->steps.count == 1 ? step->steps.items[0] : NULL;
    return block && block->steps.count == 1 ? block->steps.items[0] : step;
}

static bool fetch_elements(const Frame *frame, Slot *slot, Transfer transfer, const Step *reader) {
    if (reader->kind == STEP_LOOP || reader->invocations.count || reader->calls_other_files)
        return false;
    StringList elements = {0};
    LIST_FOR (mention, reader->mentions) {
        if (!leads_to(frame, mention.variable, slot) && !variable_is_part_of(slot->variable, mention.variable))
            continue;
        if (!mention.element || mention.is_conditional || mention.variable != slot->variable)
            return false;
        LIST_PUSH(frame->planner->arena, elements, mention.element);
    }
    LIST_FOR (element, elements) {
        transfer.section = element;
        add_transfer(frame, slot, transfer);
    }
    return true;
}

static bool is_touched_inside(const Frame *frame, const Step *step, const Slot *slot) {
    LIST_FOR (inner, step->steps)
        if (access_to(frame, summary_of(frame->planner->sketch, inner), slot))
            return true;
    return false;
}

static bool has_jump(const Step *step) {
    return run_find_crossing_jump(run_of(step)) != NULL;
}

/* `is_own` says that the summary is of the step's own expressions, and not of the steps in it. */
static void follow_host_access(const Frame *frame, Slot *slot, const Step *step, unsigned access, bool is_own) {
    Planner *planner = frame->planner;
    const Step *reader = is_own || (access & WRITES) ? step : guarded_step(step);
    Transfer fetch = {.step = step, .condition = reader == step ? NULL : step->condition};
    bool reads_elements = !(access & WRITES) && (is_own || !is_touched_inside(frame, reader, slot));
    bool fetches = slot->is_stale && !(reads_elements && fetch_elements(frame, slot, fetch, reader));
    if (fetches) {
        add_transfer(frame, slot, fetch);
        slot->is_stale = fetch.condition != NULL;
    }
    if ((fetches || (access & WRITES)) && step->kind == STEP_ASSIGNMENT)
        LIST_PUSH(planner->arena, planner->plan.costly_assignments, planner->sketch->steps.items[step->index]);
    if (!(access & WRITES))
        return;
    slot->family->is_refused |= has_jump(step);
    slot->unsent_since = step;
    if (slot->has_sibling)
        send(frame, slot);
}

static void follow_host_step(const Frame *frame, const Step *step) {
    const Summary *summary = summary_of(frame->planner->sketch, step);
    LIST_FOR (slot, frame->slots) {
        unsigned access = access_to(frame, summary, slot);
        if (access & (READS | WRITES))
            follow_host_access(frame, slot, step, access, false);
    }
    follow_pointers(frame, summary);
}

static void follow_run(const Frame *frame, StepList steps);

static bool is_recursive(const Frame *frame, const Procedure *callee) {
    return frame && (frame->run.first->procedure == callee || is_recursive(frame->caller, callee));
}

static void add_slot(Frame *frame, Slot model) {
    LIST_FOR (other, frame->slots) {
        bool is_tangled = other->family != model.family && variables_are_allies(other->variable, model.variable);
        other->family->is_refused |= is_tangled;
        model.family->is_refused |= is_tangled;
        if (other->family == model.family && other->variable != model.variable)
            other->has_sibling = model.has_sibling = true;
        if (other->variable == model.variable) {
            other->is_stale |= model.is_stale;
            return;
        }
    }
    Slot *slot = ARENA_NEW(frame->planner->arena, Slot);
    *slot = model;
    LIST_PUSH(frame->planner->arena, frame->slots, slot);
}

static void pass_slot(const Frame *frame, Frame *inner, const Invocation *call, const Slot *slot) {
    Sketch *sketch = frame->planner->sketch;
    const Summary *callee = summary_of(sketch, call->callee->body);
    Slot model = {slot->variable, slot->family, slot->is_external, .is_stale = slot->is_stale};
    if (summary_access_of_allies(callee, slot->variable) || (callee->calls_other_files && slot->is_external))
        add_slot(inner, model);
    LIST_FOR (variable, sketch->variables) {
        if (variable->owner != call->callee || !variable->is_parameter || !variable_is_data(variable) ||
            !summary_access_of_allies(callee, variable) ||
            !leads_to(frame, sketch_variable_of_caller(sketch, call, variable), slot))
            continue;
        slot->family->is_refused |= invocation_actual(call, variable)->is_copied || variable->is_pinned ||
                                    (summary_access(callee, variable) & (SHIFTS | REBINDS));
        model.variable = variable;
        add_slot(inner, model);
    }
}

static void follow_call(const Frame *frame, const Invocation *call) {
    Planner *planner = frame->planner;
    Frame inner = {planner, frame, run_of_body(call->callee), {0}};
    LIST_FOR (slot, frame->slots)
        pass_slot(frame, &inner, call, slot);
    bool is_endless = is_recursive(frame, call->callee);
    LIST_FOR (slot, inner.slots)
        slot->family->is_refused |= is_endless;
    if (!is_endless)
        follow_run(&inner, call->callee->body->steps);
    follow_regions(frame, placement_summary_of_call(planner->placement, call));
    follow_pointers(frame, summary_of(planner->sketch, call->step));
}

/* The expressions of a step that holds or calls regions. No update can stand between them and those regions. */
static void follow_own_expressions(const Frame *frame, const Step *step) {
    Planner *planner = frame->planner;
    Summary host = summary_of_mentions(planner->arena, step), called = {0};
    LIST_FOR (call, step->invocations) {
        bool has_regions = placement_summary(planner->placement, call->callee->body) != NULL;
        summary_add_whole_call(planner->arena, planner->sketch, has_regions ? &called : &host, call);
    }
    LIST_FOR (slot, frame->slots) {
        unsigned access = access_to(frame, &host, slot) & (READS | WRITES);
        slot->family->is_refused |= access && (step->kind == STEP_LOOP || access_to(frame, &called, slot) ||
                                               (step->steps.count && (access & WRITES)));
        if (access)
            follow_host_access(frame, slot, step, access, true);
    }
    LIST_FOR (call, step->invocations)
        if (placement_summary(planner->placement, call->callee->body))
            follow_call(frame, call);
    send_all(frame);
}

static bool *snapshot(const Frame *frame) {
    bool *stale = arena_alloc(frame->planner->arena, (size_t)frame->slots.count * sizeof *stale);
    LIST_FOR (slot, frame->slots)
        stale[slot_index] = slot->is_stale;
    return stale;
}

static void follow_branch(const Frame *frame, const Step *step) {
    follow_own_expressions(frame, step);
    const bool *before = snapshot(frame);
    bool *after = snapshot(frame);
    LIST_FOR (block, step->steps) {
        follow_run(frame, block->steps);
        LIST_FOR (slot, frame->slots) {
            after[slot_index] |= slot->is_stale;
            slot->is_stale = before[slot_index];
        }
    }
    LIST_FOR (slot, frame->slots)
        slot->is_stale = after[slot_index];
}

/* Goes round until nothing more is stale at the top. */
static void follow_loop(const Frame *frame, const Step *step) {
    for (bool has_changed = true; has_changed;) {
        const bool *before = snapshot(frame);
        follow_own_expressions(frame, step);
        follow_run(frame, step->steps);
        has_changed = false;
        LIST_FOR (slot, frame->slots) {
            slot->is_stale |= before[slot_index] || slot->is_stale_at_jump;
            has_changed |= slot->is_stale != before[slot_index];
        }
    }
}

static bool has_room_inside(const Step *step) {
    LIST_FOR (inner, step->steps)
        if (step->kind == STEP_BRANCH ? !has_room_inside(inner) : !inner->has_room_before || !inner->has_room_after)
            return false;
    return true;
}

/* Updates go into the branches that need them, but stay outside a loop that has no region. */
static bool is_followed_inside(const Frame *frame, const Step *step) {
    if (placement_summary(frame->planner->placement, step))
        return true;
    if ((step->kind != STEP_BRANCH && step->kind != STEP_BLOCK) || !has_room_inside(step))
        return false;
    LIST_FOR (slot, frame->slots)
        if (access_to(frame, summary_of(frame->planner->sketch, step), slot))
            return true;
    return false;
}

/* Paths that jump meet the others at a label, and after a construct that a break or an exit leaves. */
static void meet_jumps(const Frame *frame, const Step *destination) {
    LIST_FOR (jump, destination->procedure->jumps)
        if (jump.to == destination)
            LIST_FOR (slot, frame->slots)
                slot->is_stale |= slot->is_stale_at_jump;
}

static void follow_step(const Frame *frame, const Step *step) {
    const Placement *placement = frame->planner->placement;
    bool is_on_device = placement->is_on_device[step->index],
         is_entered = !is_on_device && is_followed_inside(frame, step);
    bool jumps = has_jump(step);
    if (is_on_device || is_entered || jumps || step->is_jump_target)
        send_all(frame);
    /* A label can also be reached from further down. */
    if (step->is_jump_target) {
        meet_jumps(frame, step);
        follow_regions(frame, placement_summary(placement, step->procedure->body));
    }
    LIST_FOR (slot, frame->slots)
        slot->is_stale_at_jump |= jumps && !is_entered && slot->is_stale;
    if (is_on_device) {
        follow_regions(frame, summary_of(frame->planner->sketch, step));
        follow_pointers(frame, summary_of(frame->planner->sketch, step));
    } else if (!is_entered) {
        follow_host_step(frame, step);
    } else if (step->kind == STEP_LOOP) {
        follow_loop(frame, step);
    } else if (step->kind == STEP_BRANCH) {
        follow_branch(frame, step);
    } else {
        follow_own_expressions(frame, step);
        follow_run(frame, step->steps);
    }
    if (is_entered)
        meet_jumps(frame, step);
}

static void follow_run(const Frame *frame, StepList steps) {
    LIST_FOR (step, steps) {
        if (++frame->planner->visits <= MOST_VISITS)
            follow_step(frame, step);
    }
    send_all(frame);
}

/* A procedure that is passed to unknown code runs whenever that does. */
static bool has_callback(const Sketch *sketch) {
    LIST_FOR (procedure, sketch->procedures)
        if (procedure->is_passed)
            return true;
    return false;
}

UpdatePlan plan_updates(const Placement *placement, Run run, FamilyList families) {
    Planner planner = {.placement = placement, .arena = placement->arena, .sketch = placement->sketch};
    Frame frame = {.planner = &planner, .run = run};
    LIST_FOR (family, families) {
        LIST_FOR (owner, family->owners) {
            bool is_external = owner->is_external || (!owner->owner && has_callback(planner.sketch));
            if (!family->is_refused)
                add_slot(&frame, (Slot){owner, family, .is_external = is_external});
        }
    }
    follow_run(&frame, run_steps(run));
    LIST_FOR (family, families)
        family->is_refused |= planner.visits > MOST_VISITS;
    return planner.plan;
}
