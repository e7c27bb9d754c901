#include "frontend/tune/space/sketch/sketch.h"

#include <string.h>

/* What must stand right before its loop. */
static const char *const loop_hints[] = {
    " # pragma gcc ivdep",
    " # pragma gcc unroll",
    " # pragma unroll",
    " # pragma clang loop",
    " # pragma omp simd",
    " !gcc$",
    "cgcc$",
    " !dir$",
};

Procedure *sketch_add_procedure(Sketch *sketch, const char *name) {
    Procedure *procedure = ARENA_NEW(sketch->arena, Procedure);
    procedure->name = name;
    LIST_PUSH(sketch->arena, sketch->procedures, procedure);
    return procedure;
}

Step *sketch_add_step(Sketch *sketch, Procedure *procedure, Step *parent, StepKind kind) {
    Step *step = ARENA_NEW(sketch->arena, Step);
    *step = (Step){.kind = kind, .index = sketch->steps.count, .procedure = procedure, .parent = parent};
    step->last_index = step->index;
    LIST_PUSH(sketch->arena, sketch->steps, step);
    if (parent) {
        step->position = parent->steps.count;
        LIST_PUSH(sketch->arena, parent->steps, step);
    }
    return step;
}

void sketch_finish_step(Sketch *sketch, Step *step) {
    step->last_index = sketch->steps.count - 1;
}

static bool is_loop_hint(Line line) {
    for (int i = 0; i < COUNT_OF(loop_hints); i++)
        if (line_after(line, loop_hints[i]))
            return true;
    return false;
}

Line sketch_place_step(const Sketch *sketch, Step *step, size_t begin, size_t end) {
    const Listing *expansion = &sketch->source.expansion;
    const Line *first = listing_line_at(expansion, begin), *last = listing_line_at(expansion, end ? end - 1 : 0);
    step->line = step->first_line = first->number;
    step->last_line = last->number;
    const Line *own = first;
    while (!own->number && own > expansion->lines.items)
        own--;
    step->shown_line = own->number + (own != first);
    while (is_loop_hint(listing_line(&sketch->source.file, step->first_line - 1)))
        step->first_line--;
    Line above = listing_line(&sketch->source.file, step->first_line - 1);
    if (!first->number || !last->number)
        step->crowding = "it comes from an included file";
    else if (!first->is_first || expansion->bytes + begin > first->begin + line_indent(*first) ||
             (sketch->source.form == FORM_C && line_is_continued(above)))
        step->crowding = "it shares its first line with other code";
    step->has_room_before = !step->crowding;
    step->has_room_after = first->number && last->number && last->is_last;
    Line rest = *last;
    rest.begin = expansion->bytes + end;
    rest.length = rest.begin < last->begin + last->length ? (int)(last->begin + last->length - rest.begin) : 0;
    return rest;
}

Variable *sketch_add_variable(Sketch *sketch, Variable model) {
    Variable *variable = ARENA_NEW(sketch->arena, Variable);
    *variable = model;
    variable->ally = variable;
    LIST_PUSH(sketch->arena, sketch->variables, variable);
    return variable;
}

void sketch_add_mention(Sketch *sketch, Step *step, Mention mention) {
    if (!mention.variable)
        return;
    LIST_PUSH(sketch->arena, step->mentions, mention);
    mention.variable->definition_count += mention.variable->kind == VARIABLE_SCALAR && (mention.access & WRITES);
}

Invocation *sketch_add_invocation(Sketch *sketch, Step *step, Procedure *callee) {
    Invocation *invocation = ARENA_NEW(sketch->arena, Invocation);
    *invocation = (Invocation){.callee = callee, .step = step};
    LIST_PUSH(sketch->arena, step->invocations, invocation);
    LIST_PUSH(sketch->arena, callee->callers, invocation);
    return invocation;
}

void sketch_add_binding(Sketch *sketch, Binding binding) {
    LIST_PUSH(sketch->arena, sketch->bindings, binding);
    unsigned access = !binding.source ? REBINDS : binding.is_part ? REDIRECTS | SHIFTS : REDIRECTS;
    sketch_add_mention(sketch, binding.step, (Mention){.variable = binding.target, .access = access});
    if (binding.source)
        variables_ally(binding.target, binding.source);
}

