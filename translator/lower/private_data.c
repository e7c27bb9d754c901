/* The copies that private, firstprivate and reduction clauses make. */
#include "translator/lower/lowering.h"

/* The first section of a reference, or NULL. Later ones lie within its elements, which are copied whole. */
static const Node *outermost_section(Lowering *l, const Node *reference) {
    const Node *section = NULL;
    for (const Node *node = reference; node->kind == NODE_SECTION; node = node->kids[0]) {
        if (section && node->type->kind == TYPE_POINTER)
            lower_error(l, reference->loc, "a section that is private or reduced must be one block of memory");
        section = node;
    }
    return section;
}

/* The array type that a base has, or that a parameter was written with; else NULL. */
static const Type *array_type_of(const Node *base) {
    if (base->type->kind == TYPE_ARRAY)
        return base->type;
    const Type *written = base->kind == NODE_VAR ? base->symbol->written_type : NULL;
    return written && (written->length_expression || written->length != LENGTH_UNKNOWN) ? written : NULL;
}

static void plan_section(Lowering *l, PrivateCopy *copy, const Node *lower_bound, const Node *length) {
    IrBuilder b = l->b;
    const Type *element = copy->base->type->base;
    IrExpr *lower = lower_bound ? lower_value_as(l, lower_bound, ir_type(IR_I64)) : ir_i64(b, 0);
    IrExpr *rows = length ? lower_value_as(l, length, ir_type(IR_I64))
                          : ir_binary(b, IR_SUBTRACT, lower_length(l, array_type_of(copy->base)), lower);
    IrExpr *row_size = lower_element_count(l, element);
    const IrType *type = ir_pointer_type(l->arena, lower_type(l, element))->base;
    IrExpr *count = ir_binary(b, IR_MULTIPLY, rows, row_size);
    copy->offset = ir_binary(b, IR_MULTIPLY, lower, row_size);
    copy->storage = ir_new_variable(b, reference_root(copy->base)->name, type, SOURCE_ASSIGNED);
    if (count->kind == IR_CONSTANT && count->integer > 0)
        copy->storage->type = ir_array_type(l->arena, type, count->integer);
    else
        copy->storage->length = count;
}

PrivateCopy plan_private_copy(Lowering *l, const Node *reference) {
    const Node *section = outermost_section(l, reference);
    PrivateCopy copy = {.reference = reference, .base = section ? section->kids[0] : reference};
    if (section)
        plan_section(l, &copy, section->kids[1], section->kids[2]);
    else if (reference->type->kind == TYPE_POINTER && array_type_of(reference))
        plan_section(l, &copy, NULL, NULL);
    else
        copy.storage = new_storage(l, reference_root(reference)->name, reference->type);
    return copy;
}

IrExpr *original_of_copy(Lowering *l, const PrivateCopy *copy, IrExpr *base) {
    if (!copy->offset)
        return base;
    const Type *type = copy->base->type;
    IrExpr *pointer =
        type->kind == TYPE_ARRAY ? decay_array(l, base, type) : ir_convert(l->b, lower_type(l, type), base);
    pointer = ir_offset(l->b, pointer, copy->offset);
    return ir_dereference(l->b, ir_convert(l->b, ir_pointer_type(l->arena, copy->storage->type), pointer));
}

static IrExpr *section_base(Lowering *l, const PrivateCopy *copy) {
    IrBuilder b = l->b;
    IrExpr *storage = ir_variable(b, copy->storage);
    IrExpr *first = copy->storage->length ? storage : ir_element(b, storage, ir_i32(b, 0));
    IrExpr *start = ir_offset(b, ir_address(b, first), ir_unary(b, IR_NEGATE, copy->offset));
    IrExpr *pointer = ir_temporary(b, copy->storage->name, start);
    pointer->variable->points_into = copy->storage;
    if (copy->base->type->kind == TYPE_POINTER)
        return pointer;
    return ir_dereference(b, ir_convert(b, ir_pointer_type(l->arena, lower_type(l, copy->base->type)), pointer));
}

void use_private_copy(Lowering *l, const PrivateCopy *copy, const Clause *clause) {
    IrExpr *place = copy->offset ? section_base(l, copy) : ir_variable(l->b, copy->storage);
    LIST_PUSH(l->arena, l->frame->overrides, ((Override){copy->base, place, copy->reference, clause}));
}

typedef struct Search {
    const Node *pattern;
    bool is_found;
} Search;

