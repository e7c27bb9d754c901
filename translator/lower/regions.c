/* Compute constructs: their arguments, the copies that each gang gets, and their sizes. */
#include "translator/acc/lifetimes.h"
#include "translator/acc/outline.h"
#include "translator/lower/lower.h"
#include "translator/lower/lowering.h"

#include <string.h>

static _Noreturn void give_up(Lowering *l) {
    l->translation->has_failed = true;
    longjmp(*l->failure, 1);
}

void lower_error(Lowering *l, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag_error(l->translation->diagnostics, loc, "%s", arena_vformat(l->arena, format, arguments));
    va_end(arguments);
    give_up(l);
}

void lower_obstacle(Lowering *l, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_obstacle(l->translation, loc, "%s", arena_vformat(l->arena, format, arguments));
    va_end(arguments);
    give_up(l);
}

static IrReach reach_of(Lowering *l, const Capture *capture) {
    const Symbol *symbol = capture->symbol;
    bool is_object = capture->kind == CAPTURE_OBJECT || capture->kind == CAPTURE_READ_ONLY;
    if (symbol->is_overlaid)
        return REACH_ANY_TYPE;
    if (symbol->is_alias)
        return REACH_ANY_POINTER;
    if (!is_object)
        return symbol->type->qualifiers & QUALIFIER_RESTRICT ? REACH_OWN_OBJECT : REACH_ANY_POINTER;
    bool may_be_pointed_to = acc_is_fortran(l->frame->acc) ? symbol->is_target || symbol->is_file_scope
                                                           : !type_is_arithmetic(symbol->type) ||
                                                                 address_may_escape(l->frame->acc->lifetimes, symbol);
    return may_be_pointed_to ? REACH_OWN_OBJECT : REACH_NAME_ONLY;
}

static IrExpr *argument_of(Lowering *l, const Capture *capture, const IrType *type, IrSource source) {
    IrVar *variable =
        ir_new_variable(l->b, capture->kind == CAPTURE_EXTENT ? "extent" : capture->symbol->name, type, source);
    variable->argument = capture->argument;
    variable->is_array_bound = capture->symbol->is_host_value;
    if (capture->kind != CAPTURE_EXTENT) {
        variable->spelling = capture->symbol->spelling;
        variable->reach = reach_of(l, capture);
        variable->is_stride = capture->symbol->is_stride;
        variable->is_whole_object = capture->kind == CAPTURE_OBJECT && !is_flat_array(capture->symbol->type);
    }
    return ir_variable(l->b, shared_argument(l, variable));
}

static IrExpr *device_object(Lowering *l, const Capture *capture) {
    const IrType *pointer = ir_pointer_type(l->arena, lower_type(l, capture->symbol->type));
    return ir_dereference(l->b, argument_of(l, capture, pointer, SOURCE_DEVICE_ADDRESS));
}

IrExpr *shared_number(IrBuilder b, const char *name, IrExpr *home) {
    IrVar *variable = ir_new_variable(b, name, home->type, SOURCE_ASSIGNED);
    variable->owner = TEAM_DEVICE;
    variable->is_shared = true;
    variable->home = home;
    return ir_variable(b, variable);
}

static IrExpr *shared_place(Lowering *l, const Capture *capture) {
    IrExpr *object = device_object(l, capture);
    if (!type_is_arithmetic(capture->symbol->type))
        return object;
    IrExpr *number = shared_number(l->b, capture->symbol->name, object);
    number->variable->spelling = capture->symbol->spelling;
    return number;
}

static IrExpr *read_only_place(Lowering *l, const Capture *capture) {
    IrExpr *on_device = device_object(l, capture);
    if (l->join)
        return value_before_part(l, capture->symbol->name, on_device);
    IrVar *variable = ir_new_variable(l->b, capture->symbol->name, on_device->type, SOURCE_DEFINITION);
    variable->estimate = argument_of(l, capture, variable->type, SOURCE_VALUE);
    variable->definition = ir_select(l->b, ir_truth(l->b, ir_address(l->b, on_device)), on_device, variable->estimate);
    return ir_variable(l->b, variable);
}

