/* The variables that device code takes from outside. A region gets them from the host code around it, which names them
 * in Fortran. A routine finds those of modules and common blocks under the names that the linker knows. */
#include "frontend/fortran/lower/program.h"
#include "frontend/fortran/semantics/scopes.h"

#include <string.h>

Symbol *fl_new_symbol(FLowering *l, SymbolKind kind, const char *name, const Type *type) {
    Symbol *symbol = ARENA_NEW(l->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name, .type = type, .loc = l->loc};
    return symbol;
}

static Symbol *host_symbol(FLowering *l, const char *key, const char *spelling, const Type *type) {
    Symbol *symbol = map_get_name(&l->frame->host_symbols, key);
    if (!symbol) {
        symbol = fl_new_symbol(l, SYMBOL_VARIABLE, spelling, type);
        symbol->storage = STORAGE_STATIC;
        symbol->spelling = spelling;
        map_put_name(l->arena, &l->frame->host_symbols, key, symbol);
    }
    return symbol;
}

static Node *guarded_value(FLowering *l, const Type *type, const char *spelling, const char *guard) {
    const char *key =
        arena_format(l->arena, "= %s %s if %s", type_describe(l->arena, type), spelling, guard ? guard : "");
    Symbol *symbol = host_symbol(l, key, spelling, type_qualified(l->arena, type, QUALIFIER_CONST));
    symbol->name = "host_value";
    symbol->is_host_value = true;
    symbol->guard = guard;
    return fl_symbol(l, symbol);
}

Node *fl_host_value(FLowering *l, const char *spelling) {
    return guarded_value(l, type_basic(BASIC_INT), spelling, NULL);
}

/* How host code names something, and what it must test first. */
typedef struct HostName {
    const char *spelling, *guard;
} HostName;

static const char *also(FLowering *l, const char *guard, const char *test, const char *spelling) {
    return arena_format(l->arena, "%s%s%s(%s)", guard ? guard : "", guard ? ";" : "", test, spelling);
}

static const char *guard_for(FLowering *l, const FEntity *entity, HostName name) {
    if (entity_has(entity, F_OPTIONAL))
        name.guard = also(l, name.guard, "present", name.spelling);
    if (entity_is_indirect(entity))
        name.guard = also(l, name.guard, entity_has(entity, F_POINTER) ? "associated" : "allocated", name.spelling);
    return name.guard;
}

static const char *guard_of_path(FLowering *l, const FExpr *path) {
    const char *outer = path->kind == FX_NAME ? NULL : guard_of_path(l, path->operands[0]);
    return path->kind == FX_SUBSCRIPTS ? outer : guard_for(l, path->entity, (HostName){path->spelling, outer});
}

/* For a variable, and for each part of the path to a component. */
static void describe_sharing(Symbol *symbol, const FEntity *part) {
    bool is_target = part->attributes & F_BIT(F_TARGET);
    symbol->is_target |= is_target;
    symbol->is_alias |= (part->attributes & F_BIT(F_POINTER)) || (is_target && part->is_dummy);
    symbol->is_overlaid |= part->is_equivalenced || part->kind == FE_ASSOCIATE;
}

static void describe_path(Symbol *symbol, const FExpr *path) {
    for (; path; path = path->kind == FX_NAME ? NULL : path->operands[0]) {
        /* Two subscripts may pick the same element. */
        symbol->is_alias |= path->kind == FX_SUBSCRIPTS;
        if (path->entity)
            describe_sharing(symbol, path->entity);
    }
}

static const char *type_spelling(FLowering *l, const FType *type) {
    if (type->base >= F_DERIVED)
        return arena_format(l->arena, "type(%s)", type->derived->name);
    if (type->base == F_CHARACTER)
        return arena_format(l->arena, "character(%lld)", (long long)type->length);
    return sema_type_name(l->arena, type);
}