void variables_ally(Variable *a, Variable *b) {
    if (variables_are_allies(a, b))
        return;
    Variable *next = a->ally;
    a->ally = b->ally;
    b->ally = next;
}

void variable_define(Variable *variable, const Formula *value) {
    if (variable && variable->kind == VARIABLE_SCALAR)
        variable->definition = value;
}

Variable *sketch_member(Sketch *sketch, Variable *parent, Variable model) {
    LIST_FOR (member, parent->members)
        if (strcmp(member->member_name, model.member_name) == 0)
            return member;
    const char *selector = sketch->source.form != FORM_C ? "%" : parent->kind == VARIABLE_POINTER ? "->" : ".";
    Variable *member = sketch_add_variable(
        sketch, (Variable){.kind = model.kind,
                           .name = arena_format(sketch->arena, "%s%s%s", parent->name, selector, model.member_name),
                           .declared = model.declared,
                           .owner = parent->owner,
                           .parent = parent,
                           .member_name = model.member_name,
                           .open_dimensions = model.open_dimensions,
                           .element_size = model.element_size,
                           .is_parameter = parent->is_parameter,
                           .is_external = parent->is_external,
                           .is_pinned = model.is_pinned});
    LIST_PUSH(sketch->arena, parent->members, member);
    return member;
}

const Actual *invocation_actual(const Invocation *invocation, const Variable *variable) {
    while (variable->parent)
        variable = variable->parent;
    LIST_FOR (parameter, invocation->callee->parameters)
        if (parameter == variable && parameter_index < invocation->actuals.count)
            return &invocation->actuals.items[parameter_index];
    return NULL;
}

Variable *sketch_variable_of_caller(Sketch *sketch, const Invocation *invocation, Variable *variable) {
    if (variable->owner != invocation->callee)
        return variable;
    const Actual *actual = invocation_actual(invocation, variable);
    if (!actual || !actual->variable)
        return NULL;
    if (!variable->parent || actual->is_part)
        return actual->variable;
    return sketch_member(sketch, sketch_variable_of_caller(sketch, invocation, variable->parent), *variable);
}

bool sketch_can_name(const Sketch *sketch, const Step *step, const Variable *variable) {
    return variable->parent ? sketch_can_name(sketch, step, variable->parent)
                            : sketch->is_visible(sketch, step, variable);
}

const Formula *variable_formula(Arena *arena, Variable *variable) {
    bool is_number = variable && variable->kind == VARIABLE_SCALAR;
    return is_number ? formula_factor(arena, (Factor){.text = variable->name, .variable = variable}) : NULL;
}

bool variable_is_data(const Variable *variable) {
    return variable->kind != VARIABLE_SCALAR;
}

bool variable_is_part_of(const Variable *variable, const Variable *whole) {
    while (variable && variable != whole)
        variable = variable->parent;
    return variable != NULL;
}

bool variables_are_allies(const Variable *a, const Variable *b) {
    const Variable *ally = a;
    while (ally != b && ally->ally != a)
        ally = ally->ally;
    return ally == b;
}

const Jump *run_find_crossing_jump(Run run) {
    const Procedure *procedure = run.first->procedure;
    LIST_FOR (jump, procedure->jumps)
        if (run_holds(run, jump.from) != run_holds(run, jump.to))
            return &procedure->jumps.items[jump_index];
    return NULL;
}

Run run_with_exits(const Step *step) {
    Run run = run_of(step);
    LIST_FOR (jump, step->procedure->jumps)
        if (run_holds(run, jump.from) && jump.to && jump.to->parent == step->parent && jump.to->index > run.last->index)
            run.last = jump.to;
    return run;
}

bool step_forbids_directives(const Step *step) {
    return step->parent && (step->parent->holds_only_device_code || step_forbids_directives(step->parent));
}

const Step *step_compute_construct(const Step *step) {
    while (step && !(step->kind == STEP_DIRECTIVE && directive_is_compute(step->directive)))
        step = step->parent;
    return step;
}
