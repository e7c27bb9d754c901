/* The caller's side of the convention in procedures.c. */
#include "frontend/fortran/lower/program.h"

#include <string.h>

/* An array that was made contiguous for the call. */
typedef struct CopyBack {
    FObject original, copy;
} CopyBack;

typedef struct Call {
    NodeList kids;
    LIST(CopyBack) copies;
} Call;

static void add(FLowering *l, Call *call, Node *argument) {
    LIST_PUSH(l->arena, call->kids, argument);
}

static Node *void_pointer(FLowering *l, Node *pointer) {
    return fl_convert(l, type_pointer(l->arena, type_basic(BASIC_VOID)), pointer);
}

static Node *address_of(FLowering *l, const FObject *object, bool needs_copy) {
    if (object->rank)
        return fl_with_strides(l, *object).place;
    if (object->type->base == F_CHARACTER)
        return object->place;
    Node *place = object->is_value || needs_copy ? fl_declare(l, "argument", fl_type(l, object->type), object->place)
                                                 : object->place;
    return fl_unary(l, NODE_ADDRESS, place);
}

static void pass(FLowering *l, Call *call, FObject object, int rank, FPassing passing, bool is_only_read) {
    if (passing.is_value) {
        add(l, call, object.place);
        return;
    }
    if (object.place && object.rank && !passing.has_extents && !fl_is_contiguous(&object)) {
        FObject copy = fl_contiguous(l, object);
        if (!is_only_read && !object.is_value)
            LIST_PUSH(l->arena, call->copies, ((CopyBack){object, copy}));
        object = copy;
    }
    Node *null = void_pointer(l, fl_index(l, 0)), *exists = object.is_present ? object.is_present : object.is_allocated;
    /* A copy keeps a variable's own address from escaping, so that it can stay in a register. */
    bool needs_copy = is_only_read && !rank && !exists && object.place && object.place->kind == NODE_VAR &&
                      type_is_arithmetic(object.place->type);
    Node *address = object.place ? void_pointer(l, address_of(l, &object, needs_copy)) : null;
    add(l, call, exists ? fl_select(l, exists, address, null) : address);
    if (object.place && object.rank)
        object = fl_with_strides(l, object);
    for (int i = 0; passing.has_extents && i < rank; i++) {
        Node *parts[] = {object.dimensions[i].extent, object.dimensions[i].stride, object.dimensions[i].lower};
        for (int k = 0; k < COUNT_OF(parts) - !passing.has_lower_bounds; k++)
            add(l, call, parts[k] ? parts[k] : fl_index(l, 0));
    }
    if (passing.has_length)
        add(l, call, object.length ? object.length : fl_index(l, 0));
}

static void pass_arguments(FLowering *l, Call *call, const FExpr *expression, const FObject *arguments) {
    const FEntity *callee = expression->entity;
    for (int i = 0; i < expression->arguments.count; i++) {
        const FEntity *dummy = callee->has_interface && i < callee->members.count ? callee->members.items[i] : NULL;
        if (!dummy) {
            pass(l, call, arguments[i], arguments[i].rank, (FPassing){.has_length = arguments[i].length != NULL},
                 false);
            continue;
        }
        FObject object = arguments[i];
        unsigned intent = dummy->attributes & (F_BIT(F_INTENT_IN) | F_BIT(F_INTENT_OUT));
        /* The callee sees only the declared type, so it could neither step over the rest nor give it its defaults. */
        if (object.place && dummy->type && dummy->type->base >= F_DERIVED &&
            !sema_same_type(object.type->derived, dummy->type->derived) &&
            (dummy->bounds.count || intent == F_BIT(F_INTENT_OUT)))
            fl_error(l, expression->loc,
                     "device code cannot pass an extension of '%s' to a polymorphic array or intent(out) argument",
                     dummy->type->derived ? dummy->type->derived->name : "*");
        pass(l, call, object, dummy->bounds.count, fl_dummy_passing(callee, dummy),
             intent == F_BIT(F_INTENT_IN) || entity_has(dummy, F_VALUE));
    }
}

typedef struct BoundNames {
    FLowering *l;
    Map shaped_dummies;
} BoundNames;

static void prepare_bounds(BoundNames *names, const FEntity *array);

/* The bounds speak of an argument in the shape and with the lower bounds that its dummy declares. */
static void shape_argument(BoundNames *names, const FEntity *dummy) {
    FLowering *l = names->l;
    const FObject *actual = map_get(&l->bound_objects, dummy);
    if (!actual || !actual->place || entity_is_indirect(dummy) || map_get(&names->shaped_dummies, dummy))
        return;
    map_put(l->arena, &names->shaped_dummies, dummy, names);
    prepare_bounds(names, dummy);
    FObject object = fl_with_strides(l, dummy->shape == F_ASSUMED_SHAPE ? *actual : fl_contiguous(l, *actual));
    object.rank = dummy->bounds.count;
    fl_bind(l, dummy, fl_shaped_dummy(l, dummy, object));
}

