/* Procedures as device code.
 *
 * A dummy is a pointer to its first element, followed by what FPassing lists. That is enough like gfortran's own
 * convention that a call needs an interface exactly where the language demands one. */
#include "frontend/fortran/lower/program.h"

static bool is_internal(const FEntity *procedure) {
    const FScope *parent = procedure->definition ? scope_parent(procedure->definition->scope) : NULL;
    const FProgramUnit *host = parent ? scope_program_unit(parent) : NULL;
    return host && host->kind != FU_MODULE && host->kind != FU_SUBMODULE;
}

FPassing fl_dummy_passing(const FEntity *procedure, const FEntity *dummy) {
    FBaseType base = dummy->type ? dummy->type->base : F_NO_TYPE;
    bool is_plain =
        !dummy->bounds.count && base != F_CHARACTER && !entity_has(dummy, F_OPTIONAL) && !entity_is_indirect(dummy);
    /* Every caller of such a procedure sees its intents. A value keeps the actual argument in a register. */
    bool is_only_read = (procedure->module || is_internal(procedure)) && !procedure->binding_name &&
                        base < F_CHARACTER && entity_has(dummy, F_INTENT_IN) && !entity_has(dummy, F_INTENT_OUT) &&
                        !entity_has(dummy, F_TARGET);
    return (FPassing){.is_value = is_plain && (entity_has(dummy, F_VALUE) || is_only_read),
                      .has_extents = dummy->shape == F_ASSUMED_SHAPE || dummy->shape == F_DEFERRED_SHAPE,
                      .has_lower_bounds = dummy->shape == F_DEFERRED_SHAPE,
                      .has_length = base == F_CHARACTER && !procedure->binding_name};
}

FPassing fl_host_variable_passing(const FEntity *variable) {
    return (FPassing){.has_extents = true, .has_lower_bounds = true, .has_length = variable->type->base == F_CHARACTER};
}

bool fl_has_result_parameter(const FEntity *procedure) {
    return procedure->type &&
           (procedure->type->base == F_CHARACTER || (procedure->result && procedure->result->bounds.count));
}

static const char *link_name(FLowering *l, const FEntity *entity) {
    /* Several hosts may include the same lines, so only the place in the whole text tells them apart. */
    if (is_internal(entity))
        return arena_format(l->arena, "%s_at_%zu", entity->name, entity->definition->begin);
    if (entity->binding_name)
        return entity->binding_name;
    if (entity->module && !entity_has(entity, F_EXTERNAL))
        return arena_format(l->arena, "__%s_MOD_%s", entity->module, entity->name);
    return arena_format(l->arena, "%s_", entity->name);
}

static const Type *function_type(FLowering *l, const FEntity *entity) {
    Type *type = ARENA_NEW(l->arena, Type);
    type->kind = TYPE_FUNCTION;
    type->base = entity->type && !fl_has_result_parameter(entity) ? fl_type(l, entity->type) : type_basic(BASIC_VOID);
    return type;
}

FProcedure *fl_procedure(FLowering *l, FEntity *entity) {
    /* A caller's own declaration of an external procedure knows nothing of its dummies. */
    if (entity->definition)
        entity = program_unit_entity(entity->definition);
    const char *name = link_name(l, entity);
    FProcedure *procedure = map_get_name(&l->frame->program->procedures, name);
    if (!procedure) {
        procedure = ARENA_NEW(l->arena, FProcedure);
        procedure->entity = entity;
        procedure->symbol = fl_new_symbol(l, SYMBOL_FUNCTION, name, function_type(l, entity));
        procedure->symbol->storage = is_internal(entity) ? STORAGE_STATIC : STORAGE_EXTERNAL;
        procedure->symbol->is_file_scope = true;
        procedure->symbol->spelling = entity->binding_name ? NULL : entity->name;
        map_put_name(l->arena, &l->frame->program->procedures, name, procedure);
    }
    /* A routine directive may have named it before anything said that it is a function, or where its body is. */
    if (!procedure->entity->definition && (entity->definition || entity->type)) {
        procedure->entity = entity;
        procedure->symbol->type = function_type(l, entity);
    }
    return procedure;
}

