/* Gives each iteration of a loop its own copy of a variable or an array, and leaves in the original what the
 * sequential loop would. */
#include "translator/analysis/flow.h"
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/optimize/parallel/parallelising.h"

enum { LARGEST_COPY = 1 << 20 };

static bool writes(Arena *arena, IrStmt *statement, const IrVar *variable) {
    Usage usage = usage_of_statement(arena, statement);
    return uses_of(&usage, variable) & USE_WRITE;
}

/* Whether every iteration of `loop` takes the statement's inner code as often as every other. */
static bool is_taken_alike(const Effects *loop, IrStmt *statement) {
    if (statement->kind == IR_FOR)
        return has_steady_bounds(loop, statement->loop);
    return statement->kind == IR_BLOCK || (statement->kind == IR_IF && is_unchanged_by(loop, statement->value));
}

bool has_value_of_last_iteration(const Effects *loop, const IrBlock *body, const IrVar *variable) {
    Arena *arena = loop->usage.arena;
    if (!body || is_always_set(arena, body, variable))
        return true;
    LIST_FOR (statement, body->statements) {
        if (!is_self_contained(arena, statement))
            return false;
        if (writes(arena, statement, variable) &&
            !(is_taken_alike(loop, statement) && has_value_of_last_iteration(loop, statement->body, variable) &&
              has_value_of_last_iteration(loop, statement->other, variable)))
            return false;
    }
    return true;
}

static IrExpr *and_in_last_iteration(IrBuilder b, IrExpr *condition, const IrLoop *loop) {
    const IrDimension *dimension = loop->dimensions.items[0];
    IrExpr *is_last =
        ir_binary(b, IR_EQUAL, ir_position_in(b, dimension), ir_binary_number(b, IR_SUBTRACT, dimension->count, 1));
    return condition ? ir_binary(b, IR_AND, condition, is_last) : is_last;
}

static IrStmt *sole_inner_loop(const Effects *loop, const IrBlock *body) {
    IrStmt *inner = body->statements.count == 1 ? body->statements.items[0] : NULL;
    return inner && inner->kind == IR_FOR && has_steady_bounds(loop, inner->loop) ? inner : NULL;
}

/* The store goes where the copy is set, so that a perfect nest stays one. */
static void store_last_value(IrBuilder b, IrExpr *is_last, IrVar *original, IrVar *copy) {
    Arena *arena = b.module->arena;
    if (is_always_set(arena, b.block, copy)) {
        ir_assign(ir_open_if(b, is_last), ir_variable(b, original), ir_variable(b, copy));
        return;
    }
    LIST_FOR (statement, b.block->statements) {
        if (!writes(arena, statement, copy))
            continue;
        IrExpr *inside = statement->kind == IR_FOR ? and_in_last_iteration(b, is_last, statement->loop) : is_last;
        store_last_value(ir_within(b, statement->body), inside, original, copy);
        if (statement->other)
            store_last_value(ir_within(b, statement->other), inside, original, copy);
    }
}

typedef struct Flagging {
    const IrVar *copy;
    IrExpr *is_set;
} Flagging;

static void flag_store(IrBuilder b, IrStmt *statement, void *state) {
    const Flagging *flagging = state;
    ir_append(b, statement);
    if (statement->target && ir_is_variable(statement->target, flagging->copy))
        ir_assign(b, flagging->is_set, ir_i32(b, 1));
}

/* Any iteration may be the last to set it. Each piece of the value is put below the iteration's number, so the largest
 * of those words has the piece that is wanted. */
