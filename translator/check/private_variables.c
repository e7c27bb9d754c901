/* Most variables of a kernel belong to one iteration and need no check. These do: one that the iterations of a loop
 * share and may change, one that a private clause leaves without a value, one that the host may take for its own, and
 * one that gets only a gang's share of a reduction.
 */
#include "translator/analysis/flow.h"
#include "translator/check/checker.h"

bool may_be_changed(const Usage *kernel, const Usage *loop, const IrVar *variable) {
    unsigned uses = uses_of(loop, variable);
    if (uses & USE_DECLARE)
        return false;
    return (uses & USE_WRITE) || (loop->writes_memory && (uses_of(kernel, variable) & USE_ADDRESS));
}

static bool may_be_read_unset(const Checker *checker, const IrBlock *block, const IrVar *variable) {
    /* The flow of a value ends at the block that declares it. */
    return variable->starts_unset &&
           is_read_before_set(checker->arena, &(IrBlock){.statements = block->statements}, variable);
}

static void watch_own_mistakes(Checker *checker, const IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (variable, block->variables)
        if (variable->has_no_clause || may_be_read_unset(checker, block, variable))
            map_put(checker->arena, &checker->watched, variable, variable);
    LIST_FOR (statement, block->statements) {
        watch_own_mistakes(checker, statement->body);
        watch_own_mistakes(checker, statement->other);
    }
}

void choose_watched_variables(Checker *checker) {
    const IrBlock *body = checker->function->body;
    Usage whole = usage_of_block(checker->arena, body);
    IrVarList declared = ir_declared_variables(checker->arena, body);
    IrStmtList loops = ir_find_all(checker->arena, body, IR_LOOP);
    LIST_FOR (loop, loops) {
        Usage inside = usage_of_statement(checker->arena, loop);
        LIST_FOR (variable, declared)
            if (may_be_changed(&whole, &inside, variable))
                map_put(checker->arena, &checker->watched, variable, variable);
    }
    LIST_FOR (loop, loops)
        LIST_FOR (reduction, loop->loop->reductions)
            LIST_FOR (outer, checker->function->kernel->reductions)
                if (ir_is_variable(reduction->target, outer->accumulator) && (loop->loop->levels & LEVEL_GANG))
                    map_put(checker->arena, &checker->watched, outer->accumulator, outer->accumulator);
    watch_own_mistakes(checker, body);
}

/* Whether it is how privatise_scalars hands the host's number the value of a copy that every iteration sets. */
static bool keeps_last_value(Arena *arena, const IrStmt *assignment, const IrBlock *body) {
    const IrVar *original = assignment->target->kind == IR_VARIABLE ? assignment->target->variable : NULL;
    if (!original || !original->has_no_clause || original->is_shared)
        return false;
    LIST_FOR (copy, body->variables)
        if (copy->name == original->name && ir_is_variable(assignment->value, copy))
            return is_always_set(arena, &(IrBlock){.statements = body->statements}, copy);
    return false;
}

void find_last_values(Checker *checker) {
    IrStmtList loops = ir_find_all(checker->arena, checker->function->body, IR_LOOP);
    LIST_FOR (loop, loops) {
        IrStmtList assignments = ir_find_all(checker->arena, loop->body, IR_ASSIGN);
        LIST_FOR (assignment, assignments)
            if ((loop->loop->levels & LEVEL_GANG) && keeps_last_value(checker->arena, assignment, loop->body))
                map_put(checker->arena, &checker->last_values, assignment, loop);
    }
}

static void announce(const Checker *checker, IrBuilder b, IrVar *variable) {
    IrExpr *place = ir_variable(b, variable);
    b.loc = variable->loc.file ? variable->loc : b.loc;
    IrSite *site = new_site(checker, b, place);
    site->flags[SITE_STARTS_UNSET] = variable->starts_unset;
    site->flags[SITE_HOST_HAS_ORIGINAL] = variable->has_no_clause;
    IrExpr *size = ir_binary_number(b, IR_MULTIPLY, variable->length ? variable->length : ir_i64(b, 1), site->size);
    ir_call_builtin(b, "accc_check_private", NULL,
                    (IrExpr *[IR_MAX_OPERANDS]){add_site(b, site), ir_address(b, place), size});
}

void announce_accumulators(const Checker *checker, IrBuilder b) {
    LIST_FOR (reduction, checker->function->kernel->reductions)
        if (map_get(&checker->watched, reduction->accumulator))
            announce(checker, b, reduction->accumulator);
}

/* The runtime is not told when a variable's life ends, so it moves to where no other can get its address. */
void announce_watched_variables(const Checker *checker, IrBuilder b) {
    IrBlock *outermost = checker->function->body;
    int kept = 0;
    LIST_FOR (variable, b.block->variables) {
        bool is_watched = map_get(&checker->watched, variable) != NULL;
        if (is_watched)
            announce(checker, b, variable);
        if (is_watched && !variable->length && b.block != outermost)
            ir_declare(ir_within(b, outermost), variable);
        else
            b.block->variables.items[kept++] = variable;
    }
    b.block->variables.count = kept;
}