FProcedure *fl_known_procedure(FLowering *l, FEntity *entity) {
    return map_get_name(&l->frame->program->procedures, link_name(l, entity)) ? fl_procedure(l, entity) : NULL;
}

static Node *add_parameter(FLowering *l, const char *name, const Type *type) {
    Node *declaration = fl_node(l, NODE_DECLARATION, NULL, NULL, NULL, NULL);
    declaration->symbol =
        fl_new_symbol(l, SYMBOL_VARIABLE, arena_format(l->arena, "%s_%d", name, l->frame->parameters.count), type);
    declaration->symbol->storage = STORAGE_PARAMETER;
    LIST_PUSH(l->arena, l->frame->parameters, declaration);
    return fl_symbol(l, declaration->symbol);
}

static FObject add_parameters(FLowering *l, const FEntity *entity, FPassing passing) {
    if (entity->kind != FE_VARIABLE || entity->shape == F_ASSUMED_RANK)
        fl_error(l, entity->loc, "device code cannot take the argument '%s'%s", entity->name, fl_reason(l, entity));
    const Type *element = fl_type(l, entity->type), *index = type_basic(BASIC_LONG);
    FObject object = {.type = entity->type, .rank = entity->bounds.count};
    const Type *pointer = type_pointer(l->arena, element);
    /* The language forbids changing such an argument by another name while the call lasts. */
    if (entity->is_dummy && !object.rank && type_is_arithmetic(element) &&
        !(entity->attributes & (F_BIT(F_TARGET) | F_BIT(F_POINTER) | F_BIT(F_VOLATILE))))
        pointer = type_qualified(l->arena, pointer, QUALIFIER_RESTRICT);
    object.place = add_parameter(l, entity->name, passing.is_value ? element : pointer);
    if (passing.is_value)
        return object;
    Node *exists = fl_binary(l, NODE_NOT_EQUAL, object.place, fl_index(l, 0));
    object.is_present = entity_has(entity, F_OPTIONAL) ? exists : NULL;
    object.is_allocated = entity_is_indirect(entity) ? exists : NULL;
    object.is_contiguous =
        entity_has(entity, F_ALLOCATABLE) || entity->shape == F_EXPLICIT_SHAPE || entity->shape == F_ASSUMED_SIZE;
    if (!object.rank)
        object.place = fl_unary(l, NODE_DEREFERENCE, object.place);
    for (int i = 0; passing.has_extents && i < object.rank; i++) {
        object.dimensions[i].extent = add_parameter(l, "extent", index);
        object.dimensions[i].stride = add_parameter(l, "stride", index);
        object.dimensions[i].lower = passing.has_lower_bounds ? add_parameter(l, "lower", index) : NULL;
    }
    if (passing.has_length)
        object.length = add_parameter(l, "length", index);
    if (entity->type->base == F_CHARACTER && entity->type->length != LENGTH_UNKNOWN)
        object.length = fl_index(l, entity->type->length);
    return object;
}

FObject fl_take_host_variable(FLowering *l, FEntity *variable) {
    LIST_PUSH(l->arena, l->frame->procedure->host_variables, variable);
    return add_parameters(l, variable, fl_host_variable_passing(variable));
}

static void take_argument(FLowering *l, const FEntity *entity, FPassing passing) {
    FObject *object = ARENA_NEW(l->arena, FObject);
    *object = add_parameters(l, entity, passing);
    map_put(l->arena, &l->frame->passed, entity, object);
}

