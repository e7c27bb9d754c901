/* Loops within a lane. A short one is unrolled. Any other is tried out, until it is known which slots it changes, and
 * which of those only grow by a fixed step: they become formulas in its counter, which the host can follow. It is an
 * MN_FOR if that gives the host its count, and otherwise an MN_WHILE.
 *     while (k < n) { s += a[k]; k += 2; }   =>   repeat c if running { s += a[k0 + 2 * c]; running = ... } */
#include "backends/mncore/flatten/flattener.h"

#include "translator/ir/walk.h"

enum {
    LONGEST_UNROLLED = 5,
    LONGEST_UNROLLED_FILL = 32,      /* Clearing its padding should not turn a record into an array. */
    MOST_UNROLLED_VARIABLES = 20000, /* Short loops multiply. */
};

/* A slot that the loop changes. */
typedef struct Carried {
    int slot;
    IrExpr *step; /* If it is known to grow by that in each round. */
    IrExpr *home; /* The variable that takes it from one round to the next. */
} Carried;

typedef struct Exit {
    const IrLabel *label;
    IrExpr *is_taken;
} Exit;

typedef struct Loop {
    const IrStmt *repeat;
    Path entry;
    LIST(Carried) carried;
    IrExpr *counter;
    int depth, first_variable, first_jump;
    MnStmtList start; /* Comes before the loop. */
    MnStmtList body;
    IrExpr *running; /* Of a while loop. */
    LIST(Exit) exits;
} Loop;

typedef LIST(int) SlotList;

static void flatten_round(Flattener *f, const IrStmt *repeat) {
    flatten_block(f, repeat->body);
    flatten_block(f, repeat->other);
    f->b.loc = repeat->loc;
}

static bool only_fills_variables(Arena *arena, const IrBlock *body) {
    IrStmtList assignments = ir_find_all(arena, body, IR_ASSIGN);
    LIST_FOR (assignment, assignments)
        if (!ir_place_variable(assignment->target) || assignment->value->operand_count)
            return false;
    return true;
}

static bool has_few_rounds_left(Flattener *f, const IrExpr *test, int few) {
    if (test->kind < IR_NOT_EQUAL || test->kind > IR_GREATER_EQUAL || !ir_is_integer(test->operands[0]->type))
        return false;
    IrExpr *left = evaluate_number(f, test->operands[0]), *right = evaluate_number(f, test->operands[1]);
    if (left->kind != IR_CONSTANT || right->kind != IR_CONSTANT ||
        ir_is_constant(ir_binary(f->b, test->kind, left, right), 0))
        return false;
    uint64_t distance = (uint64_t)left->integer - (uint64_t)right->integer;
    uint64_t longest = (uint64_t)few - (test->kind == IR_LESS_EQUAL || test->kind == IR_GREATER_EQUAL);
    return (distance <= longest || -distance <= longest) && f->kernel->variables.count < MOST_UNROLLED_VARIABLES;
}

static IrExpr *value_after(Flattener *f, const Loop *loop, const Carried *carried, IrExpr *rounds) {
    IrBuilder b = f->b;
    IrExpr *growth = ir_binary(b, IR_MULTIPLY, ir_convert(b, carried->step->type, rounds), carried->step);
    IrExpr *first = slot_value_or_zero(f, &loop->entry, carried->slot);
    return hold(f, ir_convert(b, first->type, ir_binary(b, IR_ADD, ir_convert(b, growth->type, first), growth)));
}

static IrExpr *new_home(Flattener *f, Loop *loop, IrExpr *first_value) {
    MnStmtList *out = f->out;
    IrExpr *home = new_variable(f, first_value->type);
    f->out = &loop->start;
    emit_assignment(f, home, first_value);
    f->out = out;
    return home;
}

/* Whatever an earlier try has emitted is forgotten. */
static void enter_round(Flattener *f, Loop *loop) {
    loop->start = loop->body = (MnStmtList){0};
    f->out = &loop->body;
    f->jumps.count = loop->first_jump;
    f->path = copy_path(f, &loop->entry);
    for (int i = 0; i < loop->carried.count; i++) {
        Carried *carried = &loop->carried.items[i];
        carried->home = new_home(f, loop, slot_value_or_zero(f, &loop->entry, carried->slot));
        set_slot(f, &f->path, carried->slot,
                 carried->step ? value_after(f, loop, carried, loop->counter) : carried->home);
    }
}

static bool is_carried(const Loop *loop, int slot) {
    LIST_FOR (carried, loop->carried)
        if (carried.slot == slot)
            return true;
    return false;
}

static bool find_changes(Flattener *f, Loop *loop, const Path *path, SlotList *known) {
    int count = known->count;
    LIST_FOR (value, path->slots) {
        if (value && !is_same_term(value, slot_value(&loop->entry, value_index)) && !is_carried(loop, value_index)) {
            LIST_PUSH(f->arena, *known, value_index);
            LIST_PUSH(f->arena, loop->carried, ((Carried){.slot = value_index}));
        }
    }
    return known->count > count;
}

