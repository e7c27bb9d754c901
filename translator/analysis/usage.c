#include "translator/analysis/usage.h"

unsigned uses_of(const Usage *usage, const IrVar *variable) {
    const unsigned *uses = map_get(&usage->uses, variable);
    return uses ? *uses : 0;
}

static void add_use(Usage *usage, IrVar *variable, unsigned use) {
    unsigned *uses = map_get(&usage->uses, variable);
    if (!uses) {
        uses = ARENA_NEW(usage->arena, unsigned);
        map_put(usage->arena, &usage->uses, variable, uses);
        LIST_PUSH(usage->arena, usage->variables, variable);
    }
    *uses |= use;
}

static void add_expression(Usage *usage, const IrExpr *expression, unsigned use) {
    bool is_memory =
        expression->kind == IR_DEREFERENCE || (expression->kind == IR_VARIABLE && expression->variable->is_shared);
    usage->loads |= is_memory && (use & USE_READ);
    usage->reads_memory |= usage->loads;
    usage->writes_memory |= is_memory && (use & USE_WRITE);
    if (expression->kind == IR_VARIABLE)
        add_use(usage, expression->variable, use);
    for (int i = 0; i < expression->operand_count; i++) {
        bool is_whole = i == 0 && (expression->kind == IR_FIELD || expression->kind == IR_ELEMENT);
        add_expression(usage, expression->operands[i],
                       is_whole                         ? use
                       : expression->kind == IR_ADDRESS ? USE_ADDRESS
                                                        : USE_READ);
    }
}

static void add_operand(IrExpr **slot, IrAccess access, void *usage) {
    add_expression(usage, *slot, (access & ACCESS_READ ? USE_READ : 0) | (access & ACCESS_WRITE ? USE_WRITE : 0));
}

static void add_declarations(Usage *usage, const IrBlock *block) {
    if (block)
        LIST_FOR (variable, block->variables)
            add_use(usage, variable, USE_DECLARE);
}

static void add_statement(IrStmt *statement, void *state) {
    Usage *usage = state;
    IrStmtKind kind = statement->kind;
    add_declarations(usage, statement->body);
    add_declarations(usage, statement->other);
    ir_visit_operands(statement, add_operand, usage);
    usage->needs_team |= kind == IR_LOOP || kind == IR_COMBINE || kind == IR_BARRIER;
    usage->has_loop |= kind == IR_LOOP || kind == IR_FOR || kind == IR_REPEAT || kind == IR_COUNT;
    if (kind == IR_LOOP) {
        LIST_FOR (reduction, statement->loop->reductions)
            if (reduction->target)
                add_use(usage, reduction->accumulator, USE_DECLARE);
    } else if (kind == IR_CALL) {
        usage->reads_memory = true;
        usage->writes_memory |= !statement->callee || statement->callee->has_effects;
        usage->has_ordered_effects |= !statement->callee || statement->callee->has_ordered_effects;
    } else if (kind == IR_ATOMIC) {
        IrVar *root = ir_place_root(statement->target);
        if (root)
            add_use(usage, root, USE_ATOMIC);
        usage->writes_memory = usage->has_ordered_effects = true;
    }
}

Usage usage_of_statement(Arena *arena, IrStmt *statement) {
    Usage usage = {.arena = arena};
    ir_walk_statement(statement, add_statement, &usage);
    return usage;
}

Usage usage_of_block(Arena *arena, const IrBlock *block) {
    Usage usage = {.arena = arena};
    add_declarations(&usage, block);
    ir_walk(block, add_statement, &usage);
    return usage;
}

Usage usage_of_expression(Arena *arena, IrExpr *expression) {
    Usage usage = {.arena = arena};
    add_expression(&usage, expression, USE_READ);
    return usage;
}

Usage usage_outside_body(Arena *arena, const IrBlock *block, IrStmt *statement) {
    IrBlock *body = statement->body;
    statement->body = &(IrBlock){0};
    Usage usage = usage_of_block(arena, block);
    statement->body = body;
    return usage;
}

bool mentions_variable(const IrExpr *expression, const IrVar *variable) {
    for (int i = 0; i < expression->operand_count; i++)
        if (mentions_variable(expression->operands[i], variable))
            return true;
    return ir_is_variable(expression, variable);
}