static void describe(FLowering *l, Symbol *symbol, const FEntity *entity, const char *guard) {
    describe_sharing(symbol, entity);
    symbol->guard = guard;
    symbol->type_spelling = type_spelling(l, entity->type);
    symbol->rank = entity->bounds.count;
    symbol->lower_bounds = fl_lower_bounds(l, entity);
    symbol->is_assumed_size = entity->shape == F_ASSUMED_SIZE;
}

/* Blocks can give one name to several variables, so what it belongs to is part of the key. */
static Symbol *host_variable(FLowering *l, const void *owner, const char *spelling, const Type *type) {
    return host_symbol(l, arena_format(l->arena, "%p %s", owner, spelling), spelling, type);
}

Node *fl_host_record(FLowering *l, const FExpr *path) {
    Symbol *symbol = host_variable(l, path->type->derived, path->spelling, fl_type(l, path->type));
    symbol->guard = guard_of_path(l, path);
    describe_path(symbol, path);
    return fl_symbol(l, symbol);
}

static Node *inquiry(FLowering *l, HostName name, const char *format, ...) __attribute__((format(printf, 3, 4)));

static Node *inquiry(FLowering *l, HostName name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *spelling = arena_vformat(l->arena, format, arguments);
    va_end(arguments);
    return guarded_value(l, type_basic(BASIC_LONG), spelling, name.guard);
}

/* Whether the program has given the name of an intrinsic function another meaning here. */
static bool is_hidden(const FLowering *l, const char *intrinsic) {
    const FEntity *entity = sema_find(l->scope, intrinsic);
    return entity && entity->kind == FE_VARIABLE;
}

/* Programs often have a variable called `size`, so the extent comes from the bounds where it can. */
static Node *host_extent(FLowering *l, HostName name, int dimension) {
    const char *array = name.spelling;
    if (is_hidden(l, "lbound") || is_hidden(l, "ubound"))
        return inquiry(l, name, "size(%s,%d,8)", array, dimension);
    return inquiry(l, name, "0_8+ubound(%s,%d)-lbound(%s,%d)+1", array, dimension, array, dimension);
}

static Node *host_lower_bound(FLowering *l, HostName name, int dimension) {
    if (is_hidden(l, "lbound"))
        fl_error(l, l->loc, "the bounds of '%s' are needed here, but a variable hides 'lbound'; rename that",
                 name.spelling);
    return inquiry(l, name, "lbound(%s,%d)", name.spelling, dimension);
}

static Node *host_length(FLowering *l, HostName name) {
    return inquiry(l, name, is_hidden(l, "len") ? "storage_size(%s)/8" : "len(%s)", name.spelling);
}

static bool is_contiguous(const FEntity *entity) {
    return entity->shape == F_EXPLICIT_SHAPE || entity->shape == F_ASSUMED_SIZE ||
           (entity->attributes & (F_BIT(F_ALLOCATABLE) | F_BIT(F_CONTIGUOUS)));
}

/* Arrays that one scope declares with the same bounds share one value, which shows that their loops are alike. */
static Node *shared_extent(FLowering *l, const FEntity *entity, HostName name, FBounds bounds, Node *extent) {
    if (entity->shape != F_EXPLICIT_SHAPE || !entity->scope || name.guard || strchr(name.spelling, '%') ||
        !bounds.upper || !bounds.upper->spelling || (bounds.lower && !bounds.lower->spelling) ||
        entity->scope != l->frame->unit->scope)
        return extent;
    const char *key =
        arena_format(l->arena, "extent %s:%s", bounds.lower ? bounds.lower->spelling : "1", bounds.upper->spelling);
    Symbol *first = map_get_name(&l->frame->host_symbols, key);
    if (!first)
        map_put_name(l->arena, &l->frame->host_symbols, key, extent->symbol);
    return first ? fl_symbol(l, first) : extent;
}

