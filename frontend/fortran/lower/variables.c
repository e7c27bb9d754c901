/* Finds out what a name stands for in device code, and declares the variables of procedures and blocks. */
#include "frontend/fortran/lower/program.h"

enum { DEEPEST_BOUNDS = 200 };

static FOpenScope *open_scope_of(const FLowering *l, const FEntity *entity) {
    FOpenScope *open = l->frame->open_scope;
    while (open && open->scope != entity->scope)
        open = open->outer;
    return entity->common_block ? NULL : open;
}

bool fl_is_host_variable(const FLowering *l, const FEntity *entity) {
    return !l->frame->procedure && !map_get(&l->bound_objects, entity) && !open_scope_of(l, entity);
}

bool fl_is_own_variable(const FLowering *l, const FEntity *entity) {
    return map_get(&l->bound_objects, entity) || (open_scope_of(l, entity) && !entity->is_dummy);
}

Node *fl_evaluate_once(FLowering *l, const char *purpose, Node *value) {
    return value->kind == NODE_INTEGER ? value : fl_declare(l, purpose, type_basic(BASIC_LONG), value);
}

Node *fl_not_negative(FLowering *l, Node *value) {
    if (value->kind == NODE_INTEGER)
        return (int64_t)value->integer < 0 ? fl_index(l, 0) : value;
    value = fl_once(l, value);
    return fl_select(l, fl_binary(l, NODE_LESS, value, fl_index(l, 0)), fl_index(l, 0), value);
}

void fl_declared_dimensions(FLowering *l, const FEntity *entity, FDimension *dimensions) {
    if (++l->bounds_depth > DEEPEST_BOUNDS)
        fl_error(l, l->loc, "the bounds of '%s' depend on themselves", entity->name);
    LIST_FOR (bounds, entity->bounds) {
        bool needs_upper = entity->shape == F_EXPLICIT_SHAPE ||
                           (entity->shape == F_ASSUMED_SIZE && bounds_index + 1 < entity->bounds.count);
        if (!bounds.lower || (needs_upper && !bounds.upper))
            fl_error(l, l->loc, "the bounds of '%s' are not known here%s", entity->name, fl_reason(l, entity));
        FDimension *dimension = &dimensions[bounds_index];
        *dimension = (FDimension){.lower = fl_evaluate_once(l, "lower", fl_as_index(l, fl_value(l, bounds.lower)))};
        if (!needs_upper)
            continue;
        Node *span = fl_binary(l, NODE_SUBTRACT, fl_as_index(l, fl_value(l, bounds.upper)), dimension->lower);
        dimension->extent =
            fl_evaluate_once(l, "extent", fl_not_negative(l, fl_binary(l, NODE_ADD, span, fl_index(l, 1))));
    }
    l->bounds_depth--;
}

Node *fl_declared_length(FLowering *l, const FEntity *entity) {
    if (entity->type->base != F_CHARACTER)
        return NULL;
    if (entity->type->length == LENGTH_UNKNOWN)
        fl_error(l, l->loc, "in device code, the length of '%s' must be constant", entity->name);
    return fl_index(l, entity->type->length);
}

static void set_defaults(FLowering *l, const FObject *object);

static bool has_defaults(const FType *type) {
    if (type->base == F_DERIVED)
        LIST_FOR (component, type->derived->members)
            if (component->kind == FE_VARIABLE &&
                (entity_is_indirect(component) || component->initializer || has_defaults(component->type)))
                return true;
    return false;
}

static void set_component_default(FLowering *l, const FObject *record, const FEntity *component) {
    if (entity_is_indirect(component)) {
        Node *storage = fl_member(l, record->place, fl_component_member(l, record->type, component));
        bool is_descriptor = storage->type->kind == TYPE_RECORD;
        fl_assign(l, is_descriptor ? fl_member(l, storage, storage->type->record->members.items[0]) : storage,
                  fl_index(l, 0));
        return;
    }
    FObject part = fl_component(l, record->place, record->type, component);
    if (component->initializer) {
        FObject initial = fl_object(l, component->initializer);
        fl_copy(l, &part, &initial);
    } else {
        set_defaults(l, &part);
    }
}

static void set_element_defaults(FLowering *l, const FObject *array) {
    Node *count = fl_index(l, 1), *zeros[F_MAX_RANK];
    for (int i = 0; i < array->rank; i++) {
        count = fl_binary(l, NODE_MULTIPLY, count, array->dimensions[i].extent);
        zeros[i] = fl_index(l, 0);
    }
    Node *index = fl_declare(l, "element", count->type, fl_index(l, 0));
    NodeList *outer = fl_begin_block(l);
    FObject element = fl_scalar_object(l, array->type,
                                       fl_subscript(l, fl_unary(l, NODE_ADDRESS, fl_element(l, array, zeros)), index));
    set_defaults(l, &element);
    fl_assign(l, index, fl_binary(l, NODE_ADD, index, fl_index(l, 1)));
    Node *body = fl_end_block(l, outer);
    fl_emit(l, fl_node(l, NODE_WHILE, NULL, fl_binary(l, NODE_LESS, index, count), body, NULL));
}

static void set_defaults(FLowering *l, const FObject *object) {
    if (!has_defaults(object->type))
        return;
    if (object->rank) {
        set_element_defaults(l, object);
        return;
    }
    LIST_FOR (component, object->type->derived->members)
        if (component->kind == FE_VARIABLE)
            set_component_default(l, object, component);
}

