/* The variables and formulas that Fortran's expressions stand for. */
#include "frontend/fortran/semantics/scopes.h"
#include "frontend/fortran/syntax/scanner.h"
#include "frontend/tune/space/sketch/fortran_reader.h"

#include <string.h>

static const unsigned indirect = F_BIT(F_ALLOCATABLE) | F_BIT(F_POINTER);

static bool holds_descriptor(const FType *type) {
    if (type && type->base == F_DERIVED)
        LIST_FOR (component, type->derived->members)
            if ((component->attributes & indirect) || holds_descriptor(component->type))
                return true;
    return !type || type->base == F_POLYMORPHIC;
}

static Variable variable_like(const FEntity *entity) {
    bool is_open = entity->shape == F_ASSUMED_SIZE;
    return (Variable){.kind = is_open                     ? VARIABLE_POINTER
                              : entity->shape == F_SCALAR ? VARIABLE_SCALAR
                                                          : VARIABLE_ARRAY,
                      .name = entity->name,
                      .declared = entity,
                      .open_dimensions = is_open,
                      .fixed_rank = is_open ? entity->bounds.count - 1 : 0,
                      .is_parameter = entity->is_dummy,
                      .is_external =
                          entity->common_block || (entity->module && !entity->is_dummy && !entity->is_result),
                      .is_allocatable = entity->attributes & F_BIT(F_ALLOCATABLE),
                      .is_alias = entity->kind == FE_ASSOCIATE,
                      .is_pinned = entity->is_equivalenced || (entity->attributes & F_BIT(F_VOLATILE)) ||
                                   entity->shape == F_ASSUMED_RANK || holds_descriptor(entity->type)};
}

/* Each program unit has entities of its own for a common block. They are one variable if the units agree on the names;
 * if not, any of them may overlap another. */
static Variable *common_member(FortranReader *reader, FEntity *entity) {
    Arena *arena = reader->arena;
    FEntityList members = common_block_members(entity->scope, entity->common_block);
    Buffer layout = buffer_new(arena);
    LIST_FOR (member, members)
        buffer_printf(&layout, "%s/%d ", member->name, member->bounds.count);
    const char *key = arena_format(arena, "%s/%s/", entity->common_block, layout.bytes);
    const char *earlier = map_get_name(&reader->common_layouts, entity->common_block);
    map_put_name(arena, &reader->common_layouts, entity->common_block,
                 earlier && strcmp(earlier, key) != 0 ? "" : (char *)key);
    const char *full_name = arena_format(arena, "%s%s", key, entity->name);
    Variable *variable = map_get_name(&reader->common_members, full_name);
    if (!variable) {
        variable = sketch_add_variable(reader->sketch, variable_like(entity));
        map_put_name(arena, &reader->common_members, full_name, variable);
    }
    return variable;
}

static bool is_temporary(const FEntity *entity, bool is_local) {
    if (entity->kind != FE_VARIABLE || !entity->type || entity->type->base >= F_DERIVED || entity->is_dummy ||
        entity->is_result || (entity->attributes & (F_BIT(F_POINTER) | F_BIT(F_TARGET))))
        return false;
    if (!is_local)
        return entity->attributes & F_BIT(F_ALLOCATABLE);
    return !entity->initializer && !entity->fault &&
           !((entity->attributes | entity->scope->default_attributes) & F_BIT(F_SAVE));
}

Variable *fortran_variable(FortranReader *reader, FEntity *entity) {
    if (!entity || (entity->kind != FE_VARIABLE && entity->kind != FE_ASSOCIATE) ||
        (entity->attributes & F_BIT(F_PARAMETER)))
        return NULL;
    Variable *variable = map_get(&reader->variables, entity);
    if (variable)
        return variable;
    if (entity->common_block && entity->scope) {
        variable = common_member(reader, entity);
    } else {
        variable = sketch_add_variable(reader->sketch, variable_like(entity));
        variable->owner = entity->scope ? map_get(&reader->procedures, scope_program_unit(entity->scope)) : NULL;
        variable->is_external &= !variable->owner;
        if (variable->is_external && entity->scope)
            variable->declare_line = listing_line_starting_at(&reader->sketch->source.expansion,
                                                              scope_program_unit(entity->scope)->body_end);
        variable->is_temporary = is_temporary(entity, variable->owner != NULL);
    }
    map_put(reader->arena, &reader->variables, entity, variable);
    return variable;
}

Variable *fortran_path(FortranReader *reader, const FExpr *expression) {
    if (expression->kind == FX_NAME)
        return fortran_variable(reader, expression->entity);
    Variable *parent = expression->kind == FX_COMPONENT ? fortran_path(reader, expression->operands[0]) : NULL;
    if (!parent || variable_is_data(parent))
        return NULL;
    Variable model = variable_like(expression->entity);
    model.member_name = expression->entity->name;
    model.is_pinned |= !(expression->entity->attributes & indirect) || parent->is_alias;
    return sketch_member(reader->sketch, parent, model);
}

const Formula *fortran_formula(FortranReader *reader, const FExpr *expression) {
    Arena *arena = reader->arena;
    if (!expression || !expression->type || expression->type->base != F_INTEGER || expression->rank)
        return NULL;
    const char *spelling = expression->spelling;
    const FExpr *first = expression->operands[0];
    switch (expression->kind) {
    case FX_CONSTANT:
        if (!spelling || !spelling[span_digits(spelling)])
            return formula_number(arena, expression->value->integer);
        return formula_factor(
            arena, (Factor){.text = spelling[span_name(spelling)] ? arena_format(arena, "(%s)", spelling) : spelling});
    case FX_PARENTHESES:
        return fortran_formula(reader, first);
    case FX_UNARY:
        return formula_combine(arena, *expression->text, formula_number(arena, 0), fortran_formula(reader, first));
    case FX_BINARY:
        return expression->text[1] ? NULL
                                   : formula_combine(arena, *expression->text, fortran_formula(reader, first),
                                                     fortran_formula(reader, expression->operands[1]));
    default:
        return variable_formula(arena, fortran_path(reader, expression));
    }
}

bool fortran_is_repeatable(const FExpr *expression) {
    if (!expression)
        return true;
    bool is_repeatable = !expression->rank && expression->kind != FX_CALL && expression->kind != FX_RANGE;
    for (int i = 0; i < COUNT_OF(expression->operands); i++)
        is_repeatable &= fortran_is_repeatable(expression->operands[i]);
    LIST_FOR (argument, expression->arguments)
        is_repeatable &= fortran_is_repeatable(argument);
    return is_repeatable;
}
