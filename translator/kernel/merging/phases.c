/* Puts the body of each kernel where it was launched. Scalar code is left to every thread, so that its results need not
 * be handed round.
 *     launch gangs(n) { A }   =>   for (g = gang; g < n; g += gangs) { A }
 *     launch gangs(1) { x = 1 / s; a[0] = x; }   =>   x = 1 / s; if (gang == 0) { a[0] = x; } */
#include "translator/analysis/launch_values.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/merging/merging.h"

IrExpr *requested_gangs(IrBuilder b, const IrFunction *kernel) {
    if (kernel->kernel->is_one_gang)
        return NULL;
    IrExpr *gangs = kernel->kernel->sizes.gangs[0];
    IrStmtList loops = ir_find_all(b.module->arena, kernel->body, IR_LOOP);
    for (int i = loops.count - 1; i >= 0 && !gangs; i--) {
        const IrLoop *loop = loops.items[i]->loop;
        if ((loop->levels & LEVEL_GANG) && loop->sizes.gangs[0])
            gangs = estimated_launch_value(b, kernel, loop->sizes.gangs[0]);
    }
    return gangs;
}

static void add_phase(Merger *merger, IrStmt *statement, bool is_first_gang_only) {
    Phase *phase = ARENA_NEW(merger->translation->arena, Phase);
    phase->is_first_gang_only = is_first_gang_only;
    map_put(merger->translation->arena, &merger->phases, statement, phase);
}

IrBuilder open_first_gang_phase(Merger *merger, IrBuilder b) {
    IrBuilder phase = ir_open_if(b, ir_binary_number(b, IR_EQUAL, ir_variable(b, merger->merged->kernel->gang), 0));
    add_phase(merger, ir_last_statement(b), true);
    return phase;
}

/* The loops of a kernel without lanes expect to be met by one thread. */
static void append_work(IrBuilder b, const IrKernel *kernel, const IrBlock *work, IrExpr *gang, IrExpr *gangs) {
    IrStmtList loops = ir_find_all(b.module->arena, work, IR_LOOP);
    LIST_FOR (statement, loops) {
        statement->loop->sizes = (IrSizes){0};
        statement->loop->gang = gang;
        statement->loop->gangs = gangs;
        statement->loop->is_unreported |= kernel->is_helper;
    }
    if (!kernel->has_lanes && loops.count) {
        IrLoop *once = ARENA_NEW(b.module->arena, IrLoop);
        *once = (IrLoop){.levels = LEVEL_VECTOR, .team = TEAM_GANG, .body_team = TEAM_THREAD, .is_unreported = true};
        b = ir_open_loop(b, once);
        ir_add_dimension(b, once, "lane", ir_i64(b, 1));
    }
    ir_merge_block(b, work);
}

/* Whether every thread can run it to the same effect, and soon be done. */
static bool is_scalar_code(const Merger *merger, const IrBlock *code) {
    Arena *arena = merger->translation->arena;
    Usage usage = usage_of_block(arena, code);
    LIST_FOR (variable, usage.variables)
        if (variable->length || (uses_of(&usage, variable) & (USE_ADDRESS | USE_ATOMIC)))
            return false;
    AccessList accesses = accesses_in_block(arena, code, NULL);
    LIST_FOR (access, accesses) {
        const IrVar *variable = access->base.object;
        bool is_own = variable && (variable->owner != TEAM_DEVICE || map_get(&merger->may_copy, variable));
        if (!access->place || (access->is_store && !is_own))
            return false;
    }
    return !usage.has_loop && !usage.has_ordered_effects;
}

static bool can_cut_before(Arena *arena, const IrBlock *block, int cut) {
    IrBlock head = ir_statements_between(block, 0, cut),
            tail = ir_statements_between(block, cut, block->statements.count);
    Usage in_head = usage_of_block(arena, &head), in_tail = usage_of_block(arena, &tail);
    LIST_FOR (variable, block->variables)
        if ((uses_of(&in_head, variable) && uses_of(&in_tail, variable)) ||
            ((uses_of(&in_head, variable) & USE_ADDRESS) || variable->length))
            return cut == block->statements.count;
    return is_self_contained(arena, &(IrStmt){.kind = IR_BLOCK, .body = &head});
}

/* The statements from `first` up to where neither a private variable nor a jump leads on, with their variables. */
static IrBlock piece_from(Arena *arena, const IrBlock *block, int first) {
    int end = first + 1;
    while (!can_cut_before(arena, block, end))
        end++;
    IrBlock piece = ir_statements_between(block, first, end);
    Usage usage = usage_of_block(arena, &piece);
    LIST_FOR (variable, block->variables)
        if (uses_of(&usage, variable))
            LIST_PUSH(arena, piece.variables, variable);
    return piece;
}

