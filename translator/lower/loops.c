/* Loop directives. A loop whose iterations are independent becomes an IR_LOOP over counted dimensions; any other stays
 * the C loop that it is. */
#include "translator/acc/forms.h"
#include "translator/ir/walk.h"
#include "translator/lower/lowering.h"

typedef struct Nest {
    LIST(CountedLoop) loops;
    LIST(const Node *) statements; /* The for statement of each. */
} Nest;

const Clause *find_clause(Lowering *l, const Node *directive, ClauseKind kind) {
    return directive_find_for_device(directive->directive, kind, l->translation->target->device_names);
}

static const char *why_sequential(Lowering *l, const Node *directive) {
    if (find_clause(l, directive, CLAUSE_SEQ))
        return "it has a seq clause";
    if (!l->frame->allowed_levels)
        return l->frame->function ? "its routine is sequential" : "it is in a serial construct";
    if (find_clause(l, directive, CLAUSE_AUTO) ||
        (l->frame->loops_are_auto && !find_clause(l, directive, CLAUSE_INDEPENDENT)))
        return "its iterations are not known to be independent";
    return NULL;
}

bool loop_is_sequential(Lowering *l, const Node *directive) {
    return why_sequential(l, directive) != NULL;
}

static Node *variable_node(Lowering *l, Symbol *symbol) {
    Node *use = node_new(l->arena, NODE_VAR, l->b.loc, 0);
    use->symbol = symbol;
    use->type = symbol->type;
    return use;
}

static IrVar *declare_loop_variable(Lowering *l, Symbol *symbol) {
    PrivateCopy copy = {.base = variable_node(l, symbol), .storage = new_storage(l, symbol->name, symbol->type)};
    declare_storage(l, copy.storage);
    use_private_copy(l, &copy, NULL);
    return copy.storage;
}

static void lower_sequential_loop(Lowering *l, const Node *directive) {
    report_info(l->translation, directive->loc, "loop runs in order: %s", why_sequential(l, directive));
    lower_private_clauses(l, directive);
    CountedLoop loop;
    FormFault fault;
    if (match_counted_loop(sole_statement(directive->kids[0]), &loop, &fault) && loop.first &&
        !loop.declares_variable) {
        const IrVar *original = ir_place_variable(lower_object(l, variable_node(l, loop.variable)));
        if (!original || original->owner == TEAM_DEVICE)
            declare_loop_variable(l, loop.variable);
    }
    l->frame->governed_loop = sole_statement(directive->kids[0]);
    lower_statement(l, directive->kids[0]);
}

static int64_t constant_operand(const Operand *operand, int64_t otherwise) {
    int64_t value;
    return operand && operand->expression && node_constant_integer(operand->expression, &value) ? value : otherwise;
}

static Nest match_nest(Lowering *l, const Node *directive) {
    const Clause *collapse = find_clause(l, directive, CLAUSE_COLLAPSE), *tile = find_clause(l, directive, CLAUSE_TILE);
    int64_t depth = constant_operand(clause_operand(collapse, OPERAND_PLAIN), 1);
    if (tile && tile->operands.count > depth)
        depth = tile->operands.count;
    Nest nest = {0};
    for (const Node *statement = sole_statement(directive->kids[0]); nest.loops.count < depth;) {
        CountedLoop loop;
        FormFault fault = {directive->loc, "this directive needs more nested loops"};
        if (!statement || !match_counted_loop(statement, &loop, &fault))
            lower_error(l, fault.loc, "%s", fault.text);
        LIST_PUSH(l->arena, nest.loops, loop);
        LIST_PUSH(l->arena, nest.statements, statement);
        statement = nested_loop(loop.body, collapse && (collapse->modifiers & MODIFIER_FORCE));
    }
    return nest;
}

static IrExpr *lower_step(Lowering *l, const CountedLoop *loop, const IrType *index_type) {
    IrExpr *step = loop->step ? lower_typed(l, loop->step).value : ir_i64(l->b, 1);
    /* Adding a large unsigned step wraps around, and so moves backwards. */
    if (step->type->kind == IR_U32 && index_type->size <= 4)
        step = ir_convert(l->b, ir_type(IR_I32), step);
    step = convert_value(l, step, ir_type(IR_I64));
    return loop->subtracts_step ? ir_unary(l->b, IR_NEGATE, step) : step;
}

