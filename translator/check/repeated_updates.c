/* Every gang runs the code outside the gang loops of a parallel region. If that adds to a reduction or to shared data,
 * and no clause says how many gangs there are, the result is up to the device.
 *     parallel reduction(+:s) { for (...) s += a[i]; }
 * A gang may rightly add what it alone has worked out, so the search ends where the gangs may begin to differ. */
#include "translator/analysis/reduction_form.h"
#include "translator/check/checker.h"

struct RepeatedUpdate {
    Location region;
    const IrStmt *loop; /* The outermost around it, or NULL. */
};

typedef struct Search {
    Checker *checker;
    Location region;
    Usage whole;
    IrVarList own_variables; /* Of a gang, but for those that it only accumulates into. */
    bool is_fortran, has_ended;
} Search;

static bool is_plain_function(Arena *arena, const IrFunction *function) {
    if (!function->body || function->is_recursive || ir_find_all(arena, function->body, IR_LOOP).count ||
        ir_find_all(arena, function->body, IR_ATOMIC).count)
        return false;
    IrStmtList calls = ir_find_all(arena, function->body, IR_CALL);
    LIST_FOR (call, calls)
        if (call->callee && !is_plain_function(arena, call->callee))
            return false;
    return true;
}

static bool captures_atomically(const IrBlock *block) {
    for (int i = 0; i + 1 < block->statements.count; i++)
        if (block->statements.items[i]->kind == IR_ATOMIC)
            return true;
    return false;
}

/* Whether it is the scope of a loop that declares its index. In Fortran that is a statement on arrays, which other
 * compilers share out with no directive. */
static bool declares_loop_index(Arena *arena, const IrBlock *scope) {
    const IrStmt *last = scope->statements.count ? scope->statements.items[scope->statements.count - 1] : NULL;
    if (!last || last->kind != IR_BLOCK)
        return false;
    LIST_FOR (loop, last->body->statements) {
        if (loop->kind != IR_REPEAT || !loop->other)
            continue;
        Usage step = usage_of_block(arena, loop->other);
        LIST_FOR (variable, scope->variables)
            if (uses_of(&step, variable) & USE_WRITE)
                return true;
    }
    return false;
}

static bool block_ends_search(const Search *search, const IrBlock *block) {
    return captures_atomically(block) || (search->is_fortran && declares_loop_index(search->checker->arena, block));
}

static bool changes_own_variable(const Search *search, IrStmt *loop) {
    Usage inside = usage_of_statement(search->checker->arena, loop);
    LIST_FOR (variable, search->own_variables)
        if (may_be_changed(&search->whole, &inside, variable))
            return true;
    return false;
}

/* A loop that has a directive and yet runs in order is no forgotten one, and another compiler may share it out. */
static bool ends_search(const Search *search, IrStmt *statement) {
    if (statement->kind == IR_LOOP)
        return changes_own_variable(search, statement);
    if ((statement->loop && statement->loop->written.depth) ||
        (statement->kind == IR_BLOCK && block_ends_search(search, statement->body)) ||
        (statement->callee && !is_plain_function(search->checker->arena, statement->callee)))
        return true;
    const IrBlock *blocks[] = {statement->body, statement->other};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        for (int k = 0; blocks[i] && k < blocks[i]->statements.count; k++)
            if (ends_search(search, blocks[i]->statements.items[k]))
                return true;
    return false;
}

/* How the statement combines something with a place that all the gangs have a part in; or NO_OPERATION. */
static int common_operation(const Search *search, const IrStmt *statement, const IrStmt *assignment) {
    const IrVar *origin = origin_of(statement->target);
    if (statement->kind == IR_ATOMIC)
        return origin && (origin->source == SOURCE_DEVICE_ADDRESS || origin->source == SOURCE_GLOBAL)
                   ? reduction_in_value(assignment->value, statement->arguments.items[0])
                   : NO_OPERATION;
    int operation = reduction_in_value(assignment->value, statement->target);
    LIST_FOR (reduction, search->checker->function->kernel->reductions)
        if (reduction->accumulator == origin && (int)reduction->operation == operation)
            return operation;
    return NO_OPERATION;
}

static bool adds_one(IrExpr *value) {
    value = ir_unconverted(value);
    return value->kind == IR_ADD && (ir_is_constant(value->operands[0], 1) || ir_is_constant(value->operands[1], 1));
}

