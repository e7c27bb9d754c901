/* Turns combines, and the barriers of workers, into what the target has: shuffles within a warp, and otherwise a buffer
 * in the gang's memory between barriers. Every thread of the team gets the result. */
#include "translator/ir/values.h"
#include "translator/ir/walk.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

/* Up to this many values are added by every thread itself, which saves the barriers of a tree. */
enum { FEW_VALUES = 8 };

typedef struct Expander {
    Translation *translation;
    IrFunction *function;
    const IrKernel *kernel;
    IrBuilder start; /* For what comes before the kernel's code. */
    Map buffers;
    Map halves; /* From a buffer with two halves to the variable that says where the next combine's starts. */
} Expander;

/* The threads that take part. They are numbered from `first` within the gang. */
typedef struct Group {
    IrTeam team;
    IrExpr *first, *member, *size;
} Group;

static Group group_of(IrBuilder b, const IrKernel *kernel, IrTeam team) {
    if (team == TEAM_GANG || ir_is_constant(kernel->workers, 1))
        return (Group){TEAM_GANG, ir_i32(b, 0), ir_variable(b, kernel->thread), thread_count(b, kernel)};
    IrExpr *first = ir_binary(b, IR_MULTIPLY, ir_variable(b, kernel->worker), kernel->lanes);
    return (Group){TEAM_WORKER, first, ir_variable(b, kernel->lane), kernel->lanes};
}

/* The threads of this thread's warp that belong to the group, whose size divides a warp or is a multiple of one. */
static IrExpr *warp_mask(const Expander *expander, IrBuilder b, Group group) {
    const IrType *u32 = ir_type(IR_U32);
    int warp = expander->translation->target->warp_size;
    IrExpr *all = ir_integer(b, u32, -1), *size = ir_convert(b, u32, group.size);
    IrExpr *ones = ir_binary_number(b, IR_SUBTRACT, ir_binary(b, IR_SHIFT_LEFT, ir_integer(b, u32, 1), size), 1);
    IrExpr *start = ir_convert(b, u32, ir_binary_number(b, IR_REMAINDER, group.first, warp));
    return ir_select(b, ir_binary_number(b, IR_GREATER_EQUAL, size, warp), all,
                     ir_binary(b, IR_SHIFT_LEFT, ones, start));
}

static void meet(const Expander *expander, IrBuilder b, Group group) {
    if (ir_is_constant(group.size, 1))
        return;
    if (group.team == TEAM_GANG)
        ir_barrier(b, TEAM_GANG);
    else
        ir_call_builtin(b, "accc_warp_barrier", NULL, (IrExpr *[IR_MAX_OPERANDS]){warp_mask(expander, b, group)});
}

static void expand_barrier(IrBuilder b, IrStmt *barrier, void *state) {
    const Expander *expander = state;
    const char *builtin = barrier->team == TEAM_CLUSTER ? "accc_cluster_barrier"
                          : barrier->only_waits         ? "accc_device_wait"
                                                        : "accc_device_barrier";
    if (barrier->team > TEAM_GANG)
        ir_call_builtin(b, builtin, NULL, (IrExpr *[IR_MAX_OPERANDS]){0});
    else
        meet(expander, b, group_of(b, expander->kernel, barrier->team));
}

/* Workers and the whole gang use different buffers, since the barrier of one does not hold back the other. */
static IrExpr *buffer_for(Expander *expander, IrBuilder b, IrTeam team, const IrType *element, int length) {
    Arena *arena = expander->translation->arena;
    const IrType *type = ir_array_type(arena, element, length);
    const char *key = arena_format(arena, "%d %s", team, type->name);
    IrExpr *buffer = map_get_name(&expander->buffers, key);
    if (!buffer) {
        buffer = ir_gang_variable(ir_within(b, expander->function->body), "exchange", type);
        map_put_name(arena, &expander->buffers, key, buffer);
    }
    return buffer;
}

static void add_up(IrBuilder b, const IrStmt *combine, IrExpr *buffer, IrExpr *first, IrExpr *count) {
    IrExpr *index;
    ir_assign(b, combine->target, ir_element(b, buffer, first));
    IrBuilder body = ir_open_range(b, ir_binary_number(b, IR_SUBTRACT, count, 1), &index);
    IrExpr *next = ir_binary(b, IR_ADD, first, ir_binary_number(b, IR_ADD, index, 1));
    ir_accumulate(body, combine->operation, combine->target, ir_element(b, buffer, next));
}

/* A loop in which *distance halves from `from` down to 1. */
static IrBuilder open_halving(IrBuilder b, int from, IrExpr **distance) {
    *distance = ir_temporary(b, "distance", ir_i32(b, from));
    IrBuilder body = ir_open_repeat(b, ir_binary_number(b, IR_GREATER, *distance, 0));
    ir_assign(ir_open_other(b), *distance, ir_binary_number(b, IR_SHIFT_RIGHT, *distance, 1));
    return body;
}

