#include "translator/analysis/places.h"

static void visit_value(PlaceVisitor visitor, IrExpr *value);

/* Returns false if it is part of a value that is not in any place. */
static bool visit_subscripts(PlaceVisitor visitor, IrExpr *place) {
    for (; place->kind == IR_FIELD || place->kind == IR_ELEMENT; place = place->operands[0])
        if (place->kind == IR_ELEMENT)
            visit_value(visitor, place->operands[1]);
    if (place->kind != IR_VARIABLE)
        visit_value(visitor, place->kind == IR_DEREFERENCE ? place->operands[0] : place);
    return ir_is_place(place);
}

static PlaceVisitor for_operand(PlaceVisitor visitor, const IrExpr *value, int operand) {
    if (operand > 0 && (value->kind == IR_SELECT || value->kind == IR_AND || value->kind == IR_OR))
        visitor.conditions =
            visitor.narrow(visitor.state, visitor.conditions, value->operands[0], operand == 1 && value->kind != IR_OR);
    return visitor;
}

static void visit_value(PlaceVisitor visitor, IrExpr *value) {
    if (value->kind == IR_ADDRESS) {
        visit_subscripts(visitor, value->operands[0]);
    } else if (ir_is_place(value)) {
        if (visit_subscripts(visitor, value))
            visitor.visit(visitor.state, visitor.conditions, value, false);
    } else {
        for (int i = 0; i < value->operand_count; i++)
            visit_value(for_operand(visitor, value, i), value->operands[i]);
    }
}

static void visit_operand(IrExpr **slot, IrAccess access, void *state) {
    const PlaceVisitor *visitor = state;
    if (access & ACCESS_READ)
        visit_value(*visitor, *slot);
    else
        visit_subscripts(*visitor, *slot);
    if (access & ACCESS_WRITE)
        visitor->visit(visitor->state, visitor->conditions, *slot, true);
}

void visit_places(IrStmt *statement, PlaceVisitor visitor) {
    ir_visit_operands(statement, visit_operand, &visitor);
}
