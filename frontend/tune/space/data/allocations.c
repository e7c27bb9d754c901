/* The size of a pointer's allocation, followed through assignments, results and arguments to where it is used. */
#include "frontend/tune/space/data/extents.h"

enum { LONGEST_TRAIL = 12 };

/* The variables whose sizes are being worked out. */
typedef struct Trail {
    const struct Trail *previous;
    const Variable *variable;
    int length;
} Trail;

typedef struct Tracer {
    Arena *arena;
    Sketch *sketch;
    int dimension;
} Tracer;

/* What all the sources of a pointer agree on. */
typedef struct Size {
    const Formula *bytes;
    bool is_unknown;
} Size;

typedef struct Crossing {
    const Tracer *tracer;
    const Invocation *call;
} Crossing;

static void agree(const Tracer *tracer, Size *size, const Formula *bytes) {
    size->is_unknown |= !bytes || (size->bytes && !formula_equal(tracer->arena, size->bytes, bytes));
    size->bytes = bytes;
}

/* NULL if a later statement of the procedure changes what the size was computed from. */
static const Formula *settled(const Tracer *tracer, const Formula *bytes, const Step *allocation) {
    for (const Step *step = allocation; step->parent; step = step->parent)
        LIST_FOR (later, step->parent->steps)
            if (later_index > step->position &&
                summary_changes(tracer->arena, summary_of(tracer->sketch, later), bytes))
                return NULL;
    return bytes;
}

/* The parameter that a call gives this value, and that keeps it. */
static const Formula *parameter_for(const Crossing *crossing, const Formula *value) {
    Arena *arena = crossing->tracer->arena;
    const VariableList *parameters = &crossing->call->callee->parameters;
    LIST_FOR (actual, crossing->call->actuals)
        if (actual_index < parameters->count && formula_equal(arena, actual.value, value) &&
            !parameters->items[actual_index]->definition_count)
            return variable_formula(arena, parameters->items[actual_index]);
    return NULL;
}

static const Formula *value_in_callee(Variable *variable, void *state) {
    const Crossing *crossing = state;
    const Formula *own = variable_formula(crossing->tracer->arena, variable), *passed = parameter_for(crossing, own);
    return passed ? passed : variable->owner ? NULL : own;
}

static const Formula *bytes_of(const Tracer *tracer, Variable *variable, const Trail *trail);

static const Formula *bytes_passed(const Tracer *tracer, Variable *parameter, const Invocation *call,
                                   const Trail *trail) {
    Arena *arena = tracer->arena;
    const Actual *actual = invocation_actual(call, parameter);
    if (!actual || !actual->variable || actual->is_part)
        return NULL;
    Crossing crossing = {tracer, call};
    const Formula *bytes = bytes_of(tracer, sketch_variable_of_caller(tracer->sketch, call, parameter), trail);
    const Formula *length = parameter_for(&crossing, formula_divide(arena, bytes, parameter->element_size));
    return length ? formula_multiply(arena, length, parameter->element_size)
                  : formula_substitute(arena, bytes, value_in_callee, &crossing);
}

static bool is_on_trail(const Trail *trail, const Variable *variable) {
    return trail && (trail->variable == variable || is_on_trail(trail->previous, variable));
}

static void add_binding(const Tracer *tracer, Size *size, Binding binding, const Trail *trail);

static void add_sources(const Tracer *tracer, Size *size, Variable *variable, const Trail *previous) {
    Trail trail = {previous, variable, previous ? previous->length + 1 : 1};
    size->is_unknown |= trail.length > LONGEST_TRAIL || variable->kind != VARIABLE_POINTER;
    if (size->is_unknown || is_on_trail(previous, variable))
        return;
    LIST_FOR (binding, tracer->sketch->bindings)
        if (binding.target == variable &&
            (binding.dimension == tracer->dimension || binding.source || binding.result_of))
            add_binding(tracer, size, binding, &trail);
    if (!variable->is_parameter)
        return;
    const Procedure *owner = variable->owner;
    size->is_unknown |= owner->is_passed || (owner->is_external && !tracer->sketch->has_main);
    LIST_FOR (call, owner->callers)
        agree(tracer, size, bytes_passed(tracer, variable, call, &trail));
}

