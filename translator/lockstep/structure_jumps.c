/* Lanes can wait for each other at a label further on, but go back only together, as a loop.
 *     top: A; if (c) goto top;   =>   while (1) { A; if (c) goto next; goto done; next: } done: */
#include "translator/lockstep/passes.h"
#include "translator/optimize/blocks.h"

static IrStmtList jumps_in(Arena *arena, IrStmt *statement, const IrLabel *label) {
    IrStmtList all = ir_find_all(arena, &(IrBlock){.statements = {&statement, 1, 1}}, IR_GOTO), found = {0};
    LIST_FOR (jump, all)
        if (jump->label == label)
            LIST_PUSH(arena, found, jump);
    return found;
}

/* The last statement of the loop that starts at `first`, which takes in any loop that starts within it. */
static int end_of_loop(Arena *arena, const IrBlock *block, int first) {
    int last = first;
    for (int at = first; at <= last; at++) {
        const IrStmt *start = block->statements.items[at];
        for (int later = last + 1; start->kind == IR_LABEL && later < block->statements.count; later++)
            if (jumps_in(arena, block->statements.items[later], start->label).count)
                last = later;
    }
    return last;
}

static void make_loop(IrBuilder b, int first, int last) {
    IrStmt **statements = b.block->statements.items;
    b.loc = statements[first]->loc;
    IrLabel *next = ir_new_label(b), *done = ir_new_label(b);
    IrBuilder loop = ir_detached(b), body = ir_open_repeat(loop, ir_i32(b, 1));
    ir_open_other(loop);
    for (int at = first + 1; at <= last; at++) {
        IrStmtList jumps = jumps_in(b.module->arena, statements[at], statements[first]->label);
        LIST_FOR (jump, jumps) {
            jump->label->jump_count--;
            jump->label = next;
            next->jump_count++;
        }
        ir_append(body, statements[at]);
    }
    ir_goto(body, done);
    ir_place_label_if_used(body, next);
    ir_place_label_if_used(loop, done);
    splice_statements(b, first + 1, last - first, loop.block);
}

static void make_loops(IrBuilder b) {
    for (int at = 0; b.block && at < b.block->statements.count; at++) {
        const IrStmt *statement = b.block->statements.items[at];
        int last = end_of_loop(b.module->arena, b.block, at);
        if (last > at)
            make_loop(b, at, last);
        make_loops(ir_within(b, statement->body));
        make_loops(ir_within(b, statement->other));
    }
}

typedef struct Checker {
    Translation *translation;
    Map jumps, is_passed; /* By label. */
} Checker;

static void check_statement(IrStmt *statement, void *state) {
    Checker *checker = state;
    Arena *arena = checker->translation->arena;
    if (statement->kind == IR_LABEL)
        map_put(arena, &checker->is_passed, statement->label, statement);
    if (statement->kind == IR_GOTO && map_get(&checker->is_passed, statement->label))
        report_obstacle(checker->translation, statement->loc,
                        "this jump goes back into a branch or a loop, and the machine has no jumps; write a loop");
    else if (statement->kind == IR_GOTO)
        map_put(arena, &checker->jumps, statement->label, statement);
    if (statement->kind != IR_REPEAT)
        return;
    IrStmtList labels = ir_find_all(arena, statement->body, IR_LABEL);
    LIST_FOR (label, labels) {
        const IrStmt *jump = map_get(&checker->jumps, label->label);
        if (jump)
            report_obstacle(checker->translation, jump->loc,
                            "this jump enters a loop, which all lanes must start together; jump to before the loop");
    }
}

void structure_jumps(Translation *translation, IrFunction *kernel) {
    make_loops(builder_for_body(translation, kernel));
    ir_walk(kernel->body, check_statement, &(Checker){.translation = translation});
}
