/* Fortran's types as gfortran lays them out. */
#include "frontend/fortran/lower/program.h"

/* The words of an array descriptor after its address. Each dimension has a stride in elements and two bounds. */
enum { DESCRIPTOR_HEAD_WORDS = 4, DIMENSION_WORDS = 3, WORD_SIZE = 8 };

/* More bytes than any address space has, and far from an overflow. */
#define LARGEST_OBJECT (INT64_C(1) << 57)

static const Type *intrinsic_type(FLowering *l, FBaseType base, int kind) {
    static const BasicType integers[] = {
        [1] = BASIC_SIGNED_CHAR, [2] = BASIC_SHORT, [4] = BASIC_INT, [8] = BASIC_LONG, [16] = BASIC_INT128};
    static const BasicType reals[] = {
        [4] = BASIC_FLOAT, [8] = BASIC_DOUBLE, [10] = BASIC_LONG_DOUBLE, [16] = BASIC_FLOAT128};
    BasicType basic =
        kind < 1 || kind > 16 ? BASIC_VOID : (base == F_REAL || base == F_COMPLEX ? reals : integers)[kind];
    if (basic == BASIC_VOID)
        fl_error(l, l->loc, "there is no kind %d of this type", kind);
    return base == F_COMPLEX ? type_complex(l->arena, type_basic(basic)) : type_basic(basic);
}

static Type *new_record(FLowering *l, const char *tag) {
    Type *type = ARENA_NEW(l->arena, Type);
    type->kind = TYPE_RECORD;
    type->record = ARENA_NEW(l->arena, Record);
    *type->record = (Record){.tag = tag, .is_complete = true, .alignment = 1};
    return type;
}

static void pad(Record *record, int64_t alignment) {
    record->size = (record->size + alignment - 1) / alignment * alignment;
    record->alignment = alignment > record->alignment ? alignment : record->alignment;
}

static Member *add_member(FLowering *l, Record *record, const char *name, const Type *type) {
    pad(record, type_alignment(type));
    Member *member = ARENA_NEW(l->arena, Member);
    *member = (Member){.name = name, .type = type, .offset = record->size};
    LIST_PUSH(l->arena, record->members, member);
    record->size += type_size(type);
    if (record->size > LARGEST_OBJECT)
        fl_error(l, l->loc, "the type '%s' is too large", record->tag);
    return member;
}

static const Type *address_type(FLowering *l) {
    return type_pointer(l->arena, type_basic(BASIC_VOID));
}

/* With no words, it stands for the target of a plain address. */
static const Type *descriptor_record(FLowering *l, int words, bool has_bound_procedures) {
    const char *key = arena_format(l->arena, "%d %d", words, has_bound_procedures);
    Type *descriptor = map_get_name(&l->frame->program->descriptors, key);
    if (!descriptor) {
        descriptor = new_record(l, words ? "descriptor" : "object");
        descriptor->record->is_descriptor = words > 0;
        descriptor->record->has_bound_procedures = has_bound_procedures;
        add_member(l, descriptor->record, "address", address_type(l));
        if (words)
            add_member(l, descriptor->record, "words", type_array(l->arena, type_basic(BASIC_LONG), words));
        map_put_name(l->arena, &l->frame->program->descriptors, key, descriptor);
    }
    return descriptor;
}

/* A polymorphic entity is followed by its type's table, and an unlimited one by a length too. A type may refer to
 * itself, so all that this tells of the elements is how host code must hand them over. */
static const Type *descriptor_type(FLowering *l, const FEntity *entity) {
    const FType *type = entity->type;
    int words = entity->bounds.count ? DESCRIPTOR_HEAD_WORDS + DIMENSION_WORDS * entity->bounds.count : 0;
    words += type->base != F_POLYMORPHIC ? 0 : type->derived ? 1 : 2;
    bool has_bound_procedures = type->base == F_POLYMORPHIC || type_has_bindings(type->derived);
    if (words)
        return descriptor_record(l, words, has_bound_procedures);
    return has_bound_procedures ? type_pointer(l->arena, descriptor_record(l, 0, true)) : address_type(l);
}

static bool has_deferred_length(const FEntity *component) {
    return component->kind == FE_VARIABLE && component->type->base == F_CHARACTER &&
           component->type->length == LENGTH_UNKNOWN;
}

