#include "translator/acc/forms.h"
#include "translator/lower/lowering.h"

static IrExpr *updated_value(Lowering *l, const AtomicForm *form, IrExpr *old, TypedValue operand) {
    TypedValue current = {old, type_decayed(l->arena, form->target->type)};
    if (form->new_value) {
        LIST_PUSH(l->arena, l->frame->overrides, ((Override){.pattern = form->target, .place = old}));
        IrExpr *value = lower_value(l, form->new_value);
        l->frame->overrides.count--;
        return value;
    }
    if (form->operation == NODE_ASSIGN)
        return operand.value;
    if (form->operand_is_first)
        return apply_operator(l, form->operation, operand, current);
    return apply_operator(l, form->operation, current, operand);
}

void lower_atomic(Lowering *l, const Node *directive) {
    AtomicForm form;
    FormFault fault;
    if (!match_atomic(l->arena, directive, &form, &fault))
        lower_error(l, fault.loc, "%s", fault.text);
    IrBuilder outer = l->b;
    IrBuilder scope = l->b = ir_open_block(outer);
    TypedValue operand = {ir_i32(scope, 1), type_basic(BASIC_INT)};
    if (form.operand) {
        operand = lower_typed(l, form.operand);
        operand.value = ir_snapshot(scope, "operand", operand.value);
    }
    IrExpr *target = lower_object(l, form.target);
    const IrType *type = lower_type(l, form.target->type);
    IrStmt *atomic = ir_emit_atomic(scope, target, type, form.stores);
    IrExpr *old = atomic->arguments.items[0];
    if (form.stores) {
        l->b = ir_within(scope, atomic->body);
        store_place(l, (Place){atomic->value, NULL}, updated_value(l, &form, old, operand));
        l->b = scope;
    }
    if (form.capture)
        store_place(l, lower_place(l, form.capture), form.stores && form.captures_new_value ? atomic->value : old);
    l->b = outer;
}
