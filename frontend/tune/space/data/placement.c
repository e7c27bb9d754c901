#include "frontend/tune/space/data/placement.h"

#include <string.h>

static const Summary no_regions;

Placement placement_new(Arena *arena, Sketch *sketch) {
    size_t count = (size_t)sketch->steps.count;
    Placement placement = {arena, sketch, arena_alloc(arena, count * sizeof(bool)),
                           arena_alloc(arena, count * sizeof(Summary *))};
    LIST_FOR (step, sketch->steps)
        placement.is_on_device[step->index] = step->kind == STEP_DIRECTIVE && directive_is_compute(step->directive);
    return placement;
}

void placement_add(Placement *placement, const Step *step) {
    placement->is_on_device[step->index] = true;
    memset(placement->summaries, 0, (size_t)placement->sketch->steps.count * sizeof(Summary *));
}

const Summary *placement_summary_of_call(const Placement *placement, const Invocation *call) {
    const Summary *callee = placement_summary(placement, call->callee->body);
    if (!callee)
        return NULL;
    Summary *summary = ARENA_NEW(placement->arena, Summary);
    summary_add_call(placement->arena, placement->sketch, summary, call, callee);
    return summary;
}

static Summary *merged(Arena *arena, Summary *summary, const Summary *more) {
    summary = summary || !more ? summary : ARENA_NEW(arena, Summary);
    if (more)
        summary_add(arena, summary, more);
    return summary;
}

const Summary *placement_summary(const Placement *placement, const Step *step) {
    if (placement->is_on_device[step->index])
        return summary_of(placement->sketch, step);
    const Summary **known = &placement->summaries[step->index];
    if (!*known) {
        /* This ends a recursion. */
        *known = &no_regions;
        Summary *summary = NULL;
        LIST_FOR (call, step->invocations)
            summary = merged(placement->arena, summary, placement_summary_of_call(placement, call));
        LIST_FOR (inner, step->steps)
            summary = merged(placement->arena, summary, placement_summary(placement, inner));
        *known = summary ? summary : &no_regions;
    }
    return *known == &no_regions ? NULL : *known;
}