static void combine_by_shuffles(Expander *expander, IrBuilder b, const IrStmt *combine, Group group) {
    int warp = expander->translation->target->warp_size, size = (int)group.size->integer;
    IrExpr *total = combine->target, *distance;
    IrBuilder step = open_halving(b, (size < warp ? size : warp) / 2, &distance);
    const IrType *word = ir_type(total->type->size == 8 ? IR_U64 : IR_U32);
    IrExpr *const arguments[IR_MAX_OPERANDS] = {warp_mask(expander, b, group),
                                                ir_convert(b, word, ir_to_bits(b, total)), distance};
    IrExpr *other = ir_call_builtin(step, "accc_shuffle_xor", word, arguments);
    ir_accumulate(step, combine->operation, total, ir_from_bits(b, total->type, other));
    if (size <= warp)
        return;
    IrExpr *buffer = buffer_for(expander, b, group.team, total->type, size / warp);
    meet(expander, b, group);
    IrBuilder leader =
        ir_open_if(b, ir_binary_number(b, IR_EQUAL, ir_binary_number(b, IR_REMAINDER, group.member, warp), 0));
    ir_assign(leader, ir_element(b, buffer, ir_binary_number(b, IR_DIVIDE, group.member, warp)), total);
    meet(expander, b, group);
    add_up(b, combine, buffer, ir_i32(b, 0), ir_i32(b, size / warp));
}

/* Combines use the halves of a buffer in turn. A thread that comes to a half again has passed a barrier since all read
 * it, so each needs only one. */
static void combine_in_small_gang(Expander *expander, IrBuilder b, const IrStmt *combine, Group group) {
    int size = (int)group.size->integer;
    IrExpr *total = combine->target, *buffer = buffer_for(expander, b, group.team, total->type, 2 * size);
    IrExpr *half = map_get(&expander->halves, buffer);
    if (!half) {
        half = ir_temporary(expander->start, "half", ir_i32(b, 0));
        map_put(b.module->arena, &expander->halves, buffer, half);
    }
    ir_assign(b, ir_element(b, buffer, ir_binary(b, IR_ADD, half, group.member)), total);
    meet(expander, b, group);
    ir_assign(b, total, ir_element(b, buffer, half));
    for (int i = 1; i < size; i++)
        ir_accumulate(b, combine->operation, total, ir_element(b, buffer, ir_binary_number(b, IR_ADD, half, i)));
    ir_assign(b, half, ir_binary(b, IR_SUBTRACT, group.size, half));
}

static void combine_through_memory(Expander *expander, IrBuilder b, const IrStmt *combine, Group group) {
    int most = group.size->kind == IR_CONSTANT ? (int)group.size->integer : expander->kernel->max_threads;
    IrExpr *buffer = buffer_for(expander, b, group.team, combine->target->type, expander->kernel->max_threads);
    IrExpr *thread = ir_variable(b, expander->kernel->thread), *own = ir_element(b, buffer, thread);
    meet(expander, b, group);
    ir_assign(b, own, combine->target);
    meet(expander, b, group);
    if (most <= FEW_VALUES) {
        add_up(b, combine, buffer, group.first, group.size);
        return;
    }
    int half = 1;
    while (2 * half < most)
        half *= 2;
    IrExpr *distance;
    IrBuilder step = open_halving(b, half, &distance);
    IrExpr *has_partner = ir_binary(b, IR_LESS, ir_binary(b, IR_ADD, group.member, distance), group.size);
    IrBuilder adder =
        ir_open_if(step, ir_binary(b, IR_AND, ir_binary(b, IR_LESS, group.member, distance), has_partner));
    ir_accumulate(adder, combine->operation, own, ir_element(b, buffer, ir_binary(b, IR_ADD, thread, distance)));
    meet(expander, step, group);
    ir_assign(b, combine->target, ir_element(b, buffer, group.first));
}

static bool can_shuffle(const Expander *expander, const IrType *type, Group group) {
    int64_t warp = expander->translation->target->warp_size;
    if (!warp || !ir_is_scalar(type) || type->size > 8 || group.size->kind != IR_CONSTANT)
        return false;
    return warp % group.size->integer == 0 || group.size->integer % warp == 0;
}

static void expand_combine(IrBuilder b, IrStmt *combine, void *state) {
    Expander *expander = state;
    const IrType *type = combine->target->type;
    b = ir_open_block(b);
    IrExpr *value = combine->value;
    /* All lanes of a worker hold its value, which must count once. */
    if (combine->body_team == TEAM_WORKER) {
        IrExpr *is_leader = ir_binary_number(b, IR_EQUAL, ir_variable(b, expander->kernel->lane), 0);
        value = ir_select(b, is_leader, value, ir_identity(b, combine->operation, type));
    }
    if (value != combine->target)
        ir_assign(b, combine->target, value);
    Group group = group_of(b, expander->kernel, combine->team);
    if (ir_is_constant(group.size, 1))
        return;
    if (can_shuffle(expander, type, group))
        combine_by_shuffles(expander, b, combine, group);
    else if (group.team == TEAM_GANG && group.size->kind == IR_CONSTANT && group.size->integer <= FEW_VALUES)
        combine_in_small_gang(expander, b, combine, group);
    else
        combine_through_memory(expander, b, combine, group);
}

void expand_collectives(Translation *translation, IrFunction *kernel) {
    IrBuilder b = builder_for_body(translation, kernel);
    Expander expander = {translation, kernel, kernel->kernel, .start = ir_detached(b)};
    ir_rewrite(b, IR_BARRIER, expand_barrier, &expander);
    ir_rewrite(b, IR_COMBINE, expand_combine, &expander);
    ir_prepend(b, expander.start.block);
}
