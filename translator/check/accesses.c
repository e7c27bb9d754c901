/* Passes the address of each load and store through the runtime, which may put a harmless one in its place. A load's
 * check stays inside its expression, so it is made only if the load is.
 *     a[i] = b[i];   =>   value = *load(site, &b[i]); *access(site, &a[i], &value) = value; */
#include "translator/check/checker.h"

static const IrType *void_pointer(IrBuilder b) {
    return ir_pointer_type(b.module->arena, ir_type(IR_VOID));
}

static bool needs_check(const Checker *checker, const IrExpr *place) {
    const IrVar *root = ir_place_root(place), *origin = origin_of(place);
    if (root)
        return root->is_shared || map_get(&checker->watched, root);
    return !origin || origin->source != SOURCE_MESSAGES;
}

/* With the checks of what it takes to find the place. */
static IrExpr *located(Checker *checker, IrBuilder b, IrExpr *place) {
    if (place->kind == IR_VARIABLE)
        return place->variable->home ? place->variable->home : place;
    if (!ir_is_place(place))
        return checked_value(checker, b, place);
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < place->operand_count; i++)
        operands[i] =
            (i == 0 && place->kind != IR_DEREFERENCE ? located : checked_value)(checker, b, place->operands[i]);
    return ir_rebuild(b, place, operands);
}

static IrExpr *address_of(Checker *checker, IrBuilder b, IrExpr *place) {
    return ir_convert(b, void_pointer(b), ir_address(b, located(checker, b, place)));
}

static IrExpr *place_at(IrBuilder b, IrExpr *address, const IrType *type) {
    return ir_dereference(b, ir_convert(b, ir_pointer_type(b.module->arena, type), address));
}

static IrExpr *checked_load(Checker *checker, IrBuilder b, IrExpr *place) {
    IrSite *site = new_site(checker, b, place);
    site->flags[SITE_READS] = true;
    IrExpr *address = address_of(checker, b, place);
    address = ir_function(b, IR_BUILTIN, site->flags[SITE_POINTER] ? "accc_check_pointer_load" : "accc_check_load",
                          void_pointer(b), (IrExpr *[IR_MAX_OPERANDS]){add_site(b, site), address});
    return ir_convert(b, place->type, place_at(b, address, place->type));
}

IrExpr *checked_value(Checker *checker, IrBuilder b, IrExpr *value) {
    /* A number that the region only reads is loaded where it is used, and not once at the start. */
    if (value->kind == IR_VARIABLE && value->variable->source == SOURCE_DEFINITION && ir_is_scalar(value->type))
        return checked_value(checker, b, value->variable->definition);
    if (ir_is_place(value))
        return (needs_check(checker, value) ? checked_load : located)(checker, b, value);
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < value->operand_count; i++)
        operands[i] = (value->kind == IR_ADDRESS ? located : checked_value)(checker, b, value->operands[i]);
    return value->operand_count ? ir_rebuild(b, value, operands) : value;
}

static IrSite *new_store_site(Checker *checker, IrBuilder b, const IrExpr *place) {
    IrSite *site = new_site(checker, b, place);
    site->flags[SITE_WRITES] = true;
    const IrVar *root = ir_place_root(place);
    bool is_listed = root && !root->is_shared;
    LIST_FOR (argument, checker->written_arguments)
        is_listed |= argument == site->argument;
    if (!is_listed)
        LIST_PUSH(checker->arena, checker->written_arguments, site->argument);
    return site;
}

static IrExpr *checked_address(Checker *checker, IrBuilder b, IrSite *site, IrExpr *place, IrExpr *stored) {
    IrExpr *address = address_of(checker, b, place);
    IrExpr *value = stored ? ir_convert(b, void_pointer(b), ir_address(b, stored)) : ir_number(b, void_pointer(b), 0);
    return ir_call_builtin(b, "accc_check_access", void_pointer(b),
                           (IrExpr *[IR_MAX_OPERANDS]){add_site(b, site), address, value});
}

