#include "backends/mncore/mapping/blocks.h"

#include "backends/mncore/mapping/views.h"
#include "backends/mncore/reduction.h"

typedef struct Builder {
    Segment *segment;
    Launch *launch;
    Arena *arena;
    MnBlock *block;
    Repetition *repetition;
    MnValue *variables[MOST_GROUPS];
    MnValue *invariants; /* The parameters, and then the counters. */
    Map operand_numbers;
    /* Where it is. */
    int group, trip;
    const Step *step;
    Map values; /* Of that step's expressions. */
} Builder;

static MnPlace place_of(Builder *builder, const Access *access) {
    const Plane *plane = builder->segment->planes.items[access->plane];
    int rank = builder->launch->grid.rank, per_trip = plane->strides[rank] + (int)access->distance_per_trip;
    LmOperand *operand = ARENA_NEW(builder->arena, LmOperand);
    *operand = (LmOperand){.plane = access->plane, .offset_per_trip = per_trip};
    operand->offset = (plane->first_trip + access->offsets[rank]) * plane->strides[rank] + builder->trip * per_trip +
                      (access->is_indexed ? 0 : (int)access->distance);
    bool varies = plane->order == BY_PATTERN;
    for (int axis = 0; axis < rank; axis++) {
        operand->offset += access->offsets[axis] * plane->strides[axis];
        varies = varies || plane->strides[axis];
    }
    operand->group = varies && plane->order != BY_CYCLE ? builder->group : 0;
    intptr_t count = (intptr_t)map_get_text(&builder->operand_numbers, (const char *)operand, sizeof *operand);
    if (!count) {
        LIST_PUSH(builder->arena, builder->repetition->operands, *operand);
        count = builder->repetition->operands.count;
        map_put_text(builder->arena, &builder->operand_numbers, (const char *)operand, sizeof *operand, (void *)count);
    }
    /* Only a halo lets one group reach the cells of another. */
    bool has_halo = !mn_halo_covers(&(MnHalo){0}, &plane->request.view.halo);
    int area = access->plane * MOST_GROUPS + (has_halo ? 0 : operand->group);
    return (MnPlace){.operand = (int)count - 1, .bank = plane->request.bank, .area = area};
}

static MnPlace own_place(Builder *builder, int plane) {
    return place_of(builder, &(Access){.plane = plane});
}

static MnValue load_own(Builder *builder, int plane, IrTypeKind type) {
    return mn_load(builder->block, type, own_place(builder, plane), MN_NO_VALUE);
}

static MnValue operate(Builder *builder, IrExprKind operation, IrTypeKind type, MnValue a, MnValue b) {
    return mn_operate(builder->block, operation, type, (MnValue[]){a, b}, b == MN_NO_VALUE ? 1 : 2);
}

static MnValue choose(Builder *builder, IrTypeKind type, MnValue condition, MnValue value, MnValue other) {
    return condition ? mn_operate(builder->block, IR_SELECT, type, (MnValue[]){condition, value, other}, 3) : value;
}

/* No value stands for true. */
static MnValue both(Builder *builder, MnValue a, MnValue b) {
    return a && b ? operate(builder, IR_AND, IR_BOOL, a, b) : a ? a : b;
}

static MnValue invariant(Builder *builder, int slot, IrTypeKind type, MnCell cell) {
    if (!builder->invariants[slot]) {
        builder->invariants[slot] = mn_invariant(builder->block, type, builder->repetition->invariants.count);
        LIST_PUSH(builder->arena, builder->repetition->invariants, cell);
    }
    return builder->invariants[slot];
}

static MnValue counter_value(Builder *builder, int counter) {
    const Segment *segment = builder->segment;
    const MnKernel *kernel = builder->launch->kernel;
    if (counter == segment->trips.counter)
        return load_own(builder, segment->trips_plane, IR_I64);
    if (counter >= kernel->counts.count)
        return invariant(builder, kernel->parameters.count + counter, IR_I64, builder->launch->counters[counter]);
    int plane = segment->counter_planes[counter];
    return plane == NO_PLANE ? mn_constant(builder->block, IR_I64, 0) : load_own(builder, plane, IR_I64);
}