static FDimension host_dimension(FLowering *l, const FEntity *entity, HostName name, int index) {
    FBounds bounds = entity->bounds.items[index];
    FDimension dimension = {.lower = fl_constant_bound(l, bounds.lower),
                            .extent = fl_constant_extent(l, entity, bounds)};
    if (!dimension.extent && (entity->shape != F_ASSUMED_SIZE || index + 1 < entity->bounds.count))
        dimension.extent = shared_extent(l, entity, name, bounds, host_extent(l, name, index + 1));
    if (!dimension.lower)
        dimension.lower = host_lower_bound(l, name, index + 1);
    if (!is_contiguous(entity)) {
        dimension.stride = inquiry(l, name, "accc_f_stride(%s,%d_4)", name.spelling, index + 1);
        dimension.stride->symbol->is_stride = true;
    }
    return dimension;
}

static void check_host_variable(FLowering *l, const FEntity *entity, const char *spelling) {
    if (!entity->type || entity->shape == F_ASSUMED_RANK || entity_has(entity, F_COARRAY))
        fl_error(l, l->loc, "device code cannot use '%s'%s", spelling, fl_reason(l, entity));
    const Record *record = fl_type(l, entity->type)->record;
    if (entity->bounds.count &&
        (entity->type->base == F_POLYMORPHIC || (record && record->has_bound_procedures && !is_contiguous(entity))))
        fl_error(l, l->loc, "device code cannot use '%s', since the distance between its elements is not known",
                 spelling);
}

static FObject host_object(FLowering *l, const FEntity *entity, HostName outer) {
    check_host_variable(l, entity, outer.spelling);
    HostName name = {outer.spelling, guard_for(l, entity, outer)};
    FObject object = {.type = entity->type, .rank = entity->bounds.count};
    const Type *element = fl_type(l, entity->type), *type = element;
    for (int i = 0; i < object.rank; i++)
        object.dimensions[i] = host_dimension(l, entity, name, i);
    /* These are not scalars in the sense of the implicit data rules: a region shares them. */
    bool is_shared_scalar =
        !object.rank && type_is_arithmetic(element) && (entity_is_indirect(entity) || strchr(name.spelling, '%'));
    if (is_shared_scalar)
        type = type_array(l->arena, element, 1);
    else if (object.rank)
        type = is_contiguous(entity) ? fl_array_type(l, element, object.rank, object.dimensions)
                                     : fl_array_type(l, element, 1, &(FDimension){0});
    object.place = fl_symbol(l, host_variable(l, entity, name.spelling, type));
    describe(l, object.place->symbol, entity, name.guard);
    if (is_shared_scalar)
        object.place = fl_subscript(l, object.place, fl_index(l, 0));
    if (entity->type->base == F_CHARACTER)
        object.length =
            entity->type->length == LENGTH_UNKNOWN ? host_length(l, name) : fl_index(l, entity->type->length);
    /* A value whose guard fails is 0. */
    if (entity_has(entity, F_OPTIONAL))
        object.is_present = inquiry(l, (HostName){.guard = also(l, outer.guard, "present", name.spelling)}, "1");
    if (entity_is_indirect(entity))
        object.is_allocated = inquiry(l, name, "1");
    return object;
}

/* Routines and declare directives know a global by its own symbol, so a region uses that too where it can. */
FObject fl_host_object(FLowering *l, const FEntity *entity, const char *spelling) {
    if (fl_is_global(entity) && !entity_is_indirect(entity) && strcmp(entity->name, spelling) == 0)
        return fl_stored_object(l, entity, fl_symbol(l, fl_global_symbol(l, entity)));
    FObject object = host_object(l, entity, (HostName){spelling, NULL});
    /* A use statement can give it a second name. */
    reference_root(object.place)->is_overlaid |= strcmp(entity->name, spelling) != 0;
    return object;
}

typedef struct PathCheck {
    const FLowering *l;
    bool is_fixed;
} PathCheck;

