/* Gives each iteration of a parallel loop its own copy of the scalars that it only uses as temporaries. The standard
 * has the lanes of a gang share them, but real code counts on this. If the value is needed after the loop, it is stored
 * to the original as well.
 *
 *     double t; loop { t = a[i]; b[i] = t * t; }   =>   loop { double t = a[i]; b[i] = t * t; } */
#include "translator/analysis/flow.h"
#include "translator/analysis/usage.h"
#include "translator/ir/values.h"
#include "translator/kernel/passes.h"

typedef struct Copy {
    IrVar *original;
    IrExpr *copy;
} Copy;

static void store_through(IrBuilder b, IrStmt *assignment, void *state) {
    const Copy *copy = state;
    ir_append(b, assignment);
    if (ir_place_variable(assignment->target) == copy->copy->variable)
        ir_assign(b, ir_variable(b, copy->original), copy->copy);
}

static void store_in_last_iteration(IrBuilder body, const IrLoop *loop, const Copy *copy) {
    LIST_FOR (dimension, loop->dimensions) {
        IrExpr *last = ir_index_value(body, dimension, ir_binary_number(body, IR_SUBTRACT, dimension->count, 1));
        IrExpr *index = ir_variable(body, dimension->index);
        body = ir_open_if(body, ir_binary(body, IR_EQUAL, ir_convert(body, ir_type(IR_I64), index),
                                          ir_convert(body, ir_type(IR_I64), last)));
    }
    ir_assign(body, ir_variable(body, copy->original), copy->copy);
}

static Copy make_copy(IrBuilder body, IrVar *variable) {
    Copy copy = {variable, ir_local(body, variable->name, variable->type)};
    ir_rename_in_block(body, variable, copy.copy->variable);
    return copy;
}

static void privatise_temporary(IrBuilder body, const IrLoop *loop, IrVar *variable, bool is_live) {
    bool has_last_value = is_always_set(body.module->arena, body.block, variable);
    Copy copy = make_copy(body, variable);
    if (is_live && has_last_value)
        store_in_last_iteration(body, loop, &copy);
    else if (is_live)
        ir_rewrite(body, IR_ASSIGN, store_through, &copy);
}

/* What a callee does through the address is unknown, so each iteration starts from the original's value. */
static void privatise_escaping(IrBuilder body, IrVar *variable) {
    Copy copy = make_copy(body, variable);
    IrBlock rest = ir_take_statements(body);
    variable->starts_unset = false;
    ir_assign(body, copy.copy, ir_variable(body, variable));
    ir_append_all(body, &rest);
}

/* A variable whose address is taken outside the loop could be reached through that inside it. */
static bool escapes_elsewhere(Arena *arena, IrFunction *kernel, IrStmt *loop, const IrVar *variable) {
    Usage outside = usage_outside_body(arena, kernel->body, loop);
    return uses_of(&outside, variable) & USE_ADDRESS;
}

/* A checked kernel must show the race on a number that a clause shares or whose last value the region counts on, and a
 * result that is only stored and lost. */
static bool hides_mistake(const IrVar *variable, unsigned uses, bool is_live) {
    if (!variable->has_no_clause)
        return is_live;
    return !variable->is_shared && uses == USE_WRITE;
}

static void privatise_in_loop(Translation *translation, IrFunction *kernel, IrStmt *loop, const Usage *whole) {
    Arena *arena = translation->arena;
    IrBuilder body = builder_for(translation, loop->body, loop->loc);
    Usage usage = usage_of_statement(arena, loop), inside = usage_of_block(arena, loop->body);
    LIST_FOR (variable, inside.variables) {
        unsigned uses = uses_of(&inside, variable);
        if (!(uses & (USE_WRITE | USE_ADDRESS)) || (uses_of(&usage, variable) & (USE_DECLARE | USE_ATOMIC)) ||
            variable->source != SOURCE_ASSIGNED || variable->type->kind == IR_ARRAY || variable->length)
            continue;
        if ((uses_of(whole, variable) & USE_ADDRESS) && escapes_elsewhere(arena, kernel, loop, variable))
            continue;
        bool is_live = variable->is_accumulator || is_live_after(arena, kernel, loop, variable);
        if (translation->target->is_checked && hides_mistake(variable, uses, is_live))
            continue;
        if (!is_read_before_set(arena, loop->body, variable)) {
            if (!is_live || uses != USE_WRITE)
                privatise_temporary(body, loop->loop, variable, is_live);
        } else if ((uses & USE_ADDRESS) && !is_live) {
            privatise_escaping(body, variable);
        }
    }
}

void privatise_scalars(Translation *translation, IrFunction *kernel) {
    IrStmtList loops = ir_find_all(translation->arena, kernel->body, IR_LOOP);
    Usage whole = usage_of_block(translation->arena, kernel->body);
    for (int i = loops.count - 1; i >= 0; i--) {
        if (!translation->target->is_checked)
            infer_reductions(translation, kernel, loops.items[i]);
        privatise_in_loop(translation, kernel, loops.items[i], &whole);
    }
}