/* The components of a parent type lie at the start, with that type's padding after them. */
static const Type *derived_type(FLowering *l, FEntity *derived) {
    Type *type = map_get(&l->frame->program->types, derived);
    if (type)
        return type;
    if (derived->kind != FE_TYPE || derived->fault)
        fl_error(l, l->loc, "the type '%s' is not understood: %s", derived->name,
                 derived->fault ? derived->fault : "it is no type");
    type = new_record(l, derived->name);
    Record *record = type->record;
    record->has_bound_procedures = type_has_bindings(derived);
    if (derived->parent) {
        const Record *parent = derived_type(l, derived->parent->type->derived)->record;
        LIST_FOR (member, parent->members) {
            record->size = member->offset;
            add_member(l, record, member->name, member->type)->lower_bounds = member->lower_bounds;
        }
        record->size = parent->size;
    }
    int inherited = record->members.count;
    for (int i = inherited; i < derived->members.count; i++) {
        const FEntity *component = derived->members.items[i];
        Member *member = add_member(l, record, component->name, fl_storage_type(l, component));
        member->lower_bounds = fl_lower_bounds(l, component);
    }
    for (int i = inherited; i < derived->members.count; i++) {
        if (has_deferred_length(derived->members.items[i])) {
            pad(record, WORD_SIZE);
            record->size += WORD_SIZE;
        }
    }
    pad(record, record->alignment);
    map_put(l->arena, &l->frame->program->types, derived, type);
    return type;
}

/* Device code sees only the declared type. Host code must hand it over as it does a type with bound procedures. */
static const Type *polymorphic_type(FLowering *l, FEntity *derived) {
    const Type *declared = derived_type(l, derived);
    if (declared->record->has_bound_procedures)
        return declared;
    Type *type = map_get(&l->frame->program->types, declared);
    if (!type) {
        type = new_record(l, derived->name);
        *type->record = *declared->record;
        type->record->has_bound_procedures = true;
        type->record->members.items = NULL;
        type->record->members.count = type->record->members.capacity = 0;
        LIST_FOR (member, declared->record->members) {
            Member *copy = ARENA_NEW(l->arena, Member);
            *copy = *member;
            LIST_PUSH(l->arena, type->record->members, copy);
        }
        map_put(l->arena, &l->frame->program->types, declared, type);
    }
    return type;
}

const Type *fl_type(FLowering *l, const FType *type) {
    if (!type || type->base == F_NO_TYPE)
        fl_error(l, l->loc, "this has no type");
    if (type->base == F_DERIVED || type->base == F_POLYMORPHIC) {
        if (!type->derived)
            fl_error(l, l->loc, "device code cannot use class(*)");
        return type->base == F_POLYMORPHIC ? polymorphic_type(l, type->derived) : derived_type(l, type->derived);
    }
    if (type->base != F_CHARACTER)
        return intrinsic_type(l, type->base, type->kind);
    if (type->kind != 1)
        fl_error(l, l->loc, "device code cannot use characters of kind %d", type->kind);
    return type_array(l->arena, type_basic(BASIC_UNSIGNED_CHAR), type->length);
}

Node *fl_constant_bound(FLowering *l, const FExpr *bound) {
    return bound && bound->kind == FX_CONSTANT ? fl_index(l, bound->value->integer) : NULL;
}

Node *fl_constant_extent(FLowering *l, const FEntity *array, FBounds bounds) {
    const Node *lower = fl_constant_bound(l, bounds.lower), *upper = fl_constant_bound(l, bounds.upper);
    if (!lower || !upper)
        return NULL;
    if ((int64_t)upper->integer < (int64_t)lower->integer)
        return fl_index(l, 0);
    if (upper->integer - lower->integer >= LARGEST_OBJECT)
        fl_error(l, l->loc, "'%s' is too large", array->name);
    return fl_index(l, (int64_t)(upper->integer - lower->integer + 1));
}

const char *fl_lower_bounds(FLowering *l, const FEntity *entity) {
    const char *text = "";
    bool are_all_one = true;
    LIST_FOR (bounds, entity->bounds) {
        const Node *lower = fl_constant_bound(l, bounds.lower);
        text = arena_format(l->arena, "%s%s%lld", text, *text ? "," : "", lower ? (long long)lower->integer : 1);
        are_all_one &= !lower || lower->integer == 1;
    }
    return are_all_one ? NULL : text;
}

const Type *fl_fixed_array_type(FLowering *l, const Type *element, int64_t length) {
    int64_t size = type_size(element);
    if (length > LARGEST_OBJECT / (size > 0 ? size : 1))
        fl_error(l, l->loc, "an array here is too large");
    return type_array(l->arena, element, length);
}