static void check_subscript_name(const FExpr *name, void *state) {
    PathCheck *check = state;
    check->is_fixed &= name->entity && fl_is_host_variable(check->l, name->entity) &&
                       !map_get_name(&check->l->frame->changed_names, name->text);
}

bool fl_find_path(FLowering *l, const FExpr *component, FObject *object) {
    const FExpr *parent = component->operands[0];
    if (l->frame->procedure || parent->rank ||
        !(entity_is_indirect(component->entity) || parent->type->base == F_POLYMORPHIC))
        return false;
    PathCheck check = {l, true};
    for (; parent->kind == FX_COMPONENT || parent->kind == FX_SUBSCRIPTS; parent = parent->operands[0])
        LIST_FOR (subscript, parent->arguments)
            walk_names(subscript, check_subscript_name, &check);
    if (!check.is_fixed || !component->spelling || parent->kind != FX_NAME || !fl_is_host_variable(l, parent->entity))
        return false;
    *object =
        host_object(l, component->entity, (HostName){component->spelling, guard_of_path(l, component->operands[0])});
    describe_path(reference_root(object->place), component);
    return true;
}

bool fl_is_global(const FEntity *entity) {
    return entity->common_block || (entity->module && !entity->is_dummy && !entity->is_result);
}

static FEntityList before_in_common(FLowering *l, const FEntity *entity) {
    FEntityList before = {0};
    if (entity->scope) {
        FEntityList all = common_block_members(entity->scope, entity->common_block);
        for (int i = 0; i < all.count && all.items[i] != entity; i++)
            LIST_PUSH(l->arena, before, all.items[i]);
    } else {
        for (int i = entity->members.count - 1; i >= 0; i--)
            LIST_PUSH(l->arena, before, entity->members.items[i]);
    }
    return before;
}

static uint64_t aligned_for(const Type *type, uint64_t offset) {
    uint64_t alignment = (uint64_t)type_alignment(type);
    return (offset + alignment - 1) / alignment * alignment;
}

static uint64_t offset_in_common(FLowering *l, const FEntity *entity) {
    FEntityList before = before_in_common(l, entity);
    uint64_t offset = 0;
    LIST_FOR (member, before) {
        const Type *type = fl_storage_type(l, member);
        offset = aligned_for(type, offset) + (uint64_t)type_size(type);
    }
    return aligned_for(fl_storage_type(l, entity), offset);
}

const char *fl_link_name(FLowering *l, const FEntity *entity) {
    if (!entity->common_block)
        return entity->binding_name ? entity->binding_name
                                    : arena_format(l->arena, "__%s_MOD_%s", entity->module, entity->name);
    const char *block = *entity->common_block ? entity->common_block : "__BLNK_";
    return arena_format(l->arena, "%s_+%llu", block, (unsigned long long)offset_in_common(l, entity));
}

Symbol *fl_global_symbol(FLowering *l, const FEntity *entity) {
    const char *name = fl_link_name(l, entity);
    /* Each program unit has its own view of a common block. */
    const char *key = entity->common_block ? arena_format(l->arena, "%p", (const void *)entity) : name;
    Symbol *symbol = map_get_name(&l->frame->program->globals, key);
    if (symbol)
        return symbol;
    char *identifier = arena_strdup(l->arena, name), *offset_sign = strchr(identifier, '+');
    if (offset_sign)
        *offset_sign = '_';
    symbol = fl_new_symbol(l, SYMBOL_VARIABLE, identifier, fl_storage_type(l, entity));
    symbol->storage = STORAGE_EXTERNAL;
    symbol->is_file_scope = true;
    symbol->assembler_name = name;
    symbol->spelling = entity->name;
    describe(l, symbol, entity, guard_for(l, entity, (HostName){entity->name, NULL}));
    map_put_name(l->arena, &l->frame->program->globals, key, symbol);
    fl_learn_declaration(l, entity);
    return symbol;
}
