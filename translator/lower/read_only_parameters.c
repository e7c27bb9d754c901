/* Fortran passes even a size or a loop index by address. Where the routine only reads it, the routine gets a copy, so
 * that no pointer leads to the caller's variable and its value can still be followed. */
#include "translator/lower/lowering.h"

typedef struct Search {
    Lowering *l;
    const AccUnit *acc;
    const Symbol *parameter;
    bool may_write;
} Search;

static bool is_only_read(Lowering *l, const AccUnit *acc, const Symbol *function, int index);

static bool is_parameter(const Search *search, const Node *node) {
    return node->kind == NODE_VAR && node->symbol == search->parameter;
}

static const Node *plain_pointer(const Node *node) {
    if (node->kind == NODE_ADDRESS && node->kids[0]->kind == NODE_DEREFERENCE)
        return plain_pointer(node->kids[0]->kids[0]);
    return node->kind == NODE_CAST ? plain_pointer(node->kids[0]) : node;
}

static bool note_use(const Node *node, void *state);

static void note_arguments(Search *search, const Node *call) {
    const AccUnit *home = search->acc;
    const Symbol *callee = called_definition(search->l, &home, call);
    for (int i = 1; i < call->kid_count; i++) {
        if (is_parameter(search, plain_pointer(call->kids[i])))
            search->may_write |= !callee || !is_only_read(search->l, home, callee, i - 1);
        else
            node_walk(call->kids[i], note_use, search);
    }
}

static bool note_use(const Node *node, void *state) {
    Search *search = state;
    if (node->kind == NODE_CALL) {
        note_arguments(search, node);
        return false;
    }
    bool changes_or_exposes = node_stores(node->kind) || node->kind == NODE_ADDRESS;
    search->may_write |=
        is_parameter(search, node) || (changes_or_exposes && reference_root(node->kids[0]) == search->parameter);
    return !search->may_write && !(node->kind == NODE_DEREFERENCE && is_parameter(search, node->kids[0]));
}

/* While a parameter is being searched it counts as written, which ends recursion. */
static bool is_only_read(Lowering *l, const AccUnit *acc, const Symbol *function, int index) {
    const Node *definition = function->definition;
    if (index >= definition->kid_count - 1)
        return false;
    const Symbol *parameter = definition->kids[index]->symbol;
    Search *search = map_get(&l->parameter_searches, parameter);
    if (!search) {
        search = ARENA_NEW(l->arena, Search);
        search->may_write = true;
        map_put(l->arena, &l->parameter_searches, parameter, search);
        Search found = {l, acc, parameter, false};
        node_walk(definition->kids[definition->kid_count - 1], note_use, &found);
        *search = found;
    }
    return !search->may_write;
}

static IrExpr *addressed_scalar(IrExpr *argument) {
    const IrExpr *address = ir_unconverted(argument);
    IrExpr *place = address->kind == IR_ADDRESS ? address->operands[0] : NULL;
    return place && place->kind == IR_VARIABLE && !place->variable->length && ir_is_scalar(place->type) ? place : NULL;
}

static IrExpr *address_of_copy(Lowering *l, IrExpr *variable) {
    return ir_address(l->b, ir_temporary(l->b, variable->variable->name, variable));
}

IrExpr *copy_if_only_read(Lowering *l, const AccUnit *acc, const Symbol *function, int index, IrExpr *argument) {
    /* Nothing but a restrict pointer itself may change what is read through it. */
    if (!(function->definition->kids[index]->symbol->type->qualifiers & QUALIFIER_RESTRICT))
        return NULL;
    IrExpr *variable = addressed_scalar(argument);
    if (!variable || !ir_same_type(variable->type, argument->type->base) || !is_only_read(l, acc, function, index))
        return NULL;
    return address_of_copy(l, variable);
}

IrExpr *as_if_only_read(Lowering *l, IrExpr *argument) {
    IrExpr *variable = addressed_scalar(argument);
    return variable ? ir_convert(l->b, argument->type, address_of_copy(l, variable)) : argument;
}
