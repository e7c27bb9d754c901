/* Branches and forward jumps, as conditions.
 *     if (c) { x = 1; a[i] = 2; }   =>   a[i] = 2 if c; x = c ? 1 : x; */
#include "backends/mncore/flatten/flattener.h"

#include <assert.h>

IrExpr *slot_value(const Path *path, int slot) {
    return slot < path->slots.count ? path->slots.items[slot] : NULL;
}

IrExpr *slot_value_or_zero(Flattener *f, const Path *path, int slot) {
    IrExpr *value = slot_value(path, slot);
    return value ? value : ir_number(f->b, f->findings->slots.items[slot], 0);
}

void set_slot(Flattener *f, Path *path, int slot, IrExpr *value) {
    while (path->slots.count <= slot)
        LIST_PUSH(f->arena, path->slots, NULL);
    path->slots.items[slot] = value;
}

Path copy_path(Flattener *f, const Path *path) {
    Path copy = {.is_live = path->is_live, .guard = path->guard};
    LIST_FOR (value, path->slots)
        LIST_PUSH(f->arena, copy.slots, value);
    return copy;
}

IrExpr *path_condition(const Path *path) {
    return path->guard ? path->guard->whole : NULL;
}

static IrExpr *own_test(Flattener *f, const Guard *guard) {
    return guard->is_negated ? ir_unary(f->b, IR_NOT, guard->test) : guard->test;
}

static const Guard *narrowed(Flattener *f, const Guard *outer, IrExpr *test, bool is_negated) {
    Guard *guard = ARENA_NEW(f->arena, Guard);
    *guard = (Guard){outer, test, is_negated, NULL};
    guard->whole = outer ? hold(f, ir_binary(f->b, IR_AND, outer->whole, own_test(f, guard))) : own_test(f, guard);
    return guard;
}

Path split_off(Flattener *f, IrExpr *test) {
    Path taken = copy_path(f, &f->path);
    test = ir_convert(f->b, ir_type(IR_I32), test);
    if (test->kind == IR_CONSTANT || !taken.is_live) {
        *(ir_is_constant(test, 0) ? &taken : &f->path) = (Path){0};
        return taken;
    }
    test = hold(f, test);
    taken.guard = narrowed(f, f->path.guard, test, false);
    f->path.guard = narrowed(f, f->path.guard, test, true);
    return taken;
}

static const Guard *common_guard(const Guard *a, const Guard *b) {
    for (; a; a = a->outer)
        for (const Guard *other = b; other; other = other->outer)
            if (other == a)
                return a;
    return NULL;
}

/* Tells a guard's lanes from the others of one that it lies in. */
static IrExpr *test_within(Flattener *f, const Guard *guard, const Guard *outer) {
    assert(guard);
    IrExpr *test = own_test(f, guard);
    return guard->outer == outer ? test : hold(f, ir_binary(f->b, IR_AND, test_within(f, guard->outer, outer), test));
}

static bool are_complements(const Guard *a, const Guard *b) {
    return a->outer == b->outer && a->test == b->test && a->is_negated != b->is_negated;
}

void join(Flattener *f, Path other) {
    if (!other.is_live)
        return;
    Path *own = &f->path;
    if (!own->is_live) {
        *own = other;
        return;
    }
    assert(own->guard && other.guard); /* They share no lane, so neither has all. */
    const Guard *common = common_guard(own->guard, other.guard);
    IrExpr *is_other = test_within(f, other.guard, common);
    LIST_FOR (value, other.slots) {
        IrExpr *kept = slot_value(own, value_index);
        if (value && !is_same_term(value, kept))
            set_slot(f, own, value_index, kept ? hold(f, ir_select(f->b, is_other, value, kept)) : value);
    }
    if (are_complements(own->guard, other.guard))
        own->guard = common;
    else
        own->guard =
            narrowed(f, common, hold(f, ir_binary(f->b, IR_OR, is_other, test_within(f, own->guard, common))), false);
}

void jump_to(Flattener *f, const IrLabel *label, Path path) {
    if (path.is_live)
        LIST_PUSH(f->arena, f->jumps, ((Jump){label, path}));
}

/* The latest first, so that the guards come off as they went on. */
void arrive_at(Flattener *f, const IrLabel *label) {
    for (int i = f->jumps.count - 1; i >= 0; i--) {
        Jump jump = f->jumps.items[i];
        if (jump.label != label)
            continue;
        f->jumps.count--;
        for (int later = i; later < f->jumps.count; later++)
            f->jumps.items[later] = f->jumps.items[later + 1];
        join(f, jump.path);
    }
}
