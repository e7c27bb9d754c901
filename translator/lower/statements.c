#include "translator/acc/access.h"
#include "translator/lower/lowering.h"

static IrLabel *label_for(Lowering *l, const void *symbol_or_case) {
    IrLabel *label = map_get(&l->frame->labels, symbol_or_case);
    if (!label) {
        label = ir_new_label(l->b);
        map_put(l->arena, &l->frame->labels, symbol_or_case, label);
    }
    return label;
}

void lower_into(Lowering *l, IrBuilder block, const Node *node) {
    IrBuilder outer = l->b;
    IrBlock *outer_scope = l->frame->scope;
    l->b = block;
    l->frame->scope = block.block;
    if (node->kind != NODE_BLOCK)
        lower_statement(l, node);
    else
        for (int i = 0; i < node->kid_count; i++)
            lower_statement(l, node->kids[i]);
    l->frame->scope = outer_scope;
    l->b = outer;
}

static bool note_if_jump_target(const Node *node, void *found) {
    *(bool *)found |= node->kind == NODE_LABEL || node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
    return true;
}

static bool can_be_jumped_into(const Node *statement) {
    bool found = false;
    if (statement)
        node_walk(statement, note_if_jump_target, &found);
    return found;
}

/* A branch that cannot run is left out, so that `if (acc_on_device(acc_device_host))` can guard what only the host has.
 */
static void lower_if(Lowering *l, const Node *node) {
    IrExpr *condition = lower_condition(l, node->kids[0]);
    if (condition->kind == IR_CONSTANT && !can_be_jumped_into(node->kids[condition->integer ? 2 : 1])) {
        const Node *taken = node->kids[condition->integer ? 1 : 2];
        if (taken)
            lower_statement(l, taken);
        return;
    }
    lower_into(l, ir_open_if(l->b, condition), node->kids[1]);
    if (node->kids[2])
        lower_into(l, ir_open_other(l->b), node->kids[2]);
}

static void leave_unless(Lowering *l, IrExpr *condition, IrLabel *exit) {
    if (!ir_is_constant(condition, 1))
        ir_goto(ir_open_if(l->b, ir_unary(l->b, IR_NOT, condition)), exit);
}

typedef struct RepeatParts {
    const Node *test_before, *body, *step, *test_after;
} RepeatParts;

static void lower_repeat(Lowering *l, const Node *node, RepeatParts parts) {
    Frame *frame = l->frame;
    IrLabel *outer_break = frame->break_label, *outer_continue = frame->continue_label;
    IrLabel *exit = ir_new_label(l->b), *next = ir_new_label(l->b);
    IrBuilder before = l->b, outer = ir_open_block(before);
    IrBuilder body = l->b = ir_open_repeat(outer, ir_i32(outer, 1));
    IrStmt *repeat = ir_last_statement(outer);
    bool is_governed = node == frame->governed.statement;
    repeat->loc = is_governed ? frame->governed.loc : node->loc;
    repeat->loop = is_governed ? frame->governed.clauses : plain_loop(l);
    repeat->loop->written.is_counted &= node->kind == NODE_FOR;
    if (parts.test_before) {
        IrExpr *condition = lower_condition(l, parts.test_before);
        if (body.block->statements.count)
            leave_unless(l, condition, exit);
        else
            repeat->value = condition;
    }
    frame->break_label = exit;
    frame->continue_label = next;
    lower_into(l, body, parts.body);
    frame->break_label = outer_break;
    frame->continue_label = outer_continue;
    ir_place_label_if_used(body, next);
    l->b = ir_open_other(outer);
    if (parts.step)
        lower_effects(l, parts.step);
    if (parts.test_after)
        leave_unless(l, lower_condition(l, parts.test_after), exit);
    l->b = before;
    ir_place_label_if_used(outer, exit);
}

static void lower_for(Lowering *l, const Node *node) {
    IrBuilder outer = l->b;
    l->b = ir_open_block(outer);
    const Node *init = node->kids[0];
    if (init && init->kind == NODE_BLOCK) {
        for (int i = 0; i < init->kid_count; i++)
            lower_statement(l, init->kids[i]);
    } else if (init) {
        lower_statement(l, init);
    }
    lower_repeat(l, node, (RepeatParts){.test_before = node->kids[1], .body = node->kids[3], .step = node->kids[2]});
    l->b = outer;
}

typedef struct Dispatch {
    Lowering *l;
    IrExpr *value;
    IrLabel *otherwise;
} Dispatch;

static bool jump_to_case(const Node *node, void *state) {
    Dispatch *dispatch = state;
    Lowering *l = dispatch->l;
    if (node->kind == NODE_DEFAULT)
        dispatch->otherwise = label_for(l, node);
    if (node->kind == NODE_CASE) {
        IrExpr *value = dispatch->value;
        IrExpr *first = lower_value_as(l, node->kids[0], value->type);
        IrExpr *matches = ir_binary(l->b, node->kids[1] ? IR_GREATER_EQUAL : IR_EQUAL, value, first);
        if (node->kids[1])
            matches = ir_binary(l->b, IR_AND, matches,
                                ir_binary(l->b, IR_LESS_EQUAL, value, lower_value_as(l, node->kids[1], value->type)));
        ir_goto(ir_open_if(l->b, matches), label_for(l, node));
    }
    return node->kind != NODE_SWITCH;
}