static MnValue is_running(Builder *builder) {
    const Limit *limit = &builder->launch->limit;
    if (!limit->counts)
        return MN_NO_VALUE;
    MnValue counter = counter_value(builder, limit->counter);
    return operate(builder, IR_LESS, IR_BOOL, counter, load_own(builder, builder->segment->limit_plane, IR_I64));
}

static MnValue variable_value(Builder *builder, int variable) {
    MnValue *value = &builder->variables[builder->group][variable];
    IrTypeKind type = builder->launch->kernel->variables.items[variable];
    int plane = builder->segment->variable_planes[variable];
    if (!*value)
        *value = plane == NO_PLANE ? mn_constant(builder->block, type, 0) : load_own(builder, plane, type);
    return *value;
}

static IrTypeKind type_in_pe(IrTypeKind type) {
    return type == IR_F80 ? IR_F64 : type;
}

static MnValue value_of(Builder *builder, const MnExpr *expr);

static MnValue compute(Builder *builder, const MnExpr *expr) {
    IrTypeKind type = type_in_pe(expr->type);
    if (expr->kind == MN_LOAD) {
        const Access *access = map_get(&builder->step->loads, expr);
        MnValue index = access->index_plane == NO_PLANE ? MN_NO_VALUE : load_own(builder, access->index_plane, IR_I64);
        return mn_load(builder->block, type, place_of(builder, access), index);
    }
    MnValue operands[IR_MAX_OPERANDS];
    for (int i = 0; i < expr->operand_count; i++)
        operands[i] = value_of(builder, expr->operands[i]);
    return expr->operation == IR_MATH
               ? mn_math(builder->block, expr->function, type, operands, expr->operand_count)
               : mn_operate(builder->block, expr->operation, type, operands, expr->operand_count);
}

static MnValue value_of(Builder *builder, const MnExpr *expr) {
    if (!expr)
        return MN_NO_VALUE;
    switch (expr->kind) {
    case MN_CONSTANT:
        return mn_constant(builder->block, expr->type, expr->constant);
    case MN_PARAMETER:
        return invariant(builder, expr->number, expr->type, builder->launch->arguments[expr->number].value);
    case MN_COUNTER:
        return counter_value(builder, expr->number);
    case MN_VARIABLE:
        return variable_value(builder, expr->number);
    default:
        break;
    }
    MnValue value = (MnValue)(intptr_t)map_get(&builder->values, expr);
    if (!value) {
        value = compute(builder, expr);
        map_put(builder->arena, &builder->values, expr, (void *)(intptr_t)value);
    }
    return value;
}

static MnValue index_of(Builder *builder) {
    const MnStmt *statement = builder->step->statement;
    const Access *access = &builder->step->target;
    if (!access->is_indexed)
        return MN_NO_VALUE;
    MnValue index = operate(builder, IR_CONVERT, IR_I64, value_of(builder, statement->index), MN_NO_VALUE);
    if (statement->kind != MN_LOOKUP)
        return index;
    MnValue shift = mn_constant(builder->block, IR_I64, __builtin_ctz(mn_type_size(statement->type)));
    if (access->distance) {
        MnValue distance = mn_invariant(builder->block, IR_I64, builder->repetition->invariants.count);
        LIST_PUSH(builder->arena, builder->repetition->invariants, (MnCell)access->distance);
        index = operate(builder, IR_ADD, IR_I64, index, distance);
    }
    return operate(builder, IR_SHIFT_RIGHT, IR_I64, index, shift);
}