bool uses_work_space(const Usage *kernel, const IrStmt *loop) {
    Arena *arena = kernel->arena;
    Usage inside = usage_of_block(arena, loop->body);
    LIST_FOR (variable, kernel->variables) {
        unsigned uses = uses_of(&inside, variable);
        bool is_own = uses & USE_DECLARE;
        LIST_FOR (reduction, loop->loop->reductions)
            is_own |= reduction->accumulator == variable;
        if (is_own || variable->source != SOURCE_ASSIGNED || variable->owner == TEAM_DEVICE || (uses & USE_ATOMIC))
            continue;
        if (((uses & USE_WRITE) && (uses & USE_READ)) ||
            ((uses_of(kernel, variable) & USE_ADDRESS) && inside.writes_memory))
            return true;
    }
    return false;
}

bool is_harmless(const IrExpr *expression) {
    for (int i = 0; i < expression->operand_count; i++)
        if (!is_harmless(expression->operands[i]))
            return false;
    if ((expression->kind == IR_DIVIDE || expression->kind == IR_REMAINDER) && ir_is_integer(expression->type))
        return expression->operands[1]->kind == IR_CONSTANT && expression->operands[1]->integer > 0;
    if (expression->kind == IR_ELEMENT)
        return expression->operands[1]->kind == IR_CONSTANT;
    return expression->kind != IR_DEREFERENCE;
}

typedef struct Jumps {
    Arena *arena;
    Map labels;
    int to_labels_here;
    IrStmtList gotos;
} Jumps;

static void add_jump(IrStmt *statement, void *state) {
    Jumps *jumps = state;
    if (statement->kind == IR_GOTO)
        LIST_PUSH(jumps->arena, jumps->gotos, statement);
    if (statement->kind == IR_LABEL) {
        map_put(jumps->arena, &jumps->labels, statement->label, statement);
        jumps->to_labels_here += statement->label->jump_count;
    }
}

bool is_self_contained(Arena *arena, IrStmt *statement) {
    Jumps jumps = {.arena = arena};
    ir_walk_statement(statement, add_jump, &jumps);
    LIST_FOR (jump, jumps.gotos)
        if (!map_get(&jumps.labels, jump->label))
            return false;
    return jumps.gotos.count == jumps.to_labels_here;
}

static bool can_reach(Arena *arena, const IrFunction *from, const IrFunction *goal, Map *seen) {
    if (!from->body)
        return false;
    IrStmtList calls = ir_find_all(arena, from->body, IR_CALL);
    LIST_FOR (call, calls) {
        if (call->callee == goal)
            return true;
        if (!call->callee || map_get(seen, call->callee))
            continue;
        map_put(arena, seen, call->callee, call);
        if (can_reach(arena, call->callee, goal, seen))
            return true;
    }
    return false;
}

/* Routines are listed before those that they were the first to call. So a cycle holds a call to a routine that is not
 * later in the list, and only the targets of such calls need a search. */
static void mark_cycles(IrModule *module) {
    LIST_FOR (caller, module->routines) {
        IrStmtList calls = caller->body ? ir_find_all(module->arena, caller->body, IR_CALL) : (IrStmtList){0};
        LIST_FOR (call, calls) {
            Map reached = {0};
            if (!call->callee || call->callee->id > caller->id ||
                !can_reach(module->arena, call->callee, caller, &reached))
                continue;
            LIST_FOR (routine, module->routines)
                routine->is_recursive |= can_reach(module->arena, routine, routine, &(Map){0});
            return;
        }
    }
}

void summarise_routines(IrModule *module) {
    mark_cycles(module);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = module->routines.count - 1; i >= 0; i--) {
            IrFunction *routine = module->routines.items[i];
            if (!routine->body)
                continue;
            Usage usage = usage_of_block(module->arena, routine->body);
            /* Its arrays may move to scratch memory, of which a thread has one copy. */
            LIST_FOR (variable, usage.variables)
                usage.has_ordered_effects |=
                    ir_holds_array(variable->type) || (uses_of(&usage, variable) & USE_ADDRESS);
            IrStmtList calls = ir_find_all(module->arena, routine->body, IR_CALL);
            bool reads_memory = usage.loads;
            LIST_FOR (call, calls)
                reads_memory |= !call->callee || !call->callee->body || call->callee->reads_memory;
            has_changed |= usage.writes_memory != routine->has_effects || reads_memory != routine->reads_memory ||
                           usage.has_ordered_effects != routine->has_ordered_effects;
            routine->reads_memory = reads_memory;
            routine->has_effects = usage.writes_memory;
            routine->has_ordered_effects = usage.has_ordered_effects;
        }
    }
}
