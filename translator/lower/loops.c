/* Loop directives. A loop whose iterations are independent becomes an IR_LOOP over counted dimensions; any other stays
 * the C loop that it is, and keeps its clauses for the passes that may yet find it parallel. */
#include "translator/acc/forms.h"
#include "translator/ir/counting.h"
#include "translator/lower/lowering.h"

typedef struct Nest {
    LIST(CountedLoop) loops;
    LIST(const Node *) statements; /* The for statement of each. */
} Nest;

const Clause *find_clause(Lowering *l, const Node *directive, ClauseKind kind) {
    return directive_find_for_device(directive->directive, kind, l->translation->target->device_names);
}

/* NULL if the loop is parallel, or may be found to be. */
static const char *why_sequential(Lowering *l, const Node *directive) {
    if (find_clause(l, directive, CLAUSE_SEQ))
        return "it has a seq clause";
    if (!l->frame->allowed_levels && !l->translation->target->is_lockstep)
        return l->frame->function ? "its routine is sequential" : "it is in a serial construct";
    return NULL;
}

bool loop_is_sequential(Lowering *l, const Node *directive) {
    return why_sequential(l, directive) || !l->frame->allowed_levels || find_clause(l, directive, CLAUSE_AUTO) ||
           (l->frame->loops_are_auto && !find_clause(l, directive, CLAUSE_INDEPENDENT));
}

static int64_t constant_operand(const Operand *operand, int64_t otherwise) {
    int64_t value;
    return operand && operand->expression && node_constant_integer(operand->expression, &value) ? value : otherwise;
}

static int64_t nest_depth(Lowering *l, const Node *directive) {
    const Clause *collapse = find_clause(l, directive, CLAUSE_COLLAPSE), *tile = find_clause(l, directive, CLAUSE_TILE);
    int64_t depth = constant_operand(clause_operand(collapse, OPERAND_PLAIN), 1);
    return tile && tile->operands.count > depth ? tile->operands.count : depth;
}

static Nest match_nest(Lowering *l, const Node *directive) {
    const Clause *collapse = find_clause(l, directive, CLAUSE_COLLAPSE);
    int64_t depth = nest_depth(l, directive);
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
    IrExpr *step = ir_step_of(l->b, loop->step ? lower_typed(l, loop->step).value : ir_i64(l->b, 1), index_type);
    return loop->subtracts_step ? ir_unary(l->b, IR_NEGATE, step) : step;
}

static IrLoopTest lower_test(Lowering *l, NodeKind comparison, TypedValue first, TypedValue limit) {
    static const IrExprKind comparisons[] = {[NODE_NOT_EQUAL] = IR_NOT_EQUAL,
                                             [NODE_LESS] = IR_LESS,
                                             [NODE_LESS_EQUAL] = IR_LESS_EQUAL,
                                             [NODE_GREATER] = IR_GREATER,
                                             [NODE_GREATER_EQUAL] = IR_GREATER_EQUAL};
    bool has_pointer = first.type->kind == TYPE_POINTER || limit.type->kind == TYPE_POINTER;
    if (!has_pointer && !type_is_arithmetic(limit.type))
        lower_error(l, l->b.loc, "the limit of a loop must be a number or a pointer");
    const IrType *common =
        has_pointer ? first.value->type : lower_type(l, type_common(l->arena, first.type, limit.type));
    if (common->is_complex)
        lower_error(l, l->b.loc, "the limit of a loop cannot be complex");
    return (IrLoopTest){comparisons[comparison], convert_value(l, first.value, common),
                        convert_value(l, limit.value, common)};
}

static IrDimension *lower_dimension(Lowering *l, const CountedLoop *loop) {
    const Type *type = type_decayed(l->arena, loop->variable->type);
    IrDimension *dimension = ARENA_NEW(l->arena, IrDimension);
    dimension->first =
        lower_value_as(l, loop->first ? loop->first : variable_node(l, loop->variable), lower_type(l, type));
    TypedValue limit = lower_typed(l, loop->limit);
    dimension->step = lower_step(l, loop, dimension->first->type);
    if (type->kind == TYPE_POINTER)
        dimension->step = ir_binary(l->b, IR_MULTIPLY, dimension->step, lower_element_count(l, type->base));
    IrLoopTest test = lower_test(l, loop->comparison, (TypedValue){dimension->first, type}, limit);
    dimension->count = ir_trip_count(l->b, test, dimension->step);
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
    loop->levels_are_hints = l->frame->loops_are_auto;
    loop->gang_dimension = (int)constant_operand(clause_operand(gang, OPERAND_DIM), 1) - 1;
    loop->chunk = lower_size(l, gang, OPERAND_STATIC);
    loop->sizes.gangs[loop->gang_dimension] = lower_size(l, gang, OPERAND_PLAIN);
    loop->sizes.workers = lower_size(l, worker, OPERAND_PLAIN);
    loop->sizes.lanes = lower_size(l, vector, OPERAND_PLAIN);
}