/* A store to a bit-field loads the byte only to keep its other bits, which need have no value. */
static bool stores_bits(const IrStmt *assignment) {
    const IrExpr *value = ir_unconverted(assignment->value);
    if (assignment->target->type->kind != IR_U8 || value->kind != IR_BIT_OR || value->type->kind != IR_U64)
        return false;
    const IrExpr *kept = value->operands[0];
    return kept->kind == IR_BIT_AND && ir_same_expression(ir_unconverted(kept->operands[0]), assignment->target);
}

static bool grows_with(const IrExpr *subscript, const IrVar *index) {
    IrExprKind kind = subscript->kind;
    bool is_linear =
        kind == IR_CONVERT || kind == IR_NEGATE || kind == IR_ADD || kind == IR_SUBTRACT || kind == IR_MULTIPLY;
    for (int i = 0; is_linear && i < subscript->operand_count; i++)
        if (grows_with(subscript->operands[i], index))
            return true;
    return ir_is_variable(subscript, index);
}

/* Each iteration of the gang loop has its own element of a private array, unlike the bins of a histogram. */
static bool is_gangs_share(const Checker *checker, const IrExpr *place) {
    const IrVar *origin = origin_of(place);
    if (!checker->gang_loop || !origin || !map_get(&checker->watched, origin) || origin->is_accumulator)
        return false;
    for (; place->operand_count; place = place->operands[0])
        LIST_FOR (dimension, checker->gang_loop->dimensions)
            if ((place->kind == IR_ELEMENT || place->kind == IR_OFFSET) &&
                grows_with(place->operands[1], dimension->index))
                return true;
    return false;
}

void check_assignment(Checker *checker, IrBuilder b, IrStmt *assignment) {
    IrExpr *target = assignment->target;
    if (!needs_check(checker, target)) {
        assignment->value = checked_value(checker, b, assignment->value);
        assignment->target = located(checker, b, target);
        return;
    }
    IrSite *site = new_store_site(checker, b, target);
    site->flags[SITE_MAKES_SHARE] = is_gangs_share(checker, target) || map_get(&checker->last_values, assignment);
    IrExpr *value = assignment->value, *stored = NULL;
    if (!stores_bits(assignment))
        value = stored = ir_temporary(b, "value", checked_value(checker, b, value));
    assignment->target = place_at(b, checked_address(checker, b, site, target, stored), target->type);
    assignment->value = stored ? ir_convert(b, assignment->target->type, stored)
                               : ir_replace_loads(b, value, target, assignment->target);
}

void check_atomic_access(Checker *checker, IrBuilder b, IrStmt *atomic) {
    IrExpr *target = atomic->target;
    if (!needs_check(checker, target)) {
        atomic->target = located(checker, b, target);
        return;
    }
    IrSite *site = atomic->value ? new_store_site(checker, b, target) : new_site(checker, b, target);
    Usage usage = atomic->value ? usage_of_block(checker->arena, atomic->body) : (Usage){0};
    site->flags[SITE_READS] = !atomic->value || uses_of(&usage, atomic->arguments.items[0]->variable);
    site->flags[SITE_ATOMIC] = true;
    atomic->target = place_at(b, checked_address(checker, b, site, target, NULL), target->type);
}

void check_reduction(Checker *checker, IrBuilder b, const IrReduction *reduction, bool is_over_gangs) {
    IrExpr *target = reduction->target, *length = reduction->accumulator->length;
    if (!needs_check(checker, target))
        return;
    IrSite *site = new_store_site(checker, b, target);
    site->flags[SITE_READS] = true;
    const IrVar *root = ir_place_root(target);
    site->flags[root && !root->is_shared ? SITE_MAKES_SHARE : SITE_ATOMIC] = is_over_gangs;
    site->reduction = reduction_spelling(b.module, (int)reduction->operation);
    IrExpr *size = ir_binary_number(b, IR_MULTIPLY, length ? length : ir_i64(b, 1), target->type->size);
    IrExpr *address = address_of(checker, b, target);
    ir_call_builtin(b, "accc_check_range", NULL, (IrExpr *[IR_MAX_OPERANDS]){add_site(b, site), address, size});
}