static void build_assignment(Builder *builder) {
    const MnStmt *statement = builder->step->statement;
    const Limit *limit = &builder->launch->limit;
    IrTypeKind type = builder->launch->kernel->variables.items[statement->variable];
    MnValue value;
    if (statement->kind == MN_ASSIGN) {
        value = value_of(builder, statement->value);
    } else {
        MnValue index = index_of(builder);
        value = mn_load(builder->block, type, place_of(builder, &builder->step->target), index);
    }
    MnValue condition = value_of(builder, statement->condition);
    if (limit->counts && limit->outlives[statement->variable])
        condition = both(builder, condition, is_running(builder));
    if (condition)
        value = choose(builder, type, condition, value, variable_value(builder, statement->variable));
    builder->variables[builder->group][statement->variable] = value;
}

typedef struct Store {
    MnValue value, index, condition;
} Store;

/* An idle lane's index is anything, and must not reach other planes. */
static MnValue is_within(Builder *builder, MnValue index, int64_t length) {
    MnValue as_unsigned = operate(builder, IR_CONVERT, IR_U64, index, MN_NO_VALUE);
    return operate(builder, IR_LESS, IR_BOOL, as_unsigned, mn_constant(builder->block, IR_U64, length));
}

static Store prepare_store(Builder *builder) {
    const MnStmt *statement = builder->step->statement;
    const Segment *segment = builder->segment;
    Store store = {.value = value_of(builder, statement->value)};
    store.index = index_of(builder);
    store.condition = value_of(builder, statement->condition);
    MnValue is_lane = MN_NO_VALUE;
    if (segment->limit_plane != NO_PLANE)
        is_lane = is_running(builder);
    else if (builder->step->target.skips_idles)
        is_lane = load_own(builder, segment->lanes_plane, IR_BOOL);
    store.condition = both(builder, store.condition, is_lane);
    if (store.index)
        store.condition = both(builder, store.condition,
                               is_within(builder, store.index, builder->launch->array_lengths[statement->array]));
    return store;
}

static void finish_store(Builder *builder, Store store) {
    const Segment *segment = builder->segment;
    if (segment->shared_addresses && builder->step == segment->steps.items[segment->steps.count - 1]) {
        MnValue has_stored = store.condition ? store.condition : mn_constant(builder->block, IR_BOOL, 1);
        mn_store(builder->block, own_place(builder, segment->stored_plane), MN_NO_VALUE, has_stored, MN_NO_VALUE);
        store.condition = MN_NO_VALUE;
    }
    mn_store(builder->block, place_of(builder, &builder->step->target), store.index, store.value, store.condition);
}

/* All groups load before any stores, since accesses to a plane with a halo keep their order. */
static void build_step(Builder *builder, const Step *step) {
    Store stores[MOST_GROUPS];
    int groups = builder->repetition->groups;
    bool is_store = !mn_sets_variable(step->statement);
    builder->step = step;
    for (int group = 0; group < groups; group++) {
        builder->group = group;
        builder->values = (Map){0};
        if (is_store)
            stores[group] = prepare_store(builder);
        else
            build_assignment(builder);
    }
    for (int group = 0; is_store && group < groups; group++) {
        builder->group = group;
        finish_store(builder, stores[group]);
    }
}

static void store_variables(Builder *builder) {
    for (int variable = 0; variable < builder->launch->kernel->variables.count; variable++) {
        int plane = builder->segment->variable_planes[variable];
        if (plane == NO_PLANE || !builder->segment->planes.items[plane]->request.is_written)
            continue;
        for (builder->group = 0; builder->group < builder->repetition->groups; builder->group++)
            mn_store(builder->block, own_place(builder, plane), MN_NO_VALUE, variable_value(builder, variable),
                     MN_NO_VALUE);
    }
}

static MnValue identity_of(Builder *builder, const Total *total) {
    return mn_constant(builder->block, total->type, mn_cell_identity(total->operation, total->type));
}