/* By how much a term exceeds `home`, if that is the same in every round. Only the bits that `home` has matter. */
static IrExpr *step_in(Flattener *f, const Loop *loop, IrExpr *term, const IrExpr *home) {
    const Leaf *leaf = leaf_of(term);
    if (!ir_is_integer(term->type) || term->type->kind == IR_BOOL || term->type->size < home->type->size)
        return NULL;
    if (leaf == leaf_of(home))
        return ir_number(f->b, home->type->size < 4 ? ir_type(IR_I32) : home->type, 0);
    if (term->kind == IR_CONVERT)
        return step_in(f, loop, term->operands[0], home);
    if (leaf)
        return leaf->definition && leaf->number >= loop->first_variable ? step_in(f, loop, leaf->definition, home)
                                                                        : NULL;
    for (int side = 0; side < (term->kind == IR_ADD ? 2 : term->kind == IR_SUBTRACT); side++) {
        IrExpr *increase = term_before_loop(f, term->operands[!side], loop->first_variable, loop->depth);
        IrExpr *rest = increase ? step_in(f, loop, term->operands[side], home) : NULL;
        if (rest)
            return ir_binary(f->b, term->kind, rest, ir_convert(f->b, rest->type, increase));
    }
    return NULL;
}

/* Tries rounds until nothing new changes. A round's stores stay on record, since the next round comes after them.
 * Returns whether a jump leaves the loop. */
static bool survey(Flattener *f, Loop *loop) {
    SlotList *known = map_get(&f->findings->changed_slots, loop->repeat);
    if (!known)
        map_put(f->arena, &f->findings->changed_slots, loop->repeat, known = ARENA_NEW(f->arena, SlotList));
    LIST_FOR (slot, *known)
        LIST_PUSH(f->arena, loop->carried, ((Carried){.slot = slot}));
    MnObstacle obstacle = f->obstacle;
    int apart_count = f->kernel->aparts.count;
    for (bool has_grown = true; has_grown;) {
        enter_round(f, loop);
        flatten_round(f, loop->repeat);
        has_grown = find_changes(f, loop, &f->path, known);
        for (int i = loop->first_jump; i < f->jumps.count; i++)
            has_grown |= find_changes(f, loop, &f->jumps.items[i].path, known);
    }
    f->obstacle = obstacle;
    f->kernel->aparts.count = apart_count;
    for (int i = 0; i < loop->carried.count; i++) {
        Carried *carried = &loop->carried.items[i];
        IrExpr *last = slot_value(&f->path, carried->slot);
        IrExpr *step = last ? step_in(f, loop, last, carried->home) : NULL;
        /* With no step an origin would be known again, and lead to objects that these rounds have not seen. */
        carried->step = step && !ir_is_constant(step, 0) ? step : NULL;
    }
    return f->jumps.count > loop->first_jump;
}

/* The term for the count of a loop that goes on while its counter is below it; or NULL. */
static IrExpr *find_count(Flattener *f, const Loop *loop) {
    IrExpr *test = evaluate_number(f, loop->repeat->value);
    if (test->kind != IR_LESS || !is_same_term(test->operands[0], loop->counter))
        return NULL;
    return term_before_loop(f, test->operands[1], loop->first_variable, loop->depth);
}

static bool has_load(const IrExpr *term) {
    for (int i = 0; i < term->operand_count; i++)
        if (has_load(term->operands[i]))
            return true;
    return term->kind == IR_DEREFERENCE;
}

/* A lane that skips the loop may have read anything for its count. And a loop that all skip needs no instructions. */
static IrExpr *under_guard(Flattener *f, IrExpr *count, const Guard *guard) {
    for (; guard; guard = guard->outer) {
        IrExpr *test = has_load(count) ? host_term(f, guard->test) : host_term_without_loads(f, guard->test);
        if (!test || (!has_load(count) && mentions_counter(test, 0, f->kernel->counts.count)))
            continue;
        IrExpr *none = ir_i64(f->b, 0);
        count = guard->is_negated ? ir_select(f->b, test, none, count) : ir_select(f->b, test, count, none);
    }
    return count;
}

/* All values are read before any home changes. */
static void carry_on(Flattener *f, const Loop *loop) {
    IrExprList values = {0};
    LIST_FOR (carried, loop->carried) {
        IrExpr *value = slot_value(&f->path, carried.slot);
        bool is_safe = !value || (leaf_of(value) && leaf_of(value)->definition);
        LIST_PUSH(f->arena, values, is_safe ? value : copy_of(f, value));
    }
    LIST_FOR (value, values)
        if (value)
            emit_assignment(f, loop->carried.items[value_index].home, value)->condition =
                export_condition(f, loop->running);
}

static MnStmt *leave_loop(Flattener *f, const Loop *loop, MnStmtList *out, MnStmtKind kind) {
    f->out = out;
    LIST_FOR (statement, loop->start)
        LIST_PUSH(f->arena, *out, statement);
    MnStmt *statement = emit(f, kind);
    statement->counter = loop->depth;
    statement->body = loop->body;
    f->path = copy_path(f, &loop->entry);
    LIST_FOR (carried, loop->carried)
        set_slot(f, &f->path, carried.slot, carried.home);
    return statement;
}