static IrExpr *firstprivate_scalar(Lowering *l, const Capture *capture) {
    IrSource source = capture->kind == CAPTURE_VALUE ? SOURCE_VALUE : SOURCE_DEVICE_ADDRESS;
    IrExpr *initial = argument_of(l, capture, lower_type(l, capture->symbol->type), source);
    return capture->is_written ? ir_temporary(l->b, capture->symbol->name, initial) : initial;
}

static void bind_capture(Lowering *l, const Capture *capture) {
    const Symbol *symbol = capture->symbol;
    switch (capture->kind) {
    case CAPTURE_PRIVATE:
        /* What needs more than a scalar is in a private clause, which makes the copy. */
        if (type_is_scalar(symbol->type))
            bind_symbol(l, symbol, declare_storage(l, new_storage(l, symbol->name, symbol->type)));
        break;
    case CAPTURE_VALUE:
    case CAPTURE_POINTER:
    case CAPTURE_DEVICE_POINTER:
        bind_symbol(l, symbol, firstprivate_scalar(l, capture));
        break;
    case CAPTURE_OBJECT:
        bind_symbol(l, symbol, shared_place(l, capture));
        break;
    case CAPTURE_READ_ONLY:
        bind_symbol(l, symbol, read_only_place(l, capture));
        break;
    case CAPTURE_EXTENT:
        map_put(l->arena, &l->frame->extents, capture->extent, argument_of(l, capture, ir_type(IR_I64), SOURCE_VALUE));
        break;
    case CAPTURE_FIRSTPRIVATE_DATA:
        break;
    }
}

static void note_missing_clause(Lowering *l, const Region *region, const Capture *capture) {
    IrExpr *place = map_get(&l->frame->places, capture->symbol);
    if (!place || place->kind != IR_VARIABLE || place->variable->source != SOURCE_ASSIGNED)
        return;
    place->variable->spelling = capture->symbol->spelling;
    place->variable->has_no_clause =
        place->variable->is_shared ? !capture->reference : acc_changes_unnamed_copy(region, capture);
}

static void copy_firstprivate_data(Lowering *l, const Capture *capture) {
    PrivateCopy copy = plan_private_copy(l, capture->reference);
    const IrType *type = lower_type(l, copy.base->type);
    IrExpr *base =
        copy.base->type->kind == TYPE_POINTER
            ? argument_of(l, capture, type, SOURCE_DEVICE_ADDRESS)
            : ir_dereference(l->b, argument_of(l, capture, ir_pointer_type(l->arena, type), SOURCE_DEVICE_ADDRESS));
    IrExpr *storage = declare_storage(l, copy.storage);
    ir_copy(l->b, storage, original_of_copy(l, &copy, base), copy.storage->length);
    use_private_copy(l, &copy, NULL);
}

/* The host code evaluates the clause. A constant is known here too, which makes for better kernels. */
static IrExpr *lower_size(Lowering *l, const Clause *clause, int operand, const char *builtin) {
    if (!clause || operand >= clause->operands.count)
        return NULL;
    int64_t value;
    if (node_constant_integer(clause->operands.items[operand]->expression, &value))
        return ir_i64(l->b, value);
    if (l->join)
        return joined_size(l, clause->operands.items[operand]);
    return ir_function(l->b, IR_BUILTIN, builtin, ir_type(IR_I64), (IrExpr *[IR_MAX_OPERANDS]){0});
}

static IrSizes lower_sizes(Lowering *l, const Node *directive) {
    static const char *const gangs[] = {"ACCC_NUM_GANGS_1", "ACCC_NUM_GANGS_2", "ACCC_NUM_GANGS_3"};
    IrSizes sizes;
    for (int i = 0; i < GANG_DIMENSIONS; i++)
        sizes.gangs[i] = lower_size(l, find_clause(l, directive, CLAUSE_NUM_GANGS), i, gangs[i]);
    sizes.workers = lower_size(l, find_clause(l, directive, CLAUSE_NUM_WORKERS), 0, "ACCC_NUM_WORKERS");
    sizes.lanes = lower_size(l, find_clause(l, directive, CLAUSE_VECTOR_LENGTH), 0, "ACCC_VECTOR_LENGTH");
    return sizes;
}