static void inline_one_gang(Merger *merger, IrBuilder b, const IrKernel *kernel, const IrBlock *body) {
    for (int first = 0; first < body->statements.count;) {
        IrBlock piece = piece_from(b.module->arena, body, first);
        b.loc = body->statements.items[first]->loc;
        first += piece.statements.count;
        if (is_scalar_code(merger, &piece))
            ir_merge_block(b, &piece);
        else
            append_work(open_first_gang_phase(merger, b), kernel, &piece, ir_i64(b, 0), ir_i64(b, 1));
    }
}

static void inline_kernel(IrBuilder b, IrStmt *launch, void *state) {
    Merger *merger = state;
    const IrKernel *kernel = launch->callee->kernel, *merged = merger->merged->kernel;
    b.loc = launch->callee->loc;
    ir_append_all(ir_within(b, merged->setup), kernel->setup);
    if (kernel->is_one_gang) {
        inline_one_gang(merger, b, kernel, launch->callee->body);
        return;
    }
    choose_sharing(merger->translation, launch->callee->body);
    IrBuilder phase = ir_open_block(b);
    add_phase(merger, ir_last_statement(b), false);
    if (kernel->gangs == merged->gangs) {
        append_work(phase, kernel, launch->callee->body, NULL, NULL);
        return;
    }
    IrExpr *gang = ir_variable(b, kernel->gang), *gangs = ir_variable(b, kernel->gangs);
    ir_declare(phase, kernel->gang);
    ir_assign(phase, gang, ir_variable(b, merged->gang));
    append_work(ir_open_repeat(phase, ir_binary(b, IR_LESS, gang, gangs)), kernel, launch->callee->body, gang, gangs);
    ir_assign(ir_open_other(phase), gang, ir_binary(b, IR_ADD, gang, ir_variable(b, merged->gangs)));
}

/* A kernel is right for any number of gangs, so it takes those of the launch unless the user gave a number. */
static void number_gangs(const Merger *merger, IrBuilder b, const IrFunction *function) {
    IrKernel *kernel = function->kernel;
    IrExpr *gangs = requested_gangs(b, function);
    if (gangs) {
        IrBuilder setup = ir_within(b, kernel->setup);
        gangs = computed_at_launch(b, kernel, "gangs", gangs);
        ir_assign(setup, ir_variable(b, kernel->gangs),
                  ir_max(b, ir_min(b, gangs, ir_i64(b, INT32_MAX)), ir_i64(b, 1)));
        kernel->gang->source = SOURCE_ASSIGNED;
    } else {
        kernel->gangs = merger->merged->kernel->gangs;
        kernel->gang = merger->merged->kernel->gang;
    }
}

/* Adding a total to its target is scalar code like any other. */
static void combine_scalars(Merger *merger, IrBuilder b, IrReductionList scalars) {
    IrFunction *finisher = ir_new_kernel(b);
    finisher->kernel->is_one_gang = true;
    LIST_FOR (reduction, scalars) {
        IrExpr *total = ir_local(b, "total", reduction->accumulator->type);
        ir_combine(b, total, reduction->operation, ir_variable(b, reduction->accumulator), TEAM_DEVICE, TEAM_GANG);
        ir_accumulate_all(ir_within(b, finisher->body), reduction->operation, reduction->target, total, NULL);
    }
    ir_emit(b, IR_LAUNCH)->callee = finisher;
    number_gangs(merger, b, finisher);
}

static void finish_reductions(IrBuilder b, IrStmt *launch, void *state) {
    Merger *merger = state;
    IrModule *module = b.module;
    int first_finisher = module->kernels.count;
    b.loc = launch->callee->loc;
    number_gangs(merger, b, launch->callee);
    IrReductionList scalars = reduce_all_but_numbers(merger->translation, b, launch);
    for (int i = first_finisher; i < module->kernels.count; i++) {
        assign_levels(merger->translation, module->kernels.items[i]);
        number_gangs(merger, b, module->kernels.items[i]);
    }
    if (scalars.count)
        combine_scalars(merger, b, scalars);
}

void turn_launches_into_phases(Merger *merger) {
    IrBuilder b = builder_for_body(merger->translation, merger->merged);
    ir_rewrite(b, IR_LAUNCH, finish_reductions, merger);
    /* Until here they had to pass for values that every kernel is given. */
    LIST_FOR (variable, b.block->variables)
        variable->source = SOURCE_ASSIGNED;
    find_copyable_scalars(merger);
    ir_rewrite(b, IR_LAUNCH, inline_kernel, merger);
}