static void finish_for(Flattener *f, Loop *loop, MnStmtList *out, IrExpr *count, IrExpr *host_count) {
    flatten_round(f, loop->repeat);
    carry_on(f, loop);
    leave_loop(f, loop, out, MN_FOR)->count = export_term(f, host_count);
    IrExpr *rounds = hold(f, ir_max(f->b, count, ir_i64(f->b, 0)));
    LIST_FOR (carried, loop->carried)
        if (carried.step)
            set_slot(f, &f->path, carried.slot, value_after(f, loop, &carried, rounds));
}

static IrExpr *and_path(Flattener *f, IrExpr *test) {
    IrExpr *condition = path_condition(&f->path);
    test = ir_convert(f->b, ir_type(IR_BOOL), test);
    return condition ? ir_binary(f->b, IR_AND, condition, ir_convert(f->b, condition->type, test)) : test;
}

static IrExpr *flag_of_exit(Flattener *f, Loop *loop, const IrLabel *label) {
    LIST_FOR (exit, loop->exits)
        if (exit.label == label)
            return exit.is_taken;
    IrExpr *flag = new_home(f, loop, ir_number(f->b, ir_type(IR_BOOL), 0));
    LIST_PUSH(f->arena, loop->exits, ((Exit){label, flag}));
    return flag;
}

/* Lanes that have jumped out keep their values in the homes too, and take their jumps after the loop. */
static void gather_exits(Flattener *f, Loop *loop) {
    while (f->jumps.count > loop->first_jump) {
        Jump jump = f->jumps.items[--f->jumps.count];
        emit_assignment(f, flag_of_exit(f, loop, jump.label), ir_i32(f->b, 1))->condition =
            export_condition(f, path_condition(&jump.path));
        join(f, jump.path);
    }
}

static void finish_while(Flattener *f, Loop *loop, MnStmtList *out, IrExpr *runs_at_all) {
    const IrType *bool_type = ir_type(IR_BOOL);
    loop->running = new_home(f, loop, ir_convert(f->b, bool_type, runs_at_all));
    Guard *guard = ARENA_NEW(f->arena, Guard);
    IrExpr *is_running = ir_convert(f->b, ir_type(IR_I32), loop->running);
    *guard = (Guard){loop->entry.guard, is_running, false, is_running};
    f->path.guard = guard;
    flatten_round(f, loop->repeat);
    IrExpr *goes_on = f->path.is_live ? and_path(f, evaluate_number(f, loop->repeat->value)) : ir_i32(f->b, 0);
    goes_on = copy_of(f, ir_convert(f->b, bool_type, goes_on));
    gather_exits(f, loop);
    carry_on(f, loop);
    emit_assignment(f, loop->running, goes_on);
    leave_loop(f, loop, out, MN_WHILE)->condition = export_term(f, loop->running);
    LIST_FOR (exit, loop->exits)
        jump_to(f, exit.label, split_off(f, exit.is_taken));
}

/* The host reads a count where the loop starts, which is before its stores. */
static IrExpr *host_count_of(Flattener *f, const Loop *loop, IrExpr *count, int stores_before) {
    int store_count = f->stores.count;
    f->stores.count = stores_before;
    IrExpr *host_count = host_term(f, count);
    host_count = host_count ? under_guard(f, host_count, loop->entry.guard) : NULL;
    f->stores.count = store_count;
    return host_count;
}

static void flatten_as_loop(Flattener *f, const IrStmt *repeat, IrExpr *test) {
    IrExpr *runs_at_all = hold(f, and_path(f, test));
    MnStmtList *out = f->out;
    int stores_before = f->stores.count;
    Loop loop = {.repeat = repeat,
                 .entry = f->path,
                 .counter = new_leaf(f, MN_COUNTER, f->depth, ir_type(IR_I64)),
                 .depth = f->depth++,
                 .first_variable = f->kernel->variables.count,
                 .first_jump = f->jumps.count};
    if (f->depth > f->kernel->counter_count)
        f->kernel->counter_count = f->depth;
    bool has_exits = survey(f, &loop);
    enter_round(f, &loop);
    IrExpr *count = has_exits ? NULL : find_count(f, &loop);
    IrExpr *host_count = count ? host_count_of(f, &loop, count, stores_before) : NULL;
    if (host_count)
        finish_for(f, &loop, out, count, host_count);
    else
        finish_while(f, &loop, out, runs_at_all);
    f->depth--;
}

void flatten_repeat(Flattener *f, const IrStmt *repeat) {
    int few = only_fills_variables(f->arena, repeat->body) ? LONGEST_UNROLLED_FILL : LONGEST_UNROLLED;
    for (int round = 0; round < few && f->path.is_live && has_few_rounds_left(f, repeat->value, few); round++)
        flatten_round(f, repeat);
    IrExpr *test = f->path.is_live ? evaluate_number(f, repeat->value) : NULL;
    if (test && !ir_is_constant(test, 0))
        flatten_as_loop(f, repeat, test);
}