static void keep_last_store(IrBuilder before, IrStmt *loop, IrBuilder after, IrVar *original, IrVar *copy) {
    IrBuilder body = ir_within(before, loop->body);
    const IrDimension *dimension = loop->loop->dimensions.items[0];
    const IrType *u64 = ir_type(IR_U64);
    int width = dimension->index->type->size <= 4 ? 32 : 22;
    int64_t mask = (INT64_C(1) << width) - 1;
    Flagging flagging = {copy, ir_local(body, "is_set", ir_type(IR_I32))};
    ir_rewrite(body, IR_ASSIGN, flag_store, &flagging);
    ir_rewrite(body, IR_CALL, flag_store, &flagging);
    IrBuilder start = ir_detached(body);
    ir_assign(start, flagging.is_set, ir_i32(body, 0));
    ir_prepend(body, start.block);
    IrBuilder offer = ir_open_if(body, flagging.is_set);
    IrExpr *number = ir_convert(body, u64, ir_binary_number(body, IR_ADD, ir_position_in(body, dimension), 1));
    IrExpr *bits = ir_convert(body, u64, ir_to_bits(body, ir_variable(body, copy))), *whole = ir_integer(body, u64, 0);
    IrExpr *word = NULL;
    for (int shift = 0; shift < 8 * copy->type->size || !word; shift += width) {
        word = ir_temporary(before, "latest", ir_integer(body, u64, 0));
        IrVar *accumulator = ir_new_variable(body, "latest", u64, SOURCE_ASSIGNED);
        ir_add_reduction(body, &loop->loop->reductions,
                         (IrReduction){.operation = REDUCTION_MAX, .accumulator = accumulator, .target = word});
        IrExpr *piece = ir_binary_number(body, IR_BIT_AND, ir_binary_number(body, IR_SHIFT_RIGHT, bits, shift), mask);
        ir_accumulate(offer, REDUCTION_MAX, ir_variable(body, accumulator),
                      ir_binary(body, IR_BIT_OR, ir_binary_number(body, IR_SHIFT_LEFT, number, width), piece));
        whole = ir_binary(body, IR_BIT_OR, whole,
                          ir_binary_number(body, IR_SHIFT_LEFT, ir_binary_number(body, IR_BIT_AND, word, mask), shift));
    }
    ir_assign(ir_open_if(after, ir_truth(after, word)), ir_variable(after, original),
              ir_from_bits(after, original->type, whole));
}

/* Whether the value is made of what the loop never changes, and of the indices of loops inside `within`. */
static bool is_same_each_time(const Effects *loop, IrExpr *value, const Scope *scope, const IrDimension *within) {
    if (is_unchanged_by(loop, value))
        return true;
    if (value->kind == IR_VARIABLE) {
        for (; scope && scope->dimension != within; scope = scope->outer)
            if (scope->dimension && scope->dimension->index == value->variable)
                return true;
        return false;
    }
    for (int i = 0; i < value->operand_count; i++)
        if (!is_same_each_time(loop, value->operands[i], scope, within))
            return false;
    return !ir_is_place(value);
}

/* Whether each iteration of `within` makes the store to the same elements. */
static bool stores_alike(IrBuilder b, const Effects *loop, const Access *store, const IrDimension *within) {
    Path path = path_to(b, store->place);
    LIST_FOR (step, path.steps)
        if (!is_same_each_time(loop, step.index, store->scope, within))
            return false;
    for (const Scope *scope = store->scope; scope->dimension != within; scope = scope->outer) {
        const IrDimension *inner = scope->dimension;
        IrExpr *parts[] = {scope->condition, inner ? inner->first : NULL, inner ? inner->step : NULL,
                           inner ? inner->count : NULL};
        for (int i = 0; i < COUNT_OF(parts); i++)
            if (parts[i] && !is_same_each_time(loop, parts[i], scope, within))
                return false;
        if (inner ? inner->tile || !ir_is_integer(inner->index->type) : !scope->condition)
            return false;
    }
    return store->statement->kind == IR_ASSIGN;
}

static bool all_store_alike(IrBuilder b, const Effects *outermost, IrStmt *loop, Base base) {
    AccessList accesses = accesses_in_statement(b.module->arena, loop, NULL);
    LIST_FOR (access, accesses)
        if (access->is_store && access->place && is_same_base(access->base, base) &&
            !stores_alike(b, outermost, access, loop->loop->dimensions.items[0]))
            return false;
    return true;
}

