/* Sizes are made up for the region's arguments, and the launcher's assignments then give the kernel's parameters. */
#include "backends/mncore/preview/example.h"

#include "translator/ir/walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct Chooser {
    MnExample *example;
    IrBuilder b;
    int64_t size;
    bool has_bounds;     /* Of Fortran's arrays. */
    bool is_in_launcher; /* There, what cannot be worked out may well be of no concern to the kernel. */
    Map values;          /* By variable: a constant. */
    IrVarList chosen;
} Chooser;

void mn_example_assume(MnExample *example, const char *text) {
    LIST_FOR (known, example->assumptions)
        if (strcmp(known, text) == 0)
            return;
    LIST_PUSH(example->module->arena, example->assumptions, text);
}

bool mn_example_takes(const MnExample *example, const ArrayLayout *layout) {
    return layout->generation == LAYOUT_ANY_GENERATION || layout->generation == example->generation;
}

static const IrRegion *region_of(const IrModule *module, const IrFunction *function) {
    LIST_FOR (region, module->regions) {
        IrStmtList launches = ir_find_all(module->arena, region->body, IR_LAUNCH);
        LIST_FOR (launch, launches)
            if (launch->callee == function)
                return region;
    }
    return NULL;
}

/* Enough to keep the PEs busy, with a stream that is still short. */
static int64_t size_for(const MnExample *example) {
    static const int64_t by_depth[] = {1, 16384, 1024, 128, 32, 8};
    LIST_FOR (hint, example->region->layout_hints)
        if (hint.layout->rank == example->kernel->counts.count && hint.layout->extents[0])
            return hint.layout->extents[0];
    int depth = example->kernel->counter_count + (example->kernel->counts.count == 0);
    return by_depth[depth < COUNT_OF(by_depth) ? depth : COUNT_OF(by_depth) - 1];
}

/* The host evaluates these as lbound(a,2), accc_f_stride(a,2_4) and so on. */
static int64_t fortran_bound(const Chooser *chooser, const IrVar *bound) {
    const char *comma = strrchr(bound->spelling, ',');
    if (!bound->is_stride || !comma)
        return strncmp(bound->spelling, "lbound(", strlen("lbound(")) == 0 ? 1 : chooser->size;
    uint64_t stride = 1;
    for (long dimension = strtol(comma + 1, NULL, 10); dimension > 1; dimension--)
        stride *= (uint64_t)chooser->size;
    return (int64_t)stride;
}

static IrExpr *made_up(Chooser *chooser, IrVar *variable) {
    enum { HALO_CELLS = 2 }; /* An array is often declared as a(0:n+1). */
    Arena *arena = chooser->b.module->arena;
    if (!ir_is_integer(variable->type) || variable->type->size < 4)
        return ir_number(chooser->b, variable->type, 1);
    if (variable->is_array_bound && variable->spelling)
        return ir_number(chooser->b, variable->type, fortran_bound(chooser, variable));
    if (variable->source == SOURCE_VALUE && strcmp(variable->name, "extent") == 0)
        return ir_number(chooser->b, variable->type, chooser->size);
    LIST_PUSH(arena, chooser->chosen, variable);
    bool leaves_halo = chooser->has_bounds && chooser->size > HALO_CELLS;
    return ir_number(chooser->b, variable->type, chooser->size - (leaves_halo ? HALO_CELLS : 0));
}

static IrExpr *value_of(IrBuilder b, IrVar *variable, void *state) {
    Chooser *chooser = state;
    IrExpr *value = map_get(&chooser->values, variable);
    if (value || variable->type->kind == IR_POINTER || !ir_is_scalar(variable->type) ||
        (chooser->is_in_launcher && variable->source == SOURCE_LAUNCHER && !variable->estimate))
        return value;
    value = made_up(chooser, variable);
    map_put(b.module->arena, &chooser->values, variable, value);
    return value;
}

/* The first value of a counter stands for all. */
static void follow_assignment(IrStmt *statement, void *state) {
    Chooser *chooser = state;
    if (statement->kind != IR_ASSIGN || statement->target->kind != IR_VARIABLE ||
        map_get(&chooser->values, statement->target->variable))
        return;
    IrVar *variable = statement->target->variable;
    IrExpr *value = ir_replace_variables(chooser->b, statement->value, value_of, chooser);
    if (value->kind == IR_CONSTANT && !variable->estimate)
        map_put(chooser->b.module->arena, &chooser->values, variable, value);
}

static const char *title_of(const IrVar *variable) {
    return variable->spelling ? variable->spelling : variable->name;
}

static void state_assumptions(const Chooser *chooser) {
    Arena *arena = chooser->b.module->arena;
    LIST_FOR (variable, chooser->chosen) {
        const IrExpr *value = map_get(&chooser->values, variable);
        mn_example_assume(chooser->example,
                          arena_format(arena, "%s = %lld", title_of(variable), (long long)value->integer));
    }
    if (chooser->has_bounds)
        mn_example_assume(chooser->example, arena_format(arena, "extents of %lld", (long long)chooser->size));
}

void mn_example_choose_numbers(MnExample *example) {
    IrModule scratch = *example->module;
    const IrFunction *function = example->function;
    example->region = region_of(example->module, function);
    example->arguments = arena_alloc(scratch.arena, (size_t)function->parameters.count * sizeof(MnArgument));
    Chooser chooser = {.example = example, .b = {&scratch, NULL, function->loc}, .size = size_for(example)};
    LIST_FOR (parameter, function->parameters)
        chooser.has_bounds |= parameter->is_array_bound;
    chooser.is_in_launcher = true;
    ir_walk(example->region->body, follow_assignment, &chooser);
    chooser.is_in_launcher = false;
    LIST_FOR (parameter, function->parameters) {
        const IrExpr *value = value_of(chooser.b, parameter, &chooser);
        IrTypeKind type = parameter->type->kind;
        if (value && type != IR_POINTER)
            example->arguments[parameter_index].value = ir_is_float(value->type)
                                                            ? mn_cell_of_real(type, (double)value->real)
                                                            : mn_cell_of_integer(type, (uint64_t)value->integer);
    }
    state_assumptions(&chooser);
}