/* The clause lists the sizes from the innermost loop outwards. */
static int64_t tile_size(const Clause *tile, int from_inside) {
    return from_inside < tile->operands.count ? constant_operand(tile->operands.items[from_inside], TILE_ANY) : 1;
}

IrLoop *plain_loop(Lowering *l) {
    IrLoop *loop = ARENA_NEW(l->arena, IrLoop);
    loop->allowed_levels = l->frame->allowed_levels;
    loop->levels_are_hints = l->frame->loops_are_auto;
    loop->written.is_auto = l->frame->loops_are_auto || l->translation->target->is_lockstep;
    loop->written.is_counted = acc_is_fortran(l->frame->acc);
    return loop;
}

static void lower_auto_clauses(Lowering *l, const Node *directive, IrLoop *loop) {
    const Clause *tile = find_clause(l, directive, CLAUSE_TILE);
    int depth = loop->written.depth = (int)nest_depth(l, directive);
    lower_levels(l, directive, loop);
    if (!tile)
        return;
    int64_t *sizes = arena_alloc(l->arena, sizeof *sizes * (size_t)depth);
    for (int i = 0; i < depth; i++)
        sizes[i] = tile_size(tile, depth - 1 - i);
    loop->written.tiles = sizes;
}

/* The loop adds to a plain variable itself. Anything else gets an accumulator, which the loop can call its own. */
static IrReductionList begin_auto_reductions(Lowering *l, const Node *directive, IrLoop *loop) {
    IrReductionList planned = {0}, unfinished = {0};
    ReductionPlans plans = plan_reductions(l, directive, &planned);
    LIST_FOR (reduction, planned) {
        ReductionPlan *plan = &plans.items[reduction_index];
        IrVar *own = reduction->accumulator;
        if (reduction->target->kind == IR_VARIABLE && !plan->copy.offset && !own->length) {
            own = plan->copy.storage = reduction->target->variable;
        } else {
            own->is_accumulator = false;
            IrExpr *place = declare_storage(l, own);
            ir_set_to_identity(l->b, reduction->operation, place, own->length);
            LIST_PUSH(l->arena, unfinished, reduction);
        }
        IrReduction *declared = ARENA_NEW(l->arena, IrReduction);
        *declared = (IrReduction){.operation = reduction->operation, .accumulator = own};
        LIST_PUSH(l->arena, loop->written.reductions, declared);
    }
    use_accumulators(l, plans);
    return unfinished;
}

static void lower_sequential_loop(Lowering *l, const Node *directive) {
    const char *reason = why_sequential(l, directive);
    IrLoop *loop = plain_loop(l);
    IrReductionList unfinished = {0};
    loop->written.is_auto = !reason;
    if (reason) {
        report_info(l->translation, directive->loc, "loop runs in order: %s", reason);
        /* The checks tell by this that it has a directive. */
        if (l->translation->target->is_checked)
            loop->written.depth = (int)nest_depth(l, directive);
    } else {
        lower_auto_clauses(l, directive, loop);
        unfinished = begin_auto_reductions(l, directive, loop);
    }
    loop->written.privates = lower_private_clauses(l, directive);
    privatise_sequential_indices(l, sole_statement(directive->kids[0]), nest_depth(l, directive));
    l->frame->governed = (GovernedLoop){sole_statement(directive->kids[0]), loop, directive->loc};
    lower_statement(l, directive->kids[0]);
    LIST_FOR (reduction, unfinished)
        ir_accumulate_all(l->b, reduction->operation, reduction->target, ir_variable(l->b, reduction->accumulator),
                          reduction->accumulator->length);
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
        LIST_FOR (dimension, loop->dimensions)
            dimension->tile = tile_size(tile, loop->dimensions.count - 1 - dimension_index);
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
    const Clause *reflect = l->translation->target->is_lockstep ? find_clause(l, directive, CLAUSE_REFLECT) : NULL;
    if (reflect)
        LIST_FOR (array, reflect->operands)
            report_info(l->translation, directive->loc, "the halo of '%s' is refreshed before the loop, if it is stale",
                        array->word);
    if (loop_is_sequential(l, directive)) {
        l->b = ir_open_block(l->b);
        lower_sequential_loop(l, directive);
    } else {
        lower_parallel_loop(l, directive);
    }
    l->frame->overrides.count = override_count;
    l->b = outer;
}