static bool is_named_array(Base base) {
    const IrExpr *pointer = base.pointer;
    return pointer->kind == IR_VARIABLE && pointer->variable->is_whole_object &&
           (pointer->type->base->kind == IR_ARRAY || pointer->type->base->kind == IR_RECORD);
}

static IrExpr *sole_element(IrBuilder b, const Effects *loop, const Group *group) {
    IrExpr *place = group->accesses.items[0]->place;
    LIST_FOR (access, group->accesses)
        if (!ir_same_expression(access->place, place) || access->statement->kind == IR_ATOMIC)
            return NULL;
    bool is_plain = ir_is_scalar(place->type) && place->kind != IR_VARIABLE;
    return is_plain && is_unchanged_by(loop, ir_address(b, place)) ? place : NULL;
}

bool can_copy_array(Version *version, IrStmt *loop, const Group *group, Private *copy) {
    IrBuilder b = builder_at(version, loop, NULL);
    Effects effects = effects_of(version->aliasing, loop);
    Base base = group->base;
    if (copy->last_value != LAST_VALUE_UNUSED && !all_store_alike(b, &effects, loop, base))
        return false;
    copy->element = sole_element(b, &effects, group);
    if (copy->element)
        return true;
    if (base.object)
        return base.object->type->size <= LARGEST_COPY && !(uses_of(&effects.usage, base.object) & USE_ATOMIC);
    const IrType *element = base.pointer->type->base;
    bool is_bounded = is_named_array(base) && element->kind == IR_ARRAY;
    LIST_FOR (access, group->accesses)
        if (!(is_bounded || path_to(b, access->place).is_plain) || element->kind == IR_VOID)
            return false;
    if (is_named_array(base))
        return element->size <= LARGEST_COPY;
    return base.pointer->kind == IR_VARIABLE && version->guard && extent_of(version->guard, base)->bytes.low;
}

/* The stores to the original array, with the loops and conditions around them, and nothing else. */
static void repeat_stores(IrBuilder b, const IrBlock *block, Base base, IrExpr *original, IrExpr *copy) {
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_ASSIGN && is_same_base(base_of(statement->target), base))
            ir_assign(b, statement->target, ir_replace_parts(b, statement->target, original, copy));
        IrBuilder body = ir_detached(b), other = ir_detached(b);
        if (statement->body)
            repeat_stores(body, statement->body, base, original, copy);
        if (statement->other)
            repeat_stores(other, statement->other, base, original, copy);
        if (!body.block->statements.count && !other.block->statements.count)
            continue;
        if (statement->loop) {
            IrBuilder innermost = b;
            LIST_FOR (dimension, statement->loop->dimensions)
                innermost = ir_open_in_order(innermost, dimension);
            ir_append_all(innermost, body.block);
            continue;
        }
        IrStmt *control = ir_emit(b, statement->kind);
        control->value = statement->value;
        control->body = body.block;
        control->other = statement->other ? other.block : NULL;
    }
}

static IrVar *variable_like(IrBuilder b, const IrVar *model, const IrType *type) {
    IrVar *copy = ir_new_variable(b, model->name, type, SOURCE_ASSIGNED);
    copy->spelling = model->spelling;
    copy->alignment = model->alignment;
    copy->is_pointed_to = model->is_pointed_to;
    copy->length = model->length;
    return copy;
}

