/* The data that directives name, and the declarations of aligned arrays. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>

enum { EXTENDED_KIND = 10, EXTENDED_BYTES = 16, QUAD_KIND = 16 };

void fo_check_can_be_sent(const Outliner *o, const XmpVariable *variable, Location loc) {
    if (((const FXmpVariable *)variable->declaration)->has_allocatable_component)
        diag_error(o->diagnostics, loc, "'%s' has an allocatable component, so it cannot be sent", variable->name);
}

static void set_type(Arena *arena, FXmpVariable *data, const FType *type) {
    XmpVariable *variable = &data->variable;
    data->has_allocatable_component = type_allocatable_component(type);
    int bytes = (type->kind == EXTENDED_KIND ? EXTENDED_BYTES : type->kind) * (type->base == F_COMPLEX ? 2 : 1);
    bool is_quad = type->kind == QUAD_KIND;
    variable->element = type->base == F_INTEGER               ? XMP_SIGNED
                        : type->base == F_LOGICAL             ? XMP_LOGICAL
                        : type->base == F_REAL                ? (is_quad ? XMP_QUAD : XMP_REAL)
                        : type->base == F_COMPLEX && !is_quad ? XMP_COMPLEX
                                                              : XMP_BYTES;
    variable->element_size = variable->element == XMP_BYTES
                                 ? arena_format(arena, FXMP_PREFIX "storage_size(%s) / 8", variable->name)
                                 : arena_format(arena, "%d", bytes);
}

static FXmpForm form_of(const FEntity *entity) {
    if (entity_is_indirect(entity))
        return entity_has(entity, F_POINTER) ? FXMP_POINTER : FXMP_ALLOCATABLE;
    if (entity->shape == F_ASSUMED_SIZE)
        return FXMP_ASSUMED_SIZE;
    return entity->shape == F_ASSUMED_SHAPE ? FXMP_ASSUMED_SHAPE : FXMP_EXPLICIT;
}

static void ask_for_bounds(Arena *arena, XmpVariable *variable, const char *array, int rank) {
    variable->dimensions.count = 0;
    for (int i = 1; i <= rank; i++)
        LIST_PUSH(arena, variable->dimensions,
                  ((XmpBounds){arena_format(arena, FXMP_PREFIX "lbound(%s, %d, 8)", array, i),
                               arena_format(arena, FXMP_PREFIX "ubound(%s, %d, 8)", array, i)}));
}

void fo_ask_ghost_for_bounds(Outliner *o, FXmpVariable *array, int rank) {
    ask_for_bounds(o->arena, &array->variable, fxmp_ghost(o->arena, array), rank);
}

static void list_initial_values(Arena *arena, FXmpVariable *data, const FEntity *entity) {
    const FExpr *initializer = entity->initializer;
    if (!initializer || !initializer->value || entity->module || data->variable.element != XMP_SIGNED)
        return;
    LIST_FOR (element, initializer->value->elements)
        LIST_PUSH(arena, data->initial_values, arena_format(arena, "%lld_8", (long long)element->integer));
}

static FXmpVariable *new_variable(Outliner *o, const char *name, const FExpr *resolved) {
    const FEntity *entity = resolved->entity;
    FXmpVariable *data = ARENA_NEW(o->arena, FXmpVariable);
    data->form = form_of(entity);
    data->may_be_strided = ((data->form == FXMP_POINTER || data->form == FXMP_ASSUMED_SHAPE) && resolved->rank > 0 &&
                            !entity_has(entity, F_CONTIGUOUS)) ||
                           resolved->rank > entity->bounds.count;
    /* Whatever else may have a second name counts as passed, so that an array statement allows for an overlap. */
    bool may_have_alias = entity->is_dummy || entity->is_equivalenced || entity->kind == FE_ASSOCIATE;
    data->variable = (XmpVariable){.name = name,
                                   .loc = entity->loc,
                                   .storage = data->form >= FXMP_ALLOCATABLE ? XMP_ALLOCATED
                                              : may_have_alias               ? XMP_PASSED
                                                                             : XMP_DECLARED,
                                   .has_initializer =
                                       entity->initializer && entity->kind == FE_VARIABLE && data->form != FXMP_POINTER,
                                   .is_constant = entity_has(entity, F_PARAMETER),
                                   .declaration = data};
    set_type(o->arena, data, resolved->type);
    ask_for_bounds(o->arena, &data->variable, name, resolved->rank);
    list_initial_values(o->arena, data, entity);
    if (data->form == FXMP_ASSUMED_SIZE)
        data->variable.dimensions.items[resolved->rank - 1].upper = NULL;
    return data;
}

static FXmpVariable *aligned_array_of(Outliner *o, const Line *line, const FEntity *entity) {
    if (!entity || entity->kind != FE_VARIABLE || !entity->bounds.count)
        return NULL;
    FXmpVariable *array = map_get(&o->variables, entity);
    if (array || entity->scope || !entity->module)
        return array && array->home ? array : NULL;
    const ProgramUnit *module = fo_find_module(o, entity->module, line);
    array = module ? map_get_name(&module->arrays, entity->name) : NULL;
    if (!array || !array->home)
        return NULL;
    array->is_static = map_get_name(&module->static_arrays, entity->name);
    array->form = array->is_static ? FXMP_EXPLICIT : form_of(entity);
    set_type(o->arena, array, entity->type);
    map_put(o->arena, &o->variables, entity, array);
    return array;
}

FXmpVariable *fo_find_aligned_array(Outliner *o, const Line *line, const char *name) {
    return aligned_array_of(o, line, sema_find(line->scope, name));
}

