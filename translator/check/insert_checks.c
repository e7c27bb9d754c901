/* Makes kernels and routines tell the runtime of every access, and of the iteration that it belongs to.
 *     loop { A }   =>   check_loop(); loop { check_iteration(); A } check_loop_end(); */
#include "translator/check/checker.h"
#include "translator/check/passes.h"
#include "translator/kernel/passes.h"

static IrExpr *const no_arguments[IR_MAX_OPERANDS];

static void check_block(Checker *checker, IrBuilder b);

static void check_operand(Checker *checker, IrBuilder b, IrExpr **operand) {
    if (*operand)
        *operand = checked_value(checker, b, *operand);
}

static void check_loop(Checker *checker, IrBuilder b, IrStmt *statement) {
    IrLoop *loop = statement->loop;
    LIST_FOR (dimension, loop->dimensions) {
        check_operand(checker, b, &dimension->first);
        check_operand(checker, b, &dimension->step);
        check_operand(checker, b, &dimension->count);
    }
    check_operand(checker, b, &loop->chunk);
    LIST_FOR (reduction, loop->reductions)
        check_reduction(checker, b, reduction, loop->levels & LEVEL_GANG);
    Nest outer = checker->nest;
    checker->nest = *(const Nest *)map_get(&checker->nests, statement);
    IrSite *site = new_site(checker, b, NULL);
    site->flags[SITE_ONLY_GANGS] = (loop->levels & LEVEL_GANG) && !(loop->requested_levels & ~(unsigned)LEVEL_GANG);
    ir_call_builtin(b, "accc_check_loop", NULL, (IrExpr *[IR_MAX_OPERANDS]){add_site(b, site)});
    IrBuilder body = ir_within(b, statement->body), start = ir_detached(b);
    const IrLoop *outer_gang_loop = checker->gang_loop;
    checker->gang_loop = loop->levels & LEVEL_GANG ? loop : outer_gang_loop;
    check_block(checker, body);
    checker->gang_loop = outer_gang_loop;
    ir_call_builtin(start, "accc_check_iteration", NULL, no_arguments);
    ir_prepend(body, start.block);
    ir_append(b, statement);
    ir_call_builtin(b, "accc_check_loop_end", NULL, no_arguments);
    checker->nest = outer;
}

static void check_statement(Checker *checker, IrBuilder b, IrStmt *statement) {
    const IrStmt *original = checker->statement;
    if (statement->kind == IR_ASSIGN) {
        check_assignment(checker, b, statement);
    } else if (statement->kind == IR_ATOMIC) {
        check_atomic_access(checker, b, statement);
    } else {
        check_operand(checker, b, &statement->value);
        for (int i = 0; i < statement->arguments.count; i++)
            check_operand(checker, b, &statement->arguments.items[i]);
    }
    check_block(checker, ir_within(b, statement->body));
    check_block(checker, ir_within(b, statement->other));
    checker->statement = original;
    const RepeatedUpdate *update = map_get(&checker->repeated_updates, statement);
    if (update)
        append_repeated_update(checker, b, statement, update);
    else
        ir_append(b, statement);
}

static bool sets_accumulator(const IrStmt *statement) {
    if (statement->kind == IR_IF && statement->body->statements.count == 1)
        statement = statement->body->statements.items[0];
    const IrVar *root = statement->kind == IR_ASSIGN ? ir_place_root(statement->target) : NULL;
    return root && root->is_accumulator;
}

/* An atomic statement has a block of its own, where its operand is worked out. */
static bool has_atomic(const IrBlock *block) {
    LIST_FOR (statement, block->statements)
        if (statement->kind == IR_ATOMIC)
            return true;
    return false;
}

static void check_block(Checker *checker, IrBuilder b) {
    if (!b.block)
        return;
    IrBlock old = ir_take_statements(b);
    bool was_combining = checker->is_combining, is_atomic = has_atomic(&old);
    announce_watched_variables(checker, b);
    LIST_FOR (statement, old.statements) {
        IrStmt original = *statement;
        checker->statement = &original;
        checker->is_combining = was_combining || is_atomic || sets_accumulator(statement);
        b.loc = statement->loc.file ? statement->loc : b.loc;
        if (statement->kind == IR_LOOP)
            check_loop(checker, b, statement);
        else if (statement->kind != IR_CACHE)
            check_statement(checker, b, statement);
        checker->statement = NULL;
    }
    checker->is_combining = was_combining;
}

static bool calls_host(Arena *arena, const IrFunction *function, Map *seen) {
    if (!function->body || map_get(seen, function))
        return !function->body;
    map_put(arena, seen, function, seen);
    IrStmtList calls = ir_find_all(arena, function->body, IR_CALL);
    LIST_FOR (call, calls)
        if (call->callee && calls_host(arena, call->callee, seen))
            return true;
    return false;
}

/* The runtime keeps no record of the loads from data that the kernel cannot change. */
static void announce_stores(const Checker *checker, IrBuilder b) {
    bool has_storing_call = false;
    IrStmtList calls = ir_find_all(checker->arena, checker->function->body, IR_CALL);
    LIST_FOR (call, calls)
        has_storing_call |= call->callee && call->callee->has_effects;
    if (has_storing_call)
        ir_call_builtin(b, "accc_check_writable", NULL, (IrExpr *[IR_MAX_OPERANDS]){ir_i32(b, NO_ARGUMENT)});
    else
        LIST_FOR (argument, checker->written_arguments)
            ir_call_builtin(b, "accc_check_writable", NULL, (IrExpr *[IR_MAX_OPERANDS]){ir_i32(b, argument)});
}

static void check_kernel(const Translation *translation, IrFunction *kernel) {
    Checker checker = {.arena = translation->arena, .function = kernel};
    IrBuilder body = builder_for_body(translation, kernel), start = ir_detached(body), results = ir_detached(body);
    choose_watched_variables(&checker);
    survey_nests(&checker, translation->module);
    find_last_values(&checker);
    find_repeated_updates(&checker, translation->module);
    check_block(&checker, body);
    LIST_FOR (reduction, kernel->kernel->reductions)
        check_reduction(&checker, results, reduction, true);
    announce_stores(&checker, start);
    announce_accumulators(&checker, start);
    if (calls_host(translation->arena, kernel, &(Map){0}))
        ir_call_builtin(start, "accc_check_calls_host", NULL, no_arguments);
    ir_call_builtin(body, "accc_check_gang_end", NULL, no_arguments);
    ir_append_all(start, results.block);
    ir_prepend(body, start.block);
}

void insert_checks(Translation *translation) {
    LIST_FOR (kernel, translation->module->kernels)
        check_kernel(translation, kernel);
    LIST_FOR (routine, translation->module->routines)
        check_block(&(Checker){.arena = translation->arena, .function = routine, .nest.number = ANY_NEST},
                    builder_for_body(translation, routine));
}

void name_checked_functions(Translation *translation) {
    FunctionList functions = functions_of(translation);
    LIST_FOR (function, functions)
        function->name = arena_format(translation->arena, "%s_checked", function->name);
}