static void begin_body(FLowering *l, const void *procedure) {
    const FEntity *entity = procedure;
    if (entity->result && entity_is_indirect(entity->result))
        fl_error(l, entity->loc, "device code cannot return an allocatable or a pointer");
    if (entity->result && fl_has_result_parameter(entity))
        take_argument(l, entity->result, (FPassing){0});
    LIST_FOR (dummy, entity->members)
        take_argument(l, dummy, fl_dummy_passing(entity, dummy));
    /* These get their type's default values even if the body never names them. */
    LIST_FOR (dummy, entity->members)
        if (entity_has(dummy, F_INTENT_OUT) && dummy->type->base == F_DERIVED)
            fl_entity_object(l, dummy, dummy->name);
    if (entity->result && !fl_has_result_parameter(entity))
        l->frame->result = fl_entity_object(l, entity->result, entity->name).place;
}

static bool refuse_store_to_saved(const Node *node, void *lowering) {
    const Symbol *root = node_stores(node->kind) ? reference_root(node->kids[0]) : NULL;
    if (root && root->storage == STORAGE_STATIC && type_is_const(root->type))
        fl_error(lowering, node->loc,
                 "device code cannot change a variable that is saved, as one with an initial value is");
    return true;
}

static void lower_body(FLowering *l, const void *unused) {
    (void)unused;
    FProcedure *procedure = l->frame->procedure;
    const FProgramUnit *unit = l->frame->unit;
    FStmtList statements = {0};
    LIST_FOR (statement, unit->body)
        LIST_PUSH(l->arena, statements, statement);
    FStmt *end = ARENA_NEW(l->arena, FStmt);
    *end = (FStmt){.kind = FS_RETURN, .loc = unit->loc};
    LIST_PUSH(l->arena, statements, end);
    Node *body = fl_scoped_block(l, unit->scope, statements, begin_body, procedure->entity);
    node_walk(body, refuse_store_to_saved, l);
    Node *function = node_new(l->arena, NODE_FUNCTION, unit->loc, l->frame->parameters.count + 1);
    LIST_FOR (parameter, l->frame->parameters)
        function->kids[parameter_index] = parameter;
    function->kids[l->frame->parameters.count] = body;
    function->symbol = procedure->symbol;
    procedure->symbol->definition = function;
    procedure->symbol->is_defined = true;
    procedure->symbol->loc = unit->loc;
    LIST_PUSH(l->arena, l->frame->program->functions, function);
}

void fl_define_procedure(FLowering *caller, FProcedure *procedure) {
    if (procedure->is_started || !procedure->entity->definition)
        return;
    procedure->is_started = true;
    FLowering *l = fl_new_lowering(caller->frame->program, procedure->entity->definition);
    l->frame->procedure = procedure;
    fl_attempt(l, lower_body, NULL);
    procedure->is_finished = true;
}

FLowering *fl_new_lowering(FProgram *program, const FProgramUnit *unit) {
    Arena *arena = program->unit->arena;
    FLowering *l = ARENA_NEW(arena, FLowering);
    *l = (FLowering){.arena = arena, .diagnostics = program->unit->diagnostics, .scope = unit->scope, .loc = unit->loc};
    l->statements = ARENA_NEW(arena, NodeList);
    l->frame = ARENA_NEW(arena, FFrame);
    *l->frame = (FFrame){.program = program, .unit = unit};
    fl_find_labels(l);
    return l;
}

void fl_attempt(FLowering *l, void (*action)(FLowering *l, const void *what), const void *what) {
    l->parts_lowered = 0;
    const FLowering before = *l;
    const FFrame frame = *l->frame;
    jmp_buf on_fault;
    l->on_fault = &on_fault;
    if (!setjmp(on_fault)) {
        action(l, what);
    } else {
        diag_error(l->diagnostics, l->fault.loc, "%s", l->fault.text);
        l->scope = before.scope;
        l->statements = before.statements;
        l->distributes_arrays = before.distributes_arrays;
        l->distributes_concurrent = before.distributes_concurrent;
        l->is_atomic = before.is_atomic;
        l->bounds_depth = before.bounds_depth;
        l->frame->open_scope = frame.open_scope;
        l->frame->construct = frame.construct;
        l->frame->is_in_region = frame.is_in_region;
    }
    l->on_fault = before.on_fault;
}