/* How far `limit` lies above `first`. A real limit acts as the whole number that ends the loop at the same place. */
static IrExpr *distance_to_limit(Lowering *l, NodeKind comparison, TypedValue first, TypedValue limit) {
    IrBuilder b = l->b;
    const IrType *i64 = ir_type(IR_I64);
    if (first.type->kind == TYPE_POINTER)
        return apply_operator(l, NODE_SUBTRACT, limit, first);
    if (ir_is_float(limit.value->type)) {
        bool rounds_up = comparison == NODE_LESS || comparison == NODE_GREATER_EQUAL;
        IrExpr *whole = ir_convert(b, i64, ir_math(b, rounds_up ? "ceil" : "floor", limit.value, NULL));
        return ir_binary(b, IR_SUBTRACT, whole, ir_convert(b, i64, first.value));
    }
    const IrType *common = lower_type(l, type_common(l->arena, first.type, limit.type));
    const IrType *wide = common->kind == IR_U64 ? common : i64;
    return ir_convert(b, i64,
                      ir_binary(b, IR_SUBTRACT, ir_convert(b, wide, convert_value(l, limit.value, common)),
                                ir_convert(b, wide, ir_convert(b, common, first.value))));
}

static IrExpr *trip_count(Lowering *l, NodeKind comparison, TypedValue first, TypedValue limit, IrExpr *step) {
    IrExpr *distance = distance_to_limit(l, comparison, first, limit);
    IrExpr *runs = apply_operator(l, comparison, first, limit);
    IrBuilder b = l->b;
    if (comparison == NODE_GREATER || comparison == NODE_GREATER_EQUAL) {
        distance = ir_unary(b, IR_NEGATE, distance);
        step = ir_unary(b, IR_NEGATE, step);
    }
    bool excludes_limit = comparison == NODE_LESS || comparison == NODE_GREATER;
    IrExpr *count;
    if (comparison == NODE_NOT_EQUAL || (excludes_limit && ir_is_constant(step, 1))) {
        count = ir_binary(b, IR_DIVIDE, distance, step);
    } else {
        /* The distance may need all 64 bits. */
        const IrType *u64 = ir_type(IR_U64);
        IrExpr *to_last = ir_binary_number(b, IR_SUBTRACT, ir_convert(b, u64, distance), excludes_limit);
        count = ir_binary_number(b, IR_ADD, ir_binary(b, IR_DIVIDE, to_last, ir_convert(b, u64, step)), 1);
    }
    return ir_select(b, runs, ir_convert(b, ir_type(IR_I64), count), ir_i64(b, 0));
}

static IrDimension *lower_dimension(Lowering *l, const CountedLoop *loop) {
    const Type *type = type_decayed(l->arena, loop->variable->type);
    IrDimension *dimension = ARENA_NEW(l->arena, IrDimension);
    dimension->first =
        lower_value_as(l, loop->first ? loop->first : variable_node(l, loop->variable), lower_type(l, type));
    TypedValue limit = lower_typed(l, loop->limit);
    dimension->step = lower_step(l, loop, dimension->first->type);
    dimension->count = trip_count(l, loop->comparison, (TypedValue){dimension->first, type}, limit, dimension->step);
    if (type->kind == TYPE_POINTER)
        dimension->step = ir_binary(l->b, IR_MULTIPLY, dimension->step, lower_element_count(l, type->base));
    return dimension;
}

static IrExpr *lower_size(Lowering *l, const Clause *clause, OperandRole role) {
    const Operand *operand = clause_operand(clause, role);
    return operand && operand->expression ? lower_value_as(l, operand->expression, ir_type(IR_I64)) : NULL;
}