/* The device compilers make a table of the tests again where that pays. */
static void lower_switch(Lowering *l, const Node *node) {
    TypedValue selector = lower_typed(l, node->kids[0]);
    if (!type_is_integer(selector.type))
        lower_error(l, node->kids[0]->loc, "a switch needs an integer");
    IrLabel *outer_break = l->frame->break_label, *exit = ir_new_label(l->b);
    IrExpr *value = ir_convert(l->b, lower_type(l, type_promoted(l->arena, selector.type)), selector.value);
    IrBuilder outer = l->b;
    l->b = ir_open_block(outer);
    Dispatch dispatch = {l, ir_snapshot(l->b, "selector", value), exit};
    node_walk(node->kids[1], jump_to_case, &dispatch);
    ir_goto(l->b, dispatch.otherwise);
    l->frame->break_label = exit;
    lower_into(l, l->b, node->kids[1]);
    l->frame->break_label = outer_break;
    ir_place_label_if_used(l->b, exit);
    l->b = outer;
}

static void jump(Lowering *l, const Node *node, IrLabel *label) {
    if (!label)
        lower_error(l, node->loc, "this jump leaves the construct");
    ir_goto(l->b, label);
}

static void lower_return(Lowering *l, const Node *node) {
    if (node->kids[0] && l->frame->result) {
        IrExpr *value = lower_value_as(l, node->kids[0], l->frame->result->type);
        ir_assign(l->b, l->frame->result, value);
    } else if (node->kids[0]) {
        lower_effects(l, node->kids[0]);
    }
    jump(l, node, l->frame->exit_label);
}

static void lower_directive(Lowering *l, const Node *node) {
    DirectiveKind kind = node->directive->kind;
    if (directive_is_compute(kind) && l->join)
        lower_part(l, node);
    else if (kind == DIRECTIVE_LOOP)
        lower_loop_directive(l, node);
    else if (kind == DIRECTIVE_ATOMIC)
        lower_atomic(l, node);
    else if (kind == DIRECTIVE_CACHE)
        lower_cache(l, node);
    else if (kind != DIRECTIVE_ROUTINE && kind != DIRECTIVE_DECLARE)
        lower_error(l, node->loc, "device code cannot hold a '%s' directive", directive_name(kind));
}

static void lower_labelled(Lowering *l, const Node *node) {
    ir_emit(l->b, IR_LABEL)->label = label_for(l, node->kind == NODE_LABEL ? (const void *)node->symbol : node);
    const Node *statement = node->kids[node->kid_count - 1];
    if (statement)
        lower_statement(l, statement);
}

static bool is_label_of(const Node *node, const void *symbol) {
    return node->kind == NODE_LABEL && node->symbol == symbol;
}

/* The host compiler would report a missing label, but a routine is lowered first. */
static void lower_goto(Lowering *l, const Node *node) {
    if (l->frame->function && !map_get(&l->frame->labels, node->symbol) &&
        !node_search(l->frame->function->definition, is_label_of, node->symbol))
        lower_error(l, node->loc, "the label '%s' is not defined", node->symbol->name);
    ir_goto(l->b, label_for(l, node->symbol));
}

void lower_statement(Lowering *l, const Node *node) {
    l->b.loc = node->loc;
    switch (node->kind) {
    case NODE_BLOCK:
        lower_into(l, ir_open_block(l->b), node);
        break;
    case NODE_DECLARATION:
        lower_declaration(l, node);
        break;
    case NODE_EXPRESSION_STATEMENT:
        lower_effects(l, node->kids[0]);
        break;
    case NODE_IF:
        lower_if(l, node);
        break;
    case NODE_FOR:
        lower_for(l, node);
        break;
    case NODE_WHILE:
        lower_repeat(l, node, (RepeatParts){.test_before = node->kids[0], .body = node->kids[1]});
        break;
    case NODE_DO:
        lower_repeat(l, node, (RepeatParts){.body = node->kids[0], .test_after = node->kids[1]});
        break;
    case NODE_SWITCH:
        lower_switch(l, node);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
    case NODE_LABEL:
        lower_labelled(l, node);
        break;
    case NODE_GOTO:
        lower_goto(l, node);
        break;
    case NODE_BREAK:
        jump(l, node, l->frame->break_label);
        break;
    case NODE_CONTINUE:
        jump(l, node, l->frame->continue_label);
        break;
    case NODE_RETURN:
        lower_return(l, node);
        break;
    case NODE_DIRECTIVE:
        lower_directive(l, node);
        break;
    default:
        lower_effects(l, node);
    }
}
