/* Gives every thread a copy of the shared scalars that scalar code changes. Memory holds the value only around a phase
 * that needs it there, and at the end.
 *     s = 0; phase { a[i] = s; }  phase { if (a[i]) s = 1; }
 *         =>   c = 0; phase { a[i] = c; }  s = c; phase { if (a[i]) s = 1; }  c = s; ... s = c; */
#include "translator/kernel/initial_values.h"
#include "translator/kernel/merging/merging.h"

typedef struct Copy {
    Merger *merger;
    IrExpr *shared, *own;
    IrExpr *has_place; /* Absent data, such as an optional argument, has none in memory. */
} Copy;

static bool may_touch(const Merger *merger, const Access *access, IrExpr *scalar) {
    return access->place ? may_overlap(&merger->aliasing, access->place, scalar) : is_reachable(scalar->variable);
}

/* Scalar code is known to use the copy only where it uses the name. */
static bool has_other_name(const Merger *merger, AccessList accesses, IrExpr *scalar) {
    LIST_FOR (access, accesses)
        if (access->base.object != scalar->variable && may_touch(merger, access, scalar))
            return true;
    return false;
}

/* The launcher, and the kernels of one gang that have no loop. */
static IrBlock *possible_scalar_code(const Merger *merger) {
    Arena *arena = merger->translation->arena;
    IrBuilder code = ir_detached(builder_for_body(merger->translation, merger->merged));
    IrStmtList launches = ir_find_all(arena, merger->merged->body, IR_LAUNCH);
    ir_emit(code, IR_BLOCK)->body = merger->merged->body;
    LIST_FOR (launch, launches)
        if (launch->callee->kernel->is_one_gang)
            LIST_FOR (statement, launch->callee->body->statements)
                if (!usage_of_statement(arena, statement).has_loop)
                    ir_append(code, statement);
    return code.block;
}

void find_copyable_scalars(Merger *merger) {
    Arena *arena = merger->translation->arena;
    IrBuilder code = ir_within(builder_for_body(merger->translation, merger->merged), possible_scalar_code(merger));
    Usage usage = usage_of_block(arena, code.block);
    AccessList accesses = accesses_in_block(arena, code.block, NULL);
    LIST_FOR (variable, usage.variables) {
        bool is_number = ir_is_scalar(variable->type) || variable->type->is_complex;
        if (variable->owner == TEAM_DEVICE && variable->home && is_number && !variable->is_pointed_to &&
            !has_other_name(merger, accesses, ir_variable(code, variable)))
            map_put(arena, &merger->may_copy, variable, variable);
    }
}

static bool is_changed_outside_phases(const Merger *merger, const IrBlock *block, const IrVar *scalar) {
    for (int i = 0; block && i < block->statements.count; i++) {
        const IrStmt *statement = block->statements.items[i];
        if (map_get(&merger->phases, statement))
            continue;
        if ((statement->target && ir_place_variable(statement->target) == scalar) ||
            is_changed_outside_phases(merger, statement->body, scalar) ||
            is_changed_outside_phases(merger, statement->other, scalar))
            return true;
    }
    return false;
}

static IrExpr *copy_for_name(IrBuilder b, IrVar *variable, void *state) {
    (void)b;
    const Copy *copy = state;
    return variable == copy->shared->variable ? copy->own : NULL;
}

static void store_copy(const Copy *copy, IrBuilder b) {
    ir_assign(ir_open_if(open_first_gang_phase(copy->merger, b), copy->has_place), copy->shared, copy->own);
}

static void use_copy_in_phase(Copy *copy, IrBuilder b, IrStmt *phase) {
    bool may_store = false, may_load_by_pointer = false;
    AccessList accesses = accesses_in_statement(b.module->arena, phase, NULL);
    LIST_FOR (access, accesses) {
        if (!may_touch(copy->merger, access, copy->shared))
            continue;
        may_store |= access->is_store;
        may_load_by_pointer |= access->base.object != copy->shared->variable;
    }
    if (may_store || may_load_by_pointer)
        store_copy(copy, b);
    ir_append(b, phase);
    if (may_store)
        ir_assign(ir_open_if(b, copy->has_place), copy->own, copy->shared);
    else
        ir_replace_in_block(ir_within(b, phase->body), copy_for_name, copy);
}

static void use_copy_in_block(Copy *copy, IrBuilder b) {
    if (!b.block)
        return;
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        b.loc = statement->loc;
        if (map_get(&copy->merger->phases, statement)) {
            use_copy_in_phase(copy, b, statement);
            continue;
        }
        IrStmt alone = *statement;
        alone.body = alone.other = NULL;
        ir_replace_in_block(ir_within(b, &(IrBlock){.statements = {(IrStmt *[]){&alone}, 1, 1}}), copy_for_name, copy);
        statement->target = alone.target;
        statement->value = alone.value;
        use_copy_in_block(copy, ir_within(b, statement->body));
        use_copy_in_block(copy, ir_within(b, statement->other));
        ir_append(b, statement);
    }
}

static void load_at_start(const Copy *copy, IrBuilder b) {
    const IrKernel *kernel = copy->merger->merged->kernel;
    IrBlock work = ir_take_statements(b);
    IrExpr *is_there =
        ir_binary(b, IR_AND, copy->has_place, ir_unary(b, IR_NOT, is_untransferred(b, kernel, copy->shared->variable)));
    ir_assign(ir_open_if(b, is_there), copy->own, copy->shared);
    ir_append_all(b, &work);
}

static void copy_scalar(Merger *merger, IrVar *scalar) {
    IrBuilder b = builder_for_body(merger->translation, merger->merged);
    bool is_argument = address_argument_of(scalar) != NULL;
    Copy copy = {merger, ir_variable(b, scalar), ir_local(b, scalar->name, scalar->type),
                 is_argument ? has_device_copy(b, merger->merged->kernel, scalar) : ir_i32(b, 1)};
    use_copy_in_block(&copy, b);
    if (is_argument) {
        load_at_start(&copy, b);
        store_copy(&copy, b);
    }
}

void copy_scalars_to_threads(Merger *merger) {
    Usage usage = usage_of_block(merger->translation->arena, merger->merged->body);
    LIST_FOR (variable, usage.variables)
        if (map_get(&merger->may_copy, variable) && is_changed_outside_phases(merger, merger->merged->body, variable))
            copy_scalar(merger, variable);
}