static void lower_levels(Lowering *l, const Node *directive, IrLoop *loop) {
    const Clause *gang = find_clause(l, directive, CLAUSE_GANG), *worker = find_clause(l, directive, CLAUSE_WORKER);
    const Clause *vector = find_clause(l, directive, CLAUSE_VECTOR);
    loop->requested_levels = (gang ? LEVEL_GANG : 0) | (worker ? LEVEL_WORKER : 0) | (vector ? LEVEL_VECTOR : 0);
    loop->allowed_levels = l->frame->allowed_levels;
    loop->gang_dimension = (int)constant_operand(clause_operand(gang, OPERAND_DIM), 1) - 1;
    loop->chunk = lower_size(l, gang, OPERAND_STATIC);
    loop->sizes.gangs[loop->gang_dimension] = lower_size(l, gang, OPERAND_PLAIN);
    loop->sizes.workers = lower_size(l, worker, OPERAND_PLAIN);
    loop->sizes.lanes = lower_size(l, vector, OPERAND_PLAIN);
}

/* The clause lists the sizes from the innermost loop outwards. */
static void record_tile_sizes(IrLoop *loop, const Clause *tile) {
    LIST_FOR (dimension, loop->dimensions) {
        int from_inside = loop->dimensions.count - 1 - dimension_index;
        dimension->tile =
            from_inside < tile->operands.count ? constant_operand(tile->operands.items[from_inside], TILE_ANY) : 1;
    }
}

/* Under collapse(force:), the code around an inner loop runs with each of its iterations. */
static void lower_nest_body(Lowering *l, const Nest *nest, int level, const Node *statement) {
    bool is_innermost = level + 1 == nest->loops.count;
    if (!is_innermost && statement == nest->statements.items[level + 1]) {
        IrLabel *outer_continue = l->frame->continue_label, *next = ir_new_label(l->b);
        l->frame->continue_label = next;
        IrBuilder outer = l->b;
        lower_nest_body(l, nest, level + 1, nest->loops.items[level + 1].body);
        l->b = outer;
        ir_place_label_if_used(l->b, next);
        l->frame->continue_label = outer_continue;
    } else if (statement->kind == NODE_BLOCK && (is_innermost || statement->kid_count)) {
        for (int i = 0; i < statement->kid_count; i++)
            if (is_innermost)
                lower_statement(l, statement->kids[i]);
            else
                lower_nest_body(l, nest, level, statement->kids[i]);
    } else {
        lower_statement(l, statement);
    }
}

static void lower_parallel_loop(Lowering *l, const Node *directive) {
    Nest nest = match_nest(l, directive);
    IrLoop *loop = ARENA_NEW(l->arena, IrLoop);
    const Clause *tile = find_clause(l, directive, CLAUSE_TILE);
    LIST_FOR (counted, nest.loops)
        LIST_PUSH(l->arena, loop->dimensions, lower_dimension(l, &counted));
    if (tile)
        record_tile_sizes(loop, tile);
    lower_levels(l, directive, loop);
    ReductionPlans plans = plan_reductions(l, directive, &loop->reductions);

    IrBuilder body = l->b = ir_open_loop(l->b, loop);
    Frame *frame = l->frame, outer = *frame;
    IrLabel *next = frame->continue_label = frame->abandon_label = ir_new_label(body);
    frame->break_label = frame->exit_label = NULL;
    frame->scope = body.block;
    int first_index = frame->overrides.count;
    LIST_FOR (dimension, loop->dimensions)
        dimension->index = declare_loop_variable(l, nest.loops.items[dimension_index].variable);
    lower_private_clauses(l, directive);
    /* A private clause may name the loop variables too. */
    for (int i = 0; i < nest.loops.count; i++)
        LIST_PUSH(l->arena, frame->overrides, frame->overrides.items[first_index + i]);
    use_accumulators(l, plans);
    lower_nest_body(l, &nest, 0, nest.loops.items[0].body);
    ir_place_label_if_used(body, next);
    frame->break_label = outer.break_label;
    frame->continue_label = outer.continue_label;
    frame->exit_label = outer.exit_label;
    frame->abandon_label = outer.abandon_label;
    frame->scope = outer.scope;
}

void lower_loop_directive(Lowering *l, const Node *directive) {
    IrBuilder outer = l->b;
    int override_count = l->frame->overrides.count;
    l->b.loc = directive->loc;
    if (loop_is_sequential(l, directive)) {
        l->b = ir_open_block(l->b);
        lower_sequential_loop(l, directive);
    } else {
        lower_parallel_loop(l, directive);
    }
    l->frame->overrides.count = override_count;
    l->b = outer;
}