/* A pointer that stands for the original one. */
static IrExpr *copy_behind_pointer(Version *version, IrBuilder b, Base base, IrVar **storage) {
    Forecast *forecast = &version->guard->forecast;
    const IrType *element = base.pointer->type->base;
    Interval bytes = extent_of(version->guard, base)->bytes;
    IrExpr *size = ir_i64(b, element->size);
    IrExpr *first = ir_binary(b, IR_DIVIDE, bytes.low, size);
    if (!ir_is_constant(bytes.low, 0))
        first = kept(forecast, ir_binary_number(b, IR_SUBTRACT, first, 1));
    IrExpr *span = ir_binary(b, IR_SUBTRACT, ir_binary(b, IR_DIVIDE, bytes.high, size), first);
    IrExpr *length = kept(forecast, ir_max(b, ir_binary_number(b, IR_ADD, span, 1), ir_i64(b, 1)));
    bool is_fixed = length->kind == IR_CONSTANT;
    *storage = variable_like(b, base.pointer->variable,
                             is_fixed ? ir_array_type(b.module->arena, element, length->integer) : element);
    (*storage)->length = is_fixed ? NULL : length;
    IrExpr *start = ir_variable(b, *storage);
    start = ir_address(b, is_fixed ? ir_element(b, start, ir_i32(b, 0)) : start);
    return ir_offset(b, start, ir_unary(b, IR_NEGATE, first));
}

/* A variable length is evaluated where its block starts. */
static void declare_in_body(IrBuilder b, IrStmt *loop, IrVar *variable) {
    IrBuilder body = ir_within(b, loop->body);
    if (variable->length) {
        IrBlock work = ir_take_statements(body);
        body = ir_open_block(body);
        ir_append_all(body, &work);
    }
    ir_declare(body, variable);
}

static void give_array(Version *version, IrBuilder b, IrStmt *loop, Private wanted) {
    Base base = wanted.base;
    IrExpr *original = base.object ? ir_variable(b, base.object) : base.pointer, *copy;
    IrVar *storage;
    if (wanted.element) {
        original = wanted.element;
        storage = ir_new_variable(b, "element", original->type, SOURCE_ASSIGNED);
        copy = ir_variable(b, storage);
    } else if (base.object) {
        storage = variable_like(b, base.object, original->type);
        copy = ir_variable(b, storage);
    } else if (is_named_array(base)) {
        storage = variable_like(b, base.pointer->variable, original->type->base);
        copy = ir_address(b, ir_variable(b, storage));
    } else {
        copy = copy_behind_pointer(version, b, base, &storage);
    }
    Effects effects = effects_of(version->aliasing, loop);
    IrStmt *innermost = loop;
    IrExpr *is_last = and_in_last_iteration(b, NULL, loop->loop);
    for (IrStmt *inner;
         (inner = sole_inner_loop(&effects, innermost->body)) && all_store_alike(b, &effects, inner, base);) {
        innermost = inner;
        is_last = and_in_last_iteration(b, is_last, inner->loop);
    }
    IrBuilder stores = ir_detached(b);
    if (wanted.last_value != LAST_VALUE_UNUSED)
        repeat_stores(stores, innermost->body, base, original, copy);
    IrBuilder fresh = ir_detached(b);
    ir_clone_block(fresh, stores.block, &(Map){0});
    ir_replace_parts_in_block(ir_within(b, loop->body), original, copy);
    if (fresh.block->statements.count)
        *ir_open_if(ir_within(b, innermost->body), is_last).block = *fresh.block;
    declare_in_body(b, loop, storage);
    Usage usage = usage_of_block(b.module->arena, loop->body);
    storage->is_pointed_to = uses_of(&usage, storage) & USE_ADDRESS;
    if (!wanted.element)
        pass_clauses_on(loop->body, base.object, storage);
}

void give_private_copy(Version *version, IrBuilder before, IrStmt *loop, IrBuilder after, Private wanted) {
    if (!wanted.is_whole) {
        give_array(version, before, loop, wanted);
        return;
    }
    IrBuilder body = ir_within(before, loop->body);
    IrVar *original = wanted.base.object, *copy = variable_like(body, original, original->type);
    ir_rename_in_block(body, original, copy);
    pass_clauses_on(loop->body, original, copy);
    if (wanted.last_value == LAST_VALUE_OF_LAST_STORE)
        keep_last_store(before, loop, after, original, copy);
    if (wanted.last_value == LAST_VALUE_OF_LAST_ITERATION)
        store_last_value(body, and_in_last_iteration(body, NULL, loop->loop), original, copy);
    declare_in_body(body, loop, copy);
}
