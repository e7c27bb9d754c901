/* Puts the bodies of routines that touch memory in the place of their calls in loops that are to be analysed, so that
 * their loads and stores can be seen.
 *     for (i) scale(a, i);   =>   for (i) { p = a; k = i; p[k] *= 2; } */
#include "translator/ir/clone.h"
#include "translator/optimize/parallel/passes.h"

/* In statements: of one routine, and of all that a region takes in. */
enum { LARGEST_ROUTINE = 300, MOST_IN_REGION = 2000 };

typedef struct Inliner {
    Translation *translation;
    int budget;
} Inliner;

static void bind_parameter(IrBuilder b, IrVar *parameter, IrExpr *argument, const Usage *callee, Map *replacements) {
    bool is_by_reference = argument->kind == IR_ADDRESS && argument->operands[0]->kind == IR_VARIABLE &&
                           !(uses_of(callee, parameter) & (USE_WRITE | USE_ADDRESS));
    map_put(b.module->arena, replacements, parameter,
            is_by_reference ? argument : ir_temporary(b, parameter->name, argument));
}

static void append_body(IrBuilder b, const IrStmt *call) {
    const IrFunction *callee = call->callee;
    Usage usage = usage_of_block(b.module->arena, callee->body);
    Map replacements = {0};
    LIST_FOR (parameter, callee->parameters)
        bind_parameter(b, parameter, call->arguments.items[parameter_index], &usage, &replacements);
    ir_clone_block(b, callee->body, &replacements);
    IrStmt *last = callee->result->kind == IR_VOID ? NULL : ir_last_statement(b);
    if (last) {
        b.block->statements.count--;
        if (call->target)
            ir_assign(b, call->target, last->value);
    }
}

void inline_call(Translation *translation, IrStmt *call) {
    IrBuilder body = ir_detached(builder_for(translation, NULL, call->loc));
    append_body(body, call);
    report_info(translation, call->loc, "'%s' is inlined", call->callee->title);
    *call = (IrStmt){.kind = IR_BLOCK, .loc = call->loc, .body = body.block};
}

static void inline_in_block(Inliner *inliner, IrBuilder b, bool is_in_auto_loop) {
    if (!b.block)
        return;
    LIST_FOR (statement, b.block->statements) {
        const IrFunction *callee = statement->kind == IR_CALL ? statement->callee : NULL;
        int size = 0;
        if (is_in_auto_loop && callee && callee->body && !callee->is_recursive &&
            (callee->has_effects || callee->reads_memory))
            size = ir_statement_count(callee->body);
        if (size && size <= LARGEST_ROUTINE && size <= inliner->budget) {
            inliner->budget -= size;
            inline_call(inliner->translation, statement);
        }
        bool is_inside = is_in_auto_loop || (statement->loop && statement->loop->written.is_auto);
        inline_in_block(inliner, ir_within(b, statement->body), is_inside);
        inline_in_block(inliner, ir_within(b, statement->other), is_inside);
    }
}

void inline_calls(Translation *translation) {
    LIST_FOR (region, translation->module->regions)
        inline_in_block(&(Inliner){translation, MOST_IN_REGION}, builder_for(translation, region->body, region->loc),
                        false);
}
