#include "translator/ir/verify.h"

#include "translator/ir/walk.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Verifier {
    Arena arena;
    IrForm form;
    const char *pass;
    Location loc;
    bool is_launcher;
    Map visible, labels;
    IrStmtList gotos;
} Verifier;

static void require(const Verifier *verifier, bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d:%d: internal error: after %s, %s\n", verifier->loc.file, verifier->loc.line,
            verifier->loc.column, verifier->pass, what);
    abort();
}

static void verify_expression(const Verifier *verifier, const IrExpr *expression) {
    IrExpr *const *operands = expression->operands;
    for (int i = 0; i < expression->operand_count; i++)
        verify_expression(verifier, operands[i]);
    if (expression->kind == IR_VARIABLE) {
        const IrVar *variable = expression->variable;
        bool is_free = variable->source != SOURCE_ASSIGNED || variable->owner == TEAM_DEVICE;
        bool may_be_free = verifier->form != FORM_KERNEL || verifier->is_launcher;
        require(verifier, map_get(&verifier->visible, variable) || (is_free && may_be_free),
                "a variable is used outside its block");
    } else if (expression->kind == IR_DEREFERENCE || expression->kind == IR_OFFSET) {
        require(verifier, operands[0]->type->kind == IR_POINTER, "a pointer is expected");
    } else if (expression->kind == IR_SELECT) {
        require(verifier, ir_same_type(operands[1]->type, operands[2]->type),
                "the branches of a select differ in type");
    } else if (expression->kind >= IR_ADD) {
        require(verifier, ir_same_type(operands[0]->type, operands[1]->type),
                "the operands of an operator differ in type");
        require(verifier, ir_is_scalar(operands[0]->type) && operands[0]->type->size >= 4,
                "an operand is not promoted");
    }
}

static void verify_operand(IrExpr **slot, IrAccess access, void *verifier) {
    verify_expression(verifier, *slot);
    require(verifier, access == ACCESS_READ || ir_is_place(*slot), "a value is stored to");
}

static void set_visible(Verifier *verifier, IrVar *variable, bool is_visible) {
    map_put(&verifier->arena, &verifier->visible, variable, is_visible ? variable : NULL);
}

/* Until a reduction is spelt out, its accumulator belongs to its loop or construct. */
static void set_accumulators_visible(Verifier *verifier, IrReductionList reductions, bool is_visible) {
    LIST_FOR (reduction, reductions)
        if (reduction->target)
            set_visible(verifier, reduction->accumulator, is_visible);
}

static bool belongs_to_form(IrStmtKind kind, IrForm form) {
    if (form == FORM_LOOP)
        return kind <= IR_FOR;
    return form == FORM_MIXED ||
           (kind != IR_ATOMIC && kind != IR_CACHE && kind != IR_LOOP && kind != IR_FOR && kind != IR_COMBINE);
}

static void verify_block(Verifier *verifier, const IrBlock *block);

static void verify_statement(Verifier *verifier, IrStmt *statement) {
    verifier->loc = statement->loc;
    require(verifier, belongs_to_form(statement->kind, verifier->form), "a statement does not belong to this form");
    ir_visit_operands(statement, verify_operand, verifier);
    if (statement->kind == IR_ASSIGN)
        require(verifier,
                ir_same_type(statement->target->type, statement->value->type) &&
                    statement->value->type->kind != IR_ARRAY,
                "an assignment mixes types");
    if (statement->kind == IR_CALL && statement->callee)
        require(verifier, statement->arguments.count == statement->callee->parameters.count, "a call lacks arguments");
    if (statement->kind == IR_FOR)
        require(verifier,
                statement->loop->dimensions.count == 1 && !statement->loop->reductions.count &&
                    ir_is_integer(statement->loop->dimensions.items[0]->index->type),
                "a counted loop has more than one integer index");
    if (statement->kind == IR_LABEL)
        map_put(&verifier->arena, &verifier->labels, statement->label, statement);
    if (statement->kind == IR_GOTO)
        LIST_PUSH(&verifier->arena, verifier->gotos, statement);
    IrReductionList reductions = statement->kind == IR_LOOP ? statement->loop->reductions : (IrReductionList){0};
    set_accumulators_visible(verifier, reductions, true);
    verify_block(verifier, statement->body);
    verify_block(verifier, statement->other);
    set_accumulators_visible(verifier, reductions, false);
}

static void verify_block(Verifier *verifier, const IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (variable, block->variables)
        set_visible(verifier, variable, true);
    LIST_FOR (statement, block->statements)
        verify_statement(verifier, statement);
    LIST_FOR (variable, block->variables)
        set_visible(verifier, variable, false);
}

static void verify_body(Verifier *verifier, const IrBlock *body, IrVarList parameters, IrReductionList reductions) {
    verifier->visible = verifier->labels = (Map){0};
    verifier->gotos.count = 0;
    LIST_FOR (parameter, parameters)
        set_visible(verifier, parameter, true);
    set_accumulators_visible(verifier, reductions, true);
    verify_block(verifier, body);
    LIST_FOR (jump, verifier->gotos) {
        verifier->loc = jump->loc;
        require(verifier, map_get(&verifier->labels, jump->label), "a jump has no label");
    }
}

void ir_verify(const IrModule *module, IrForm form, const char *after_pass) {
    Verifier verifier = {.form = form, .pass = after_pass};
    LIST_FOR (routine, module->routines)
        verify_body(&verifier, routine->body, routine->parameters, (IrReductionList){0});
    LIST_FOR (kernel, module->kernels)
        verify_body(&verifier, kernel->body, kernel->parameters, kernel->kernel->reductions);
    verifier.is_launcher = true;
    LIST_FOR (region, module->regions)
        verify_body(&verifier, region->body, (IrVarList){0}, region->reductions);
    arena_free(&verifier.arena);
}