static void consider_update(const Search *search, IrStmt *statement, const IrStmt *loop) {
    const IrStmt *assignment = statement;
    if (statement->kind == IR_ATOMIC && statement->body && statement->body->statements.count == 1)
        assignment = statement->body->statements.items[0];
    if (assignment->kind != IR_ASSIGN ||
        !(ir_is_integer(statement->target->type) || ir_is_float(statement->target->type)))
        return;
    int operation = common_operation(search, statement, assignment);
    bool counts_gangs = !loop && adds_one(assignment->value);
    if (counts_gangs ||
        (operation != REDUCTION_ADD && operation != REDUCTION_MULTIPLY && operation != REDUCTION_BIT_XOR))
        return;
    RepeatedUpdate *update = ARENA_NEW(search->checker->arena, RepeatedUpdate);
    *update = (RepeatedUpdate){search->region, loop};
    map_put(search->checker->arena, &search->checker->repeated_updates, statement, update);
}

static void search_block(Search *search, const IrBlock *block, const IrStmt *loop) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        search->has_ended |=
            statement->kind == IR_BLOCK ? block_ends_search(search, statement->body) : ends_search(search, statement);
        if (search->has_ended)
            return;
        if (statement->kind == IR_ASSIGN || statement->kind == IR_ATOMIC) {
            consider_update(search, statement, loop);
        } else if (statement->kind != IR_LOOP) {
            const IrStmt *outermost = !loop && statement->loop ? statement : loop;
            search_block(search, statement->body, outermost);
            search_block(search, statement->other, outermost);
        }
    }
}

static const IrRegion *region_of(const IrModule *module, const IrFunction *kernel) {
    LIST_FOR (region, module->regions) {
        IrStmtList launches = ir_find_all(module->arena, region->body, IR_LAUNCH);
        LIST_FOR (launch, launches)
            if (launch->callee == kernel)
                return region;
    }
    return NULL;
}

typedef struct Jumps {
    Arena *arena;
    Map labels; /* Those so far. */
    bool goes_back;
} Jumps;

static void note_jump(IrStmt *statement, void *state) {
    Jumps *jumps = state;
    if (statement->kind == IR_LABEL)
        map_put(jumps->arena, &jumps->labels, statement->label, statement);
    jumps->goes_back |= statement->kind == IR_GOTO && map_get(&jumps->labels, statement->label);
}

/* Then code may run after the gangs have begun to differ, although it stands before. */
static bool jumps_back(Arena *arena, const IrBlock *body) {
    Jumps jumps = {.arena = arena};
    ir_walk(body, note_jump, &jumps);
    return jumps.goes_back;
}

void find_repeated_updates(Checker *checker, const IrModule *module) {
    const IrRegion *region = region_of(module, checker->function);
    const IrBlock *body = checker->function->body;
    if (!region || !region->is_gang_redundant || region->sizes.gangs[0] || jumps_back(checker->arena, body))
        return;
    Search search = {.checker = checker,
                     .region = region->loc,
                     .is_fortran = module->is_fortran,
                     .whole = usage_of_block(checker->arena, body),
                     .own_variables = ir_declared_variables(checker->arena, body)};
    LIST_FOR (reduction, checker->function->kernel->reductions) {
        IrExpr place = {IR_VARIABLE, .type = reduction->accumulator->type, .variable = reduction->accumulator};
        if (reduction->accumulator->length || reduction_in_block(body, &place) != (int)reduction->operation)
            LIST_PUSH(checker->arena, search.own_variables, reduction->accumulator);
    }
    search_block(&search, body, NULL);
}

static IrExpr *site_at(const Checker *checker, IrBuilder b, Location loc, const IrExpr *place) {
    b.loc = loc;
    return add_site(b, new_site(checker, b, place));
}

void append_repeated_update(const Checker *checker, IrBuilder b, IrStmt *statement, const RepeatedUpdate *update) {
    bool is_atomic = statement->kind == IR_ATOMIC;
    IrExpr *old = is_atomic ? statement->arguments.items[0] : ir_temporary(b, "old", statement->target);
    ir_append(b, statement);
    const IrType *type = old->type->size < 4 ? ir_type(IR_I32) : old->type;
    IrExpr *updated = ir_convert(b, type, is_atomic ? statement->value : statement->target);
    b = ir_open_if(b, ir_binary(b, IR_NOT_EQUAL, updated, ir_convert(b, type, old)));
    IrExpr *site = site_at(checker, b, b.loc, checker->statement->target);
    IrExpr *region = site_at(checker, b, update->region, NULL);
    IrExpr *loop = update->loop ? site_at(checker, b, update->loop->loc, NULL) : ir_number(b, site->type, 0);
    ir_call_builtin(b, "accc_check_repeated_update", NULL, (IrExpr *[IR_MAX_OPERANDS]){site, region, loop});
}