const Type *fl_array_type(FLowering *l, const Type *element, int rank, const FDimension *dimensions) {
    if (rank && element->kind == TYPE_ARRAY && element->length == LENGTH_UNKNOWN)
        fl_error(l, l->loc, "device code cannot use an array of characters whose length is not constant");
    for (int i = 0; i < rank; i++) {
        Node *extent = dimensions[i].extent;
        if (!extent || extent->kind == NODE_INTEGER) {
            element = fl_fixed_array_type(l, element, extent ? (int64_t)extent->integer : LENGTH_UNKNOWN);
            continue;
        }
        Node *length = fl_symbol(l, extent->symbol);
        length->spelling = extent->symbol->spelling;
        element = type_variable_array(l->arena, element, length);
    }
    return element;
}

static void constant_dimensions(FLowering *l, const FEntity *entity, FDimension *dimensions) {
    LIST_FOR (bounds, entity->bounds) {
        Node *extent = fl_constant_extent(l, entity, bounds);
        if (!extent)
            fl_error(l, l->loc, "the bounds of '%s' are not understood%s", entity->name, fl_reason(l, entity));
        dimensions[bounds_index] = (FDimension){fl_constant_bound(l, bounds.lower), extent, NULL};
    }
}

const Type *fl_storage_type(FLowering *l, const FEntity *entity) {
    if (entity->kind == FE_PROCEDURE)
        return address_type(l);
    if (entity->kind != FE_VARIABLE || !entity->type || entity_has(entity, F_COARRAY))
        fl_error(l, l->loc, "'%s' is not understood%s", entity->name, fl_reason(l, entity));
    if (entity_is_indirect(entity))
        return descriptor_type(l, entity);
    if (has_deferred_length(entity))
        fl_error(l, l->loc, "the length of '%s' is not understood", entity->name);
    FDimension dimensions[F_MAX_RANK];
    constant_dimensions(l, entity, dimensions);
    return fl_array_type(l, fl_type(l, entity->type), entity->bounds.count, dimensions);
}

static FDimension described_dimension(FLowering *l, Node *descriptor, int dimension) {
    Node *words[DIMENSION_WORDS];
    for (int i = 0; i < DIMENSION_WORDS; i++)
        words[i] = fl_subscript(l, fl_member(l, descriptor, descriptor->type->record->members.items[1]),
                                fl_index(l, DESCRIPTOR_HEAD_WORDS + DIMENSION_WORDS * dimension + i));
    Node *extent = fl_binary(l, NODE_ADD, fl_binary(l, NODE_SUBTRACT, words[2], words[1]), fl_index(l, 1));
    return (FDimension){words[1], fl_select(l, fl_binary(l, NODE_LESS, words[2], words[1]), fl_index(l, 0), extent),
                        words[0]};
}

FObject fl_stored_object(FLowering *l, const FEntity *entity, Node *storage) {
    if (entity->kind != FE_VARIABLE || has_deferred_length(entity) ||
        (entity->type->base == F_POLYMORPHIC && entity->bounds.count))
        fl_error(l, l->loc, "device code cannot use '%s' here: its size is known only at run time", entity->name);
    FObject object = fl_scalar_object(l, entity->type, storage);
    object.rank = entity->bounds.count;
    if (!entity_is_indirect(entity)) {
        constant_dimensions(l, entity, object.dimensions);
        return object;
    }
    Node *address =
        storage->type->kind == TYPE_RECORD ? fl_member(l, storage, storage->type->record->members.items[0]) : storage;
    Node *first = fl_convert(l, type_pointer(l->arena, fl_type(l, entity->type)), address);
    object.place = object.rank ? first : fl_unary(l, NODE_DEREFERENCE, first);
    object.is_allocated = fl_binary(l, NODE_NOT_EQUAL, address, fl_index(l, 0));
    object.is_contiguous = entity->attributes & (F_BIT(F_ALLOCATABLE) | F_BIT(F_CONTIGUOUS));
    for (int i = 0; i < object.rank; i++)
        object.dimensions[i] = described_dimension(l, storage, i);
    if (object.is_contiguous && object.rank)
        object.dimensions[0].stride = fl_index(l, 1);
    return object;
}

const Member *fl_component_member(FLowering *l, const FType *record_type, const FEntity *component) {
    const Record *record = fl_type(l, record_type)->record;
    LIST_FOR (member, record_type->derived->members)
        if (member == component)
            return record->members.items[member_index];
    return NULL;
}

FObject fl_component(FLowering *l, Node *record, const FType *record_type, const FEntity *component) {
    const Member *member = fl_component_member(l, record_type, component);
    if (member)
        return fl_stored_object(l, component, fl_member(l, record, member));
    Node *parent =
        fl_convert(l, type_pointer(l->arena, fl_type(l, component->type)), fl_unary(l, NODE_ADDRESS, record));
    return fl_scalar_object(l, component->type, fl_unary(l, NODE_DEREFERENCE, parent));
}