static void add_binding(const Tracer *tracer, Size *size, Binding binding, const Trail *trail) {
    if (binding.source) {
        size->is_unknown |= binding.is_part;
        add_sources(tracer, size, binding.source, trail);
        return;
    }
    if (binding.dimension > tracer->dimension)
        return;
    const Formula *bytes = binding.bytes;
    Variable *result = binding.result_of ? binding.result_of->callee->result : NULL;
    Tracer inner = {tracer->arena, tracer->sketch, tracer->dimension - binding.dimension};
    Size returned = {0};
    if (result)
        add_sources(&inner, &returned, result, trail);
    if (result && !returned.is_unknown)
        bytes = formula_in_caller(tracer->arena, tracer->sketch, binding.result_of, returned.bytes);
    /* A plain allocator says nothing of the rows that are allocated later. */
    if (!result || returned.is_unknown || returned.bytes || !inner.dimension)
        agree(tracer, size, settled(tracer, bytes, binding.step));
}

static const Formula *bytes_of(const Tracer *tracer, Variable *variable, const Trail *trail) {
    Size size = {0};
    add_sources(tracer, &size, variable, trail);
    return size.is_unknown ? NULL : size.bytes;
}

typedef struct Siblings {
    const Tracer *tracer;
    const Variable *allocated; /* The member as the code that allocates it names it. */
    Variable *record;
} Siblings;

/* The member of the record at hand that is, or was given, this value where the record was made. */
static const Formula *sibling_for(const Siblings *siblings, const Formula *value) {
    Arena *arena = siblings->tracer->arena;
    LIST_FOR (member, siblings->allocated->parent->members)
        if (member->definition_count <= 1 && (formula_equal(arena, value, variable_formula(arena, member)) ||
                                              formula_equal(arena, value, member->definition)))
            return variable_formula(arena, sketch_member(siblings->tracer->sketch, siblings->record, *member));
    return NULL;
}

static const Formula *value_in_record(Variable *variable, void *state) {
    const Siblings *siblings = state;
    const Formula *own = variable_formula(siblings->tracer->arena, variable), *member = sibling_for(siblings, own);
    return member ? member : variable->owner ? NULL : own;
}

static const Formula *bytes_in_record(Siblings siblings, const Formula *bytes) {
    Arena *arena = siblings.tracer->arena;
    const Formula *element_size = siblings.allocated->element_size;
    const Formula *length = sibling_for(&siblings, formula_divide(arena, bytes, element_size));
    return length ? formula_multiply(arena, length, element_size)
                  : formula_substitute(arena, bytes, value_in_record, &siblings);
}

/* Records carry their sizes, as in `m->count = n; m->values = malloc(n * 8)`. Every allocation of the member must
 * agree. */
static const Formula *bytes_by_siblings(const Tracer *tracer, const Variable *member) {
    Size size = {0};
    LIST_FOR (binding, tracer->sketch->bindings) {
        if (binding.target->declared != member->declared || binding.dimension != tracer->dimension)
            continue;
        Size own = {0};
        add_binding(tracer, &own, binding, &(Trail){.variable = binding.target});
        if (own.bytes || own.is_unknown)
            agree(
                tracer, &size,
                bytes_in_record((Siblings){tracer, binding.target, member->parent}, own.is_unknown ? NULL : own.bytes));
    }
    return size.is_unknown ? NULL : size.bytes;
}

const Formula *allocated_length(Arena *arena, Sketch *sketch, Run run, Variable *pointer, int dimension) {
    Tracer tracer = {arena, sketch, dimension};
    const Formula *bytes = bytes_of(&tracer, pointer, NULL);
    bytes = bytes || !pointer->parent ? bytes : bytes_by_siblings(&tracer, pointer);
    Summary summary = summary_of_run(arena, sketch, run);
    if (summary_changes(arena, &summary, bytes))
        return NULL;
    return formula_divide(arena, bytes,
                          dimension + 1 < pointer->open_dimensions ? formula_number(arena, sizeof(void *))
                                                                   : pointer->element_size);
}