/* An array or record may be changed through its address, so any mention of one counts. */
static bool note_if_changed(const Node *node, void *state) {
    Search *search = state;
    if (!type_is_arithmetic(search->pattern->type))
        search->is_found |= node_equal(node, search->pattern);
    else if (node_stores(node->kind) || node->kind == NODE_ADDRESS)
        search->is_found |= node_equal(node->kids[0], search->pattern);
    return !search->is_found;
}

static bool has_place(const Frame *frame, const Node *variable) {
    LIST_FOR (override, frame->overrides)
        if (node_equal(override.pattern, variable))
            return true;
    return map_get(&frame->places, variable->symbol);
}

/* Real code names the indices of a whole nest in the private clause of its inner loop. A copy that is never assigned
 * would have no value, so the loop may as well read the original. */
static bool keeps_outer_value(const Frame *frame, const Node *directive, const Node *variable) {
    if (variable->kind != NODE_VAR || !type_is_integer(variable->type) || !has_place(frame, variable))
        return false;
    Search search = {.pattern = variable};
    node_walk(directive->kids[0], note_if_changed, &search);
    return !search.is_found;
}

IrVarList lower_private_clauses(Lowering *l, const Node *directive) {
    IrVarList copies = {0};
    LIST_FOR (clause, directive->directive->clauses) {
        if (clause->kind != CLAUSE_PRIVATE)
            continue;
        LIST_FOR (operand, clause->operands) {
            if (keeps_outer_value(l->frame, directive, operand->expression))
                continue;
            PrivateCopy copy = plan_private_copy(l, operand->expression);
            if (l->translation->target->is_checked) {
                copy.storage->starts_unset = true;
                copy.storage->spelling = reference_root(operand->expression)->spelling;
            }
            declare_storage(l, copy.storage);
            use_private_copy(l, &copy, clause);
            LIST_PUSH(l->arena, copies, copy.storage);
        }
    }
    return copies;
}

static bool has_own_copy(const Node *directive, const Node *pattern) {
    LIST_FOR (clause, directive->directive->clauses)
        if (clause->kind == CLAUSE_PRIVATE || clause->kind == CLAUSE_REDUCTION)
            LIST_FOR (operand, clause->operands)
                if (reference_root(operand->expression) == reference_root(pattern) &&
                    (pattern->kind == NODE_VAR || node_equal(operand->expression, pattern)))
                    return true;
    return false;
}

static bool is_hidden(const Frame *frame, int index) {
    for (int i = index + 1; i < frame->overrides.count; i++)
        if (node_equal(frame->overrides.items[i].pattern, frame->overrides.items[index].pattern))
            return true;
    return false;
}

/* Real code often names a reduction only on the outer construct. */
static bool continues_reduction(const Frame *frame, int index, const Node *directive) {
    const Override *override = &frame->overrides.items[index];
    if (!override->clause || override->clause->kind != CLAUSE_REDUCTION || is_hidden(frame, index) ||
        has_own_copy(directive, override->pattern))
        return false;
    Search search = {.pattern = override->pattern};
    node_walk(directive->kids[0], note_if_changed, &search);
    return search.is_found;
}

static ReductionPlan plan_reduction(Lowering *l, const Node *reference, const Clause *clause,
                                    IrReductionList *reductions) {
    PrivateCopy copy = plan_private_copy(l, reference);
    IrExpr *target = original_of_copy(l, &copy, lower_object(l, copy.base));
    ir_add_reduction(l->b, reductions, (IrReduction){clause->reduction, copy.storage, target});
    return (ReductionPlan){copy, clause};
}

ReductionPlans plan_reductions(Lowering *l, const Node *directive, IrReductionList *reductions) {
    ReductionPlans plans = {0};
    LIST_FOR (clause, directive->directive->clauses)
        if (clause->kind == CLAUSE_REDUCTION)
            LIST_FOR (operand, clause->operands)
                LIST_PUSH(l->arena, plans, plan_reduction(l, operand->expression, clause, reductions));
    LIST_FOR (override, l->frame->overrides)
        if (continues_reduction(l->frame, override_index, directive))
            LIST_PUSH(l->arena, plans, plan_reduction(l, override.reference, override.clause, reductions));
    return plans;
}

void use_accumulators(Lowering *l, ReductionPlans plans) {
    LIST_FOR (plan, plans)
        use_private_copy(l, &plan.copy, plan.clause);
}