static void add_layout_hints(Lowering *l, const Region *region, IrRegion *lowered) {
    const AccUnit *acc = l->frame->acc;
    for (int i = 0; i < construct_of(acc->outline, region->node)->index; i++)
        LIST_FOR (layout, acc->layouts.items[i])
            LIST_FOR (capture, region->captures)
                if (capture->kind != CAPTURE_EXTENT && strcmp(symbol_title(capture->symbol), layout->name) == 0)
                    LIST_PUSH(l->arena, lowered->layout_hints, ((IrLayoutHint){capture->argument, layout}));
}

IrRegion *lower_region(Lowering *l, const Region *region) {
    const Node *node = region->node;
    IrRegion *lowered = ARENA_NEW(l->arena, IrRegion);
    LIST_PUSH(l->arena, l->b.module->regions, lowered);
    l->b.loc = node->loc;
    IrBuilder body = l->b;
    *lowered = (IrRegion){.loc = node->loc,
                          .may_split = region->kind == REGION_KERNELS || l->translation->target->is_lockstep,
                          .is_gang_redundant = region->kind == REGION_PARALLEL,
                          .argument_count = region->argument_count,
                          .sizes = lower_sizes(l, node),
                          .body = body.block};
    add_layout_hints(l, region, lowered);
    Frame *frame = l->frame;
    frame->code = node;
    frame->allowed_levels = region->kind == REGION_SERIAL ? 0 : ALL_LEVELS;
    frame->loops_are_auto = region->kind == REGION_KERNELS;
    /* A jump to the end of a kernels region would cross from one kernel to another. */
    IrLabel *end = ir_new_label(body);
    frame->abandon_label = lowered->may_split ? NULL : end;
    LIST_FOR (capture, region->captures) {
        bind_capture(l, capture);
        if (l->translation->target->is_checked && capture->kind != CAPTURE_EXTENT)
            note_missing_clause(l, region, capture);
    }
    bool is_combined = directive_is_loop(node->directive->kind);
    /* Where one gang runs the loop alone, it can add to the variable itself. */
    bool reduces_by_gang = region->kind == REGION_PARALLEL && (!is_combined || loop_is_sequential(l, node));
    ReductionPlans plans = reduces_by_gang ? plan_reductions(l, node, &lowered->reductions) : (ReductionPlans){0};
    LIST_FOR (capture, region->captures)
        if (capture->kind == CAPTURE_FIRSTPRIVATE_DATA)
            copy_firstprivate_data(l, capture);
    use_accumulators(l, plans);
    frame->scope = l->b.block;
    if (is_combined) {
        lower_loop_directive(l, node);
    } else {
        lower_private_clauses(l, node);
        lower_into(l, l->b, node->kids[0]);
    }
    ir_place_label_if_used(body, end);
    return lowered;
}

static void lower_construct(Lowering *l, const void *region) {
    l->b = ir_detached(l->b);
    lower_region(l, region);
}

static void lower_uncalled_routine(Lowering *l, const void *routine) {
    lower_for_checking(l, l->frame->acc, routine);
}

static void attempt(Lowering *l, const AccUnit *acc, void (*lower)(Lowering *l, const void *what), const void *what) {
    jmp_buf failure;
    l->failure = &failure;
    l->frame = ARENA_NEW(l->arena, Frame);
    l->frame->acc = acc;
    if (!setjmp(failure))
        lower(l, what);
    l->failure = NULL;
    l->join = NULL;
}

void lower_unit(Translation *translation, const AccUnit *acc) {
    IrModule *module = translation->module;
    Lowering l = {.translation = translation, .arena = translation->arena, .b = {.module = module}};
    l.trusts_imports = translation->options->is_check_only;
    module->is_fortran = acc_is_fortran(acc);
    LIST_FOR (layouts, acc->layouts)
        LIST_FOR (layout, layouts)
            LIST_PUSH(l.arena, module->layouts, layout);
    LIST_FOR (region, acc->regions)
        attempt(&l, acc, lower_construct, region);
    if (translation->target->has_device_barrier && !translation->has_failed)
        LIST_FOR (join, acc->joins)
            attempt(&l, acc, lower_join, join);

    IrModule needed = *module;
    l.trusts_imports = true;
    LIST_FOR (routine, acc->routines)
        attempt(&l, acc, lower_uncalled_routine, routine);
    *module = needed;
}
