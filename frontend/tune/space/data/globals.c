#include "frontend/tune/space/data/globals.h"

/* What the procedures that the code calls do. Of its variables, only the globals mean anything. */
static Summary summary_of_callees(Arena *arena, Sketch *sketch, const Summary *code) {
    Summary all = {0};
    LIST_FOR (callee, code->callees)
        summary_add(arena, &all, summary_of(sketch, callee->body));
    return all;
}

static bool needs_declaring(const Variable *variable) {
    return !variable->owner && !variable->is_constant;
}

static bool is_declarable(Sketch *sketch, const Variable *global) {
    LIST_FOR (step, sketch->steps)
        if (step_compute_construct(step) == step && summary_access(summary_of(sketch, step), global))
            return false;
    return global->declare_line && (!variable_is_data(global) || global->is_allocatable) && global->ally == global &&
           !global->members.count && !global->is_pinned;
}

static bool has_room_for_updates(Sketch *sketch, Run run, const Variable *global, unsigned access) {
    return run.first->has_room_before && (run.last->has_room_after || !(access & WRITES)) &&
           sketch_can_name(sketch, run.first, global);
}

const Variable *find_undeclarable_global(Sketch *sketch, const Step *step) {
    Summary routines = summary_of_callees(sketch->arena, sketch, summary_of(sketch, step));
    LIST_FOR (touch, routines.touches)
        if (needs_declaring(touch.variable) &&
            !(is_declarable(sketch, touch.variable) &&
              has_room_for_updates(sketch, run_of(step), touch.variable, touch.access)))
            return touch.variable;
    return NULL;
}

bool will_be_declared(const Placement *placement, const Variable *variable) {
    if (!needs_declaring(variable) || !variable->is_allocatable)
        return false;
    LIST_FOR (step, placement->sketch->steps)
        if (placement->is_on_device[step->index])
            LIST_FOR (callee, summary_of(placement->sketch, step)->callees)
                if (summary_access(summary_of(placement->sketch, callee->body), variable))
                    return true;
    return false;
}

static void declare(Draft *draft, Variable *global) {
    TransferList transfers = {0};
    LIST_FOR (run, draft->regions) {
        Summary region = summary_of_run(draft->arena, draft->sketch, run);
        unsigned access = summary_access(&region, global);
        if (access && !has_room_for_updates(draft->sketch, run, global, access))
            return;
        if (access)
            LIST_PUSH(draft->arena, transfers, ((Transfer){run.first, .is_to_device = true, .section = global->name}));
        if (access & WRITES)
            LIST_PUSH(draft->arena, transfers, ((Transfer){run.last, .is_after = true, .section = global->name}));
    }
    LIST_PUSH(draft->arena, draft->declared, global);
    LIST_FOR (transfer, transfers)
        LIST_PUSH(draft->arena, draft->transfers, transfer);
}

void draft_declarations(Draft *draft) {
    Summary regions = draft_summary(draft);
    Summary routines = summary_of_callees(draft->arena, draft->sketch, &regions);
    LIST_FOR (touch, routines.touches)
        if (needs_declaring(touch.variable) && is_declarable(draft->sketch, touch.variable))
            declare(draft, touch.variable);
}