FXmpVariable *fo_find_data(Outliner *o, const Line *line, const FExpr *designator) {
    FFault fault = {0};
    const FExpr *resolved = resolve_expression(line->scope, designator, &fault);
    const char *name = fo_line_text(o, line, designator).spelling;
    if (!resolved) {
        diag_error(o->diagnostics, fault.loc, "%s", fault.text);
        return NULL;
    }
    const FEntity *entity = resolved->entity;
    if (!entity || !resolved->type || (entity->kind != FE_VARIABLE && entity->kind != FE_ASSOCIATE) ||
        entity->shape == F_ASSUMED_RANK) {
        diag_error(o->diagnostics, designator->loc, "'%s' is not a variable of known rank", name);
        return NULL;
    }
    FXmpVariable *data = designator->kind == FX_NAME ? aligned_array_of(o, line, entity) : NULL;
    if (data)
        return data;
    /* Host code spells it by its name, so a part or a rename is a variable of its own. */
    if (strcmp(name, entity->name) != 0)
        return new_variable(o, name, resolved);
    if (!map_get(&o->variables, entity))
        map_put(o->arena, &o->variables, entity, new_variable(o, name, resolved));
    return map_get(&o->variables, entity);
}

static bool is_in_data_statement(const FEntity *entity) {
    LIST_FOR (statement, entity->scope->data)
        LIST_FOR (object, statement->expressions) {
            const FExpr *root = object;
            while (root->kind == FX_APPLY || root->kind == FX_IMPLIED_DO)
                root = root->kind == FX_APPLY ? root->operands[0] : root->arguments.items[0];
            if (root->kind == FX_NAME && strcmp(root->text, entity->name) == 0)
                return true;
        }
    return false;
}

static const char *alignment_obstacle(const Line *directive, const FXmpVariable *array, const FEntity *entity) {
    if (entity->scope != directive->scope)
        return "it is declared in another program unit";
    if (entity->common_block || entity->is_equivalenced)
        return entity->common_block ? "it is in a common block" : "it is equivalenced";
    if (entity->is_result)
        return "it is the result of a function";
    if (entity->type->base == F_POLYMORPHIC)
        return "it is polymorphic";
    if (entity->type->derived && type_has_bindings(entity->type->derived))
        return "its type has bound or final procedures";
    if (entity_has(entity, F_BIND) || entity_has(entity, F_VALUE))
        return "it has the bind or value attribute";
    if (entity_has(entity, F_OPTIONAL) && (array->form == FXMP_ASSUMED_SHAPE || array->form == FXMP_ASSUMED_SIZE))
        return "it is optional, and its declaration does not give its bounds";
    return is_in_data_statement(entity) ? "a data statement gives it a value" : NULL;
}

static void note_declarator(Outliner *o, FXmpVariable *array, const FStmt *statement, const FDeclarator *declarator) {
    Line *line = fo_line_at(o, statement->begin);
    Scanner s = fo_line_scanner(o, line, declarator->begin);
    scan_name(&s);
    scan_skip_group(&s);
    array->declaration = &line->outline;
    array->declarator = fo_line_span(line, declarator->begin, declarator->end);
    array->shaped_name = fo_line_span(line, declarator->begin, s.at);
    LIST_FOR (dimension, declarator->shape)
        LIST_PUSH(o->arena, array->shape, fo_line_subscript(o, line, dimension));
    line->outline.declarators.count = 0;
    LIST_FOR (any, statement->declarators)
        LIST_PUSH(o->arena, line->outline.declarators, fo_line_span(line, any->begin, any->end));
}

static void find_declarator(Outliner *o, FXmpVariable *array, const FProgramUnit *unit) {
    LIST_FOR (statement, unit->body)
        LIST_FOR (declarator, statement->declarators)
            if (statement->kind == FS_DECLARATION && declarator->shape.count && !array->declaration &&
                strcmp(declarator->name, array->variable.name) == 0)
                note_declarator(o, array, statement, declarator);
}

static bool is_automatic(const FEntity *array) {
    LIST_FOR (bounds, array->bounds)
        if ((bounds.lower && bounds.lower->kind != FX_CONSTANT) || (bounds.upper && bounds.upper->kind != FX_CONSTANT))
            return true;
    return false;
}

void fo_declare_aligned_array(Outliner *o, const Line *directive, const XmpName *name) {
    FXmpVariable *array = name->variable->declaration;
    int rank = array->variable.dimensions.count;
    /* The shared checks refuse these. */
    if (array->home || !rank)
        return;
    const FEntity *entity = sema_find(directive->scope, name->text);
    const char *obstacle = alignment_obstacle(directive, array, entity);
    if (!obstacle)
        find_declarator(o, array, entity->scope->unit);
    if (!array->declaration) {
        diag_error(o->diagnostics, name->loc, "'%s' cannot be aligned: %s", name->text,
                   obstacle ? obstacle : "its declaration is not in this procedure");
        return;
    }
    array->home = directive->outline.unit;
    array->is_dummy = entity->is_dummy;
    array->is_static = array->form == FXMP_EXPLICIT && !entity->is_dummy;
    array->is_saved = entity_has(entity, F_SAVE) && !(array->is_static && is_automatic(entity));
    array->is_optional = entity_has(entity, F_OPTIONAL);
    array->is_undefined_at_entry = entity_has(entity, F_INTENT_OUT) && !entity_has(entity, F_INTENT_IN);
    fo_ask_ghost_for_bounds(o, array, rank);
}