static void prepare_name(const FExpr *name, void *state) {
    BoundNames *names = state;
    FLowering *l = names->l;
    const FEntity *entity = name->entity;
    if (entity && entity->is_dummy && entity->bounds.count)
        shape_argument(names, entity);
    /* Host code hands a region its variables by name. */
    if (entity && fl_is_global(entity) && !entity_has(entity, F_PARAMETER) && fl_is_host_variable(l, entity) &&
        scope_lookup(l->scope, name->text, l->loc) != entity)
        fl_error(l, l->loc, "the size of this function's result depends on '%s', which must be visible here",
                 name->text);
}

static void prepare_bounds(BoundNames *names, const FEntity *array) {
    LIST_FOR (bounds, array->bounds) {
        walk_names(bounds.lower, prepare_name, names);
        walk_names(bounds.upper, prepare_name, names);
    }
}

/* The result's bounds may depend on the arguments. */
static FObject make_room_for_result(FLowering *l, const FExpr *expression, const FObject *arguments) {
    const FEntity *callee = expression->entity;
    if (!callee->result)
        return fl_temporary(l, callee->type, 0, NULL, fl_declared_length(l, callee));
    LIST(void *) outer = {0};
    LIST_FOR (dummy, callee->members) {
        LIST_PUSH(l->arena, outer, map_get(&l->bound_objects, dummy));
        if (dummy_index < expression->arguments.count)
            fl_bind(l, dummy, arguments[dummy_index]);
    }
    prepare_bounds(&(BoundNames){.l = l}, callee->result);
    FDimension dimensions[F_MAX_RANK];
    fl_declared_dimensions(l, callee->result, dimensions);
    LIST_FOR (dummy, callee->members)
        map_put(l->arena, &l->bound_objects, dummy, outer.items[dummy_index]);
    Node *extents[F_MAX_RANK];
    for (int i = 0; i < callee->result->bounds.count; i++)
        extents[i] = dimensions[i].extent;
    return fl_temporary(l, callee->type, callee->result->bounds.count, extents, fl_declared_length(l, callee->result));
}

static void pass_host_variables(FLowering *l, Call *call, const FExpr *expression, const FProcedure *procedure) {
    if (!procedure->is_finished && procedure->symbol->storage == STORAGE_STATIC)
        fl_error(l, expression->loc, "device code cannot call the internal procedure '%s' recursively",
                 procedure->entity->name);
    LIST_FOR (variable, procedure->host_variables)
        pass(l, call, fl_visible_object(l, variable), variable->bounds.count, fl_host_variable_passing(variable),
             false);
}

static Node *call_node(FLowering *l, const Call *call, const Type *result) {
    Node *node = node_new(l->arena, NODE_CALL, l->loc, call->kids.count);
    memcpy(node->kids, call->kids.items, (size_t)call->kids.count * sizeof(Node *));
    node->type = result;
    return node;
}

/* A caller declares an external procedure for itself, and may contradict its definition. */
static void check_result(FLowering *l, const FExpr *call, const FEntity *callee) {
    if (!call->type)
        return;
    int rank = callee->result ? callee->result->bounds.count : 0;
    if (!callee->type || !sema_can_assign(call->type, callee->type) ||
        (entity_has(call->entity, F_ELEMENTAL) ? rank != 0 : rank != call->rank))
        fl_error(l, call->loc, "the result of '%s' is not what this call expects", callee->name);
}

FObject fl_call(FLowering *l, const FExpr *expression, const FObject *arguments) {
    FEntity *callee = expression->entity;
    if (strncmp(callee->name, "acc_on_device", strlen("acc_on_device")) == 0 && !callee->definition &&
        expression->arguments.count == 1) {
        Node *is_on = fl_builtin(l, "acc_on_device", type_basic(BASIC_INT), arguments[0].place, NULL);
        return (FObject){.type = callee->type, .place = is_on, .is_value = true};
    }
    if (strcmp(callee->name, "abort") == 0 && !callee->has_interface && !callee->definition && !expression->type) {
        fl_stop(l);
        return (FObject){0};
    }
    if (callee->is_dummy || entity_has(callee, F_POINTER))
        fl_error(l, expression->loc, "device code cannot call through the procedure variable '%s'", callee->name);
    FProcedure *procedure = fl_procedure(l, callee);
    check_result(l, expression, procedure->entity);
    fl_define_procedure(l, procedure);
    fl_ensure_routine_directive(l, procedure);
    Call call = {0};
    add(l, &call, fl_symbol(l, procedure->symbol));
    FObject result = {.type = callee->type};
    if (fl_has_result_parameter(callee)) {
        result = make_room_for_result(l, expression, arguments);
        add(l, &call, void_pointer(l, address_of(l, &result, false)));
    }
    pass_arguments(l, &call, expression, arguments);
    pass_host_variables(l, &call, expression, procedure);
    Node *node = call_node(l, &call, procedure->symbol->type->base);
    if (node->type->kind == TYPE_VOID)
        fl_evaluate(l, node);
    else
        result.place = call.copies.count ? fl_declare(l, "result", node->type, node) : node;
    LIST_FOR (copy, call.copies)
        fl_copy(l, &copy.original, &copy.copy);
    result.is_value = true;
    return result;
}
