#include "translator/optimize/reuse/products.h"

#include "translator/ir/loops.h"

enum { MOST_CARRIED_BYTES = 32 };

static bool is_side(const Product *product, const IrVar *variable) {
    return variable == product->sides[SIDE_ROWS]->index || variable == product->sides[SIDE_COLUMNS]->index;
}

static bool follows_own_indices(const Product *product, const Temporaries *temporaries, IrExpr *value) {
    return follows_indices(temporaries, product->nest.loop, product->sum->loop->dimensions.items[0]->index, value);
}

static bool is_common(const Product *product, const Temporaries *temporaries, IrExpr *value) {
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (mentions_variable(value, product->sides[side]->index))
            return false;
    return follows_own_indices(product, temporaries, value);
}

static bool may_trap(const IrExpr *value) {
    for (int i = 0; i < value->operand_count; i++)
        if (may_trap(value->operands[i]))
            return true;
    if (value->kind == IR_ELEMENT)
        return ir_place_variable(value) && value->operands[1]->kind != IR_CONSTANT;
    return (value->kind == IR_DIVIDE || value->kind == IR_REMAINDER) && ir_is_integer(value->type) &&
           value->operands[1]->kind != IR_CONSTANT;
}

/* The points past the edges run the sum too, on zeros. */
static void check_term(IrStmt *statement, void *is_plain) {
    IrStmtKind kind = statement->kind;
    *(bool *)is_plain &= kind == IR_BLOCK || ((kind == IR_ASSIGN || kind == IR_IF) && !may_trap(statement->value));
}

static bool find_sum(Product *product) {
    Arena *arena = product->nest.b.module->arena;
    LIST_FOR (statement, product->nest.b.block->statements) {
        if (statement->kind == IR_FOR && !product->sum)
            product->sum = statement;
        else if (usage_of_statement(arena, statement).has_loop || !is_self_contained(arena, statement) ||
                 statement->kind == IR_LABEL)
            return false;
    }
    bool is_plain = product->sum != NULL;
    if (product->sum)
        ir_walk(product->sum->body, check_term, &is_plain);
    return is_plain;
}

/*     for (k) c[i, j] += x;   =>   s = c[i, j]; for (k) s += x; c[i, j] = s; */
static bool promote_store(Product *product, const Temporaries *temporaries) {
    IrBuilder b = product->nest.b;
    const IrDimension *terms = product->sum->loop->dimensions.items[0];
    TouchList touches = touches_in(b, temporaries, product->sum->body);
    const Touch *store = NULL;
    for (int i = 0; i < touches.count && !store; i++)
        store = touches.items[i].is_store ? &touches.items[i] : NULL;
    if (!store)
        return true;
    if (store->is_conditional || mentions_variable(store->resolved, terms->index) || !ir_is_float(store->place->type) ||
        !follows_own_indices(product, temporaries, store->resolved))
        return false;
    IrExpr *variable = ir_local(b, "element", store->place->type),
           *runs = ir_binary_number(b, IR_GREATER, terms->count, 0);
    /* What the address was loaded from before the sum may have changed since. */
    Temporaries in_sum = temporaries_of(b, product->sum->body);
    IrExpr *element = resolve_temporaries(&in_sum, store->place);
    if (!is_fixed_in_block(&in_sum, element))
        return false;
    ir_replace_loads_in_block(ir_within(b, product->sum->body), store->place, variable);
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        if (statement == product->sum)
            ir_assign(ir_open_if(b, runs), variable, element);
        ir_append(b, statement);
        if (statement == product->sum)
            ir_assign(ir_open_if(b, runs), element, variable);
    }
    product->needs_two_on_each_side = true;
    return true;
}