static MnValue combine(Builder *builder, const Total *total, MnValue a, MnValue b) {
    static const IrExprKind operators[] = {
        [REDUCTION_ADD] = IR_ADD,       [REDUCTION_MULTIPLY] = IR_MULTIPLY, [REDUCTION_BIT_AND] = IR_BIT_AND,
        [REDUCTION_BIT_OR] = IR_BIT_OR, [REDUCTION_BIT_XOR] = IR_BIT_XOR,   [REDUCTION_AND] = IR_AND,
        [REDUCTION_OR] = IR_OR,         [REDUCTION_EQUIVALENT] = IR_EQUAL};
    IrTypeKind type = total->type;
    if (total->operation == REDUCTION_MAX || total->operation == REDUCTION_MIN)
        return mn_math(builder->block, total->operation == REDUCTION_MAX ? "max" : "min", type, (MnValue[]){a, b}, 2);
    IrExprKind operation = operators[total->operation];
    bool is_logical = operation == IR_AND || operation == IR_OR || operation == IR_EQUAL;
    IrTypeKind working = is_logical ? IR_BOOL : mn_type_size(type) < mn_type_size(IR_I32) ? IR_I32 : type;
    a = operate(builder, IR_CONVERT, working, a, MN_NO_VALUE);
    b = operate(builder, IR_CONVERT, working, b, MN_NO_VALUE);
    return operate(builder, IR_CONVERT, type, operate(builder, operation, working, a, b), MN_NO_VALUE);
}

static void build_total(Builder *builder, const Total *total) {
    MnValue sum = load_own(builder, total->plane, total->type);
    for (builder->group = 0; builder->group < builder->repetition->groups; builder->group++) {
        MnValue share = mn_load(builder->block, total->type, place_of(builder, &total->source), MN_NO_VALUE);
        MnValue is_lane = load_own(builder, builder->segment->lanes_plane, IR_BOOL);
        MnValue counts = both(builder, is_lane, is_running(builder));
        sum = combine(builder, total, sum, choose(builder, total->type, counts, share, identity_of(builder, total)));
    }
    mn_store(builder->block, own_place(builder, total->plane), MN_NO_VALUE, sum, MN_NO_VALUE);
}

static Builder builder_new(Segment *segment, int groups, int trips) {
    Launch *launch = segment->launch;
    const MnKernel *kernel = launch->kernel;
    Arena *arena = &launch->brief;
    Builder builder = {
        .segment = segment, .launch = launch, .arena = arena, .block = mn_block_new(arena, kernel->contracts_fma)};
    builder.repetition = ARENA_NEW(arena, Repetition);
    *builder.repetition = (Repetition){.groups = groups, .trips = trips};
    builder.invariants =
        arena_alloc(arena, (size_t)(kernel->parameters.count + kernel->counter_count) * sizeof(MnValue));
    for (int group = 0; group < groups; group++)
        builder.variables[group] = arena_alloc(arena, (size_t)kernel->variables.count * sizeof(MnValue));
    return builder;
}

static Repetition *compile(Builder *builder, bool anneals) {
    builder->repetition->code = mn_block_compile(builder->launch->mapper->code, builder->block, anneals);
    return builder->repetition->code ? builder->repetition : NULL;
}

Repetition *build_repetition(Segment *segment, int groups, int trips, bool anneals) {
    Builder builder = builder_new(segment, groups, trips);
    for (builder.trip = 0; builder.trip < trips; builder.trip++)
        LIST_FOR (step, segment->steps)
            build_step(&builder, step);
    builder.trip = 0;
    store_variables(&builder);
    if (segment->total)
        build_total(&builder, segment->total);
    return compile(&builder, anneals);
}

Repetition *build_start_of_total(Segment *segment) {
    Builder builder = builder_new(segment, 1, 1);
    MnValue identity = identity_of(&builder, segment->total);
    mn_store(builder.block, own_place(&builder, segment->total->plane), MN_NO_VALUE, identity, MN_NO_VALUE);
    return compile(&builder, false);
}