FObject fl_local_like(FLowering *l, const FEntity *entity) {
    if (entity_has(entity, F_ALLOCATABLE) || entity->is_equivalenced)
        fl_error(l, l->loc, "device code cannot have the %s variable '%s'",
                 entity->is_equivalenced ? "equivalenced" : "allocatable", entity->name);
    if (entity_has(entity, F_POINTER))
        return fl_local_pointer(l, entity);
    FObject object = {.type = entity->type, .rank = entity->bounds.count, .length = fl_declared_length(l, entity)};
    fl_declared_dimensions(l, entity, object.dimensions);
    object.place =
        fl_declare(l, entity->name, fl_array_type(l, fl_type(l, entity->type), object.rank, object.dimensions), NULL);
    set_defaults(l, &object);
    return object;
}

/* All threads would share a saved variable, so only one that keeps its initial value is allowed (procedures.c). */
static FObject constant_variable(FLowering *l, const FEntity *entity) {
    if (!entity->initializer)
        fl_error(l, l->loc, "device code cannot have the saved variable '%s'%s", entity->name, fl_reason(l, entity));
    const Type *type = type_qualified(l->arena, fl_storage_type(l, entity), QUALIFIER_CONST);
    Node *place = fl_declare(l, entity->name, type, fl_initializer(l, entity->initializer));
    place->symbol->storage = STORAGE_STATIC;
    return fl_stored_object(l, entity, place);
}

FObject fl_shaped_dummy(FLowering *l, const FEntity *entity, FObject object) {
    if (!object.rank || entity_is_indirect(entity))
        return object;
    FDimension declared[F_MAX_RANK] = {{0}};
    fl_declared_dimensions(l, entity, declared);
    for (int i = 0; i < object.rank; i++) {
        if (entity->shape != F_ASSUMED_SHAPE)
            object.dimensions[i] = declared[i];
        object.dimensions[i].lower = declared[i].lower;
    }
    if (entity->shape != F_ASSUMED_SHAPE) {
        const Type *pointer = type_pointer(l->arena, fl_array_type(l, fl_type(l, entity->type), object.rank, declared));
        object.place =
            fl_unary(l, NODE_DEREFERENCE, fl_declare(l, entity->name, pointer, fl_convert(l, pointer, object.place)));
    }
    return object;
}

static bool starts_with_defaults(const FEntity *passed) {
    unsigned attributes = passed->attributes & (F_BIT(F_INTENT_IN) | F_BIT(F_INTENT_OUT) | F_BIT(F_OPTIONAL));
    return (passed->is_result || attributes == F_BIT(F_INTENT_OUT)) && !entity_is_indirect(passed) &&
           passed->shape != F_ASSUMED_SIZE;
}

static FObject declare_in(FLowering *l, FOpenScope *open, const FEntity *entity) {
    NodeList *statements = l->statements;
    l->statements = &open->declarations;
    const FObject *passed = map_get(&l->frame->passed, entity);
    bool is_saved = entity_has(entity, F_SAVE) && !entity_has(entity, F_POINTER);
    FObject object = passed     ? fl_shaped_dummy(l, entity, *passed)
                     : is_saved ? constant_variable(l, entity)
                                : fl_local_like(l, entity);
    if (passed && starts_with_defaults(entity))
        set_defaults(l, &object);
    l->statements = statements;
    return object;
}

FObject fl_entity_object(FLowering *l, FEntity *entity, const char *spelling) {
    if (entity->kind != FE_VARIABLE && entity->kind != FE_ASSOCIATE)
        fl_error(l, l->loc,
                 entity->kind == FE_PROCEDURE ? "device code cannot pass the procedure '%s'" : "'%s' is not a variable",
                 spelling);
    if (entity_has(entity, F_PARAMETER))
        return constant_variable(l, entity);
    FOpenScope *open = open_scope_of(l, entity);
    if (!open && !l->frame->procedure)
        return fl_host_object(l, entity, spelling);
    if (!open && fl_is_global(entity))
        return fl_stored_object(l, entity, fl_symbol(l, fl_global_symbol(l, entity)));
    FObject *object = map_get(&l->frame->objects, entity);
    if (!object) {
        object = ARENA_NEW(l->arena, FObject);
        *object = open ? declare_in(l, open, entity) : fl_take_host_variable(l, entity);
        map_put(l->arena, &l->frame->objects, entity, object);
    }
    return *object;
}

FObject fl_variable(FLowering *l, const FExpr *name) {
    return fl_entity_object(l, name->entity, name->text);
}

FObject fl_visible_object(FLowering *l, FEntity *entity) {
    const FObject *bound = map_get(&l->bound_objects, entity);
    return bound ? *bound : fl_entity_object(l, entity, entity->name);
}

Node *fl_scoped_block(FLowering *l, FScope *scope, FStmtList statements, void (*begin)(FLowering *l, const void *state),
                      const void *state) {
    FOpenScope *open = ARENA_NEW(l->arena, FOpenScope);
    *open = (FOpenScope){.outer = l->frame->open_scope, .scope = scope};
    FScope *outer_scope = l->scope;
    NodeList *outer = fl_begin_block(l);
    l->frame->open_scope = open;
    if (begin)
        begin(l, state);
    l->scope = scope;
    fl_statements(l, statements);
    l->scope = outer_scope;
    l->frame->open_scope = open->outer;
    LIST_FOR (statement, *l->statements)
        LIST_PUSH(l->arena, open->declarations, statement);
    *l->statements = open->declarations;
    return fl_end_block(l, outer);
}