/* The points past the edges never set the temporaries that a load for all points may be written with. */
static void spell_out_common_loads(const Product *product, const Temporaries *temporaries) {
    IrBuilder b = ir_within(product->nest.b, product->sum->body);
    TouchList touches = touches_in(b, temporaries, b.block);
    for (int i = 0; i < touches.count; i++) {
        Touch touch = touches.items[i];
        if (ir_same_expression(touch.place, touch.resolved) || !is_common(product, temporaries, touch.resolved))
            continue;
        ir_replace_loads_in_block(b, touch.place, touch.resolved);
        touches = touches_in(b, temporaries, b.block);
    }
}

static bool contains(const IrExpr *whole, const IrExpr *part) {
    for (int i = 0; i < whole->operand_count; i++)
        if (contains(whole->operands[i], part))
            return true;
    return whole == part;
}

static bool is_part_of_operand(const Product *product, const Touch *touch) {
    LIST_FOR (operand, product->operands)
        if (ir_same_expression(operand.touch.place, touch->place) || contains(operand.touch.place, touch->place))
            return true;
    return false;
}

/* A load comes after those that its address needs, so going backwards meets it first. */
static bool find_operands(Product *product, const Temporaries *temporaries) {
    TouchList touches = touches_in(product->nest.b, temporaries, product->sum->body);
    bool has_side[SIDE_COUNT] = {false};
    for (int i = touches.count - 1; i >= 0; i--) {
        Touch touch = touches.items[i];
        if (touch.is_store || !ir_is_scalar(touch.place->type))
            return false;
        if (is_part_of_operand(product, &touch) ||
            (!touch.is_conditional && is_common(product, temporaries, touch.resolved)))
            continue;
        bool is_row = mentions_variable(touch.resolved, product->sides[SIDE_ROWS]->index);
        if (touch.is_conditional || is_row == mentions_variable(touch.resolved, product->sides[SIDE_COLUMNS]->index) ||
            !follows_own_indices(product, temporaries, touch.resolved) || touch.place->type->kind >= IR_F80)
            return false;
        Side side = is_row ? SIDE_ROWS : SIDE_COLUMNS;
        has_side[side] |= mentions_variable(touch.resolved, product->sum->loop->dimensions.items[0]->index);
        LIST_PUSH(product->nest.b.module->arena, product->operands, ((ProductOperand){touch, side}));
    }
    return has_side[SIDE_ROWS] && has_side[SIDE_COLUMNS];
}

static bool has_plain_variables(Product *product, const Usage *body) {
    Usage sum = usage_of_statement(body->arena, product->sum);
    LIST_FOR (variable, body->variables) {
        unsigned uses = uses_of(body, variable), in_sum = uses_of(&sum, variable);
        bool is_own = uses & USE_DECLARE;
        if (variable->length || (uses & USE_ADDRESS) || (is_own && variable->type->kind == IR_ARRAY) ||
            (is_side(product, variable) && (uses & USE_WRITE)) || (!is_own && (in_sum & USE_WRITE)))
            return false;
        if ((in_sum & USE_WRITE) && !(in_sum & USE_DECLARE) && !ir_is_integer(variable->type))
            product->carried_bytes += variable->type->size;
    }
    return product->carried_bytes <= MOST_CARRIED_BYTES;
}

bool match_product(const Translation *translation, IrFunction *draft, Product *product) {
    Nest nest = main_nest(translation, draft);
    *product = (Product){.nest = nest, .sides = {ir_inner_dimension(nest.loop, 1), ir_inner_dimension(nest.loop, 0)}};
    ir_rewrite(nest.b, IR_LOOP, ir_run_in_order, NULL);
    flatten_blocks(nest.b);
    if (!find_sum(product))
        return false;
    Temporaries temporaries = temporaries_of(nest.b, nest.b.block);
    if (!resolve_fixed_bounds(&temporaries, product->sum->loop->dimensions.items[0]) ||
        !promote_store(product, &temporaries))
        return false;
    temporaries = temporaries_of(nest.b, nest.b.block);
    spell_out_common_loads(product, &temporaries);
    return find_operands(product, &temporaries) && has_plain_variables(product, &temporaries.usage);
}
